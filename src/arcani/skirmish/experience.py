"""Points: what a figure starts with, earns and may buy (S3 to S8)."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from arcani.errors import Refused
from arcani.names import keyword
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.effects import balance
from arcani.skirmish.figures import (
    Figure,
    Wounds,
    check_in_play,
    figure_name,
    his_skill,
    is_native,
)
from arcani.skirmish.languages import parse_language
from arcani.skirmish.odds import figure_chance
from arcani.skirmish.rules import (
    MOST_LISTED,
    MOST_POINTS,
    READ,
    SPEAK,
    Rules,
    check_level,
    check_points,
)

Levels: TypeAlias = Mapping[str, int] | Iterable[tuple[str, int]]
"""Skills in any spelling, each with a level."""


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Gain(NamedTuple):
    """What one more level does for one action."""

    action: str
    before: Fraction
    after: Fraction


def recruit(
    name: str, skills: Levels, rules: Rules, points: int | None = None, language: str | None = None
) -> Figure:
    """S5: a new figure, with these skills bought out of his points."""
    figure = Figure(
        figure_name(name),
        rules.own_language if language is None else parse_language(language, rules.languages),
        int(rules.starting_points) if points is None else check_points(points),
    )
    wanted = list(skills.items() if isinstance(skills, Mapping) else skills)
    cost = sum(check_level(level, rules) for _, level in wanted)
    if (cost := cost * rules.level_cost) > figure.points:
        raise Refused(
            f"These skills cost {_points(cost)} (S4), and {figure.name} starts with "
            f"{figure.points} (S5)."
        )
    for text, level in wanted:
        if (skill := his_skill(figure, text, rules)) in figure.skills:
            raise Refused(
                f"{rules.skill_name(skill)} is given twice. Give it once, with its level."
            )
        for _ in range(level):
            figure = learn(figure, skill, rules, new=True)
    return figure


def corrected(
    figure: Figure, skills: Levels, rules: Rules, points: int | None, language: str | None
) -> Figure:
    """His skills chosen afresh, as at creation. By default he has all his points."""
    if points is None:
        points = max(0, balance(figure) + sum(figure.skills.values()) * rules.level_cost)
    own = figure.language if language is None else language
    fresh = recruit(figure.name, skills, rules, points, own)
    return replace(
        figure, language=fresh.language, points=fresh.points, skills=fresh.skills, debt=0
    )


def learn(figure: Figure, skill: str, rules: Rules, *, new: bool = False) -> Figure:
    """The figure with one more level. `new` says that he is still being created."""
    check_in_play(figure, "learn")
    if reason := why_not(figure, skill, rules, new=new):
        raise Refused(reason)
    return replace(raised(figure, skill), points=figure.points - rules.level_cost)


def raised(figure: Figure, skill: str, levels: int = 1) -> Figure:
    """The figure as he would be with more of a skill, whatever it costs."""
    return replace(figure, skills={**figure.skills, skill: figure.level(skill) + levels})


def why_not(figure: Figure, skill: str, rules: Rules, *, new: bool = False) -> str | None:
    """What forbids buying the next level, with its rule; None if nothing does."""
    kind, _, language = skill.partition(":")
    name, level = rules.skill_name(skill), figure.level(skill)
    if language and is_native(figure, language):
        return f"{figure.language} is his own language. Read and Speak are for foreign ones (S7)."
    if level >= rules.top_level:
        return f"{name} is at level {level}, the highest (S3)."
    if not (new or level) and kind == READ:
        return f"{name} can be chosen only when a figure is created (S7)."
    if not (new or level) and kind == SPEAK and not _is_local(language, rules):
        local = ", ".join(rules.local_languages) or "there are none"
        return f"After creation, a new spoken language must be local: {local} (S8)."
    if not level and len(figure.skills) >= MOST_LISTED:
        return f"A figure has room for {MOST_LISTED} skills."
    if figure.points < rules.level_cost:
        cost = _points(rules.level_cost)
        return f"A level costs {cost}, and {figure.name} has {figure.points or 'none'} left (S4)."
    return None


def skills_to_offer(figure: Figure, rules: Rules, languages: Iterable[str] = ()) -> list[str]:
    """Every skill worth showing him, legal or not. Read and Speak are for foreign languages."""
    # In an order that buying one does not change, so that a list stays still under the thumb.
    known = [*rules.local_languages, *languages, *figure.languages]
    foreign = [language for language in known if not is_native(figure, language)]
    offered = [key for key, skill in rules.skills.items() if not skill.by_language]
    offered += [f"{kind}:{language}" for kind in (SPEAK, READ) for language in foreign]
    return list(dict.fromkeys(his_skill(figure, skill, rules) for skill in offered))


def gains(figure: Figure, skill: str, rules: Rules) -> list[Gain]:
    """The chance of each action that uses `skill`, before and after a level, when unwounded."""
    kind, _, language = skill.partition(":")
    before = replace(figure, wounds=Wounds.NONE)
    after = raised(before, skill)
    found = []
    for action in rules.actions.values():
        if action.difficulty and (action.skill == kind or (action.spoken and kind == SPEAK)):
            attempt = Attempt(action.key, language=language)
            chances = (figure_chance(each, attempt, rules) for each in (before, after))
            found.append(Gain(action.name, *chances))
    return found


def earned(figure: Figure, result: Result, rules: Rules) -> int:
    """S6: the points for taking part in a scenario."""
    if figure.wounds is Wounds.DEAD:
        return 0
    return min(award(result, rules), MOST_POINTS - figure.points)


def award(result: Result, rules: Rules) -> int:
    return int(rules.draw_experience if result is Result.DRAWN else rules.experience[result])


def healed(figure: Figure) -> Figure:
    """S12: a survivor, between scenarios."""
    dead = figure.wounds is Wounds.DEAD
    return figure if dead else replace(figure, wounds=Wounds.NONE, shaken=False)


def _is_local(language: str, rules: Rules) -> bool:
    return keyword(language) in map(keyword, rules.local_languages)


def _points(count: int) -> str:
    return f"{count} point{'' if count == 1 else 's'}"
