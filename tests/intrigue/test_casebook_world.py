"""I1 to I11: the world, and what a kingdom knows of it."""

import pytest

from arcani import Refused
from arcani.hexes import Hex
from arcani.intrigue import Health, Rank, open_orders
from arcani.intrigue.terms import LEADERS, NOBLES
from tests.intrigue.stage import HIT, Game, name

WULFRAM, EDECO = "Franks/Wulfram agent Tournai 5", "Huns/Edeco baron Worms"


def test_i1_within_7_is_169_hexes_whatever_the_terrain():
    game = Game(land={"rows": 20, "impassable": ["sea"], "terrain": {"sea": ["1011", "1009"]}})
    assert len(game.view("Franks").in_range(Hex(10, 10))) == 169


def test_i1_within_7_includes_7_and_not_8():
    game = Game(WULFRAM)
    assert game.orders("Wulfram: recon 1004")
    with pytest.raises(Refused, match="8 hexes from Wulfram, and the range is 7"):
        game.orders("Wulfram: recon 1104")


def test_i2_a_base_is_any_place_or_an_own_legion():
    people = "Franks/A agent Trier 1", "Franks/B agent Worms 1", "Franks/C captain Host"
    game = Game(*people, legions=["Franks/Host 0505"])
    assert [str(game[who].at) for who in "ABC"] == ["0606", "0906", "0505"]
    with pytest.raises(Refused, match="no legion of Huns"):
        Game("Huns/D captain Host", legions=["Franks/Host 0505"])


def test_i3_ranks_run_from_high_to_low():
    assert " ".join(NOBLES) == "prince duke count baron governor ambassador"
    assert " ".join(reversed(LEADERS)) == (
        "centurion captain captain-major tribune general commander marshal marshal-victor "
        "imperator warlord"
    )
    assert Rank.parse("Provincial Governor") is Rank.GOVERNOR
    assert Rank.parse("CAPTAIN major") is Rank.CAPTAIN_MAJOR


@pytest.mark.parametrize("level", [0, 16])
def test_i4_agents_have_levels_1_to_15(level):
    assert Game("Franks/A agent Tournai 15")["A"].level == 15
    with pytest.raises(Refused, match="level from 1 to 15"):
        Game(f"Franks/A agent Tournai {level}")


def test_i5_health_has_seven_states():
    assert " ".join(Health) == "good weary exhausted light serious critical dead"
    assert Health.parse("Serious Wounds") is Health.SERIOUS


def test_i6_a_character_takes_one_order_a_turn():
    with pytest.raises(Refused, match="already has an order"):
        Game(WULFRAM, EDECO).orders("Wulfram: poison Edeco", "Wulfram: poison Edeco")


def test_i6_the_engine_too_refuses_two_orders_for_one_character():
    game = Game(WULFRAM)
    with pytest.raises(Refused, match="two orders"):
        game.play("Wulfram: train", given=game.orders("Wulfram: counter"))


def test_i6_the_critical_take_no_order():
    game = Game(f"{WULFRAM} critical")
    assert open_orders(game["Wulfram"], game.view("Franks")) == []
    with pytest.raises(Refused, match="Critical"):
        game.orders("Wulfram: train")


def test_i6_an_agent_made_critical_during_the_turn_carries_on():
    game = Game(WULFRAM, "Huns/Scottas agent Worms 3")
    game.play("Scottas: poison Wulfram", "Wulfram: relocate Trier", dice=HIT | {"dose": 3})
    assert (game["Wulfram"].health, game["Wulfram"].base) == ("critical", "Trier")


def test_i8_cities_are_known_and_other_places_hidden():
    assert set(Game(fog=True).view("Franks").places) == {"Tournai", "Cambrai", "Trier"}


def test_i8_a_place_stays_on_the_map_as_last_seen():
    game = Game(WULFRAM, "Goths/Sar prince Worms", fog=True).play("Wulfram: recon 0906")
    game.play("Sar: usurp", dice={"unrest": 10})
    assert game["Worms"].owner == "Goths"
    worms = game.view("Franks").places["Worms"]
    assert (worms.owner, worms.turn) == ("Huns", 2)


def test_i8_all_know_who_holds_each_city():
    game = Game("Huns/Bleda prince Trier", fog=True).play("Bleda: usurp", dice={"unrest": 10})
    view = game.view("Goths")
    assert view.places["Trier"].owner == "Huns"
    assert (view.standings[0].kingdom, view.standings[0].cities) == ("Huns", 1)
    assert "Bleda" not in repr(view.news)


def test_i9_a_kingdom_sees_the_hexes_of_its_places_and_characters():
    people = "Huns/Guest baron Cambrai", "Franks/Spy agent Worms 1", EDECO, "Huns/Far duke Mainz"
    assert Game(*people, fog=True).sighted("Franks") == {"Guest", "Edeco"}


@pytest.mark.parametrize(("at", "seen"), [("0908", {"Edeco"}), ("0909", set())])
def test_i9_legions_and_recons_see_2_hexes(at, seen):
    assert Game(EDECO, legions=[f"Franks/Host {at}"], fog=True).sighted("Franks") == seen
    scout = Game("Franks/Scout agent Trier 1", EDECO, fog=True).play(f"Scout: recon {at}")
    assert scout.sighted("Franks") == seen


def test_i10_a_foreign_agent_is_unseen_even_in_ones_capital():
    game = Game("Huns/Scottas agent Tournai 3", fog=True).play()
    assert game.sighted("Franks") == set()
    assert game.sight("Franks", "Scottas").sighted("Franks") == {"Scottas"}


def test_i11_someone_known_to_be_dead_is_not_last_seen():
    game = Game(WULFRAM, EDECO, fog=True).play("Wulfram: recon 0906")
    game.play("Wulfram: assassinate Edeco", dice=HIT)
    assert game.view("Franks").last_seen == ()


def test_i11_a_sighting_is_a_target_for_one_turn_and_then_only_last_seen():
    game = Game(WULFRAM, EDECO, fog=True).play("Wulfram: recon 0906")
    assert game.orders("Wulfram: poison Edeco")
    game.play()
    assert [seen.id for seen in game.view("Franks").last_seen] == [name("Huns/Edeco")]
    with pytest.raises(Refused, match="in sight"):
        game.orders("Wulfram: poison Edeco")
