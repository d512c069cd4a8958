"""Doing whatever is due, in every campaign. Any number of processes may do so at once."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from traceback import extract_tb
from typing import Literal

from arcani.errors import Failure, NotFound, Refused
from arcani.referee.campaigns import turns
from arcani.referee.campaigns.deadlines.timer import deadline_of, restart
from arcani.referee.campaigns.game import Game, writing
from arcani.referee.campaigns.notices import outbox
from arcani.store import clock, deadlines
from arcani.store.database import Connection, Database
from arcani.store.deadlines import keep, timer_of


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
            "held": "is overdue, and waits for a result from the table",
            "failed": "could not be resolved",
        }[self.outcome]
        return f"{self.campaign}: turn {self.turn} {words}. {self.trouble or ''}".rstrip()


def tick(database: Database) -> Iterator[Tick]:
    """Each campaign has a transaction of its own, so one's failure does not stop the next."""
    with database.reading() as connection:
        due = deadlines.due(connection, clock.now(), reminders=True)
    for name, turn in due.items():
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


def renew_overdue(connection: Connection) -> list[str]:
    """Give each overdue turn a new deadline, as after a restore, when orders may be missing."""
    names = list(deadlines.due(connection, clock.now(), reminders=False))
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
