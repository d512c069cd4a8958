"""I47 to I52: Intercept, Forge, clues, and spy against spy."""

from fractions import Fraction

import pytest

from arcani.errors import Refused
from arcani.intrigue.orders.counter import uncovering_odds
from arcani.intrigue.world import Seal, Tap
from arcani.text.report import report_of
from tests.intrigue.papers import dispatch_of
from tests.intrigue.stage import HIT, MISS, Game, house

DECEIT = house(intercepts=1, forgeries=1, clue=25)
SPIES = house(uncover=50, uncover_per_level=5, sight_escapers=1, inside=20)
EDECO = "Huns/Edeco baron Worms"
WULFRAM = "Franks/Wulfram agent Tournai 5"
SARUS = "Goths/Sarus agent Metz 5"
ESCAPES = {"success": True, "cornered": True, "escape": True, "dose": 1}


def test_i47_an_interception_taps_the_owner_for_that_turn_only():
    game = Game(WULFRAM, rules=DECEIT).play("Wulfram: intercept 0906", dice=HIT)
    assert game.world.taps == (Tap("Franks", "Huns"),)
    assert game.play().world.taps == ()
    assert game.play("Wulfram: intercept 0906", dice=MISS).world.taps == ()


@pytest.mark.parametrize("verb", ["intercept", "forge"])
@pytest.mark.parametrize("dice", [HIT, MISS])
def test_i47_i48_the_owner_hears_nothing_of_an_agent_who_gets_away(verb, dice):
    visited = Game(WULFRAM, rules=DECEIT).play(f"Wulfram: {verb} 0906", dice=dice)
    assert report_of(visited.view("Huns")) == report_of(
        Game(WULFRAM, rules=DECEIT).play().view("Huns")
    )


@pytest.mark.parametrize(("verb", "words"), [("intercept", "your post"), ("forge", "your seal")])
def test_i47_i48_a_cornered_agent_is_named(verb, words):
    game = Game(WULFRAM, rules=DECEIT).play(f"Wulfram: {verb} 0906", dice=ESCAPES)
    told = dispatch_of(game.view("Huns"))
    assert f"copied {words} at Worms" in told
    assert "Wulfram (Franks)" in told


@pytest.mark.parametrize(("verb", "chart"), [("intercept", 70), ("forge", 50)])
def test_i47_i48_each_has_its_own_row_and_is_countered_as_steal_is(verb, chart):
    game = Game(WULFRAM, "Huns/Orestes agent Worms 3", rules=DECEIT)
    assert game.odds(f"Wulfram: {verb} 0906")["success"].value == Fraction(chart, 100)
    met = game.chance_met(f"Wulfram: {verb} 0906", "Orestes: counter")
    assert met == Fraction(chart - 15, 100)


def test_edition_1_has_neither():
    with pytest.raises(Refused, match="rules have no forge"):
        Game(WULFRAM).orders("Wulfram: forge 0906")


def test_i48_a_seal_is_held_for_the_next_turn_only():
    game = Game(WULFRAM, rules=DECEIT).play("Wulfram: forge 0906", dice=HIT)
    assert (game.world.seals, game.view("Franks").seals) == ((Seal("Franks", "Huns"),), ("Huns",))
    assert game.view("Huns").seals == ()
    with pytest.raises(Refused, match="do not hold the seal of Huns"):
        game.play().orders("Franks: frame Huns")


@pytest.mark.parametrize(
    "order", ["assassinate Edeco", "poison Edeco", "steal 0906", "sabotage 0906"]
)
def test_i49_an_unseen_attacker_may_leave_a_clue_and_never_knows(order):
    left, clean = (Game(EDECO, WULFRAM, rules=DECEIT) for _ in range(2))
    chance = left.chance_met(f"Wulfram: {order}", purpose="clue", dice=HIT | {"clue": True})
    clean.play(f"Wulfram: {order}", dice=HIT | {"clue": False})
    assert chance == Fraction(1, 4)
    assert "points to Franks" in dispatch_of(left.view("Huns"))
    assert "clue" not in dispatch_of(clean.view("Huns"))
    assert report_of(left.view("Franks")) == report_of(clean.view("Franks"))


