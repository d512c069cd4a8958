"""In each edition, the same seed gives the same world, and the same orders the same results."""

import pytest

from arcani.formats import intrigue_rules
from arcani.formats.rulebook.intrigue_rules import with_raids
from arcani.intrigue.orders.catalogue import deals_in_force, orders_in_force
from arcani.intrigue.rules import EDITIONS
from tests.promises.recorded import begin, digest, play_turn, recorded_games

GAMES = {edition: recorded_games(edition) for edition in EDITIONS}


def turns_of(edition):
    return [turn for game in GAMES[edition] for turn in game["played"]]


@pytest.mark.parametrize(
    ("edition", "game"),
    [
        pytest.param(edition, game, id=f"edition {edition}, {game['seed']}")
        for edition, games in GAMES.items()
        for game in games
    ],
)
def test_a_recorded_game_plays_as_it_did(edition, game, database):
    world, rules, dice = begin(game, edition, database)
    assert digest(world, edition) == game["first"], "The seed gives another world."
    for number, turn in enumerate(game["played"], 1):
        world, events = play_turn(world, turn, rules, dice)
        assert digest(events, edition) == turn["events"], f"Turn {number} has other events."
        assert digest(world, edition) == turn["world"], f"Turn {number} leaves another world."


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_recorded_games_hold_every_order_and_deal_and_table_battles(edition):
    rules, turns = intrigue_rules(edition=edition), turns_of(edition)
    if edition > 1:  # release 1.0 had no raids to allow
        rules = with_raids(rules)
    lines = (line for turn in turns for lines in turn["orders"].values() for line in lines)
    verbs = {kind.verb for kind in (*orders_in_force(rules), *deals_in_force(rules))}
    assert {line.partition(": ")[2].split()[0] for line in lines} == verbs
    assert any(casualties for turn in turns for _, _, casualties in turn["battles"])


def test_the_games_of_edition_2_hold_every_result_of_a_raid():
    results = {(success, fate) for turn in turns_of(2) for _, success, fate in turn["raids"]}
    assert results == {(s, f) for s in (True, False) for f in ("unseen", "escaped", "killed")}


def test_the_games_of_edition_3_hold_every_ending_of_a_raid():
    endings = {(goal, ending) for turn in turns_of(3) for _, goal, ending, _ in turn["sways"]}
    assert endings == {(g, e) for g in (True, False) for e in ("unseen", "fled", "caught")}
