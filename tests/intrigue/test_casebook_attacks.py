"""I12 to I30: Assassinate, Poison, Relocate and the orders around them."""

from fractions import Fraction
from itertools import product

import pytest

from arcani import Refused
from arcani.chance import percent
from arcani.intrigue import Health, Rank, assassination_odds
from arcani.intrigue.orders.poison import poison_odds
from arcani.intrigue.orders.relocate import relocation_odds
from arcani.intrigue.rules import ChartOdds
from tests.intrigue.stage import HIT, MISS, RULES, Game

WULFRAM, EDECO = "Franks/Wulfram agent Tournai 5", "Huns/Edeco baron Worms"
SCOTTAS = "Huns/Scottas agent Worms 3"


def points(odds):
    return tuple(chance.value * 100 for chance in odds.chances.values())


def given(success, corner):
    return ChartOdds(percent(success), percent(corner))


@pytest.mark.parametrize("verb", ["assassinate", "poison"])
def test_i12_a_target_is_known_foreign_and_within_7(verb):
    game = Game(WULFRAM, EDECO)
    assert game.orders(f"Wulfram: {verb} Edeco")
    for target, fault in [("Attila", "15 hexes"), ("Clodio", "your own")]:
        with pytest.raises(Refused, match=fault):
            game.orders(f"Wulfram: {verb} {target}")
    with pytest.raises(Refused, match="in sight"):
        Game(WULFRAM, EDECO, fog=True).orders(f"Wulfram: {verb} Edeco")


def test_i12_no_rank_is_immune():
    assert all(assassination_odds(RULES, 1, rank)["success"].value > 0 for rank in Rank)


@pytest.mark.parametrize(
    ("row", "ranks"),
    [
        ("captain", "centurion captain captain-major"),
        ("general", "tribune general commander"),
        ("marshal", "marshal marshal-victor imperator"),
    ],
)
def test_i13_leaders_share_three_rows_of_the_chart(row, ranks):
    for rank, level in product(ranks.split(), range(1, 16)):
        odds, cell = assassination_odds(RULES, level, Rank(rank)), RULES.chart[row, level]
        assert (odds["success"].value, odds["cornered"].value) == cell[:2]


def test_i14_a_warlord_is_a_marshal_and_a_king_is_not():
    warlord, marshal, king = (
        points(assassination_odds(RULES, 9, rank))
        for rank in (Rank.WARLORD, Rank.MARSHAL, Rank.KING)
    )
    assert warlord == marshal != king


def test_i15_level_5_against_a_baron_is_40_and_35_and_is_marked_house():
    odds = assassination_odds(RULES, 5, Rank.BARON)
    assert points(odds) == (40, 35)
    assert odds["success"].steps[0].origin == "house"


@pytest.mark.parametrize(
    ("health", "success"),
    [("light", 50), ("weary", 50), ("serious", 60), ("exhausted", 60), ("critical", 70)],
)
def test_i16_40_percent_becomes_50_60_or_70_and_cornering_stays(health, success):
    assert points(assassination_odds(RULES, None, given(40, 35), Health(health))) == (success, 35)
    game = Game(WULFRAM, f"{EDECO} {health}")
    assert game.chance_met("Wulfram: assassinate Edeco") == percent(success)


def test_i17_poison_makes_40_35_into_50_25_whatever_the_health():
    assert points(poison_odds(RULES, None, given(40, 35))) == (50, 25)
    assert Game(WULFRAM, f"{EDECO} serious").chance_met("Wulfram: poison Edeco") == percent(50)


def test_i18_nothing_is_rounded():
    odds = assassination_odds(RULES, None, given(35, 35), Health.LIGHT)
    assert odds["success"].value == Fraction(7, 16)


def test_i18_points_come_before_health():
    odds = assassination_odds(RULES, None, given(60, 35), Health.SERIOUS, guard=2, counter=1)
    assert points(odds) == ((60 - 20 - 5) * Fraction(3, 2), 40)


