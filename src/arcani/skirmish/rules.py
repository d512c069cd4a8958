"""The rules in force. Their defaults, origins and meanings are in formats/data/skirmish.toml."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Final, Literal, NamedTuple, Self, TypeAlias

from arcani import limits
from arcani.chance.odds import Number, Origin
from arcani.errors import Refused
from arcani.names import check_name, choose, hint, keyword, quote, tidy

READ = "read"
SPEAK = "speak"
ROLLED: Final = "random"
DIFFICULTIES = range(1, 100)
MOST_POINTS = 1_000_000
MOST_LISTED = 200
"""Of actions, skills or languages, in the rules or on one figure."""

# speak:Ferach, as it is stored; Speak Ferach, as a card shows it; Speak Language (Ferach).
_BY_LANGUAGE = re.compile(
    r"(read|speak)(?:[ -]language)?(?: ?[:(] ?|[ -]|$)(.*?)\)?", re.IGNORECASE
)

Difficulty: TypeAlias = Number | Literal["random"]


class Skill(NamedTuple):
    key: str
    name: str
    about: str = ""
    origin: Origin = Origin.CLUB

    @property
    def by_language(self) -> bool:
        """S7: such a skill is held once for each language, as in `read:Ferach`."""
        return self.key in (READ, SPEAK)


class Action(NamedTuple):
    key: str
    name: str
    difficulty: Number | None = None
    """None leaves it to the players (S10)."""
    skill: str | None = None
    """None lets the players name one."""
    physical: bool = False
    success: str = "Done."
    failure: str = "Not done."
    shaken: bool = False
    """Whether failing leaves the figure Shaken."""
    spoken: bool = False
    """Whether a Speak check comes first in a foreign language (S9)."""
    blind: bool = False
    """Whether it may be made blind (S13)."""
    origin: Origin = Origin.CLUB

    @property
    def needs_language(self) -> bool:
        return self.skill in (READ, SPEAK)


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    actions: Mapping[str, Action]
    skills: Mapping[str, Skill]
    own_language: str
    local_languages: Mapping[str, Origin]
    die: Number
    always_fails: Number
    heavy_wound: Number
    top_level: Number
    level_cost: Number
    starting_points: Number
    experience: Mapping[str, Number]
    draw_experience: Number
    named_difficulties: Mapping[str, Number]

    def for_roster(
        self,
        language: str | None = None,
        local: Iterable[str] | str | None = None,
        points: int | None = None,
    ) -> Self:
        """These rules, with what a roster says for itself (S5, S8)."""
        rules = self
        if isinstance(local, str):
            local = filter(str.strip, local.split(","))
        if local is not None:
            rules = replace(rules, local_languages={}).with_local(map(self.language, local))
        if language is not None:
            rules = replace(rules, own_language=self.language(language, rules.local_languages))
        if points is not None:
            rules = replace(rules, starting_points=Number(check_points(points)))
        return rules

    def with_local(self, languages: Iterable[str]) -> Self:
        local = dict(self.local_languages)
        for language in languages:
            local.setdefault(self.language(language, local), Origin.CLUB)
            if len(local) > MOST_LISTED:
                raise Refused(f"There are too many local languages; the limit is {MOST_LISTED}.")
        return replace(self, local_languages=local)

    def action(self, text: str) -> Action:
        if found := self.actions.get(text):
            return found
        return self.actions[_key(text, self.actions, "an action")]

    def language(self, text: str, also: Iterable[str] = ()) -> str:
        """Any language will do (S8). One that is already known keeps its spelling."""
        plain = unicodedata.normalize("NFKC", text).rstrip(". ")
        name = check_name(plain, "A language", forbidden=",:;=()")
        if any(map(str.isdigit, name)) or not name[0].isalpha():
            raise Refused(f"A language is a word with no digits, and {quote(name)} is not.")
        wanted = keyword(name)
        known = (*also, *self.local_languages, self.own_language)
        return next((language for language in known if keyword(language) == wanted), name)

    def skill(self, text: str, languages: Iterable[str] = ()) -> str:
        """A skill as a figure holds it: `Speak: ferach` is `speak:Ferach`."""
        word, language = self._split_skill(text)
        skill = self.skills[_key(word, self.skills, "a skill")]
        if skill.by_language and not language.strip():
            raise Refused(f"{skill.name} is a skill for each language: write {skill.key}:Ferach.")
        if language and not skill.by_language:
            raise Refused(f"{skill.name} takes no language: write {skill.key}.")
        return f"{skill.key}:{self.language(language, languages)}" if language else skill.key

    def _split_skill(self, text: str) -> tuple[str, str]:
        if keyword(text) not in self.skills and (spelled := _BY_LANGUAGE.fullmatch(tidy(text))):
            return spelled[1], spelled[2]
        word, _, language = text.partition(":")
        return word, language

    def skill_name(self, skill: str) -> str:
        """`speak:Ferach` is `Speak Ferach`."""
        key, _, language = skill.partition(":")
        return f"{self.skills[key].name} {language}".strip()

    def check_level(self, level: int, what: str, least: int = 1) -> int:
        if not least <= level <= self.top_level:
            raise Refused(f"{what} is from {least} to {self.top_level}, not {level} (S3).")
        return level

    def difficulty(self, given: int | str) -> Difficulty:
        """What the players chose: a score, a named step, or `random` (S10)."""
        word = keyword(given).removesuffix("+") if isinstance(given, str) else str(int(given))
        if word in (ROLLED, "rolled"):
            return ROLLED
        if named := self.named_difficulties.get(word):
            return named
        digits = str(given).strip().removesuffix("+")
        if len(digits) < limits.NAME_LENGTH and digits.isdecimal() and int(digits) in DIFFICULTIES:
            return Number(int(digits))
        raise Refused(
            f"{quote(str(given))} is not a difficulty. Give a number from {DIFFICULTIES[0]} to "
            f"{DIFFICULTIES[-1]}, or a word.{hint(word, [*self.named_difficulties, ROLLED])}"
        )


def check_points(points: int) -> int:
    if not 0 <= points <= MOST_POINTS:
        raise Refused(f"Points are a whole number from 0 to {MOST_POINTS:,}, not {points}.")
    return points


def _key(text: str, entries: Mapping[str, Action | Skill], what: str) -> str:
    """The entry that `text` spells, by its key or by the name that is shown for it."""
    wanted = keyword(text)
    if wanted in entries:
        return wanted
    named = (key for key, entry in entries.items() if keyword(entry.name) == wanted)
    return next(named, None) or choose(text, entries, what)
