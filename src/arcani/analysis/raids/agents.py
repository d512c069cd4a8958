"""A figure made from an agent's level, and the hardship that suits a raid to him (R15)."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import ceil
from threading import Lock

from cachetools import LRUCache, cached

from arcani.analysis.raids.solver import Prospect, Solver, Stakes
from arcani.raid.rules import Rules
from arcani.raid.site import Site
from arcani.raid.state import Setup, begin
from arcani.skirmish.figures import Figure

HARDSHIPS = range(-15, 16)
MISSION_STAKES = Stakes(goal=1.0, life=0.2, quiet=0.2)
"""What the best play of a mission is after: the goal, but also the agent's life and secrecy."""


def agent_figure(name: str, level: int, site: Site, rules: Rules) -> Figure:
    checks = rules.skirmish
    skill = min(ceil(level / rules.agent_levels), int(checks.top_level))
    languages = {site.language, *(task.language for task in site.tasks)} - {"", checks.own_language}
    skills = [
        f"{key}:{language}" if language else key
        for key, entry in checks.skills.items()
        for language in (sorted(languages) if entry.by_language else [""])
    ]
    return Figure(name, checks.own_language, skills=dict.fromkeys(skills, skill))


@cached(
    LRUCache(256), lambda setup, rules, stakes=MISSION_STAKES: (repr(setup), rules, stakes), Lock()
)
def prospect_of(setup: Setup, rules: Rules, stakes: Stakes = MISSION_STAKES) -> Prospect:
    """Return how the best play of a mission ends. A page asks for each figure, so it is cached."""
    return Solver(setup, rules, stakes).prospect(begin(setup))


def first_hardship(
    setup: Setup, enough: Callable[[Setup], bool], least: int = HARDSHIPS[0]
) -> Setup:
    """Return the setup with the least hardship that is `enough`, or else with the greatest."""
    setups = [replace(setup, hardship=hardship) for hardship in HARDSHIPS if hardship >= least]
    return setups[bisect_left(setups, True, hi=len(setups) - 1, key=enough)]


def fitted(setup: Setup, rules: Rules, chance: Fraction) -> Setup:
    """Return the setup with the hardship at which the best play's success is nearest `chance`."""
    below = first_hardship(setup, lambda one: prospect_of(one, rules).success <= chance)
    above = replace(below, hardship=max(below.hardship - 1, HARDSHIPS[0]))
    return min(above, below, key=lambda one: abs(prospect_of(one, rules).success - chance))
