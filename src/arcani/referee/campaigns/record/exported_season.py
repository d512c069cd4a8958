"""A campaign's shields, players' names and picture in an export. Only the checksum covers them."""

from dataclasses import dataclass, replace
from hashlib import sha256

from arcani.drawing.heraldry import DESIGNS
from arcani.errors import Refused
from arcani.formats.pictures import Backdrop, Picture, picture_from_text
from arcani.names import check_name
from arcani.referee.campaigns.game import Game
from arcani.store.seasons import Season, load_picture, save_picture, save_season, season_of


@dataclass(frozen=True)
class ExportedSeason:
    shields: dict[str, int]
    players: dict[str, str]
    backdrop: Backdrop | None
    picture: str
    """In Base64."""

    def check(self) -> None:
        for name in (*self.shields, *self.players, *self.players.values()):
            if check_name(name, forbidden="") != name:
                raise Refused("a name is not in its plain form")
        if len(set(self.shields.values()) & set(range(DESIGNS))) < len(self.shields):
            raise Refused("its shields are misshapen")
        if self.backdrop:
            original = picture_from_text(self.picture).original
            if sha256(original).hexdigest() != self.backdrop.digest:
                raise Refused("its picture is another")

    def showing(self, picture: Picture) -> "ExportedSeason":
        """Return a copy with this picture, under the digest that it has without its metadata."""
        backdrop = self.backdrop and replace(self.backdrop, digest=picture.digest)
        return replace(self, backdrop=backdrop, picture=picture.text)

    def without_metadata(self) -> "ExportedSeason":
        """Return a copy without the picture's metadata, which earlier releases exported."""
        return self.showing(picture_from_text(self.picture)) if self.backdrop else self

    def store(self, game: Game) -> None:
        if self.backdrop:
            save_picture(game.connection, picture_from_text(self.picture))
        save_season(game, Season(self.shields, self.players, self.without_metadata().backdrop))


def season_to_export(game: Game) -> ExportedSeason | None:
    """Return a campaign's shields, players' names and picture."""
    if (season := season_of(game)) == Season():
        return None
    backdrop = season.backdrop
    exported = ExportedSeason(dict(season.shields), dict(season.players), backdrop, "")
    if not backdrop:
        return exported
    return exported.showing(load_picture(game.connection, backdrop.digest))
