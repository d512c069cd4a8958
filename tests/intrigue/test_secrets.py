"""Twins: two games that differ in one thing that a kingdom cannot know look the same to it."""

from functools import partial

import pytest

from arcani import Refused
from arcani.declared import to_json
from arcani.text.report import report_of
from tests.intrigue import stage
from tests.intrigue.stage import HIT, LATEST_RULES, MISS, SECOND_RULES

Game = partial(stage.Game, rules=LATEST_RULES)
SecondGame = partial(stage.Game, rules=SECOND_RULES)
"""For the rules that only edition 2 has."""

WULFRAM, EDECO = "Franks/Wulfram agent Tournai 5", "Huns/Edeco baron Worms"
SCOTTAS, SAR = "Huns/Scottas agent Worms 3", "Goths/Sar agent Trier 3"
NO_CLUE = {"clue": False}


def seen_by(kingdom, game):
    return to_json(report_of(game.view(kingdom)))


def refusal(game, line):
    with pytest.raises(Refused) as refused:
        game.orders(line)
    return str(refused.value)


def test_a_rival_hires_an_agent_or_does_not():
    hires, rests = (
        Game("Franks/Spy agent Tisza 1", fog=True),
        Game("Franks/Spy agent Tisza 1", fog=True),
    )
    assert seen_by("Franks", hires.play("Attila: hire Odo")) == seen_by("Franks", rests.play())


def test_an_unseen_agent_moves_into_my_town_or_stays():
    moves = Game(SCOTTAS, fog=True).play("Scottas: relocate 0304", dice={"discovered": False})
    assert moves["Scottas"].base == "Tournai"
    assert seen_by("Franks", moves) == seen_by("Franks", Game(SCOTTAS, fog=True).play())


@pytest.mark.parametrize("clue", [False, True])
def test_one_rival_or_another_poisons_me_and_only_a_clue_tells_which(clue):
    def by(agent):
        game = SecondGame(WULFRAM, SAR, EDECO, fog=True)
        game.sight("Franks", "Edeco").sight("Goths", "Edeco")
        return seen_by("Huns", game.play(f"{agent}: poison Edeco", dice=HIT | {"clue": clue}))

    assert (by("Wulfram") != by("Sar")) == clue


def test_a_clue_names_the_kingdom_and_not_the_agent():
    def by(agent):
        game = SecondGame(WULFRAM, "Franks/Ansa agent Trier 2", EDECO, fog=True)
        game.sight("Franks", "Edeco")
        return seen_by("Huns", game.play(f"{agent}: poison Edeco", dice=HIT | {"clue": True}))

    assert by("Wulfram") == by("Ansa")


def test_the_order_of_my_news_does_not_tell_who_did_what():
    def by(first, second):
        game = Game(WULFRAM, SAR, EDECO, "Huns/Berik duke Mainz")
        game.play(f"{first}: poison Edeco", f"{second}: poison Berik", dice=HIT | NO_CLUE)
        return seen_by("Huns", game)

    assert by("Wulfram", "Sar") == by("Sar", "Wulfram")


def test_my_odds_and_my_miss_are_the_same_with_a_secret_guard():
    def with_(*defence):
        game = Game(WULFRAM, EDECO, SCOTTAS, fog=True).play(*defence).sight("Franks", "Edeco")
        odds = game.odds("Wulfram: assassinate Edeco")
        assert "Hidden defences are not counted" in odds.notes[-1]
        game.play("Wulfram: assassinate Edeco", dice=MISS | NO_CLUE)
        return odds, seen_by("Franks", game)

    assert with_("Scottas: ride-and-guard Edeco") == with_()


def test_my_agent_is_discovered_or_is_not():
    def arrives(discovered):
        game = Game(WULFRAM, SCOTTAS, fog=True)
        game.play("Wulfram: relocate 0906", "Scottas: counter", dice={"discovered": discovered})
        return seen_by("Franks", game)

    assert arrives(True) == arrives(False)


