"""How much work a question is, counted before any of it is done."""

from collections.abc import Iterable
from math import prod

from arcani.analysis.planner.model import Team, TurnModel
from arcani.errors import Refused

MOST_STEPS = 3_000_000
"""A step is one set of orders weighed. Long fractions make a set count as several."""

_STEPS_PER_TEAM = 40
_BITS_PER_STEP = 500


def check_size(model: TurnModel) -> None:
    asked = model.question
    if (most := turns_in_reach(model)) < asked.turns:
        raise Refused(
            f"An exact plan for these {len(asked.agents)} agents over {asked.turns} turns is past "
            f"the limit of {MOST_STEPS:,} steps of search. For them the most turns is {most}: "
            f"ask for fewer turns or agents{', or do without training' * asked.training}."
        )


def turns_in_reach(model: TurnModel, most_steps: int = MOST_STEPS) -> int:
    """The turns that were asked for, or as many of them as the limit allows."""
    states = [{agent} for agent in model.agents]  # what each agent can be by this turn
    met: set[Team] = set()
    work = 0
    # The last turn needs no search. Each turn before it is searched for every team that can have
    # come about by then, in this plan or in one of the shorter plans that are plotted beside it.
    for turns in range(1, model.question.turns):
        allowed = most_steps * _BITS_PER_STEP // (_BITS_PER_STEP + _bits(model, turns))
        teams: set[Team] = {()}
        for his_states in states:
            joined = {tuple(sorted((*team, agent))) for team in teams for agent in his_states}
            teams = joined if turns == 1 else joined | teams  # after turn 1 he may be lost
            if work + _steps(model, teams) > allowed:
                return turns
        met |= teams
        work += _steps(model, met)
        if work > allowed:
            return turns
        states = [{s for now in his for s in model.next_states[now] if s} for his in states]
    return model.question.turns


def _steps(model: TurnModel, teams: Iterable[Team]) -> int:
    return sum(
        _STEPS_PER_TEAM + prod(len(model.options[agent]) for agent in team) for team in teams
    )


def _bits(model: TurnModel, turns: int) -> int:
    """The length of the fractions halfway through the search."""
    return model.turn_total.bit_length() * turns // 2
