"""Raids: how a party of new figures fares at each site, and what each skill is worth to it."""

import gc
import time
from fractions import Fraction

from arcani.analysis.raids.best_play import best_play, trial
from arcani.analysis.raids.machine import Machine
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.sites import bundled_site, bundled_sites
from arcani.garbage import collect_seldom
from arcani.raid.site import Site
from arcani.raid.state import Raid, begin, set_up
from arcani.skirmish.figures import Figure
from benchmarks.report import report

Skills = dict[str, int]

RULES = raid_rules()
SPEAK, READ, LISTEN, LOCKS = "speak:Ferach", "read:Ferach", "listen-observe", "pick-locks"
MIXED = [{"evade": 2, "track": 1}, {"agility": 2, LISTEN: 1}, {LOCKS: 2, READ: 1}]
"""The party that the targets are for. Each figure has the 3 points of a new one."""
OTHERS = [
    [{"agility": 3}, {"evade": 3}, {LOCKS: 3}],
    [{SPEAK: 1, "bluff": 2}, {"evade": 2, "disguise": 1}, {"agility": 1, LOCKS: 1, READ: 1}],
    [{"track": 3}, {LISTEN: 3}, {"agility": 1, "evade": 2}],
]
_PLAYOUTS = 2_000


def main() -> None:
    collect_seldom()
    sites = [bundled_site(name, RULES.skirmish) for name in bundled_sites() if name != "mill"]
    _parties(sites)
    _skills(sites)


def _parties(sites: list[Site]) -> None:
    """Print each site's row, and then the worst of each column against its target."""
    wins, gains, short, slowest = [], [], [], 0.0
    print("site | the party | its best alone | over before turn 4 | three other parties")
    for site in sites:
        ends = trial(*_started(site, MIXED), _PLAYOUTS)
        alone = max(best_play(_started(site, [one])[1].setup, RULES).success.value for one in MIXED)
        early = Fraction(sum(end.turn < 4 for end in ends.ends), _PLAYOUTS)
        others = sorted(trial(*_started(site, party)).won for party in OTHERS)
        shown = (f"{float(one):.0%}" for one in (ends.won, alone, early, *others))
        print(site.name, *shown, sep=" | ", flush=True)
        wins.append(100 * float(ends.won))
        gains.append(100 * float(ends.won - alone))
        short.append(100 * float(early))
        gc.collect()  # or sweeping up the raids above would be timed too
        began = time.process_time()
        best_play(_started(site, MIXED)[1].setup, RULES)
        slowest = max(slowest, time.process_time() - began)
    fair = min(wins) >= 45 and max(wins) <= 65
    report("The party wins", f"{min(wins):.0f}% to {max(wins):.0f}%", "45% to 65%", fair)
    report("Its least lead over one alone", f"{min(gains):.0f} points", "10", min(gains) >= 10)
    report("Over before turn 4, at most", f"{max(short):.0f}%", "10%", max(short) <= 10)
    report("The slowest estimate for a party", f"{slowest:.1f} s of CPU", "3 s", slowest < 3)


def _skills(sites: list[Site]) -> None:
    """Take each skill from a party that has a specialist in it, and see what the party loses."""
    pair: list[Skills] = [{"evade": 3}, {"agility": 3}]
    thirds = {skill: {skill: 3} for skill in (LOCKS, LISTEN, "track", "disguise", READ)}
    talker = {SPEAK: 1, "bluff": 2}
    thirds |= {SPEAK: talker, "bluff": talker, "evade": {}, "agility": {}}
    known: dict[str, Fraction] = {}

    def won(site: Site, party: list[Skills]) -> Fraction:
        if (key := f"{site.name} {party}") not in known:
            known[key] = trial(*_started(site, party), _PLAYOUTS // 2).won
        return known[key]

    for skill, third in thirds.items():
        party = [*pair, third]
        without = [{key: level for key, level in one.items() if key != skill} for one in party]
        loss, name = max((won(site, party) - won(site, without), site.name) for site in sites)
        points = 100 * float(loss)
        report(f"The worth of {skill}", f"{points:.0f} points, at {name}", "5", points >= 5)


def _started(site: Site, party: list[Skills]) -> tuple[Machine, Raid]:
    figures = [Figure(f"Raider {n}", "Albion", skills=one) for n, one in enumerate(party, 1)]
    setup = set_up(site, figures)
    return Machine(setup, RULES), begin(setup)


if __name__ == "__main__":
    main()
