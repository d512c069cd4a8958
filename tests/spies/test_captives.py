"""I67: where a captive meets the other rules."""

import tomllib

import pytest

from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import house_rules_of
from arcani.formats.scenario import write_scenario
from arcani.intrigue import Rank
from tests.spies.test_casebook import HIT, with_kingdoms
from tests.spies.town import TOWN, Town


def town_with(**switches):
    house = tomllib.loads(TOWN)["intrigue"] | switches
    return Town(intrigue=house, kingdoms=with_kingdoms(Excise=10**5, Owlers=10**5, Gentry=10**5))


def held(name, **fields):
    return [{"name": name, "held-by": "Excise", **fields}]


def test_a_bounty_stands_on_a_captive_and_tells_its_payer_nothing():
    taken, free = town_with(), town_with()
    taken.play("Gentry: bounty Mother Rook 2000", "Pell: kidnap Mother Rook", dice=HIT).play()
    free.play("Gentry: bounty Mother Rook 2000").play()
    assert taken["Gentry"].gold == free["Gentry"].gold
    assert not taken.told("Gentry", "bounty-over")
    assert all(taken.view(kingdom).prices for kingdom in taken.world.kingdoms)
    taken.play("Excise: release Mother Rook").play("Pell: duel Mother Rook", dice=HIT)
    assert taken.told("Excise", "blood-money")


@pytest.mark.parametrize("order", ["bribe The Hall", "steal plans The Hall", "kidnap Lark"])
def test_an_agent_who_is_seized_still_does_his_mission_whatever_its_name(order):
    town = Town().sight("Excise", "Wick").sight("Owlers", "Lark")
    town.play("Pell: kidnap Wick", f"Wick: {order}", dice=HIT)
    assert town.told("Owlers", "mission")
    assert not town.told("Owlers", "held")


def test_a_captive_keeps_his_title_and_counts_among_the_agents():
    town = town_with(court=1, titles=1, **{"most-agents": 1})
    prince = held("Gentry/Hugh", rank="prince", base="The Hall")
    town.edit(characters=[*prince, *held("Lark")])
    with pytest.raises(Refused, match="can hire no more"):
        town.orders("Sir Giles: hire")
    assert town.play("Sir Giles: ennoble Ralph")["Ralph"].rank is not Rank.PRINCE


def test_a_captive_is_crowned_if_nobody_else_can_be():
    town = town_with(succession=1)
    town.edit(characters=held("Gentry/Hugh", rank="baron", base="The Hall"))
    town.play("Pell: duel Sir Giles", dice=HIT).play("Excise: release Hugh")
    assert town["Hugh"].rank is Rank.KING


def test_a_captive_whose_legion_is_disbanded_in_an_exile_moves_to_the_capital():
    town = town_with(succession=1, restoration=10**6)
    town.edit(
        kingdoms=[{"name": "Gentry", "capital": "The Hall"}],
        legions=[{"name": "Gentry/Yeomen", "at": "Old Church"}],
        characters=held("Lark", base="Yeomen"),
    )
    town.play("Pell: duel Sir Giles", dice=HIT)
    saved = Town(write_scenario(town.world, 2, house_rules_of(town.rules), spies=True))
    assert saved.view("Gentry").missing[0].base == "The Hall"


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        ({"legions": [{"name": "Batsmen", "remove": True}]}, "Wick would be left without Batsmen"),
        ({"legions": [{"name": "Owlers/Wick", "at": "The Hall"}]}, "needs a name that no"),
        ({"characters": [{"name": "Mother Rook", "rank": "agent"}]}, "needs a level"),
        ({"characters": held("Sir Giles") + held("Lark", rank="king")}, "cannot have two"),
    ],
)
def test_an_edit_checks_a_captive_as_it_does_anyone(edit, fault):
    town = Town().edit(characters=held("Wick", base="Batsmen") + held("Mother Rook"))
    with pytest.raises(Refused, match=fault):
        town.edit(**edit)


def test_a_captive_rejoins_his_legion_where_it_is_now():
    town = Town().edit(characters=held("Wick", base="Batsmen"))
    town.edit(legions=[{"name": "Batsmen", "at": "The Hall"}]).play("Excise: release Wick")
    assert town["Wick"].at == town["The Hall"].at


def test_a_captor_can_release_one_whom_the_referee_gave_him_though_no_mission_holds():
    town = Town(intrigue={}).edit(characters=held("Wick"))
    assert town.play("Excise: release Wick").alive("Wick")
