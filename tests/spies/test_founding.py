"""The ways to start a spies-only campaign."""

import pytest

from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.source import Source
from arcani.hexes import Hex, HexMap
from arcani.intrigue.soundness import flaws
from arcani.intrigue.terms import PlaceKind, Rank
from arcani.intrigue.world import Place
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.season.latecomers import add_latecomer


@pytest.fixture
def campaigns(database):
    return Campaigns(database)


def spies_rules(lines):
    return intrigue_rules(Source.from_text(f"[intrigue]\n{lines}"), spies=True)


def owners(world):
    return {name: place.owner for name, place in world.places.items()}


def test_with_nothing_more_it_is_a_small_game_in_which_anyone_can_strike_at_once(campaigns):
    campaign = campaigns.new("c", spies=True)
    world = campaign.world()
    assert world.map.listed
    assert (list(flaws(world)), world.legions, world.terms) == ([], {}, None)
    for name, kingdom in world.kingdoms.items():
        ranks = sorted(one.rank.value for one in world.subjects[name])
        assert (ranks, kingdom.gold, kingdom.capital) == (["agent"] * 3 + ["baron"], 0, "")
        assert list(owners(world).values()).count(name) == 1
    first, second, *_ = world.kingdoms
    agent = next(one for one in world.subjects[first] if one.rank is Rank.AGENT)
    chief = next(one for one in world.subjects[second] if one.rank is Rank.BARON)
    campaign.seat(first).give_orders(f"{agent.name}: poison {chief.name}")
    campaign.resolve(turn=1)
    assert campaign.world().turn == 2


def test_the_named_factions_take_the_first_named_places_in_order(campaigns):
    world = campaigns.new(
        "c", spies=True, realms=["Tongs", "Police"], place_names=["Wharf", "Precinct", "Bar"]
    ).world()
    assert owners(world) == {"Wharf": "Tongs", "Precinct": "Police", "Bar": None}


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        ({"place_names": ["Bar", "BAR"]}, "Two places are called BAR"),
        ({"place_names": ["0101"]}, "read as a hex"),
        ({"place_names": [f"P{n}" for n in range(501)]}, "limit is 500"),
        ({"land": HexMap.plain(2, 2)}, "too little open land"),
        ({"battles": "table"}, "no battles"),
        ({"rules": intrigue_rules()}, "for a whole game"),
    ],
)
def test_what_cannot_be_started_is_refused(campaigns, given, fault):
    with pytest.raises(Refused, match=fault):
        campaigns.new("c", spies=True, **given)


def test_on_his_map_the_factions_take_his_central_places_and_nothing_is_added(campaigns):
    sites = {"Far": Hex(1, 1), "Inn": Hex(14, 10), "Mill": Hex(17, 11), "Remote": Hex(30, 20)}
    places = [Place(name, PlaceKind.VILLAGE, at) for name, at in sites.items()]
    land = HexMap.plain(30, 20)
    world = campaigns.new("c", spies=True, kingdoms=2, land=land, places=places).world()
    assert {name: place.at for name, place in world.places.items()} == sites
    assert {name for name, owner in owners(world).items() if owner} == {"Inn", "Mill"}


def test_what_the_rules_turn_on_is_given_what_it_needs(campaigns):
    rules = spies_rules("battles = 1\nsuccession = 1\nstarting-gold = 900")
    world = campaigns.new("c", kingdoms=2, rules=rules, theme="black-powder").world()
    assert (world.map.listed, len(world.legions), list(flaws(world))) == (False, 2, [])
    assert all(one.capital and one.gold == 900 for one in world.kingdoms.values())
    assert [one.rank for one in world.characters.values()].count(Rank.KING) == 2


@pytest.mark.parametrize("land", [None, HexMap.plain(12, 12)], ids=["list", "map"])
def test_a_latecomer_gets_what_the_others_began_with(campaigns, database, land):
    campaign = campaigns.new("c", spies=True, kingdoms=2, land=land)
    campaign.resolve(turn=1)
    add_latecomer(database, "c", "Late")
    world = campaign.world()
    assert sorted(one.level for one in world.subjects["Late"]) == [0, 2, 3, 5]
    assert list(owners(world).values()).count("Late") == 1
    assert not campaign.rules().treasuries


def test_an_ordinary_campaign_takes_the_example_missions_by_name_and_can_drop_one(campaigns):
    campaign = campaigns.new("c", "two-kings")
    assert len(campaign.amend("example-missions")) == 3
    campaign.amend(Source.from_text("[intrigue.missions]\nbribe = false"))
    campaign.resolve(turn=1)
    assert list(campaign.rules().missions) == ["kidnap", "rumour"]