@pytest.mark.parametrize(("base", "left"), [(40, 5), (3, 3), (0, 0)])
def test_i18_defences_stop_at_5_percent_or_the_undefended_chance(base, left):
    assert points(assassination_odds(RULES, None, given(base, 35), guard=15))[0] == left


def test_i18_chances_stay_within_0_and_100():
    assert points(assassination_odds(RULES, None, given(90, 95), Health.CRITICAL, 0, 2)) == (
        100,
        100,
    )
    assert points(poison_odds(RULES, None, given(95, 5))) == (100, 0)


@pytest.mark.parametrize(("success", "cornered"), list(product([True, False], repeat=2)))
def test_i19_any_of_the_four_combinations_can_happen(success, cornered):
    dice = {"success": success, "cornered": cornered, "escape": False}
    game = Game(WULFRAM, EDECO).play("Wulfram: assassinate Edeco", dice=dice)
    assert (game.alive("Edeco"), game.alive("Wulfram")) == (not success, not cornered)


@pytest.mark.parametrize(
    ("health", "after"),
    [
        ("good", "light serious critical"),
        ("light", "serious critical critical"),
        ("weary", "serious critical critical"),
        ("serious", "critical critical critical"),
        ("exhausted", "critical critical critical"),
        ("critical", "critical critical critical"),
    ],
)
def test_i20_doses_add_and_never_kill(health, after):
    def dosed(face):
        game = Game(WULFRAM, f"{EDECO} {health}")
        return game.play("Wulfram: poison Edeco", dice=HIT | {"dose": face})["Edeco"].health

    assert " ".join(map(dosed, [1, 2, 3])) == after


@pytest.mark.parametrize(
    ("victim", "order"),
    [
        ("baron Metz", "usurp"),
        ("baron Cambrai", "incite"),
        ("baron Worms", "relocate Mainz"),
        ("baron Worms light", "task Collect the tithe"),
        ("general Horde", "march 0907"),
        ("general Horde", "task Drill"),
        ("king Worms", "hire"),
        ("king Worms", "ennoble"),
    ],
)
def test_i21_the_lightest_dose_stops_a_nobles_or_leaders_order(victim, order):
    game = Game(WULFRAM, f"Huns/Attila {victim}", legions=["Huns/Horde 0905"])
    before = game.world
    game.play("Wulfram: poison Attila", f"Attila: {order}", dice=HIT)
    assert game.told("Huns", "stopped") == [{"character": "Attila", "order": order}]
    assert (game.world.places, game.world.legions) == (before.places, before.legions)
    assert game.world.characters.keys() == before.characters.keys()
    assert game["Attila"].base == victim.split()[1]


@pytest.mark.parametrize("victim", ["agent Worms 3", "high-priestess Worms"])
def test_i21_agents_and_the_high_priestess_carry_on(victim):
    game = Game(WULFRAM, f"Huns/Kreka {victim}")
    game.play("Wulfram: poison Kreka", "Kreka: relocate Mainz", dice=HIT)
    assert (game["Kreka"].health, game["Kreka"].base) == ("light", "Mainz")


def test_i21_a_failed_poisoning_stops_nothing():
    game = Game(WULFRAM, EDECO).play("Wulfram: poison Edeco", "Edeco: relocate Mainz", dice=MISS)
    assert game["Edeco"].base == "Mainz"


@pytest.mark.parametrize("rank", ["king", "duke", "high-priestess"])
def test_i22_kings_nobles_and_the_priestess_relocate_to_places_only(rank):
    game = Game(f"Franks/Clodio {rank} Tournai", legions=["Franks/Host 0505"])
    with pytest.raises(Refused, match="Only an agent"):
        game.orders("Clodio: relocate Host")
    assert game.play("Clodio: relocate Trier")["Clodio"].base == "Trier"


