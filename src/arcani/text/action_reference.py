"""The actions of Skirmish on one page, from the rules in force."""

from collections.abc import Iterator
from dataclasses import dataclass

from arcani.chance.odds import Number, Origin
from arcani.skirmish.checks import make_check
from arcani.skirmish.rules import Action, Rules
from arcani.text.layout import counted, listed
from arcani.text.odds import ORIGINS
from arcani.text.skirmish import needs

_MOST_LEVELS = 5


@dataclass(frozen=True)
class ActionLine:
    name: str
    skill: str
    physical: bool
    needs: list[str]
    """What the die must show at each level of the skill, from none."""
    success: str
    failure: str
    origin: Origin


@dataclass(frozen=True)
class ActionReference:
    levels: list[int]
    actions: list[ActionLine]
    reminders: dict[str, str]
    origins: dict[Origin, str]


def action_reference(rules: Rules) -> ActionReference:
    levels = list(range(min(rules.top_level, _MOST_LEVELS) + 1))
    lines = [_line(action, levels, rules) for action in rules.actions.values() if action.difficulty]
    return ActionReference(levels, lines, dict(_reminders(rules)), dict(ORIGINS))


def _line(action: Action, levels: list[int], rules: Rules) -> ActionLine:
    return ActionLine(
        action.name,
        rules.skill_name(action.skill) if action.skill else "any",
        action.physical,
        [needs(make_check(rules, action, level=level)) for level in levels],
        action.success,
        action.failure,
        action.origin,
    )


def _reminders(rules: Rules) -> Iterator[tuple[str, str]]:
    low = f"{_told(rules.always_fails)}{' or less' if rules.always_fails > 1 else ''}"
    fails = f" A natural {low} always fails." if rules.always_fails else ""
    named = (f"{name.replace('-', ' ')} {_told(n)}" for name, n in rules.named_difficulties.items())
    won, lost = rules.experience["won"], rules.experience["lost"]
    yield "A check", f"Throw a D{_told(rules.die)}. The table has the skill counted in.{fails}"
    yield (
        "Heavily Wounded",
        f"An action marked † (reading) is harder: take {_told(rules.heavy_wound)} off his throw, "
        "not off the score in the table.",
    )
    yield "A foreign bluff", "He must have Speak in that language, and pass a Speak check first."
    yield "Anything else", f"Throw the die for a difficulty, or agree one: {listed(named, 'or')}."
    yield (
        "Experience",
        f"Points for each survivor: {_told(won)} for a win, {_told(lost)} for a loss, "
        f"{_told(rules.draw_experience)} for a draw. A level costs "
        f"{counted(rules.level_cost, 'point')}, up to level {_told(rules.top_level)}.",
    )
    local = listed(rules.local_languages, "or") or "there are none"
    yield "New languages", f"Read only at creation. Later, Speak only a local one: {local}."


def _told(number: Number) -> str:
    return f"{number}" if number.origin is Origin.BOOK else f"{number} ({number.origin})"
