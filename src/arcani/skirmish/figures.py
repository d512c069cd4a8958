"""A figure: who he is, what he can do, and how he is."""

import itertools
import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, TypedDict

from arcani import limits
from arcani.errors import Refused
from arcani.names import check_name, check_text, choose, fold, keyword
from arcani.skirmish.languages import parse_language
from arcani.skirmish.profiles import Profile, changed_profile, checked_columns, text_under
from arcani.skirmish.rules import Rules, check_points
from arcani.skirmish.spelling import parse_skill

DESCRIPTIONS = {"race": 200, "weapon": 200, "grade": 200, "notes": limits.NOTE_LENGTH}
"""The free text on a figure's card, and how long each may be."""

_NUMBERED = re.compile(r" [0-9]+$")


class Wounds(StrEnum):
    """S12: the core game deals them, and the players enter them."""

    NONE = "none"
    LIGHT = "light"
    HEAVY = "heavy"
    DEAD = "dead"


_BEST_FIRST = tuple(Wounds)


def worse(one: Wounds, other: Wounds) -> Wounds:
    return one if one is other else max(one, other, key=_BEST_FIRST.index)


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    language: str
    """His own, which he speaks without a check (S9)."""
    points: int = 0
    """Those he has yet to spend."""
    skills: Mapping[str, int] = field(default_factory=dict)
    """The level of each that he has."""
    wounds: Wounds = Wounds.NONE
    shaken: bool = False
    retired: bool = False
    race: str = ""
    weapon: str = ""
    grade: str = ""
    notes: str = ""
    debt: int = 0
    """Points that he had spent before a rewind took them back. His next ones pay it off."""
    profile: Profile = field(default_factory=dict)
    """The other columns of his army list, by their headings."""

    @property
    def in_play(self) -> bool:
        """Neither dead nor retired."""
        return not self.retired and self.wounds is not Wounds.DEAD

    @property
    def languages(self) -> list[str]:
        """His own, and each that he reads or speaks."""
        learned = (skill.partition(":")[2] for skill in self.skills)
        return list(dict.fromkeys([self.language, *filter(None, learned)]))

    def level(self, skill: str) -> int:
        """In a skill as `skills` spells it: `agility`, `speak:Ferach`. It is 0 if he lacks it."""
        return self.skills.get(skill, 0)


def is_native(figure: Figure, language: str) -> bool:
    return keyword(language) == keyword(figure.language)


def his_language(figure: Figure, text: str, rules: Rules) -> str:
    """The language that `text` names, spelled as his skills have it."""
    return parse_language(text, (*reversed(figure.languages), *rules.languages))


def his_skill(figure: Figure, text: str, rules: Rules) -> str:
    """The skill that `text` names, with its language spelled as his skills have it."""
    return parse_skill(text, rules, reversed(figure.languages))


def check_in_play(figure: Figure, to: str) -> None:
    if not figure.in_play:
        state = "retired" if figure.retired else "dead"
        raise Refused(f"{figure.name} is {state} and cannot {to}.")


class Description(TypedDict, total=False):
    race: str
    weapon: str
    grade: str
    notes: str
    profile: Profile
    """Only the columns that change. Empty text takes one away."""


class Amendment(Description, total=False):
    """What the players may change by hand (S12)."""

    name: str
    points: int
    wounds: Wounds | str
    shaken: bool
    retired: bool


class Seen(Amendment, total=False):
    """What someone took a figure to be when he asked for a change."""

    skills: Mapping[str, int]


def unlike(figure: Figure, seen: Seen) -> list[str]:
    """The fields in which he is not as he was seen."""
    return [what for what, value in seen.items() if not _is_so(figure, what, value)]


def _is_so(figure: Figure, what: str, seen: Any) -> bool:
    if what == "profile":
        columns = checked_columns(seen).items()
        return all(text_under(figure.profile, heading) == text for heading, text in columns)
    return bool(
        getattr(figure, what) == (seen if what == "skills" else _checked(figure, what, seen))
    )


def amended(figure: Figure, changes: Description) -> Figure:
    return replace(
        figure, **{what: _checked(figure, what, value) for what, value in changes.items()}
    )


def _checked(figure: Figure, what: str, value: Any) -> Any:
    match what:
        case "profile":
            return changed_profile(figure.profile, value)
        case "name":
            return figure_name(value)
        case "points":
            return check_points(value)
        case "wounds":
            return choose(value, Wounds, "a state of wounds")
        case "shaken" | "retired":
            return bool(value)
        case _ if what in DESCRIPTIONS:
            return check_text(value, f"The {what}", DESCRIPTIONS[what])
    raise TypeError(f"{what} is not something that the players set by hand")


def figure_name(text: str) -> str:
    return check_name(text, "A figure's name", forbidden="")


def fresh_names(name: str, count: int, taken: Container[str], first: int = 1) -> list[str]:
    """`Rifleman 1`, `Rifleman 2` and so on, passing over the folded names that are `taken`."""
    stem = _NUMBERED.sub("", name)
    numbered = (f"{stem} {number}" for number in itertools.count(first))
    free = (name for name in numbered if fold(name) not in taken)
    return [figure_name(name) for name in itertools.islice(free, count)]
