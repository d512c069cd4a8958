"""Raids: the time to solve one, and what each skill earns."""

import time
from dataclasses import replace
from fractions import Fraction

from arcani.analysis.raids.agents import agent_figure
from arcani.analysis.raids.best_play import best_play
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.sites import bundled_site, bundled_sites
from arcani.raid.site import Site
from arcani.raid.state import set_up
from arcani.skirmish.figures import Figure
from benchmarks.report import report

RULES = raid_rules()


def main() -> None:
    sites = {name: bundled_site(name, RULES.skirmish) for name in bundled_sites()}
    _skills(sites)


def _skills(sites: dict[str, Site]) -> None:
    """A figure with level 2 in everything, and what he loses without each skill in turn."""
    slowest, earned = 0.0, dict[str, tuple[Fraction, str]]()
    for name, site in sites.items():
        figure, began = agent_figure("Anyone", 6, site, RULES), time.perf_counter()
        whole = _best(site, figure)
        slowest = max(slowest, time.perf_counter() - began)
        print(f"{name}: {float(whole):.0%} with every skill at 2")
        for skill in figure.skills:
            others = {one: level for one, level in figure.skills.items() if one != skill}
            loss, key = whole - _best(site, replace(figure, skills=others)), skill.partition(":")[0]
            earned[key] = max(earned.get(key, (loss, name)), (loss, name))
    report("The slowest site to solve", f"{slowest:.2f} s", "under 2 s", slowest < 2)
    for skill, (loss, name) in earned.items():
        report(f"Without {skill}", f"{float(loss):.0%} less, at {name}", "a loss", loss > 0)


def _best(site: Site, figure: Figure) -> Fraction:
    return best_play(set_up(site, [figure]), RULES).success.value


if __name__ == "__main__":
    main()
