"""Times of the week in a named zone, such as `Wednesday 20:00 Europe/London`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from typing import Self
from zoneinfo import ZoneInfo, available_timezones

from arcani.errors import Refused
from arcani.names import check_text, fold, hint, quote

_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_EXAMPLE = 'Write it like "Wednesday 20:00 Europe/London".'
_LONGEST_TEXT = 400
_LONGEST_EXTENSION = timedelta(days=366)
_WORD = re.compile(r"[0-9][^\s,;&]*(?: [ap]m\b)?|[^\s,;&]+")
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]([0-9]{2}))? ?([ap]m)?")
_SPAN = re.compile(r"\+?([0-9]{1,6}) ?(m|mins?|minutes?|h|hours?|d|days?|w|weeks?)")
_DATED = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[ t][0-9]{2}:[0-9]{2}.*")
_NAMED_TIME = re.compile(r"\b(?:12(?:[:.]00)? ?)?(noon|midday|midnight)\b")
_FILLERS = ("and", "at", "each", "every", "in", "on")
_LONGEST_ZONE = 5  # in words
_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
_GROUPS = {"daily": range(7), "day": range(7), "weekday": range(5), "weekend": range(5, 7)}


@dataclass(frozen=True, slots=True)
class Schedule:
    """The times of the week at which turns close."""

    slots: frozenset[tuple[int, time]]
    """Each a day of the week, with Monday 0, and a time on the zone's clocks."""
    zone: ZoneInfo

    @classmethod
    def parse(cls, text: str) -> Self:
        times, zone = _split_off_zone(check_text(text, "The schedule", _LONGEST_TEXT))
        schedule = cls(frozenset(_parse_slots(times)), zone)
        check_text(str(schedule), "The schedule, written in full,", _LONGEST_TEXT)
        return schedule

    def __str__(self) -> str:
        days_by_times: dict[str, list[str]] = {}
        for number, day in enumerate(_DAYS):
            if times := ", ".join(f"{at:%H:%M}" for on, at in sorted(self.slots) if on == number):
                days_by_times.setdefault(times, []).append(day)
        parts = (
            f"{'daily' if len(days) == len(_DAYS) else ', '.join(days)} {times}"
            for times, days in days_by_times.items()
        )
        return f"{'; '.join(parts)} {self.zone.key}"

    def next_after(self, moment: datetime) -> datetime:
        return next(slot for slot in self._slots_around(moment) if slot > moment)

    def for_turn_opened(self, moment: datetime) -> datetime:
        """Return the deadline for a turn that opens at `moment`.

        It is the first slot that leaves at least half the usual time.
        """
        slots = pairwise(self._slots_around(moment))
        return next(slot for last, slot in slots if slot - moment >= (slot - last) / 2)

    def extended(self, due: datetime, text: str, now: datetime) -> datetime:
        """Postpone `due` by a span like `2 days`, or to `Friday noon` or `2026-10-29 20:00`."""
        words = fold(text)
        try:
            if span := _SPAN.fullmatch(words):
                moved = self._later(max(due, now), int(span[1]), span[2][0])
            elif _DATED.fullmatch(words):
                given = datetime.fromisoformat(words.upper())
                moved = given.replace(tzinfo=given.tzinfo or self.zone).astimezone(UTC)
            else:
                moved = Schedule(frozenset(_parse_slots(words)), self.zone).next_after(
                    max(due, now)
                )
        except (OverflowError, Refused, ValueError):
            raise Refused(
                f'{quote(text)} is no extension. Write it like "3 hours", "2 days", "Friday noon" '
                'or "2026-10-29 20:00".'
            ) from None
        if not now < moved <= now + _LONGEST_EXTENSION:
            raise Refused(f"The deadline must lie within the coming year; {quote(text)} does not.")
        return moved

    def in_words(self, moment: datetime) -> str:
        """Format a time in this zone, like `Friday 30 October 2026, 20:00 Europe/London`."""
        local = moment.astimezone(self.zone)
        return f"{_DAYS[local.weekday()]} {local.day} {local:%B %Y, %H:%M} {self.zone.key}"

    def _later(self, moment: datetime, count: int, unit: str) -> datetime:
        """Add `count` minutes, hours, days or weeks, by the first letter of the unit."""
        if unit in "mh":
            return moment + timedelta(minutes=count * (60 if unit == "h" else 1))
        days = timedelta(days=count * (7 if unit == "w" else 1))
        return (moment.astimezone(self.zone) + days).astimezone(UTC)  # the same time of day

    def _slots_around(self, moment: datetime) -> list[datetime]:
        """List the slots from a week before `moment` to two weeks after it, in UTC.

        A time that the clocks skip falls an hour later, and one that they repeat counts once.
        """
        today = moment.astimezone(self.zone).date()
        days = [today + timedelta(days=offset) for offset in range(-8, 16)]
        return sorted(
            {
                datetime.combine(day, at, self.zone).astimezone(UTC)
                for day in days
                for weekday, at in self.slots
                if day.weekday() == weekday
            }
        )


