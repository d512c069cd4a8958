"""The built-in bots play whatever is switched off, and leave alone what they do not know."""

import tomllib
from itertools import islice

import pytest

from arcani.analysis import play
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.source import Source
from arcani.intrigue import generate_world
from arcani.text.advice import advice
from tests.spies.town import TOWN, Town

BOTS = ("good", "master", "easy", "random")


def verbs_played(world, rules, bots, turns):
    seats = dict(zip(world.kingdoms, bots, strict=False))
    played = list(islice(play(world, seats, rules, "spies"), turns))
    assert [fault for turn in played for fault in turn.faults] == []
    return {order.verb for turn in played for order in turn.orders}


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("on", [(), ("conquest",), ("income", "court", "succession")])
def test_a_bot_plays_a_list_of_places_and_asks_nothing_of_the_referee(bot, on):
    town = Town(intrigue=tomllib.loads(TOWN)["intrigue"] | dict.fromkeys(on, 1))
    verbs = verbs_played(town.world, town.rules, [bot] * 3, 24)  # it trains only when idle
    assert verbs.isdisjoint({"task", "investigate", *town.rules.missions})
    assert on or {"recon", "train"} <= verbs
    assert on or ("assassinate" in verbs) == (bot != "easy")


@pytest.mark.parametrize("off", ["treasuries", "battles", "march", "conquest", "court", "victory"])
def test_the_bots_play_an_ordinary_game_with_one_switch_off(off):
    rules = intrigue_rules(Source.from_text(f"[intrigue]\n{off} = 0"))
    assert "relocate" in verbs_played(generate_world(4, rules, "off"), rules, BOTS, 4)


def test_a_player_is_advised_to_strike_and_to_look():
    advised = advice(Town().view("Excise"))
    assert {one.order.split()[0] for one in advised} <= {"assassinate", "recon"}
    assert len(advised) == 2
