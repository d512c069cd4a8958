"""Resolve the turns and send the reminders that are due. Several processes may do so at once."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from arcani.errors import Failure, NotFound, trouble_in
from arcani.referee.campaigns.deadlines.timer import deadline_of, restart
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.resolving import resolve_turn
from arcani.referee.campaigns.status import all_ready, awaited
from arcani.referee.campaigns.transactions import writing
from arcani.store import campaigns, clock, deadlines
from arcani.store.database import Connection, Database
from arcani.store.deadlines import save_timer, timer_of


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
    """Resolve every turn that is due, queue due reminders, and yield what came of each deadline.

    Each campaign has its own transaction, so one's failure does not stop the next.
    """
    with database.reading() as connection:
        due = deadlines.due(connection, clock.now(), reminders=True)
        due |= campaigns.all_ready(connection)  # in case a server stopped before resolving one
    for name, turn in due.items():
        try:
            done = _tick_campaign(database, name)
        except NotFound:  # deleted meanwhile
            continue
        except Exception as error:  # noqa: BLE001 - whatever it is, the other campaigns go on
            done = Tick(name, turn, "failed", trouble_in(error))
            with suppress(Failure, NotFound), writing(database, name) as game:
                if game.turn == turn:
                    save_timer(game, timer_of(game)._replace(trouble=done.trouble))
        if done:
            yield done


def renew_overdue(connection: Connection) -> list[str]:
    """Give each overdue turn a new deadline, as after a restore, when orders may be missing."""
    names = list(deadlines.due(connection, clock.now(), reminders=False))
    for name in names:
        restart(Game(connection, name, lock=True))
    return names


def _tick_campaign(database: Database, name: str) -> Tick | None:
    """Resolve one campaign's turn if it is due, or else queue its reminder or notice of delay.

    Everything is read again, since another process may have done the work first.
    """
    if resolved := resolve_turn(database, name, _is_due):
        trouble = "A bot failed; its kingdom gave only legal orders." if resolved.troubles else None
        return Tick(name, resolved.turn, "resolved", trouble)
    with writing(database, name) as game:
        now, timer, deadline = clock.now(), timer_of(game), deadline_of(game)
        if deadline and deadline.held:
            if not timer.held:
                save_timer(game, timer._replace(held=True))
                outbox.turn_held(game)
            return Tick(name, game.turn, "held")
        if deadline and deadline.at and timer.reminder and timer.reminder <= now < deadline.at:
            save_timer(game, timer._replace(reminder=None))
            outbox.remind(game, awaited(game))
    return None


def _is_due(game: Game) -> bool:
    """Whether the deadline has passed with no battle awaited, or everyone is ready."""
    deadline = deadline_of(game)
    passed = deadline and deadline.at and deadline.at <= clock.now() and not deadline.held
    return bool(passed) or all_ready(game)
