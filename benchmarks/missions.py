"""Missions played as raids: how near the chart they come, and what training or tricks can gain."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from arcani.analysis.raids.agents import MISSION_STAKES, agent_figure, prospect_of
from arcani.analysis.raids.machine import Machine
from arcani.analysis.raids.missions import (
    MissionRaid,
    Outlook,
    plain_outlook,
    raid_at_once,
    raid_of_plot,
    swayed_outlook,
)
from arcani.analysis.raids.solver import TO_WIN, Prospect
from arcani.chance import KeyedDice
from arcani.formats.orders import read_orders
from arcani.formats.rulebook.intrigue_rules import intrigue_rules, with_raids
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.scenario import build_world
from arcani.formats.sites import site_for_mission
from arcani.formats.source import Source
from arcani.formats.toml import TomlFile
from arcani.hexes import Hex
from arcani.intrigue import Name, Rank, resolve, view_of
from arcani.intrigue.orders.mission import chances_of
from arcani.intrigue.orders.raiding import MISSIONS, plot_odds
from arcani.intrigue.sway import Chances
from arcani.intrigue.world import Character, Plot
from arcani.raid.state import begin
from arcani.referee.bridge.mission_setup import Goer, mission_rules, set_up_raid
from arcani.referee.campaigns.record.raided import sway_of
from arcani.skirmish.figures import Figure
from arcani.store.entries import BoundMission
from benchmarks.report import report

RULES = mission_rules(skirmish_rules())
CHARTS = {edition: with_raids(intrigue_rules(edition=edition)) for edition in (3, 2)}
_AGENT = Name("Franks", "Ansa")
_LEVELS = (1, 5, 10)
_DEFENDER = 5
"""The level of a man's guard, or of the counter-spy at a place."""
_TURNS = 1000
_LEAVING = Prospect(success=Fraction(0), gets_out=Fraction(1), unseen=Fraction(1))
_ALARM_AT_THE_DOOR = Prospect(success=Fraction(0), gets_out=Fraction(1), unseen=Fraction(0))


class _Cell(NamedTuple):
    chart: Outlook
    best: Outlook
    training: Fraction
    """The success that a figure with every skill at the top adds."""
    tricks: list[Outlook]
    goal: Fraction
    seconds: float


def main() -> None:
    for edition in CHARTS:
        print(f"Edition {edition}: success/cornered/killed by the chart, and with the best play")
        cells = []
        for verb, defended in product(MISSIONS, (False, True)):
            row = [_cell(edition, _plot(verb, level, defended)) for level in _LEVELS]
            shown = (f"{_shown(cell.chart)}, {_shown(cell.best)}" for cell in row)
            print(f"| {verb}{', defended' if defended else ''}", *shown, sep=" | ", end=" |\n")
            cells += row
        _sum_up(cells)
    for order, level, guard in (("poison Edeco", 5, False), ("poison Attila", 10, True)):
        _resolve_turns(order, level, guard)


def _sum_up(cells: list[_Cell]) -> None:
    for part, name in enumerate(Outlook._fields):
        gaps = [abs(cell.best[part] - cell.chart[part]) for cell in cells]
        near = sum(gap <= Fraction(1, 10) for gap in gaps)
        _report(f"Widest gap in {name} ({near} of {len(cells)} cells are within 10)", max(gaps), 10)
    _report("Most success from training", max(cell.training for cell in cells), 15)
    tricks = [(cell.chart, trick) for cell in cells for trick in cell.tricks]
    _report("Most success from other play", max(b.success - a.success for a, b in tricks), 10)
    _report("Least cornering from other play", max(a.cornered - b.cornered for a, b in tricks), 10)
    _report("Least death from other play", max(a.killed - b.killed for a, b in tricks), 10)
    goals, slowest = [float(cell.goal) for cell in cells], max(cell.seconds for cell in cells)
    print(f"The best play reaches the goal {min(goals):.0%} to {max(goals):.0%} of the time")
    report("The slowest to begin", f"{slowest:.1f} s", "3 s", slowest <= 3)


def _report(what: str, gap: Fraction, most: int) -> None:
    report(what, f"{float(100 * gap):.1f} points", str(most), 100 * gap <= most)


def _shown(outlook: Outlook) -> str:
    return "/".join(f"{float(100 * chance):.0f}" for chance in outlook)


def _plot(verb: str, level: int, defended: bool) -> Plot:
    """A mission against a Duke or a place."""
    rank, defence = Rank.DUKE if verb in ("assassinate", "poison") else None, _DEFENDER * defended
    guard, counter = (defence, 0) if rank else (0, defence)
    return Plot(_AGENT, level, verb, Hex(1, 1), guard, counter, False, False, rank=rank)


