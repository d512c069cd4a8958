"""The odds shown, against icepool as an independent oracle and against the dice."""

from fractions import Fraction
from itertools import product
from math import sqrt

import icepool
import pytest

from arcani.chance import KeyedDice
from arcani.intrigue import Health, Rank, assassination_odds
from arcani.intrigue.orders.poison import poison_odds
from arcani.intrigue.orders.relocate import relocation_odds
from arcani.intrigue.orders.unrest import unrest_odds
from arcani.intrigue.terms import PlaceKind
from tests.intrigue.stage import RULES, Game

QUARTERS = {"good": 4, "light": 5, "weary": 5, "serious": 6, "exhausted": 6, "critical": 7}


def under(quarter_points):
    """A d400 holds every chance that whole points and the health rule can give."""
    return icepool.d(400) <= quarter_points


@pytest.mark.parametrize("poison", [False, True])
@pytest.mark.parametrize("rank", ["king", "baron", "agent"])
def test_an_attacks_four_endings_agree_with_icepool(rank, poison):
    for level, health, guard, counter in product([1, 5, 15], QUARTERS, [0, 2, 9], [0, 4]):
        success, corner = (int(100 * chance) for chance in RULES.chart[rank, level][:2])
        success, corner = success + 10 * poison, corner - 10 * poison + 5 * counter
        defended = max(success - (guard and 10 + 5 * guard) - 5 * counter, min(5, success))
        hit = under(defended * (4 if poison else QUARTERS[health]))
        joint = icepool.tupleize(hit, under(4 * corner))
        expected = [joint.probability(ending) for ending in product([True, False], [False, True])]
        if poison:
            odds = poison_odds(RULES, level, Rank(rank), guard, counter)
        else:
            odds = assassination_odds(RULES, level, Rank(rank), Health(health), guard, counter)
        assert list(odds.outcomes.values()) == expected


def test_discovery_agrees_with_icepool():
    for level, counter in product(range(1, 16), range(16)):
        oracle = icepool.d100 <= max(0, 25 - 5 * level) + 5 * counter
        odds = relocation_odds(RULES, level, counter=counter)
        assert odds["discovered"].value == oracle.probability(True)


def test_unrest_agrees_with_icepool():
    powers = {"king": 8, "duke": 7, "count": 6, "baron": 5, "governor": 3, "ambassador": 2}
    kinds = {"village": 4, "town": 6, "city": 8}
    for rank, kind, verb, sabotaged in product(powers, kinds, ["usurp", "incite"], [False, True]):
        against = (kinds[kind] - 2 * sabotaged) * (2 if verb == "usurp" else 1)
        miss = against - (icepool.d10 + powers[rank])
        odds = unrest_odds(RULES, verb, Rank(rank), PlaceKind(kind), True, sabotaged)
        assert odds["success"].value == (miss < 0).probability(True)
        assert odds.outcomes["Fails and is executed"] == (miss > powers[rank]).probability(True)


def test_seeded_turns_meet_the_odds_shown():
    people = "Franks/A agent Tournai 4", "Franks/B agent Tournai 5", "Franks/C agent Tournai 1"
    game = Game(*people, "Huns/Edeco baron Worms light", "Huns/Berik duke Mainz")
    lines = "A: assassinate Edeco", "B: poison Berik", "C: relocate Worms"
    kill, poison, move = map(game.odds, lines)
    shown = {
        "kill": kill["success"].value,
        "kill and away": kill.outcomes["Kills and gets away"],
        "lost": kill["cornered"].value * Fraction(38, 100),
        "poison": poison["success"].value,
        "critical": poison["success"].value / 3,
        "discovered": move["discovered"].value,
    }
    opening, orders, turns = game.world, game.orders(*lines), 2000
    seen = dict.fromkeys(shown, 0)
    for seed in range(turns):
        game.world = opening
        game.play(given=orders, dice=KeyedDice(b"%d" % seed))
        seen["kill"] += not game.alive("Edeco")
        seen["kill and away"] += not game.alive("Edeco") and (
            game.told("Franks", "assassinate")[0]["fate"] == "unseen"
        )
        seen["lost"] += not game.alive("A")
        seen["poison"] += game["Berik"].health != "good"
        seen["critical"] += game["Berik"].health == "critical"
        seen["discovered"] += bool(game.told("Huns", "discovered"))
    for what, chance in shown.items():
        assert abs(seen[what] - turns * chance) < 3.5 * sqrt(turns * chance * (1 - chance)), what
