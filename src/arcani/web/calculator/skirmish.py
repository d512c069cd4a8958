"""The calculator for Skirmish's actions."""

from arcani.chance.odds import Chance, Odds
from arcani.skirmish.odds import action_odds
from arcani.skirmish.rules import ROLLED, Action
from arcani.web.calculator.answers import (
    Answer,
    Calculator,
    HeatMap,
    HeatRow,
    Line,
    Plot,
    origins_of,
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
        **numbered(range(1, rules.die + rules.top_level + 1), "{}+"),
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
    rules, hurt = in_force.skirmish, bool(form["heavily-wounded"])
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

    def by_skill(action: Action, wounded: bool) -> list[Chance]:
        return [odds(action, skill, wounded)["success"] for skill in levels]

    fit, hindered = by_skill(chosen, False), by_skill(chosen, True)
    lines = [Line(chosen.name, [chance.value for chance in fit])]
    if hindered != fit:
        lines.append(Line("Heavily Wounded", [chance.value for chance in hindered], dashed=True))
    heat_map = HeatMap(
        "Success by action and skill",
        "action",
        "skill",
        numbered(levels, "{}"),
        [
            HeatRow(key, action.name, by_skill(action, hurt))
            for key, action in rules.actions.items()
        ],
        (chosen.key, form["skill"]),
    )
    skill = form.number("skill")
    asked = odds(chosen, skill, hurt)
    plot = Plot("Chance against skill", "Skill", levels, skill, lines, origins_of(hindered))
    return Answer({asked.title: asked}, plot, [heat_map])


ACTION = Calculator("/calculator/action", "Skirmish", "A Skirmish action", _fields, _answer)
