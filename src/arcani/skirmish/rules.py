"""The rules in force. Their defaults, origins and meanings are in rulebook/data/skirmish.toml."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Final, Literal, NamedTuple, TypeAlias

from arcani.chance.odds import Number, Origin
from arcani.errors import Refused
from arcani.skirmish.languages import parse_language

READ = "read"
SPEAK = "speak"
ROLLED: Final = "random"
DIFFICULTIES = range(1, 100)
MODIFIERS = range(-20, 21)
MOST_POINTS = 1_000_000
MOST_LISTED = 200
"""Of actions, skills or languages, in the rules or on one figure."""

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
    """Made by `arcani.formats.rulebook.skirmish_rules`. Each number knows its origin."""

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

    @property
    def languages(self) -> tuple[str, ...]:
        """Those local to the campaign, and the roster's own."""
        return tuple(dict.fromkeys([*self.local_languages, self.own_language]))

    def for_roster(
        self,
        *,
        language: str | None = None,
        local: Iterable[str] | str | None = None,
        points: int | None = None,
    ) -> "Rules":
        """These rules, with what a roster says for itself (S5, S8)."""
        rules = self
        if isinstance(local, str):
            local = filter(str.strip, local.split(","))
        if local is not None:
            spelled = (parse_language(text, self.languages) for text in local)
            rules = with_local(replace(rules, local_languages={}), spelled)
        if language is not None:
            own = parse_language(language, (*rules.languages, *self.languages))
            rules = replace(rules, own_language=own)
        if points is not None:
            rules = replace(rules, starting_points=Number(check_points(points)))
        return rules

    def skill_name(self, skill: str) -> str:
        """`speak:Ferach` is `Speak Ferach`."""
        key, _, language = skill.partition(":")
        return f"{self.skills[key].name} {language}".strip()


def with_local(rules: Rules, languages: Iterable[str]) -> Rules:
    local = dict(rules.local_languages)
    for text in languages:
        local.setdefault(parse_language(text, (*local, rules.own_language)), Origin.CLUB)
        if len(local) > MOST_LISTED:
            raise Refused(f"There are too many local languages; the limit is {MOST_LISTED}.")
    return replace(rules, local_languages=local)


def check_level(level: int, rules: Rules, what: str = "A skill level", least: int = 1) -> int:
    if not least <= level <= rules.top_level:
        raise Refused(f"{what} is from {least} to {rules.top_level}, not {level} (S3).")
    return level


def check_points(points: int) -> int:
    if not 0 <= points <= MOST_POINTS:
        raise Refused(f"Points are a whole number from 0 to {MOST_POINTS:,}, not {points}.")
    return points
