"""One campaign's timer, read and set inside its transaction."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from arcani import limits
from arcani.errors import Refused
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.deadlines.schedule import Schedule
from arcani.referee.campaigns.game import Game
from arcani.store import clock
from arcani.store.deadlines import Timer, save_timer, timer_of

_EARLIEST_REMINDER = 7 * 24


@dataclass(frozen=True, slots=True)
class Deadline:
    """When the open turn closes. It holds no secret."""

    schedule: str
    at: datetime | None
    """None while the host has paused it."""
    paused: bool
    held: bool
    """Whether it has passed, and the turn waits for the result of a table battle."""

    def __str__(self) -> str:
        if self.at is None:
            return "The host has paused the deadline."
        when = Schedule.parse(self.schedule).in_words(self.at)
        if self.held:
            return f"The deadline was {when}. The turn waits for a result from the table."
        return f"Orders are due by {when}."


def check_timer(timer: Timer) -> Timer:
    """Return the timer, or refuse it if a setting is out of range."""
    if not 0 <= timer.remind_hours <= _EARLIEST_REMINDER:
        raise Refused(f"A reminder comes 1 to {_EARLIEST_REMINDER} hours ahead, or with 0 never.")
    if not 0 <= timer.bot_after <= limits.TURNS:
        raise Refused(f"A bot steps in after 1 to {limits.TURNS:,} missed turns, or with 0 never.")
    return timer


def with_deadline(timer: Timer, due: datetime | None) -> Timer:
    """Return the timer with a new deadline, and a reminder no earlier than halfway to it."""
    reminder = None
    if due and timer.remind_hours:
        reminder = due - min(timedelta(hours=timer.remind_hours), (due - clock.now()) / 2)
    return timer._replace(due=due, reminder=reminder, held=False, trouble=None)


def restarted(timer: Timer) -> Timer:
    """Return the timer with the deadline for a turn that opens now."""
    schedule = Schedule.parse(timer.schedule) if timer.schedule else None
    return with_deadline(timer, schedule.for_turn_opened(clock.now()) if schedule else None)


def deadline_of(game: Game) -> Deadline | None:
    """Return the open turn's deadline, or None if there is no schedule or the game is over."""
    timer = timer_of(game)
    if game.row.over or not (timer.schedule and timer.due):
        return None
    if timer.paused:
        return Deadline(timer.schedule, None, paused=True, held=False)
    # That a battle is awaited stays secret until it holds up the turn.
    held = timer.due <= clock.now() and bool(table_battles.awaited(game))
    return Deadline(timer.schedule, timer.due, paused=False, held=held)


def restart(game: Game) -> None:
    """Set and save the deadline for a turn that opens now."""
    save_timer(game, restarted(timer_of(game)))