def _cell(edition: int, plot: Plot) -> _Cell:
    chart, site = CHARTS[edition], site_for_mission(plot.verb, RULES.skirmish)

    def chances(one: Plot) -> Chances:
        return chances_of(plot_odds(chart, one), chart, one.level)

    def raid_of(own: Figure | None) -> MissionRaid:
        if not chart.raids_at_once:
            return raid_of_plot(plot, chart, site, RULES, own)
        agent = Character(_AGENT, Rank.AGENT, "", plot.at, plot.level)
        known = chances(replace(plot, guard=0, counter=0))
        return raid_at_once(agent, known, chart, site, RULES, own)

    def outlook(play: Prospect) -> Outlook:
        if made.par:
            return swayed_outlook(_AGENT, chances(plot), chart, made.par, play)
        return plain_outlook(play)

    prospect_of.cache_clear()
    began, made = time.process_time(), raid_of(None)
    seconds, play = time.process_time() - began, prospect_of(made.setup, made.rules)
    trained = raid_of(agent_figure("Veteran", 15, site, RULES))
    training = outlook(prospect_of(trained.setup, trained.rules)).success - outlook(play).success
    tricks = prospect_of(made.setup, made.rules, TO_WIN), _LEAVING, _ALARM_AT_THE_DOOR
    rolled = Outlook.of(chances(plot))
    return _Cell(rolled, outlook(play), training, [*map(outlook, tricks)], play.success, seconds)


def _resolve_turns(order: str, level: int, guarded: bool) -> None:
    """Resolve one turn of edition 3 with many dice, both rolled and with the machine's raid."""
    chart, people = CHARTS[3], _people(level)
    world = build_world(TomlFile(people), chart)
    view = view_of(world, "Franks", chart)
    orders = read_orders(Source.from_text(f"Ansa: {order}\nFranks: raid Ansa"), view)
    raid = set_up_raid(orders[0], view, Goer(RULES))
    assert raid.par
    bound = BoundMission(str(orders[0]), raid.par)
    if guarded:
        guard = Source.from_text(f"Scottas: guard {order.split()[1]}")
        orders += read_orders(guard, view_of(world, "Huns", chart))
    machine = Machine(raid.setup, raid.rules, MISSION_STAKES)

    def endings(played: bool) -> Iterator[str]:
        for number in range(_TURNS):
            dice = KeyedDice(b"raid %d" % number)
            *_, (_, last) = machine.play_out(begin(raid.setup), dice)
            sways = [sway_of("Franks", bound, last.raid)] if played else []
            _, events = resolve(world, orders, chart, KeyedDice(b"%d" % number), raids=sways)
            facts = next(event.facts for event in events if event.kind == "poison")
            yield from ["success"] if facts["success"] else []
            yield from {"escaped": ["cornered"], "killed": ["cornered", "killed"]}.get(
                str(facts["fate"]), []
            )

    for played in (False, True):
        counts = Counter(endings(played))
        shown = _shown(Outlook(*(Fraction(counts[name], _TURNS) for name in Outlook._fields)))
        how = f"level {level}, {'guarded, ' if guarded else ''}{'raided' if played else 'rolled'}"
        print(f"{_TURNS:,} turns of {order}, {how}: {shown}", flush=True)


def _people(level: int) -> dict[str, object]:
    people = [
        ("Clodio", "Franks", "king", {}),
        ("Ansa", "Franks", "agent", {"level": level}),
        ("Attila", "Huns", "king", {}),
        ("Edeco", "Huns", "duke", {}),
        ("Scottas", "Huns", "agent", {"level": _DEFENDER}),
    ]
    homes = {"Franks": "0303", "Huns": "0503"}
    return {
        "map": {"columns": 8, "rows": 6},
        "kingdoms": [{"name": name, "capital": f"{name} Hall"} for name in homes],
        "places": [
            {"name": f"{name} Hall", "kind": "town", "at": at, "owner": name}
            for name, at in homes.items()
        ],
        "characters": [
            {"name": name, "kingdom": kingdom, "rank": rank, "base": f"{kingdom} Hall", **more}
            for name, kingdom, rank, more in people
        ],
        "sightings": [
            {"kingdom": "Franks", "character": f"Huns/{name}"} for name in ("Attila", "Edeco")
        ],
    }


if __name__ == "__main__":
    main()