def test_i22_an_agent_may_join_only_his_own_kingdoms_legion():
    game = Game(WULFRAM, legions=["Franks/Host 0505", "Huns/Horde 0605"])
    with pytest.raises(Refused, match="no place called"):
        game.orders("Wulfram: relocate Horde")
    assert game.play("Wulfram: relocate Host")["Wulfram"].base == "Host"


def test_i22_a_leader_does_not_relocate():
    with pytest.raises(Refused, match="cannot relocate"):
        Game("Franks/Ragnar captain Tournai").orders("Ragnar: relocate Trier")


@pytest.mark.parametrize(("at", "base"), [("0704", "Metz"), ("0705", "Tournai")])
def test_i22_a_hex_with_no_known_place_is_tried_and_paid_for(at, base):
    game = Game(WULFRAM, fog=True).play(f"Wulfram: relocate {at}")
    assert game["Wulfram"].base == base
    assert game.told("Franks", "fees") == [{"gold": 500}]


def test_i23_level_4_is_discovered_on_5_percent():
    assert points(relocation_odds(RULES, 4)) == (5,)


def test_i23_the_base_is_floored_before_counter_espionage_is_added():
    assert points(relocation_odds(RULES, 9, counter=3)) == (15,)
    game = Game("Franks/Wulfram agent Tournai 9", SCOTTAS)
    orders = "Wulfram: relocate Worms", "Scottas: counter"
    assert game.chance_met(*orders, purpose="discovered", dice={"discovered": False}) == percent(15)


@pytest.mark.parametrize("place", ["Cambrai", "Trier"])
def test_i23_own_and_neutral_places_need_no_roll(place):
    game = Game("Franks/Gundo agent Tournai 1").play(f"Gundo: relocate {place}", dice={})
    assert game["Gundo"].base == place


@pytest.mark.parametrize("discovered", [True, False])
def test_i23_he_arrives_either_way_and_if_discovered_is_sighted(discovered):
    game = Game("Franks/Gundo agent Tournai 1", fog=True)
    game.play("Gundo: relocate 0906", dice={"discovered": discovered})
    assert game["Gundo"].base == "Worms"
    assert ("Gundo" in game.sighted("Huns")) == discovered


@pytest.mark.parametrize(("level", "escape"), [(1, 53), (5, 65), (14, 90)])
def test_i24_a_cornered_agent_escapes_on_50_plus_3_a_level_up_to_90(level, escape):
    game = Game(f"Franks/Wulfram agent Tournai {level}", "Huns/Attila king Worms")
    dice = {"success": False, "cornered": True, "escape": True}
    met = game.chance_met("Wulfram: assassinate Attila", purpose="escape", dice=dice)
    assert met == percent(escape)
    assert game.alive("Wulfram")


def test_i24_cornering_names_the_agent_but_is_no_sighting():
    game = Game(WULFRAM, EDECO, fog=True).sight("Franks", "Edeco")
    game.play("Wulfram: poison Edeco", dice=HIT | {"cornered": True, "escape": True})
    (told,) = game.told("Huns", "poisoner")
    assert (told["culprit"], told["kingdom"]) == ("Wulfram", "Franks")
    assert game.sighted("Huns") == set()


def test_i24_uncornered_the_victim_learns_what_and_not_who():
    game = Game(WULFRAM, EDECO).play("Wulfram: assassinate Edeco", dice=MISS)
    (told,) = game.told("Huns", "assassin")
    assert (told["target"], told["success"]) == ("Edeco", False)
    assert not {"Wulfram", "Franks"} & set(told.values())


def test_i25_only_the_best_counter_spy_counts():
    def met(purpose):
        game = Game(WULFRAM, EDECO, SCOTTAS, "Huns/Berik agent Worms 2")
        orders = "Wulfram: assassinate Edeco", "Scottas: counter", "Berik: counter"
        return game.chance_met(*orders, purpose=purpose)

    assert (met("success"), met("cornered")) == (percent(25), percent(50))


