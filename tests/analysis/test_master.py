"""When the master bot bids for its first city."""

import pytest

from arcani.analysis import play
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue import generate_world
from arcani.intrigue.orders.unrest import Usurp


def turn_of_first_bid(rules, kingdoms):
    world = generate_world(kingdoms, rules, "patience")
    bots = dict.fromkeys(world.kingdoms, "good") | {"Franks": "master"}
    cities = {city.at for city in world.cities}
    for turn in play(world, bots, rules, "patience"):
        assert not turn.faults
        bidders = (world.characters[one.actor] for one in turn.orders if isinstance(one, Usurp))
        if any(one.kingdom == "Franks" and one.at in cities for one in bidders):
            return world.turn
        world = turn.world
    return None


def test_in_a_crowded_world_it_waits_for_the_last_turn_before_renown():
    rules = intrigue_rules(edition=3)
    assert turn_of_first_bid(rules, 6) == rules.renown_from - 1


@pytest.mark.parametrize(("edition", "kingdoms"), [(1, 6), (2, 6), (3, 2)])
def test_it_joins_the_opening_rush_where_waiting_would_not_pay(edition, kingdoms):
    assert turn_of_first_bid(intrigue_rules(edition=edition), kingdoms) <= 3
