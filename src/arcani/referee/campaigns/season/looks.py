"""Shields and the picture under the map."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from threading import Condition

from cachetools import TTLCache, cached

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
_PIECE = 3 * 2**18  # base64 takes three bytes at a time


def backdrop_look(backdrop: Backdrop | None) -> MapStyle:
    """Return a look with default shields and this backdrop, linked by its URL."""
    return MapStyle({}, backdrop, f"{PICTURES}/{backdrop.digest}" if backdrop else "")


def look_of(game: Game) -> MapStyle:
    """Return the campaign's shields and backdrop, with the picture linked by its URL."""
    season = season_of(game)
    return backdrop_look(season.backdrop)._replace(shields=season.shields)


def page_look(database: Database, name: str) -> MapStyle:
    """Return a campaign's shields and backdrop with the picture linked by its URL."""
    with reading(database, name) as game:
        return look_of(game)


def with_picture(database: Database, look: MapStyle, drawn: str) -> Iterator[bytes]:
    """Yield a drawing or a page as a file, with the picture itself in place of its URL.

    It comes in pieces, so that a large picture is never copied whole.
    """
    # Nobody's text can pass for this, since its quotation marks would have been escaped.
    before, link, after = drawn.partition(f' href="{look.address}"')
    if not (link and look.backdrop):
        yield drawn.encode()
        return
    picture = stored_picture(database, look.backdrop.digest)
    yield f'{before} href="data:{picture.media_type};base64,'.encode()
    for start in range(0, len(picture.data), _PIECE):
        yield b64encode(picture.data[start : start + _PIECE])
    yield f'"{after}'.encode()


def store_picture(database: Database, picture: Picture) -> None:
    with database.writing() as connection:
        save_picture(connection, picture)


@cached(TTLCache(2, 60), lambda database, digest: (database.url, digest), condition=Condition())
def stored_picture(database: Database, digest: str) -> Picture:
    """Load a picture. Those who ask for it at about the same time share one copy."""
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