@pytest.mark.parametrize("spy", ["Huns/Spy agent Mainz 3", "Goths/Spy agent Worms 3"])
def test_i25_counter_covers_only_his_own_kingdom_in_his_own_hex(spy):
    game = Game(WULFRAM, EDECO, spy)
    assert game.chance_met("Wulfram: assassinate Edeco", "Spy: counter") == percent(40)


def test_i26_only_the_best_guard_counts_at_10_plus_5_a_level():
    game = Game(WULFRAM, EDECO, SCOTTAS, "Huns/Berik agent Worms 2")
    orders = "Wulfram: poison Edeco", "Scottas: guard Edeco", "Berik: guard Edeco"
    assert game.chance_met(*orders) == percent(50 - 25)


def test_i26_a_guard_takes_two_wards_in_his_own_base():
    game = Game(SCOTTAS, EDECO, "Huns/B duke Worms", "Huns/C duke Worms", "Huns/D duke Mainz")
    assert game.orders("Scottas: guard Edeco, B")
    for wards, fault in [("Edeco, B, C", "1 to 2"), ("D", "share the base")]:
        with pytest.raises(Refused, match=fault):
            game.orders(f"Scottas: guard {wards}")


def test_i27_ride_and_guard_protects_on_the_following_turn_only():
    game = Game(WULFRAM, EDECO, "Goths/Rider agent Trier 3")
    attack = "Wulfram: assassinate Edeco"
    assert game.chance_met(attack, "Rider: ride-and-guard Edeco") == percent(40)
    assert game.sight("Franks", "Edeco").chance_met(attack, "Rider: recon 0303") == percent(15)
    assert game.sight("Franks", "Edeco").chance_met(attack) == percent(40)


def test_i27_the_guard_lapses_if_the_rider_has_died():
    game = Game(WULFRAM, EDECO, SCOTTAS)
    game.play("Scottas: ride-and-guard Edeco", "Wulfram: assassinate Scottas", dice=HIT)
    game.sight("Franks", "Edeco")
    undefended = game.odds("Wulfram: assassinate Edeco")["success"].value
    assert game.chance_met("Wulfram: assassinate Edeco") == undefended


def test_i27_the_wards_are_in_one_base_within_7():
    game = Game(WULFRAM, EDECO)
    for wards, fault in [("Edeco, Clodio", "one base"), ("Attila", "range is 7")]:
        with pytest.raises(Refused, match=fault):
            game.orders(f"Wulfram: ride and guard {wards}")


def test_i28_training_from_6_to_7_costs_6500():
    game = Game("Franks/Wulfram agent Tournai 6").play("Wulfram: train")
    assert (game["Wulfram"].level, game.told("Franks", "fees")) == (7, [{"gold": 6500}])


def test_i28_level_10_can_train_and_level_11_cannot():
    game = Game("Franks/Wulfram agent Tournai 10").play("Wulfram: train")
    with pytest.raises(Refused, match="up to level 10"):
        game.orders("Wulfram: train")


@pytest.mark.parametrize(
    ("verb", "level", "after"), [("assassinate", 5, 6), ("assassinate", 15, 15), ("poison", 5, 5)]
)
def test_i29_an_assassination_is_worth_a_level(verb, level, after):
    game = Game(f"Franks/Wulfram agent Tournai {level}", EDECO)
    assert game.play(f"Wulfram: {verb} Edeco", dice=HIT)["Wulfram"].level == after


def test_i30_recon_always_works_and_nobody_notices():
    game = Game(WULFRAM, EDECO, SCOTTAS, fog=True).play("Wulfram: recon 0906", "Scottas: counter")
    assert game.sighted("Franks") == {"Edeco"}
    assert {event.kind for event in game.view("Huns").news} == {"fees", "income", "counter"}
