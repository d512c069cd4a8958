"""The calculator for Skirmish's actions."""

from functools import partial

from arcani.chance.odds import Odds
from arcani.skirmish.checks import make_check
from arcani.skirmish.odds import action_odds
from arcani.skirmish.rules import DIFFICULTIES, ROLLED, Action, Rules
from arcani.skirmish.spelling import parse_difficulty
from arcani.skirmish.table import check_table
from arcani.text.odds import origins_of
from arcani.web.calculator.answers import (
    Answer,
    Axis,
    Calculator,
    HeatMap,
    Line,
    Plot,
)
from arcani.web.calculator.forms import Field, Form, numbered, tick
from arcani.web.in_force import InForce


def _fields(in_force: InForce) -> list[Field]:
    rules = in_force.skirmish
    levels = numbered(range(1, rules.top_level + 1))
    actions = {key: action.name for key, action in rules.actions.items()}
    difficulties = {
        "": "As the rules say",
        **{
            name: f"{name.replace('-', ' ').capitalize()} ({score}+)"
            for name, score in rules.named_difficulties.items()
        },
        ROLLED: f"Rolled on a D{rules.die}",
        **numbered(range(1, _hardest(rules) + 1), "{}+"),
    }
    return [
        Field("action", "Action", next(iter(actions)), actions),
        Field("skill", "Skill", "0", {"0": "Unskilled", **levels}),
        Field("difficulty", "Difficulty", "", difficulties),
        Field("speak", "Speak, in a bluff", "", {"": "Own language", **levels}),
        tick("heavily-wounded", "Heavily Wounded"),
        tick("physical", "Count it as physical"),
    ]


def _answer(in_force: InForce, form: Form) -> Answer:
    rules, level, hurt = in_force.skirmish, form.number("skill"), bool(form["heavily-wounded"])
    chosen, levels = rules.actions[form["action"]], range(rules.top_level + 1)

    def odds(action: Action, skill: int, wounded: bool) -> Odds:
        """The difficulty and `physical` are the chosen action's. Only a bluff needs Speak."""
        difficulty = form["difficulty"] if action is chosen else None
        return action_odds(
            rules,
            action.key,
            skill=skill,
            difficulty=difficulty or (None if action.difficulty else ROLLED),
            heavily_wounded=wounded,
            physical=action is chosen and bool(form["physical"]),
            speak=form.number("speak") if action.spoken and form["speak"] else None,
        )

    fit = [odds(chosen, skill, False)["success"] for skill in levels]
    hindered = [odds(chosen, skill, True)["success"] for skill in levels]
    lines = [Line(chosen.name, [chance.value for chance in fit])]
    if hindered != fit:
        lines.append(Line("Heavily Wounded", [chance.value for chance in hindered], dashed=True))
    plot = Plot("Chance against skill", "Skill", levels, level, lines, origins_of(hindered))

    skills = Axis("skill", numbered(levels, "{}"), form["skill"])
    by_action = HeatMap.of(
        "Success by action and skill",
        Axis("action", {key: action.name for key, action in rules.actions.items()}, chosen.key),
        skills,
        lambda key, skill: odds(rules.actions[key], int(skill), hurt)["success"],
    )
    asked = odds(chosen, level, hurt)
    return Answer({asked.title: asked}, plot, [by_action, _by_difficulty(rules, form, skills)])


def _by_difficulty(rules: Rules, form: Form, skills: Axis) -> HeatMap:
    """One throw of the die, so a foreign bluff's Speak check is left out."""
    action, hardest = rules.actions[form["action"]], _hardest(rules)
    hurt, physical = bool(form["heavily-wounded"]), bool(form["physical"])
    check = partial(make_check, rules, action, heavily_wounded=hurt, physical=physical)
    checks = [check(level=int(skill), difficulty=ROLLED) for skill in skills.labels]
    chosen = form["difficulty"]
    needed = parse_difficulty(chosen, rules) if chosen else action.difficulty
    return HeatMap(
        "One check, by difficulty and skill",
        Axis("difficulty", numbered(range(1, hardest + 1), "{}+"), str(needed)),
        skills,
        list(zip(*check_table(checks, hardest), strict=True)),
        origins_of(check.chance for check in checks),
        ink=1,
    )


def _hardest(rules: Rules) -> int:
    """The highest difficulty that anyone can meet."""
    return min(rules.die + rules.top_level, DIFFICULTIES[-1])


ACTION = Calculator("/calculator/action", "Skirmish", "A Skirmish action", _fields, _answer)
