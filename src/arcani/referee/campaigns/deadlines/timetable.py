"""What the host decides about one campaign's deadlines and absent players."""

from collections.abc import Mapping
from dataclasses import dataclass

from arcani.errors import Refused
from arcani.referee.campaigns.deadlines import absence
from arcani.referee.campaigns.deadlines.schedule import Schedule
from arcani.referee.campaigns.deadlines.timer import (
    Deadline,
    check_timer,
    deadline_of,
    restarted,
    with_deadline,
)
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store import clock
from arcani.store.database import Database
from arcani.store.deadlines import Timer, save_timer, timer_of


@dataclass(frozen=True, kw_only=True)
class Timing:
    """A campaign's deadline, reminder and absent players. It holds no secret."""

    turn: int
    over: bool
    deadline: Deadline | None
    remind_hours: int
    bot_after: int
    missed: Mapping[str, int]
    """How many turns in a row each absent player has missed."""
    stand_ins: tuple[str, ...]
    trouble: str | None
    """Why the turn did not resolve when it was due."""


class Timetable:
    """Reads and changes one campaign's deadline settings. Get one from `Campaign.timetable`."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign

    def timing(self) -> Timing:
        with reading(self._database, self._campaign) as game:
            return _timing(game)

    def change(
        self,
        schedule: str | None = None,
        *,
        paused: bool | None = None,
        extend: str | None = None,
        remind_hours: int | None = None,
        bot_after: int | None = None,
        turn: int | None = None,
    ) -> Timing:
        """Change the deadline settings that are given. `off` or 0 switches a setting off.

        `extend` is a span such as `2 days` or a time such as `2026-10-29 20:00`, and moves only
        this turn's deadline. With `turn`, nothing changes unless that turn is the open one.
        """
        with writing(self._database, self._campaign) as game:
            game.check_turn(turn)
            before = deadline_of(game)
            timer = timer_of(game)
            if bot_after is not None:
                timer = check_timer(timer._replace(bot_after=bot_after))
            if remind_hours not in (None, timer.remind_hours):
                timer = with_deadline(
                    check_timer(timer._replace(remind_hours=remind_hours or 0)), timer.due
                )
            if schedule is not None:
                timer = _with_schedule(timer, schedule)
            if paused is not None or extend is not None:
                timer = _pause_or_extend(timer, paused, extend)
            save_timer(game, timer)
            for kingdom in () if timer.bot_after else timer.stand_ins:
                absence.welcome_back(game, kingdom)
            if deadline_of(game) != before:
                outbox.deadline_moved(game)
            return _timing(game)


def _with_schedule(timer: Timer, text: str) -> Timer:
    """Return the timer with the schedule that `text` gives, or with none for `off`."""
    if text.strip().lower() == "off":
        return with_deadline(timer._replace(schedule=None, paused=False), None)
    schedule = Schedule.parse(text)
    if str(schedule) == timer.schedule:
        return timer
    return with_deadline(timer._replace(schedule=str(schedule)), schedule.next_after(clock.now()))


def _pause_or_extend(timer: Timer, paused: bool | None, extend: str | None) -> Timer:
    """Return the timer with its deadline paused, resumed or extended."""
    if not (timer.schedule and (due := timer.due)):
        raise Refused("There is no deadline to pause, resume or extend. Set a schedule first.")
    if extend is not None:
        if timer.paused if paused is None else paused:
            raise Refused("A paused deadline cannot be extended. Resume it first.")
        timer = with_deadline(
            timer, Schedule.parse(timer.schedule).extended(due, extend, clock.now())
        )
    elif timer.paused and not paused and due <= clock.now():
        timer = restarted(timer)
    return timer._replace(paused=bool(paused))


def _timing(game: Game) -> Timing:
    timer = timer_of(game)
    return Timing(
        turn=game.turn,
        over=game.row.over,
        deadline=deadline_of(game),
        remind_hours=timer.remind_hours,
        bot_after=timer.bot_after,
        missed=timer.missed,
        stand_ins=tuple(timer.stand_ins),
        trouble=timer.trouble,
    )
