"""The player's aid, and how much a lone player has to learn."""

import re
from dataclasses import replace

import pytest

from arcani.chance.odds import Number, Origin
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue.orders.catalogue import deals_in_force, orders_in_force
from arcani.intrigue.orders.mission import defended, from_chart
from arcani.intrigue.people import rules_among
from arcani.intrigue.rules import EDITIONS
from arcani.intrigue.theme import ROME
from arcani.text.aid import players_aid
from arcani.text.rulebook import intrigue_book
from arcani.text.rulebook_out import aid_in_text
from tests.intrigue.stage import Game, house

THIRD = intrigue_rules(edition=3)


def words(*game):
    return " ".join(aid_in_text(players_aid(*game)).split())


def test_a_lone_player_has_at_most_25_house_rules():
    book = intrigue_book(rules_among(THIRD, 1))
    assert sum(rule.origin is Origin.HOUSE for rule in book.rules) <= 25


def test_no_flat_house_modifier_to_a_mission_is_above_20_points():
    stakes = from_chart(THIRD, 1, "king", ROME)
    helped = defended(THIRD, stakes, guard=0, counter=0, inside=True, scouted=True)
    assert 0 < 100 * (helped.success.value - stakes.success.value) <= 20
    flat = THIRD.poison_success, THIRD.poison_cornering, THIRD.guard, THIRD.inside, THIRD.casing
    assert max(points for points in flat if points.origin is Origin.HOUSE) <= 20


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("spies", [False, True])
def test_the_aid_has_each_order_in_force_and_no_raw_slot(edition, spies):
    rules = intrigue_rules(edition=edition, spies=spies)
    text = words(rules)
    verbs = [kind.verb for kind in (*orders_in_force(rules), *deals_in_force(rules))]
    assert re.findall(r"- ([a-z-]+)(?: \(|:)", text) == verbs
    assert not re.search(r"[<>|{}]| [.,]", text)
    assert ("gold" in text, "Usurp" in text) == (not spies, not spies)


def test_the_aid_gives_the_fees_and_numbers_of_the_house_rules():
    rules = house(agent_fee_per_level=70, train_fee=900, train_fee_per_level=40, bodyguards=1)
    text = words(rules)
    assert "poison (agent; 70 a level)" in text
    assert "train (agent; 940 + 40 a level)" in text
    assert "guard (agent; free)" in text
    assert "steward" not in text
    assert "adds 75% of his power" in words(replace(rules, steward=Number(75)))


def test_counter_is_said_to_hunt_spies_only_where_it_can_uncover_them():
    assert "Hunt spies" not in words(THIRD)
    assert "Hunt spies" in words(intrigue_rules(edition=2))


def test_a_seats_aid_has_its_own_games_terms():
    cities = [("Cologne", "0806", "Huns")]
    view = Game(cities=cities, victory={"cities": 2, "held": 5}).view("Franks")
    assert "hold 2 cities for 5 turns" in words(view.rules, ROME, view)


def test_the_command_leaves_out_the_deals_for_one_who_plays_alone(arcani):
    def parts(options):
        return {part.get("title") for part in arcani(f"rules aid --json {options}").json["parts"]}

    assert parts("") - parts("--alone") == {"Deals"}
