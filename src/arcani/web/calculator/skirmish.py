"""The calculator for Skirmish's actions."""

from dataclasses import replace
from functools import partial

from arcani.chance.odds import Chance, Odds
from arcani.skirmish.checks import make_check
from arcani.skirmish.odds import ActionQuestion
from arcani.skirmish.rules import DIFFICULTIES, ROLLED, Action, Rules
from arcani.skirmish.spelling import parse_action, parse_difficulty
from arcani.text.odds import origins_of
from arcani.web.calculator.answers import (
    Axis,
    Calculator,
    Charts,
    HeatMap,
    Line,
    OddsPlot,
)
from arcani.web.calculator.forms import Form, FormField, numbered, tick
from arcani.web.in_force import InForce

WOUNDED = tick("heavily-wounded", "Heavily Wounded")
_ALSO = {"pick-lock": " or safe", "move-silently": " (sneak)"}
"""For the article's own examples, which the names of their actions do not suggest."""


def skill_levels(rules: Rules) -> dict[str, str]:
    return {"0": "Unskilled", **numbered(range(1, rules.top_level + 1))}


def difficulties(rules: Rules) -> dict[str, str]:
    return {
        "": "As the rules say",
        **{
            name: f"{name.replace('-', ' ').capitalize()} ({score}+)"
            for name, score in rules.named_difficulties.items()
        },
        ROLLED: f"Rolled on a D{rules.die}",
        **numbered(range(1, _hardest(rules) + 1), "{}+"),
    }


def difficulty_of(action: Action, chosen: str) -> str | None:
    """Return the chosen difficulty, or else None for the action's own, or ROLLED if it has none."""
    return chosen or (None if action.difficulty else ROLLED)


def _fields(in_force: InForce) -> list[FormField]:
    rules = in_force.skirmish
    levels = numbered(range(1, rules.top_level + 1))
    actions = {key: action.name + _ALSO.get(key, "") for key, action in rules.actions.items()}

    def meaning(words: str) -> str:
        return parse_action(words, rules).key

    return [
        FormField("action", "Action", next(iter(actions)), actions, otherwise=meaning),
        FormField("skill", "Skill", "0", skill_levels(rules)),
        FormField("difficulty", "Difficulty", "", difficulties(rules)),
        FormField("speak", "Speak, in a bluff", "", {"": "Own language", **levels}),
        WOUNDED,
        tick("physical", "Count it as physical"),
    ]


def _question(rules: Rules, form: Form, action: Action) -> ActionQuestion:
    return ActionQuestion(
        rules,
        action.key,
        skill=form.number("skill"),
        difficulty=difficulty_of(action, form["difficulty"]),
        heavily_wounded=bool(form["heavily-wounded"]),
        physical=bool(form["physical"]),
        speak=form.number("speak") if action.spoken and form["speak"] else None,
    )


def _questions(in_force: InForce, form: Form) -> dict[str, ActionQuestion]:
    rules = in_force.skirmish
    return {"action": _question(rules, form, rules.actions[form["action"]])}


def _charts(in_force: InForce, form: Form) -> Charts:
    rules, level = in_force.skirmish, form.number("skill")
    chosen, levels = rules.actions[form["action"]], range(rules.top_level + 1)

    def as_asked(skill: int, wounded: bool) -> Odds:
        return replace(_question(rules, form, chosen), skill=skill, heavily_wounded=wounded).odds()

    def at_its_own_difficulty(key: str, skill: str) -> Chance:
        action = rules.actions[key]
        asked, own = _question(rules, form, action), difficulty_of(action, "")
        return replace(asked, skill=int(skill), difficulty=own, physical=False).odds()["success"]

    fit = [as_asked(skill, False)["success"] for skill in levels]
    hindered = [as_asked(skill, True)["success"] for skill in levels]
    lines = [Line(chosen.name, [chance.value for chance in fit])]
    if hindered != fit:
        lines.append(Line("Heavily Wounded", [chance.value for chance in hindered], dashed=True))
    plot = OddsPlot("Chance against skill", "Skill", levels, level, lines, origins_of(hindered))

    skills = Axis("skill", numbered(levels, "{}"), form["skill"])
    by_action = HeatMap.of(
        "Each action at its own difficulty, by skill",
        Axis("action", {key: action.name for key, action in rules.actions.items()}, chosen.key),
        skills,
        at_its_own_difficulty,
        leaves_out=["difficulty", "physical"],
    )
    return Charts(plot, [by_action, _by_difficulty(rules, form, skills)])


def _by_difficulty(rules: Rules, form: Form, skills: Axis) -> HeatMap:
    """Chart one throw of the die by difficulty, leaving out a foreign bluff's Speak check."""
    action, hardest = rules.actions[form["action"]], _hardest(rules)
    hurt, physical = bool(form["heavily-wounded"]), bool(form["physical"])
    check = partial(make_check, rules, action, heavily_wounded=hurt, physical=physical)
    difficulties = range(1, hardest + 1)
    rows = [
        [check(level=int(skill), difficulty=difficulty).chance.value for skill in skills.labels]
        for difficulty in difficulties
    ]
    chosen = form["difficulty"]
    needed = parse_difficulty(chosen, rules) if chosen else action.difficulty
    return HeatMap(
        "One check, by difficulty and skill",
        Axis("difficulty", numbered(difficulties, "{}+"), str(needed)),
        skills,
        rows,
        origins_of(check(level=int(skill), difficulty=ROLLED).chance for skill in skills.labels),
        ink=1,
        leaves_out=["speak"] if action.spoken else [],
    )


def _hardest(rules: Rules) -> int:
    """Return the highest difficulty that anyone can meet."""
    return min(rules.die + rules.top_level, DIFFICULTIES[-1])


ACTION = Calculator(
    "/calculator/action", "Skirmish", "A Skirmish action", _fields, _questions, _charts
)
