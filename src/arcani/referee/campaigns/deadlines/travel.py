"""The part of a timer that goes into an export: the host's choices, and no date."""

from collections.abc import Collection

from arcani.errors import Refused
from arcani.referee.campaigns.deadlines.schedule import Schedule
from arcani.referee.campaigns.deadlines.timer import Timer, checked
from arcani.referee.campaigns.record.entries import Json

_TRAVELS = ("schedule", "paused", "remind_hours", "bot_after", "missed", "stand_ins")


def dump_timer(timer: Timer) -> Json:
    return {field: getattr(timer, field) for field in _TRAVELS}


def load_timer(data: Json | None, kingdoms: Collection[str]) -> Timer:
    if data is None:
        return Timer()
    timer = Timer(**{field: data[field] for field in _TRAVELS})
    numbers = [timer.remind_hours, timer.bot_after, *timer.missed.values()]
    if type(timer.paused) is not bool or any(type(n) is not int or n < 0 for n in numbers):
        raise Refused("its schedule is misshapen")
    if not {*timer.missed, *timer.stand_ins} <= set(kingdoms):
        raise Refused("an absent player has no kingdom")
    schedule = None if timer.schedule is None else str(Schedule.parse(timer.schedule))
    return checked(timer._replace(schedule=schedule, stand_ins=sorted(timer.stand_ins)))
