"""The planner's form and answer, for anyone's question or for a seat's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from starlette.datastructures import QueryParams

from arcani.analysis.planner.model import TurnModel
from arcani.analysis.planner.plan import plan_for
from arcani.analysis.planner.question import MOST_AGENTS, MOST_TURNS, Goal, Question
from arcani.analysis.planner.size import check_size, turns_in_reach
from arcani.errors import Problem, Refused
from arcani.intrigue.checking import open_orders
from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.rules import LEVELS, Rules
from arcani.intrigue.terms import Health, Rank
from arcani.intrigue.theme import Theme
from arcani.intrigue.view import View
from arcani.text import plans
from arcani.text.events import with_rank
from arcani.web.calculator.answers import Line, OddsPlot
from arcani.web.calculator.forms import (
    COUNTER,
    GUARD,
    HEALTH,
    Form,
    FormField,
    numbered,
    read_form,
    target_field,
    tick,
)
from arcani.workers import WorkerPool

_USUAL_AGENTS = ("7", "3", "1")
_USUAL_TURNS = 4
_USUAL_STEPS = 1_000_000
_QUICK_STEPS = 20_000

_TERMS = (
    FormField("goal", "Goal", Goal.KILL, {Goal.KILL: "Kill him", Goal.STOP: "Stop him acting"}),
    FormField("turns", "Turns", "", numbered(range(1, MOST_TURNS + 1), "{}")),
    GUARD,
    COUNTER,
    tick("no-training", "Nobody trains, which is far cheaper"),
)


class Recruit(NamedTuple):
    """An agent whom the form offers. In a public question he is only a level."""

    name: str
    level: int
    chosen: bool = True


class PlanQuestion(NamedTuple):
    form: Form
    agents: Sequence[Recruit]
    target: Rank
    health: Health


class Planned(NamedTuple):
    title: str
    figures: Sequence[plans.Figures]
    stages: Sequence[plans.Stage]
    plot: OddsPlot
    notes: Sequence[str]
    first_fees: int


def agent_field(theme: Theme) -> FormField:
    return FormField("agent", theme.Agent, "", {"": "—", **numbered(LEVELS, "{}")})


def asked_by_anyone(query: QueryParams, theme: Theme) -> PlanQuestion:
    form = read_form((target_field(theme, Rank.KING), HEALTH, *_TERMS), query)
    agents, problems = [], [*form.problems]
    given = query.getlist("agent") if "agent" in query else _USUAL_AGENTS
    for text in [text for text in given if text.strip()][: MOST_AGENTS + 1]:
        try:
            agents.append(Recruit("", int(agent_field(theme).read(text) or 0)))
        except Refused as refusal:
            problems += refusal.problems
    return PlanQuestion(
        replace(form, problems=problems), agents, Rank(form["target"]), Health(form["health"])
    )


def asked_by_seat(query: QueryParams, view: View) -> PlanQuestion:
    """Read a seat's question against its view, so that an unseen name is like one made up."""
    quarries = {
        str(name): f"{with_rank(seen, view.theme)} ({name.kingdom})"
        for name, seen in view.sighted.items()
    }
    if not quarries:
        raise Refused("You have nobody in sight this turn. Recon a hex to find a target.")
    quarry = FormField("quarry", "Target", next(iter(quarries)), quarries)
    form = read_form((quarry, *_TERMS), query)
    (seen,) = (seen for name, seen in view.sighted.items() if str(name) == form["quarry"])
    able = [
        agent
        for agent in view.characters.values()
        if Assassinate in open_orders(agent, view) and seen.id in Assassinate.targets(agent, view)
    ]
    able.sort(key=lambda agent: -agent.level)
    chosen = query.getlist("with") if "with" in query else [a.name for a in able[:MOST_AGENTS]]
    agents = [Recruit(agent.name, agent.level, agent.name in chosen) for agent in able]
    if not agents and not form.problems:
        out_of_reach = (
            f"No {view.theme.agent} of yours can reach {seen.id.name} this turn. "
            "Relocate one first."
        )
        form = replace(form, problems=[Problem(out_of_reach)])
    return PlanQuestion(form, agents, seen.rank, seen.health)


def open_query(asked: PlanQuestion) -> QueryParams:
    """Write the same question for anyone to ask: ranks and levels, and no names."""
    pairs = [("target", asked.target), ("health", asked.health)]
    terms = [(field.name, asked.form[field.name]) for field in _TERMS if asked.form[field.name]]
    agents = [("agent", str(agent.level)) for agent in asked.agents if agent.chosen]
    return QueryParams([*pairs, *terms, *agents])


def question_of(asked: PlanQuestion, rules: Rules) -> Question:
    """Make the planner's question. With no turns given, take a few that can be planned quickly."""
    form = asked.form
    question = Question(
        rules,
        asked.target,
        [agent.level for agent in asked.agents if agent.chosen],
        form.number("turns") or _USUAL_TURNS,
        asked.health,
        Goal(form["goal"]),
        form.number("guard"),
        form.number("counter"),
        training=not form["no-training"],
    )
    if form["turns"]:
        return question
    return replace(question, turns=turns_in_reach(TurnModel(question), _USUAL_STEPS))


def planned(
    question: Question, agents: Sequence[Recruit], theme: Theme, pool: WorkerPool
) -> Planned:
    """Work out the plan: in a worker, or here if it is quick, so that it waits behind no other."""
    if turns_in_reach(model := TurnModel(question), _QUICK_STEPS) == question.turns:
        return _worked_out(question, agents, theme)
    check_size(model)
    return pool.run(_worked_out, question, agents, theme)


def _worked_out(question: Question, agents: Sequence[Recruit], theme: Theme) -> Planned:
    plan = plan_for(question)
    best = plan.chances_by_turns()
    figures = plans.comparison(plan)
    lines = [Line(figures[0].name, best), Line(figures[-1].name, plan.attacking.so_far, 1, True)]
    names = [agent.name for agent in agents if agent.chosen and agent.name]
    return Planned(
        plans.plan_title(question, theme),
        figures,
        plans.stages(plan, names or plans.agent_names(question.agents)),
        OddsPlot(
            "Chance against turns", "Turns", range(1, question.turns + 1), question.turns, lines
        ),
        plans.plan_notes(plan, theme),
        plan.best.decisions[0].fees,
    )
