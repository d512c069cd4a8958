"""Shields and the picture under the map."""

from dataclasses import replace

from arcani.drawing.heraldry import DESIGNS, arms_of
from arcani.drawing.scenes import MapStyle
from arcani.errors import Conflict, Refused
from arcani.formats.pictures import Backdrop, Picture
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store.database import Database
from arcani.store.seasons import load_picture, save_picture, save_season, season_of

PICTURES = "/pictures"
"""Where pictures are served. A URL needs the digest, which only those who may see it are told."""


def backdrop_look(backdrop: Backdrop | None) -> MapStyle:
    """Return a look with default shields and this backdrop, linked by its URL."""
    return MapStyle({}, backdrop, f"{PICTURES}/{backdrop.digest}" if backdrop else "")


def look_of(game: Game) -> MapStyle:
    """Return the campaign's shields and backdrop, with the picture linked by its URL."""
    season = season_of(game)
    return backdrop_look(season.backdrop)._replace(shields=season.shields)


def page_look(database: Database, name: str) -> MapStyle:
    """Return a campaign's shields and backdrop for a web page, which fetches the picture."""
    with reading(database, name) as game:
        return look_of(game)


def file_look(database: Database, name: str) -> MapStyle:
    """Return a campaign's shields and backdrop with the picture embedded, for a saved drawing."""
    with reading(database, name) as game:
        look = look_of(game)
        if not look.backdrop:
            return look
        picture = load_picture(game.connection, look.backdrop.digest)
        return look._replace(address=f"data:{picture.media_type};base64,{picture.text}")


def store_picture(database: Database, picture: Picture) -> None:
    with database.writing() as connection:
        save_picture(connection, picture)


def stored_picture(database: Database, digest: str) -> Picture:
    with database.reading() as connection:
        return load_picture(connection, digest)


def shields_in_use(game: Game) -> dict[str, int]:
    """Return the number of each kingdom's shield, whether chosen or given by default."""
    return {k: arms.number for k, arms in arms_of(game.seats, season_of(game).shields).items()}


def freeze_shields(game: Game) -> None:
    """Save the default shields as if chosen, so that they stay the same when a kingdom joins."""
    save_season(game, replace(season_of(game), shields=shields_in_use(game)))


def choose_shield(database: Database, name: str, kingdom: str, shield: int) -> None:
    """Give a kingdom the shield of that number, unless another kingdom has it."""
    if not 0 <= shield < DESIGNS:
        raise Refused(f"The shields are numbered from 0 to {DESIGNS - 1}.")
    with writing(database, name) as game:
        game.check_running()
        kingdom, in_use = game.kingdom(kingdom), shields_in_use(game)
        for bearer in (k for k, number in in_use.items() if number == shield and k != kingdom):
            raise Conflict(f"That is the shield of {bearer}. Choose another.")
        save_season(game, replace(season_of(game), shields=in_use | {kingdom: shield}))
