"""Missions played as raids: how near the chart they come."""

from fractions import Fraction

from arcani.analysis.raids.agents import agent_figure, fitted, site_terms
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.sites import site_for_mission
from arcani.hexes import Hex
from arcani.intrigue import Name, Rank
from arcani.intrigue.orders.raiding import MISSIONS, plot_odds
from arcani.intrigue.world import Plot
from arcani.raid.state import set_up
from benchmarks.report import report

RULES, CHART = raid_rules(), intrigue_rules(edition=2)
_LEVELS = (1, 5, 10)
_GROUNDS = {"plain": (0, 0, False), "scouted": (0, 0, True), "defended": (5, 3, False)}
"""A guard's level, a counter-spy's, and whether the hex was scouted."""


def main() -> None:
    """Each cell is the chart's chance against a Duke or a place, and then the best play's."""
    widest = Fraction(0)
    print("mission, ground", *(f"level {level}" for level in _LEVELS), sep=" | ")
    for verb in MISSIONS:
        for ground, defences in _GROUNDS.items():
            cells = [_chances(verb, level, *defences) for level in _LEVELS]
            widest = max(widest, *(abs(chart - best) for chart, best in cells))
            shown = (f"{float(chart):.0%}, {float(best):.0%}" for chart, best in cells)
            print(f"{verb}, {ground}", *shown, sep=" | ", flush=True)
    points = float(100 * widest)
    report("The best play's widest gap from the chart", f"{points:.1f} points", "10", points <= 10)


def _chances(
    verb: str, level: int, guard: int, counter: int, scouted: bool
) -> tuple[Fraction, Fraction]:
    rank = Rank.DUKE if verb in ("assassinate", "poison") else None
    guard *= rank is not None
    plot = Plot(Name("", ""), level, verb, Hex(1, 1), guard, counter, False, scouted, rank=rank)
    chart, site = plot_odds(CHART, plot)["success"].value, site_for_mission(verb, RULES.skirmish)
    guards, wary = site_terms(guard, counter)
    setup = set_up(site, [agent_figure("Agent", level, site, RULES)], guards=guards, wary=wary)
    return chart, fitted(setup, RULES, chart)[1]


if __name__ == "__main__":
    main()