def with_the_seal_of(place):
    game = Game(EDECO, WULFRAM, SARUS, "Franks/Odo agent Toulouse 5", rules=DECEIT, fog=True)
    forger = "Odo" if place == "0313" else "Wulfram"
    game.play(f"{forger}: forge {place}", dice=HIT)
    return game.sight("Franks", "Edeco").sight("Goths", "Edeco")


def test_i49_a_planted_clue_is_the_same_report_as_a_true_one():
    planted = with_the_seal_of("0313").play(
        "Wulfram: poison Edeco", "Franks: frame Goths", dice=HIT
    )
    true = with_the_seal_of("0313").play("Sarus: poison Edeco", dice=HIT | {"clue": True})
    assert planted.told("Huns", "poisoner")[0]["clue"] == "Goths"
    assert report_of(planted.view("Huns")) == report_of(true.view("Huns"))


def test_i49_nobody_is_framed_for_an_attack_on_himself():
    game = with_the_seal_of("0906")
    game.play("Wulfram: poison Edeco", "Franks: frame Huns", dice=HIT | {"clue": True})
    assert game.told("Huns", "poisoner")[0]["clue"] == "Franks"


@pytest.mark.parametrize(
    ("level", "spy", "points"), [(5, 5, 50), (7, 3, 70), (1, 15, 0), (15, 1, 100)]
)
def test_i50_the_chance_to_uncover_goes_by_the_two_levels(level, spy, points):
    assert uncovering_odds(SPIES, level, spy)["uncovered"].value == Fraction(points, 100)


def test_i50_an_uncovered_agent_is_a_target_and_is_not_told():
    def hunted(found):
        game = Game(
            "Franks/Wulfram agent Worms 5", "Huns/Orestes agent Worms 3", rules=SPIES, fog=True
        )
        dice = {"uncovered by Huns": found}
        assert game.chance_met("Orestes: counter", purpose=next(iter(dice)), dice=dice) == Fraction(
            2, 5
        )
        return game

    found, missed = hunted(True), hunted(False)
    assert (found.sighted("Huns"), missed.sighted("Huns")) == ({"Wulfram"}, set())
    assert report_of(found.view("Franks")) == report_of(missed.view("Franks"))
    nobody = Game(WULFRAM, "Huns/Orestes agent Worms 3", rules=SPIES, fog=True)
    assert report_of(missed.view("Huns")) == report_of(nobody.play("Orestes: counter").view("Huns"))


def test_i51_an_agent_who_escapes_is_sighted_at_his_base():
    game = Game(WULFRAM, rules=SPIES, fog=True).play("Wulfram: steal 0906", dice=ESCAPES)
    assert [seen.base for seen in game.view("Huns").sighted.values()] == ["Tournai"]
    assert (
        Game(WULFRAM, fog=True).play("Wulfram: steal 0906", dice=ESCAPES).sighted("Huns") == set()
    )


@pytest.mark.parametrize("order", ["assassinate Edeco", "poison Edeco", "steal 0906"])
@pytest.mark.parametrize(("base", "points"), [("Worms", 20), ("Mainz", 0)])
def test_i52_an_agent_does_better_in_the_foreign_place_where_he_lives(order, base, points):
    plain = Game(EDECO, WULFRAM).odds(f"Wulfram: {order}")["success"].value
    game = Game(EDECO, f"Franks/Wulfram agent {base} 5", rules=SPIES)
    shown = game.odds(f"Wulfram: {order}")["success"].value
    assert shown == game.chance_met(f"Wulfram: {order}") == plain + Fraction(points, 100)


def test_i52_his_own_and_neutral_places_give_nothing():
    for base in ("Cambrai", "Metz"):
        game = Game(f"Huns/Edeco baron {base}", f"Franks/Wulfram agent {base} 5", rules=SPIES)
        assert game.chance_met("Wulfram: assassinate Edeco") == Fraction(2, 5)