def _parse_slots(text: str) -> Iterator[tuple[int, time]]:
    """Parse text like `Mon, Thu 8pm` into weekdays and times. A day's midnight is at its end."""
    days: list[int] = []
    timed = False
    for word in _WORD.findall(_NAMED_TIME.sub(r"\1", fold(text))):
        if word in _FILLERS:
            continue
        if not (word[0].isdigit() or _NAMED_TIME.fullmatch(word)):
            days, timed = [*([] if timed else days), *_parse_days(word)], False
        elif days:
            at, timed = _parse_time(word), True
            later = 1 if word == "midnight" else 0
            yield from (((day + later) % len(_DAYS), at) for day in days)
        else:
            raise Refused(f"Name the day, or say daily, before {quote(word)}. {_EXAMPLE}")
    if not timed:
        raise Refused(f"Each day of the schedule needs a time after it. {_EXAMPLE}")


def _parse_days(word: str) -> range:
    """Parse a word like `Tue` or `weekdays` into the numbers of its days."""
    stem = word.removesuffix(".").removesuffix("s")
    for number, day in enumerate(_DAYS):
        if len(stem) >= len("Mon") and day.lower().startswith(stem):
            return range(number, number + 1)
    if stem not in _GROUPS:
        known = [*_DAYS, "daily", "weekdays", "weekends"]
        raise Refused(f"{quote(word)} is not a day.{hint(word, known)}")
    return _GROUPS[stem]


def _parse_time(word: str) -> time:
    if _NAMED_TIME.fullmatch(word):
        return time(0 if word == "midnight" else 12)
    if found := _TIME.fullmatch(word):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12 and minute < 60:
            return time(hour % 12 + (12 if half == "pm" else 0), minute)
        if not half and found[2] and hour < 24 and minute < 60:
            return time(hour, minute)
    raise Refused(f"{quote(word)} is not a time. Write it like 20:00, 8pm or noon, up to 23:59.")


def _split_off_zone(text: str) -> tuple[str, ZoneInfo]:
    """Split a schedule into its times and the time zone at its end."""
    words, known = re.sub(r"(?i) time$", "", text).split(" "), _zones_by_letters()
    endings = {size: _letters(" ".join(words[-size:])) for size in range(1, _LONGEST_ZONE + 1)}
    # The longest name first, and for one name the fewest words.
    for size in sorted(endings, key=lambda size: -len(endings[size])):
        if key := known.get(endings[size]):
            return " ".join(words[:-size]), ZoneInfo(key)
    from difflib import get_close_matches

    near = [
        *get_close_matches(endings[1], known, 1, 0.8),
        *get_close_matches(endings[2], known, 1, 0.8),
    ]
    raise Refused(
        f"A schedule ends with a time zone, named by its city so that it follows summer time, "
        f"and {quote(words[-1])} is none. "
        + (f"Did you mean {known[near[0]]}?" if near else _EXAMPLE)
    )


def _letters(name: str) -> str:
    """Reduce a name to its plain letters, so that `São Paulo` matches `Sao_Paulo`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", fold(name))))


@cache
def _zones_by_letters() -> dict[str, str]:
    """Map the `_letters` of each zone's full name, and of its city alone, to the zone's key."""
    keys = zones().values()
    cities = (key for key in keys if key.partition("/")[0] in _REGIONS.split())
    return {_letters(key.rpartition("/")[2]): key for key in cities} | {
        _letters(key): key for key in keys
    }


@cache
def zones() -> dict[str, str]:
    """Map folded names to zones' keys, without GMT, EST and others that ignore summer time."""
    keys = (key for key in sorted(available_timezones()) if "/" in key or key == "UTC")
    return {fold(key): key for key in keys if not key.startswith("Etc/GMT")}
