"""Lessons, advice and the rule behind each step of a chance."""

import json
import re
from collections import Counter

import pytest

from arcani.analysis.bots import make_bot
from arcani.chance import KeyedDice
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.scenario import read_scenario
from arcani.intrigue.checking import check_orders
from arcani.intrigue.orders.assassinate import assassination_odds
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.poison import poison_odds
from arcani.intrigue.orders.relocate import relocation_odds
from arcani.intrigue.orders.unrest import unrest_odds
from arcani.intrigue.sequence import resolve
from arcani.intrigue.terms import Health, PlaceKind, Rank
from arcani.intrigue.view import view_of
from arcani.intrigue.worlds import generate_world
from arcani.referee.practice import FIRST_SCENARIO
from arcani.text.advice import advice
from arcani.text.lessons import lessons
from arcani.text.odds import odds_json

RULES = intrigue_rules()


def orders_of(view, advised):
    return [load_order(view.kingdom, f"{one.character}: {one.order}") for one in advised]


def obey_the_screen(seed):
    """The first practice game by its hints: the lessons, and from turn 2 the suggestions."""
    world, taught = read_scenario(FIRST_SCENARIO, RULES), set()
    while not world.outcome:
        view = view_of(world, "Franks", RULES)
        orders = orders_of(view, lessons(view))
        taught |= {order.verb for order in orders}
        orders += orders_of(view, advice(view, orders) if view.turn > 1 else [])
        check_orders(view, orders)
        orders += make_bot("easy", seed).orders(view_of(world, "Huns", RULES))
        world, _ = resolve(world, orders, RULES, KeyedDice(seed.encode()))
    return world.outcome.winners, taught


def test_whoever_obeys_the_hints_learns_the_orders_and_nearly_always_wins():
    games = [obey_the_screen(str(seed)) for seed in range(40)]
    assert Counter(winners for winners, _ in games)["Franks",] >= 38
    assert all(taught >= {"usurp", "poison", "guard", "recon"} for _, taught in games)


def test_every_suggestion_of_a_long_game_is_legal_and_has_a_reason():
    world, verbs = generate_world(6, RULES, "advice"), set()
    while not world.outcome:
        orders = []
        for view in (view_of(world, kingdom, RULES) for kingdom in world.kingdoms):
            given = orders_of(view, lessons(view))
            advised = advice(view, given) if view.characters else []
            assert all(one.reason.endswith(".") and "{" not in one.reason for one in advised)
            check_orders(view, given := given + orders_of(view, advised))
            orders += given
        verbs |= {order.verb for order in orders}
        world, _ = resolve(world, orders, RULES, KeyedDice(b"advice"))
    assert len(verbs) >= 12


def test_advice_leaves_given_orders_and_their_gold_alone():
    view = view_of(read_scenario("two-kings", RULES), "Franks", RULES)
    lines = ["Merovech: ennoble", "Wulfram: train", "Sigemer: relocate 0905"]
    given = [load_order("Franks", line) for line in lines]
    advised = advice(view, given)
    assert advised
    check_orders(view, given + orders_of(view, advised))


@pytest.mark.parametrize("bot", ["good", "master"])
def test_advice_leaves_the_gold_of_a_deal_alone(bot):
    view = view_of(read_scenario("two-kings", RULES), "Franks", RULES)
    gift = load_order("Franks", f"Franks: give Huns {view.gold - 2500}")
    advised = advice(view, [gift], bot)
    assert 0 < sum(one.fee for one in advised) <= 2500


@pytest.mark.parametrize(
    ("odds", "rules"),
    [
        (poison_odds(RULES, 1, Rank.KING, 9, 9), "I13 I17 I26 I25 I18 I13 I17 I25 I18"),
        (assassination_odds(RULES, 5, Rank.BARON, Health.LIGHT), "I13 I16 I13"),
        (unrest_odds(RULES, "usurp", Rank.DUKE, PlaceKind.CITY, True, True), "I33 I70 I31 I32"),
        (relocation_odds(RULES, 9, counter=2), "I23 I23 I23 I25"),
    ],
)
def test_each_step_of_a_chance_names_its_rule(odds, rules):
    assert [step["rule"] for step in odds_json(odds)["steps"]] == rules.split()


def test_each_suggestion_has_the_fee_and_odds_that_giving_it_would_show(arcani):
    arcani("campaign new gaul --scenario two-kings")
    sheet = arcani("campaign advise gaul Franks").out
    assert re.search(r"# [\d,]+ gold, success [\d.]+%\n# To take .*\nSigemer: usurp", sheet)
    advised = json.loads(arcani("campaign advise gaul Franks --json").out)["orders"]
    given = json.loads(arcani("campaign orders gaul Franks - --json", stdin=sheet).out)["orders"]
    assert {one["character"]: (one["fee"], one["odds"]) for one in advised} == {
        one["character"]: (one["fee"], one["odds"]) for one in given
    }
