"""Opening a campaign to read or to change."""

from collections.abc import Iterator
from contextlib import contextmanager

from arcani.declared import to_json
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.status import all_ready, status_of
from arcani.store import pulses, repeats
from arcani.store.database import Database


@contextmanager
def reading(database: Database, name: str) -> Iterator[Game]:
    with database.reading() as connection:
        yield Game(connection, name, lock=False)


@contextmanager
def writing(
    database: Database, name: str, *, seat: str = "", incidental: bool = False
) -> Iterator[Game]:
    """Nobody else changes this campaign until the block ends, whole or not at all.

    With `seat`, only that kingdom's pages look again, unless the campaign's own row has changed.
    A request that is sent again is made once, by its key. An `incidental` change leaves the key be.
    """
    with database.writing() as connection:
        game = Game(connection, name, lock=True)
        before = game.row
        if not incidental:
            repeats.spend_key(game)
        yield game
        sum_up(game)
        pulses.send(connection, game.row.name, seat if game.row == before else "")


def sum_up(game: Game) -> None:
    """Keep what a list of campaigns and the clock need, so that neither has to open a turn."""
    status, ready = to_json(status_of(game)), all_ready(game)
    if (status, ready) != (game.row.status, game.row.all_ready):
        game.update(status=status, all_ready=ready)
