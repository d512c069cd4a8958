from dataclasses import replace
from fractions import Fraction
from math import sqrt

import pytest

from arcani import limits
from arcani.analysis.raids.agents import agent_figure
from arcani.analysis.raids.best_play import PLAYOUTS, best_play
from arcani.analysis.raids.machine import Machine
from arcani.analysis.raids.missions import Outlook, raid_of_plot
from arcani.analysis.raids.solver import Solver
from arcani.chance.dice import KeyedDice
from arcani.declared import from_json, to_json
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.sites import read_site, site_for_mission
from arcani.hexes import Hex
from arcani.intrigue import Name, Rank
from arcani.intrigue.orders.mission import chances_of
from arcani.intrigue.orders.raiding import MISSIONS, plot_odds
from arcani.intrigue.world import Plot
from arcani.raid.acts import Act, Turn, replay
from arcani.raid.alarm import Alarm
from arcani.raid.events import Played
from arcani.raid.outcomes import Aid
from arcani.raid.state import FigureStatus, Phase, Setup, Side, begin, set_up
from arcani.raid.view import view
from arcani.referee.bridge.mission_setup import mission_rules
from arcani.store.rules import dump_raid, load_raid
from benchmarks import large_sites
from tests.raid.brute_force import best_chance, chance_with, every_fall
from tests.raid.stage import ANN, BOB, CAMP, NO_TRICKS, RULES, SNATCH, Stage, party_at, site_of

TINY = """
name = "The Hut"
language = "Ferach"
dawn = 4
zones = [
  { letter = "A", name = "Lane", x = 0, y = 0, dark = true, entry = true, exit = true },
  { letter = "B", name = "Hut", x = 1, y = 0, overlooks = ["A"] },
]
ways = [{ between = ["A", "B"], kind = "KIND", difficulty = 7 }]
tasks = [{ id = "box", name = "Box", zone = "B", action = "pick-lock", difficulty = 5, goal = true}]
"""
WALKER = 'sentries = [{ name = "Guy", round = ["A", "B", "B"] }]'
PAIR = 'sentries = [{ name = "Guy", round = ["A"] }, { name = "Hal", round = ["B"] }]'


@pytest.mark.parametrize(
    "text",
    [
        TINY.replace("KIND", "door") + WALKER,
        TINY.replace("KIND", "gate").replace("exit", "clothes = true, exit")
        + WALKER
        + "\nescape = false",
        TINY.replace("KIND", "wall") + PAIR + "\nescape = false",
    ],
    ids=["door", "gate and disguise", "wall and two sentries"],
)
def test_the_solver_agrees_with_brute_force(text):
    setup = set_up(site_of(text), [ANN])
    assert 0 < best_play(setup, NO_TRICKS).success.value == best_chance(setup, NO_TRICKS) < 1


@pytest.mark.parametrize("at", "ABC")
@pytest.mark.parametrize("disguised", [False, True])
def test_the_risk_shown_is_that_of_the_turn_played(at, disguised):
    raid = Stage(at, "CBC", state={"disguised": disguised}, wary=at == "A").raid
    for choice in view(raid, RULES, Side.RAIDERS).choices:
        falls = every_fall(raid, Turn((choice.order,)), RULES)
        assert choice.risk.raised == sum(p for one, p in falls if one.raid.alarm is Alarm.RAISED)


@pytest.mark.parametrize("at", "BC")
@pytest.mark.parametrize("down", [False, True])
def test_the_risk_shown_for_a_party_is_that_of_the_turn_played(at, down):
    stage = party_at(at, "BBC", site=SNATCH, wary=down)
    if down:
        stage = party_at("B", "BBC", site=SNATCH, wary=True).play()
        stage.play("Ann: knock-out Guy roll 9").play("Ann: hide" if at == "B" else "Ann: carry Guy")
    helping = stage.orders("Bob: help Ann\nCid: help Ann")
    for choice in view(stage.raid, RULES, Side.RAIDERS, helping).choices:
        if choice.order.figure == "Ann" and choice.aid not in (None, Aid.LEG_UP):
            falls = every_fall(stage.raid, Turn((choice.order, *helping)), RULES)
            raised = sum(p for one, p in falls if one.raid.alarm is Alarm.RAISED)
            assert choice.risk.raised == raised, choice.order


def test_a_lone_snatch_before_an_uncertain_dawn_is_won_exactly_as_often_as_it_says():
    text = TINY.replace("KIND", "door").replace("dawn = 4", "dawn = 6\nearliest-dawn = 5")
    text = text.replace(", goal = true", "") + WALKER.replace("] }", "], goal = true }")
    setup = set_up(site_of(text), [ANN])
    solver = Solver(setup, RULES)
    said = solver.prospect(begin(setup)).success
    assert 0 < said == chance_with(lambda raid: solver.play(raid).orders, setup, RULES) < 1


