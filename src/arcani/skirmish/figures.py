"""A figure: who he is, what he can do, and how he is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from arcani.errors import Refused
from arcani.names import check_name, check_text, keyword
from arcani.skirmish.rules import Rules

DESCRIPTIONS = ("race", "weapon", "grade", "notes")
_SHORT_DESCRIPTION = 200


class Wounds(StrEnum):
    """S12: the core game deals them, and the players enter them."""

    NONE = "none"
    LIGHT = "light"
    HEAVY = "heavy"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    language: str
    """His own, which he speaks without a check (S9)."""
    points: int = 0
    """Those he has yet to spend."""
    skills: Mapping[str, int] = field(default_factory=dict)
    wounds: Wounds = Wounds.NONE
    shaken: bool = False
    retired: bool = False
    race: str = ""
    weapon: str = ""
    grade: str = ""
    notes: str = ""

    @property
    def in_play(self) -> bool:
        return not self.retired and self.wounds is not Wounds.DEAD

    @property
    def languages(self) -> list[str]:
        """His own, and each that he reads or speaks."""
        learned = (skill.partition(":")[2] for skill in self.skills)
        return list(dict.fromkeys([self.language, *filter(None, learned)]))

    def level(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    def is_native(self, language: str) -> bool:
        return keyword(language) == keyword(self.language)

    def skill(self, text: str, rules: Rules) -> str:
        """The skill that `text` spells, with its language spelled as this figure has it."""
        return rules.skill(text, self.languages[::-1])

    def check_in_play(self, to: str) -> None:
        if not self.in_play:
            raise Refused(
                f"{self.name} is {'retired' if self.retired else 'dead'} and cannot {to}."
            )


def figure_name(text: str) -> str:
    return check_name(text, "A figure's name", forbidden="")


def described(descriptions: Mapping[str, str]) -> dict[str, str]:
    """Race, weapon, grade and notes, tidied. Only notes may be long, or have several lines."""
    return {
        what: _notes(text)
        if what == "notes"
        else check_text(text, f"The {what}", _SHORT_DESCRIPTION)
        for what, text in descriptions.items()
    }


def _notes(text: str) -> str:
    check_text(text, "The note")
    return "\n".join(filter(None, (check_text(line, "The note") for line in text.splitlines())))