def test_my_counter_spy_misses_a_mole_or_there_is_none():
    def hunts(*moles):
        game = SecondGame(WULFRAM, *moles, fog=True)
        return seen_by("Franks", game.play("Wulfram: counter", dice={"uncovered by Franks": False}))

    assert hunts("Huns/Mole agent Tournai 3") == hunts()


def test_my_mole_is_uncovered_or_is_not():
    def lurks(uncovered):
        game = SecondGame(WULFRAM, "Huns/Mole agent Tournai 3", fog=True)
        game.play("Wulfram: counter", dice={"uncovered by Franks": uncovered})
        return seen_by("Huns", game)

    assert lurks(True) == lurks(False)


@pytest.mark.parametrize(("base", "seen"), [("Worms", False), ("Tournai", True)])
def test_a_rivals_agent_is_seen_to_train_only_in_a_hex_that_i_watch(base, seen):
    def after(*orders):
        return seen_by("Franks", SecondGame(f"Huns/Mole agent {base} 3", fog=True).play(*orders))

    assert (after("Mole: train") != after()) == seen


def test_an_ally_who_shares_its_look_has_a_mole_in_my_town_or_has_none():
    def shared(*moles):
        game = Game("Huns/Edeco baron Tournai", *moles, fog=True)
        return seen_by("Franks", game.play("Huns: share Franks"))

    assert shared("Huns/Mole agent Tournai 3") == shared()


def test_one_rival_or_another_puts_a_price_on_my_baron():
    def by(kingdom):
        return seen_by("Huns", Game(EDECO).play(f"{kingdom}: bounty Edeco 5000"))

    assert by("Franks") == by("Goths")


@pytest.mark.parametrize("deal", ["give Goths 500", "share Goths", "vote draw"])
def test_a_rival_makes_a_deal_behind_my_back_or_does_not(deal):
    def after(*orders):
        return seen_by("Franks", Game(fog=True).play(*orders))

    assert after(f"Huns: {deal}") == after()


@pytest.mark.parametrize("verb", ["intercept", "forge"])
def test_an_unseen_agent_goes_through_my_post_or_does_not(verb):
    def after(*orders):
        return seen_by("Franks", Game(SCOTTAS, fog=True).play(*orders, dice=HIT))

    assert after(f"Scottas: {verb} 0304") == after()


@pytest.mark.parametrize(
    "order",
    [
        *("poison Scottas", "poison Huns/Scottas", "poison Scotas", "guard Scottas"),
        *("relocate Worms", "relocate Wurms", "recon Worms"),
    ],
)
def test_the_unseen_and_the_invented_are_refused_in_the_same_words(order):
    real, invented = Game(WULFRAM, SCOTTAS, fog=True), Game(WULFRAM, fog=True)
    invented.edit(places=[{"name": "Worms", "remove": True}])
    assert refusal(real, f"Wulfram: {order}") == refusal(invented, f"Wulfram: {order}")


@pytest.mark.parametrize(
    "change",
    [
        {"characters": [{"name": "Scottas", "base": "Tournai", "level": 9}]},
        {"characters": [{"name": "Edeco", "health": "dead"}]},
        {"characters": [{"name": "Huns/Mole", "rank": "agent", "level": 1, "base": "Cambrai"}]},
        {"kingdoms": [{"name": "Huns", "gold": 1, "capital": "Mainz"}]},
        {"places": [{"name": "Worms", "owner": "Goths"}]},
        {"legions": [{"name": "Huns/Horde", "at": "1010"}]},
        {"sightings": [{"kingdom": "Huns", "character": "Wulfram"}]},
    ],
)
def test_the_referee_edits_what_i_cannot_see_or_does_not(change):
    def game():
        return Game(WULFRAM, EDECO, SCOTTAS, fog=True).sight("Franks", "Scottas").edit()

    assert seen_by("Franks", game().edit(**change)) == seen_by("Franks", game())
