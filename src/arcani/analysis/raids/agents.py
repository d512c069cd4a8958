"""A figure made from an agent's level, and a raid fitted to the chart's chance (R15)."""

from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil

from arcani.analysis.raids.solver import Solver
from arcani.raid.rules import Rules
from arcani.raid.site import Site
from arcani.raid.state import Setup, begin
from arcani.skirmish.figures import Figure

HARDSHIPS = range(-15, 16)
_STRONG_GUARD = 5


def site_terms(guard: int, counter: int) -> tuple[int, bool]:
    """From the levels of the defences: the reserve posts manned, and whether all are wary."""
    return bool(guard) + (guard >= _STRONG_GUARD), bool(counter)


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


def fitted(setup: Setup, rules: Rules, chance: Fraction) -> tuple[Setup, Fraction]:
    """With the hardship that puts the first raider's best chance nearest, and that best chance."""

    @cache
    def best(hardship: int) -> Fraction:
        harder = replace(setup, hardship=hardship)
        return Solver(harder, rules).prospect(begin(harder)).success

    first_below = bisect_left(HARDSHIPS, True, key=lambda hardship: best(hardship) <= chance)
    around = HARDSHIPS[max(first_below - 1, 0) : first_below + 1]
    hardship = min(around, key=lambda hardship: abs(best(hardship) - chance))
    return replace(setup, hardship=hardship), best(hardship)
