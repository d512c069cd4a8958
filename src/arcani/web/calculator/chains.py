"""The form and the answer for a chain of Skirmish checks."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from starlette.datastructures import QueryParams

from arcani.analysis.chains import (
    MOST_LINKS,
    MOST_TRIES,
    Chain,
    Link,
    best_spending,
    chain_prospect,
)
from arcani.errors import Refused
from arcani.skirmish.attempts import Attempt, action_of, skills_used
from arcani.skirmish.figures import Figure, Wounds
from arcani.skirmish.rules import Rules
from arcani.text import chains
from arcani.web.calculator.forms import Form, FormField, numbered, read_form
from arcani.web.calculator.skirmish import WOUNDED, difficulties, difficulty_of, skill_levels

_EXAMPLE = QueryParams("action-1=climb&action-2=move-silently&action-3=pick-lock&tries-3=2")
_MOST_POINTS = 20
_TRIES = {"": "Shared", **numbered(range(1, MOST_TRIES + 1), "{}")}
_TERMS = (
    FormField("retries", "Shared retries", "0", numbered(range(MOST_TRIES + 1), "{}")),
    FormField("points", "Points to spend", "0", numbered(range(_MOST_POINTS + 1), "{}")),
    WOUNDED,
)


class ActionFields(NamedTuple):
    """The fields of one action. It is passed over if the first is blank."""

    action: FormField
    difficulty: FormField
    tries: FormField


class ChainQuestion(NamedTuple):
    form: Form
    steps: Sequence[ActionFields]
    links: Sequence[Link]
    skills: dict[str, FormField]
    """Those that bear on the actions chosen."""
    terms: Sequence[FormField] = _TERMS


class Faring(NamedTuple):
    title: str
    chance: Fraction
    rows: Sequence[chains.Row]


class Chained(NamedTuple):
    farings: Sequence[Faring]
    """As he is, and after the best purchase if there is one."""
    note: str = ""


def asked_chain(query: QueryParams, rules: Rules) -> ChainQuestion:
    query = query or _EXAMPLE
    actions, scores = _actions(rules), difficulties(rules)
    steps = [
        ActionFields(
            FormField(f"action-{number}", f"Action {number}", "", actions),
            FormField(f"difficulty-{number}", "Difficulty", "", scores),
            FormField(f"tries-{number}", "Tries", "", _TRIES),
        )
        for number in range(1, MOST_LINKS + 1)
    ]
    fields = [*(field for step in steps for field in step), *_TERMS]
    form = read_form(fields, query)
    links = [_link(step, form, rules) for step in steps if form[step.action.name]]
    skills = {
        skill: FormField(f"skill-{skill}", rules.skill_name(skill), "0", skill_levels(rules))
        for link in links
        for skill in skills_used(_unskilled(rules), link.attempt, rules)
    }
    return ChainQuestion(read_form([*fields, *skills.values()], query), steps, links, skills)


def chained(asked: ChainQuestion, rules: Rules) -> Chained:
    """Work out a chain's odds for a figure who is being created, as `arcani odds chain` does."""
    if not asked.links:
        raise Refused("Choose at least one action.")
    form = asked.form
    levels = {skill: form.number(field.name) for skill, field in asked.skills.items()}
    figure = replace(
        _unskilled(rules),
        points=form.number("points"),
        skills={skill: level for skill, level in levels.items() if level},
        wounds=Wounds.HEAVY if form[WOUNDED.name] else Wounds.NONE,
    )
    chain = Chain(asked.links, form.number("retries"))
    now = chain_prospect(figure, chain, rules)
    as_he_is = Faring(
        chains.gets_through(chain, now), now.chance, chains.chain_rows(chain, now, rules)
    )
    if not figure.points:
        return Chained([as_he_is])
    best = best_spending(figure, chain, rules, new=True)
    if not best.bought:
        return Chained([as_he_is], chains.NO_IMPROVEMENT)
    rows = chains.chain_rows(chain, best, rules)
    return Chained([as_he_is, Faring(chains.best_buy(now, best, rules), best.chance, rows)])


def _actions(rules: Rules) -> dict[str, str]:
    """List the actions to offer. One that turns on a language is offered once for each."""
    offered = {"": "—"}
    for key, action in rules.actions.items():
        if not action.needs_language:
            offered[key] = action.name
        if action.needs_language or action.spoken:
            for language in rules.languages:
                if action.needs_language or language != rules.own_language:
                    offered[f"{key}:{language}"] = f"{action.name} ({language})"
    return offered


def _link(step: ActionFields, form: Form, rules: Rules) -> Link:
    attempt = Attempt(form[step.action.name])
    difficulty = difficulty_of(action_of(attempt, rules), form[step.difficulty.name])
    return Link(replace(attempt, difficulty=difficulty), form.number(step.tries.name) or None)


def _unskilled(rules: Rules) -> Figure:
    return Figure("The figure", rules.own_language)
