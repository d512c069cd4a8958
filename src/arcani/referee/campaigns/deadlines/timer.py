"""One campaign's timer, read and set inside its transaction."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, Self

import sqlalchemy as sa

from arcani import limits
from arcani.errors import Refused
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.deadlines.schedule import Schedule
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.entries import Json
from arcani.store import clock
from arcani.store.deadlines import timers

_EARLIEST_REMINDER = 7 * 24


class Timer(NamedTuple):
    schedule: str | None = None
    paused: bool = False
    remind_hours: int = 24
    bot_after: int = 0
    """So many missed turns in a row hand a kingdom to a bot. With 0, none do."""
    missed: Mapping[str, int] = {}
    stand_ins: Sequence[str] = ()
    """The kingdoms that a bot plays only until their players return."""
    due: datetime | None = None
    reminder: datetime | None = None
    held: bool = False
    """The players have been told that a battle holds the turn."""
    trouble: str | None = None

    def set_for(self, due: datetime | None) -> Self:
        """The reminder waits until half the time is gone, so as not to follow the news itself."""
        reminder = None
        if due and self.remind_hours:
            reminder = due - min(timedelta(hours=self.remind_hours), (due - clock.now()) / 2)
        return self._replace(due=due, reminder=reminder, held=False, trouble=None)

    def restarted(self) -> Self:
        """As for a turn that opens now."""
        schedule = Schedule.parse(self.schedule) if self.schedule else None
        return self.set_for(schedule.for_turn_opened(clock.now()) if schedule else None)


@dataclass(frozen=True, slots=True)
class Deadline:
    """When the open turn closes. It holds no secret."""

    schedule: str
    at: datetime | None
    """None while the host has paused it."""
    paused: bool
    held: bool
    """It has passed, and the turn waits for a table battle."""

    def __str__(self) -> str:
        if self.at is None:
            return "The host has paused the deadline."
        when = Schedule.parse(self.schedule).in_words(self.at)
        if self.held:
            return f"The deadline was {when}. The turn waits for a table battle."
        return f"Orders are due by {when}."

    def as_json(self) -> Json:
        return asdict(self) | {"at": clock.written(self.at)}


_TIMER = sa.select(*timers.c[Timer._fields]).where(timers.c.campaign == sa.bindparam("id"))


def checked(timer: Timer) -> Timer:
    if not 0 <= timer.remind_hours <= _EARLIEST_REMINDER:
        raise Refused(f"A reminder comes 1 to {_EARLIEST_REMINDER} hours ahead, or with 0 never.")
    if not 0 <= timer.bot_after <= limits.TURNS:
        raise Refused(f"A bot steps in after 1 to {limits.TURNS:,} missed turns, or with 0 never.")
    return timer


def timer_of(game: Game) -> Timer:
    row = game.connection.execute(_TIMER, {"id": game.row.id}).first()
    return Timer._make(row) if row else Timer()


def keep(game: Game, timer: Timer) -> None:
    game.connection.execute(timers.delete().filter_by(campaign=game.row.id))
    game.connection.execute(timers.insert().values(campaign=game.row.id, **timer._asdict()))


def deadline_of(game: Game) -> Deadline | None:
    timer = timer_of(game)
    if game.row.over or not (timer.schedule and timer.due):
        return None
    if timer.paused:
        return Deadline(timer.schedule, None, paused=True, held=False)
    # Only once it holds up the turn is another kingdom's battle anyone else's business.
    held = timer.due <= clock.now() and any(b.awaited for b in table_battles.pending(game))
    return Deadline(timer.schedule, timer.due, paused=False, held=held)


def restart(game: Game) -> None:
    keep(game, timer_of(game).restarted())
