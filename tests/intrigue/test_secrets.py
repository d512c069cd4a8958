"""Twins: two games that differ in one thing that a kingdom cannot know look the same to it."""

import pytest

from arcani import Refused
from arcani.declared import to_json
from arcani.text.report import report_of
from tests.intrigue.stage import HIT, MISS, Game

WULFRAM, EDECO = "Franks/Wulfram agent Tournai 5", "Huns/Edeco baron Worms"
SCOTTAS, SAR = "Huns/Scottas agent Worms 3", "Goths/Sar agent Trier 3"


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


def test_one_rival_or_another_poisons_me():
    def by(agent):
        game = Game(WULFRAM, SAR, EDECO, fog=True).sight("Franks", "Edeco").sight("Goths", "Edeco")
        return seen_by("Huns", game.play(f"{agent}: poison Edeco", dice=HIT))

    assert by("Wulfram") == by("Sar")


def test_the_order_of_my_news_does_not_tell_who_did_what():
    def by(first, second):
        game = Game(WULFRAM, SAR, EDECO, "Huns/Berik duke Mainz")
        game.play(f"{first}: poison Edeco", f"{second}: poison Berik", dice=HIT)
        return seen_by("Huns", game)

    assert by("Wulfram", "Sar") == by("Sar", "Wulfram")


def test_my_odds_and_my_miss_are_the_same_with_a_secret_guard():
    def with_(*defence):
        game = Game(WULFRAM, EDECO, SCOTTAS, fog=True).play(*defence).sight("Franks", "Edeco")
        odds = game.odds("Wulfram: assassinate Edeco")
        assert "Hidden defences are not counted" in odds.notes[-1]
        return odds, seen_by("Franks", game.play("Wulfram: assassinate Edeco", dice=MISS))

    assert with_("Scottas: ride-and-guard Edeco") == with_()


def test_my_agent_is_discovered_or_is_not():
    def arrives(discovered):
        game = Game(WULFRAM, SCOTTAS, fog=True)
        game.play("Wulfram: relocate 0906", "Scottas: counter", dice={"discovered": discovered})
        return seen_by("Franks", game)

    assert arrives(True) == arrives(False)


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
