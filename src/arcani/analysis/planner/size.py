"""How much work a question is, counted before any of it is done."""

from collections.abc import Iterable
from math import prod

from arcani.analysis.planner.columns import Team
from arcani.analysis.planner.deeds import Deeds
from arcani.errors import Refused

MOST_STEPS = 3_000_000
"""A step is one set of orders weighed. Long fractions make a set count as several."""

_STEPS_PER_TEAM = 40
_BITS_PER_STEP = 500


def check_size(deeds: Deeds) -> None:
    asked = deeds.question
    if (most := turns_in_reach(deeds)) < asked.turns:
        raise Refused(
            f"An exact plan for these {len(asked.agents)} agents over {asked.turns} turns is past "
            f"the limit of {MOST_STEPS:,} steps of search. For them the most turns is {most}: "
            f"ask for fewer turns or agents{', or do without training' * asked.training}."
        )


def turns_in_reach(deeds: Deeds, most_steps: int = MOST_STEPS) -> int:
    """The turns that were asked for, or as many of them as the limit allows."""
    careers = [{agent} for agent in deeds.agents]
    met: set[Team] = set()
    work = 0
    # The last turn needs no search. Each turn before it is searched for every team that can have
    # come about by then, in this plan or in one of the shorter plans that are plotted beside it.
    for turns in range(1, deeds.question.turns):
        allowed = most_steps * _BITS_PER_STEP // (_BITS_PER_STEP + _bits(deeds, turns))
        teams: set[Team] = {()}
        for career in careers:
            joined = {tuple(sorted((*team, agent))) for team in teams for agent in career}
            teams = joined if turns == 1 else joined | teams  # after turn 1 he may be lost
            if work + _steps(deeds, teams) > allowed:
                return turns
        met |= teams
        work += _steps(deeds, met)
        if work > allowed:
            return turns
        careers = [
            {deed.then for him in career for deed in deeds[him].values()} for career in careers
        ]
    return deeds.question.turns


def _steps(deeds: Deeds, teams: Iterable[Team]) -> int:
    return sum(_STEPS_PER_TEAM + prod(len(deeds[agent]) for agent in team) for team in teams)


def _bits(deeds: Deeds, turns: int) -> int:
    """The length of the fractions halfway through the search."""
    return deeds.certain.bit_length() * turns // 2
