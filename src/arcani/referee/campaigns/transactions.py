"""Opening a campaign to read or to change."""

from collections.abc import Iterator
from contextlib import contextmanager

from arcani.declared import to_json
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.status import status_of, waits_for_nothing
from arcani.store import change_feed, repeats
from arcani.store.database import Database


@contextmanager
def reading(database: Database, name: str) -> Iterator[Game]:
    with database.reading() as connection:
        yield Game(connection, name, lock=False)


@contextmanager
def writing(
    database: Database,
    name: str,
    *,
    seat: str = "",
    incidental: bool = False,
    closing: bool = False,
) -> Iterator[Game]:
    """Nobody else changes this campaign until the block ends, whole or not at all.

    With `seat`, only that kingdom's pages look again, unless the campaign's own row has changed.
    A request that is sent again is made once, by its key. An `incidental` change leaves the key be.

    A turn resolves by itself only if a player's change ends the wait, or after a `closing` one of
    the host's. One that ends the wait by the way, such as seating a bot, leaves it to the host.
    """
    with database.writing() as connection:
        game = Game(connection, name, lock=True)
        before = game.row
        if not incidental:
            repeats.spend_key(game)
        closing = closing or (bool(seat) and not waits_for_nothing(game))
        yield game
        sum_up(game, closing=closing)
        change_feed.publish(connection, game.row.name, seat if game.row == before else "")


def sum_up(game: Game, *, closing: bool = False) -> None:
    """Keep what a list of campaigns and the clock need, so that neither has to open a turn."""
    status = to_json(status_of(game))
    ready = (closing or game.row.all_ready) and waits_for_nothing(game)
    if (status, ready) != (game.row.status, game.row.all_ready):
        game.update(status=status, all_ready=ready)
