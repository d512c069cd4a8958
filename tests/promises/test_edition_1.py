"""The same seed gives 1.0's world, and the same orders and dice give 1.0's results."""

import json
import lzma

import pytest

from arcani.formats import intrigue_rules
from arcani.intrigue.orders.catalogue import orders_in_force
from tests.promises.edition_1 import RECORDED, begin, digest, play_turn

GAMES = json.loads(lzma.decompress(RECORDED.read_bytes()))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["seed"])
def test_a_recorded_game_plays_as_it_did(game, database):
    world, rules, dice = begin(game, database)
    assert digest(world) == game["first"], "The seed gives another world."
    for number, turn in enumerate(game["played"], 1):
        world, events = play_turn(world, turn, rules, dice)
        assert digest(events) == turn["events"], f"Turn {number} has other events."
        assert digest(world) == turn["world"], f"Turn {number} leaves another world."


def test_the_recorded_games_hold_every_order_of_edition_1_and_table_battles():
    turns = [turn for game in GAMES for turn in game["played"]]
    lines = (line for turn in turns for lines in turn["orders"].values() for line in lines)
    verbs = {kind.verb for kind in orders_in_force(intrigue_rules())}
    assert {line.partition(": ")[2].split()[0] for line in lines} == verbs
    assert any(casualties for turn in turns for _, _, casualties in turn["battles"])
