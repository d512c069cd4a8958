"""A chance is one value: the exact probability, and each step that led to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self


class Origin(StrEnum):
    """Whose word a rule or number is, from the most authoritative to the least."""

    BOOK = "book"
    READING = "reading"
    HOUSE = "house"
    CLUB = "club"

    @classmethod
    def weakest(cls, *origins: "Origin") -> "Origin":
        """A step made of several numbers is only as official as the least official of them."""
        return max(origins, key=_BY_AUTHORITY.index)


_BY_AUTHORITY = tuple(Origin)


class Number(int):
    """A whole number from the rules, which remembers whose it is."""

    origin: Origin

    def __new__(cls, value: int, origin: Origin = Origin.CLUB) -> Self:
        number = super().__new__(cls, value)
        number.origin = origin
        return number


@lru_cache(1024)
def percent(points: int | Fraction) -> Fraction:
    """`percent(35)` is 7/20."""
    return Fraction(points, 100)


def in_percent(chance: Fraction) -> str:
    """`43.75%` when that is exact, and `≈33.33%` when it is not."""
    hundredths = chance * 10_000
    whole, part = divmod(abs(round(hundredths)), 100)
    figure = f"{whole}.{part:02}".rstrip("0").rstrip(".")
    return f"{'' if hundredths.denominator == 1 else '≈'}{'−' if chance < 0 else ''}{figure}%"


def in_whole_percent(chance: Fraction) -> str:
    """Round a chance to `44%`, but never to 0% or 100% unless it is exactly that."""
    whole = int(chance * 100 + Fraction(1, 2))
    return f"{min(max(whole, 1), 99) if 0 < chance < 1 else whole}%"


class Step(NamedTuple):
    """One line of the working. `value` is the chance after it."""

    text: str
    value: Fraction
    origin: Origin


@dataclass(frozen=True, slots=True)
class Chance:
    """What is shown, rolled against and planned with: there is no second copy of any rule."""

    steps: tuple[Step, ...]
    rules: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """For each step the number of its rule, such as I17, or an empty string."""

    @classmethod
    def of(cls, value: Fraction, text: str, origin: Origin, rule: str = "") -> Self:
        return cls((Step(text, value, origin),), (rule,))

    @property
    def value(self) -> Fraction:
        return self.steps[-1].value

    def working(self) -> list[tuple[Step, str]]:
        """Each step with the number of its rule, or an empty string."""
        return list(zip(self.steps, self.rules or ("",) * len(self.steps), strict=True))

    def then(self, value: Fraction, text: str, origin: Origin, rule: str = "") -> "Chance":
        rules = self.rules or ("",) * len(self.steps)
        return Chance((*self.steps, Step(text, value, origin)), (*rules, rule))

    def plus(self, points: int, text: str, origin: Origin, rule: str = "") -> "Chance":
        """Add percentage points, or take them off."""
        change = f"{points:+} points".replace("-", "−")
        return self.then(self.value + percent(points), f"{text}: {change}", origin, rule)

    def at_least(self, floor: Fraction, text: str, origin: Origin, rule: str = "") -> "Chance":
        return self.then(floor, text, origin, rule) if self.value < floor else self

    def at_most(self, ceiling: Fraction, text: str, origin: Origin, rule: str = "") -> "Chance":
        return self.then(ceiling, text, origin, rule) if self.value > ceiling else self

    def bounded(self, origin: Origin, rule: str = "") -> "Chance":
        above, below = self.value.as_integer_ratio()
        if 0 <= above <= below:  # as nearly all are, and this is quicker than comparing fractions
            return self
        floored = self.at_least(Fraction(0), "No chance is below 0%", origin, rule)
        return floored.at_most(Fraction(1), "No chance is above 100%", origin, rule)


@dataclass(frozen=True, slots=True)
class Odds:
    """Everything at stake in one attempt.

    `chances` are the separate rolls by name, the main one first. `outcomes` are the ways the
    attempt can end, in words; where given, they add up to 1. `notes` say what is left out.
    A poisoning also gives the chance of each of its `doses`, and of each `health` that the target
    can end in. Both count the chance that it fails.
    """

    title: str
    chances: Mapping[str, Chance]
    outcomes: Mapping[str, Fraction] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    doses: Mapping[str, Fraction] = field(default_factory=dict)
    health: Mapping[str, Fraction] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Chance:
        return self.chances[name]
