"""Doing whatever is due, in every campaign. Any number of processes may do so at once."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from traceback import extract_tb
from typing import Literal

import sqlalchemy as sa

from arcani.errors import Failure, NotFound, Refused
from arcani.referee.campaigns import turns
from arcani.referee.campaigns.deadlines.timer import deadline_of, keep, restart, timer_of
from arcani.referee.campaigns.game import Game, writing
from arcani.referee.campaigns.notices import outbox
from arcani.store import clock
from arcani.store.campaigns import campaigns
from arcani.store.database import Database
from arcani.store.deadlines import timers


@dataclass(frozen=True, slots=True)
class Tick:
    """What came of a deadline that had passed. It holds no secret, so it may go in a log."""

    campaign: str
    turn: int
    outcome: Literal["resolved", "held", "failed"]
    trouble: str | None = None

    def __str__(self) -> str:
        words = {
            "resolved": "is resolved",
            "held": "is overdue, and waits for a table battle",
            "failed": "could not be resolved",
        }[self.outcome]
        return f"{self.campaign}: turn {self.turn} {words}. {self.trouble or ''}".rstrip()


def tick(database: Database) -> Iterator[Tick]:
    """Each campaign has a transaction of its own, so one's failure does not stop the next."""
    now = clock.now()
    with database.reading() as connection:
        due = connection.execute(_running((timers.c.due <= now) | (timers.c.reminder <= now))).all()
    for name, turn in due:
        try:
            with writing(database, name) as game:
                done = _attend(game)
        except NotFound:  # deleted meanwhile
            continue
        except Exception as error:  # noqa: BLE001 - whatever it is, the other campaigns go on
            done = Tick(name, turn, "failed", trouble_in(error))
            with suppress(Failure, NotFound), writing(database, name) as game:
                if game.turn == turn:
                    keep(game, timer_of(game)._replace(trouble=done.trouble))
        if done:
            yield done


def renew_overdue(connection: sa.Connection) -> list[str]:
    """Give each overdue turn a new deadline, as after a restore, when orders may be missing."""
    names = list(connection.scalars(_running(timers.c.due <= clock.now())))
    for name in names:
        restart(Game(connection, name, lock=True))
    return names


def trouble_in(error: Exception) -> str:
    """An unforeseen error's own words might name a secret, so it is told by its kind and place."""
    if isinstance(error, Failure | Refused):
        return str(error)
    place = extract_tb(error.__traceback__)[-1]
    where = f"{Path(place.filename).name}, line {place.lineno}"
    return f"Arcani has met a fault of its own: {type(error).__name__} in {where}."


def _running(condition: sa.ColumnElement[bool]) -> sa.Select[str, int]:
    query = sa.select(campaigns.c.name, campaigns.c.turn).join(timers)
    return query.where(~campaigns.c.over, ~timers.c.paused, condition).order_by(timers.c.due)


def _attend(game: Game) -> Tick | None:
    """Everything is read again under the lock, for another process may have come first."""
    now, timer, deadline = clock.now(), timer_of(game), deadline_of(game)
    if not (deadline and deadline.at):
        return None
    if now < deadline.at:
        if timer.reminder and timer.reminder <= now:
            keep(game, timer._replace(reminder=None))
            outbox.remind(game, turns.awaited(game))
        return None
    if deadline.held:
        if not timer.held:
            keep(game, timer._replace(held=True))
            outbox.turn_held(game)
        return Tick(game.row.name, game.turn, "held")
    resolved = turns.resolve_turn(game)
    trouble = "A bot failed; its kingdom gave only legal orders." if resolved.troubles else None
    return Tick(game.row.name, resolved.turn, "resolved", trouble)