def test_a_party_does_better_than_its_best_man_and_its_chance_is_an_estimate():
    lone, party = (best_play(set_up(site_of(CAMP), some), RULES) for some in ([ANN], [ANN, BOB]))
    assert (lone.success.value, lone.playouts, party.playouts) == (0, 0, PLAYOUTS)
    assert abs(party.success.value - party.route[0].success) < 0.07 < party.success.value


def test_played_raids_are_won_as_often_as_it_says():
    setup, games = set_up(read_site("gaol", RULES.skirmish), [ANN]), 400
    machine, chance = Machine(setup, RULES), best_play(setup, RULES).success.value
    ends = (list(machine.play_out(begin(setup), KeyedDice(b"%d" % n)))[-1] for n in range(games))
    won = sum(played.raid.winner is Side.RAIDERS for _, played in ends)
    assert abs(won - games * chance) < 3 * sqrt(games * chance * (1 - chance))


def test_a_raid_is_stored_and_replayed_whole():
    setup, dice = set_up(site_of(), [ANN, BOB]), KeyedDice(b"secret")
    begun = Stage("C", raiders=[ANN, BOB]).raid
    assert list(Machine(setup, RULES).play_out(begun, dice))[-1][1].raid.phase is Phase.OVER
    acts, record = zip(*Machine(setup, RULES).play_out(begin(setup), dice), strict=True)
    kind = tuple[Setup, tuple[Act, ...], tuple[Played, ...]]
    stored = from_json(kind, to_json((setup, acts, record), kind))
    assert stored == (setup, acts, record)
    assert tuple(replay(*stored[:2], load_raid(dump_raid(RULES)), dice)) == record
    others = (replay(setup, acts[:1], RULES, KeyedDice(b"%d" % n)) for n in range(5))
    assert any(tuple(other) != record[:1] for other in others)


def test_a_site_that_is_too_large_to_solve_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "RAID_STEPS", 100)
    with pytest.raises(Refused, match="the limit is 100 steps"):
        best_play(set_up(site_of(), [ANN]), RULES)


def test_a_party_that_has_scattered_gets_orders_though_not_every_group_can_be_weighed(monkeypatch):
    party = [replace(ANN, name=name) for name in ("Ann", "Bob", "Cid", "Dan")]
    raid = begin(set_up(site_of(), party))
    inside = zip(raid.raiders, "ABDF", strict=True)
    raiders = tuple(replace(one, status=FigureStatus.INSIDE, zone=zone) for one, zone in inside)
    raid = replace(raid, raiders=raiders, turn=6)
    (unhurried := Machine(raid.setup, RULES)).squad(raid)
    monkeypatch.setattr(limits, "RAID_STEPS", unhurried.solver.steps - 1)
    orders = Machine(raid.setup, RULES).orders(raid)
    assert sorted(order.figure for order in orders) == [one.name for one in party]


def test_the_sentries_part_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "RAID_STEPS", 100_000)
    setup = set_up(site_of(large_sites.site(zones=3, sentries=39, dawn=3)), [ANN])
    with pytest.raises(Refused, match="too large to solve"):
        best_play(setup, RULES)


def test_a_home_made_site_with_ten_sentries_is_within_the_limit():
    site = site_of(large_sites.site(zones=5, sentries=10, dawn=12))
    assert best_play(set_up(site, [agent_figure("Wulf", 5, site, RULES)]), RULES).route


def test_a_chance_too_long_to_print_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "RAID_DIGITS", 3)
    with pytest.raises(Refused, match="3 digits"):
        best_play(set_up(site_of(TINY.replace("KIND", "door") + WALKER), [ANN]), RULES)


@pytest.mark.parametrize("name", ["headquarters", "gaol", "pickets", "wagons"])
def test_a_bundled_site_that_is_no_missions_is_within_the_limit(name):
    setup = set_up(read_site(name, RULES.skirmish), [ANN], guards=2)
    assert Solver(setup, RULES).worth(begin(setup)) > 0.01


@pytest.mark.parametrize("verb", MISSIONS)
def test_a_missions_site_takes_under_half_the_limit_since_it_must_be_solved(verb, monkeypatch):
    monkeypatch.setattr(limits, "RAID_STEPS", limits.RAID_STEPS // 2)
    site, rules = site_for_mission(verb, RULES.skirmish), mission_rules(RULES.skirmish)
    setup = set_up(site, [agent_figure("Wulf", 6, site, rules)], guards=2)
    assert best_play(setup, rules).route


def test_an_agents_figure_comes_within_10_points_of_the_chart():
    plot = Plot(Name("", "Wulf"), 5, "poison", Hex(1, 1), 0, 0, False, False, rank=Rank.DUKE)
    chart, rules = intrigue_rules(edition=2), mission_rules(RULES.skirmish)
    raid = raid_of_plot(plot, chart, read_site("banquet", RULES.skirmish), rules)
    expected = Outlook.of(chances_of(plot_odds(chart, plot), chart, 5))
    for ours, theirs in zip(raid.outlook, expected, strict=True):
        assert abs(ours - theirs) <= Fraction(1, 10)
