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
    """Lock a campaign, and change it in one transaction.

    With `seat`, only that kingdom's pages are woken, unless the campaign's own row has changed.
    The request's key is stored with the change, unless the change is `incidental` to the request.

    The turn may resolve by itself if a player's change ends the wait, or a `closing` one of the
    host's. If another change ends the wait, such as seating a bot, the host must resolve it.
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
    """Store the campaign's summary, so that lists and deadlines need not open its turn."""
    status = to_json(status_of(game))
    ready = (closing or game.row.all_ready) and waits_for_nothing(game)
    if (status, ready) != (game.row.status, game.row.all_ready):
        game.update(status=status, all_ready=ready)
