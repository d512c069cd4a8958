"""I37 to I42: the sequence of events, gold, healing, succession and victory."""

import pytest

from arcani import Refused
from arcani.chance import percent
from tests.intrigue.stage import HIT, MISS, Game

WULFRAM, EDECO = "Franks/Wulfram agent Tournai 5", "Huns/Edeco baron Worms"
ANSA, SCOTTAS = "Franks/Ansa agent Tournai 5", "Huns/Scottas agent Worms 3"
KING_AT_WORMS = "Huns/Attila king Worms"


def test_i37_espionage_comes_before_relocation():
    game = Game(WULFRAM, SCOTTAS)
    game.play("Wulfram: assassinate Scottas", "Scottas: relocate 1306", dice=HIT)
    assert game.told("Huns", "lapsed") == [{"character": "Scottas", "order": "relocate 1306"}]


def test_i37_usurp_comes_before_relocation_so_the_new_owner_does_the_discovering():
    game = Game("Franks/Gundo agent Tournai 1", "Huns/Bleda prince Metz", fog=True)
    game.play("Bleda: usurp", "Gundo: relocate 0704", dice={"unrest": 5, "discovered": True})
    assert game.sighted("Huns") == {"Gundo"}


def test_i37_intelligence_comes_after_everyone_has_moved_and_healed():
    game = Game(WULFRAM, f"{EDECO} serious", fog=True)
    game.play("Wulfram: recon 0804", "Edeco: relocate Mainz")
    (seen,) = game.view("Franks").sighted.values()
    assert (seen.base, seen.health) == ("Mainz", "light")


def test_i38_two_agents_can_kill_each_other():
    game = Game(WULFRAM, SCOTTAS)
    game.play("Wulfram: assassinate Scottas", "Scottas: assassinate Wulfram", dice=HIT)
    assert (game.alive("Wulfram"), game.alive("Scottas")) == (False, False)


def test_i38_poison_does_not_help_an_assassin_on_the_same_turn():
    game = Game(WULFRAM, ANSA, EDECO)
    dice = {"Ansa: success": True, "dose": 3, "cornered": False, "Wulfram: success": 3}
    game.play("Ansa: poison Edeco", "Wulfram: assassinate Edeco", dice=dice)  # 3 of 5 misses 40%
    assert game["Edeco"].health == "critical"


def test_i38_two_doses_add():
    game = Game(WULFRAM, ANSA, EDECO).play("Ansa: poison Edeco", "Wulfram: poison Edeco", dice=HIT)
    assert game["Edeco"].health == "serious"


def test_i38_a_dose_does_not_raise_the_dead():
    game = Game(WULFRAM, ANSA, EDECO)
    assert not game.play("Ansa: poison Edeco", "Wulfram: assassinate Edeco", dice=HIT).alive(
        "Edeco"
    )


def test_i38_a_guard_killed_in_the_same_step_still_guards():
    game = Game(WULFRAM, ANSA, EDECO, SCOTTAS)
    orders = "Ansa: assassinate Scottas", "Wulfram: assassinate Edeco", "Scottas: guard Edeco"
    assert game.chance_met(*orders, dice=HIT) == percent(15)


@pytest.mark.parametrize(("face", "heir"), [(1, "Bleda"), (2, "Ellac")])
def test_i38_a_die_settles_equal_heirs(face, heir):
    game = Game("Huns/Attila king Tisza dead", "Huns/Ellac duke Tisza", "Huns/Bleda duke Tisza")
    assert game.play(dice={"heir": face})[heir].rank == "king"


@pytest.mark.parametrize(
    ("who", "order", "fee"),
    [
        ("agent Tournai 5", "counter", 2500),
        ("agent Tournai 5", "relocate Trier", 500),
        ("duke Tournai", "relocate Trier", 500),
        ("prince Trier", "usurp", 6000),
        ("duke Worms", "incite", 5000),
        ("ambassador Metz", "usurp", 1000),
        ("captain Host", "march 0506", 0),
        ("duke Tournai", "task Feast", 0),
    ],
)
def test_i39_fees(who, order, fee):
    game = Game(f"Franks/Odo {who}", legions=["Franks/Host 0505"])
    assert game.play(f"Odo: {order}", dice={"unrest": 10})["Franks"].gold == 108_000 - fee


def test_i39_a_city_yields_15000():
    assert Game(cities=[("Lyon", "0510", "Goths")]).play()["Goths"].gold == 121_000


def test_i39_orders_must_fit_the_treasury_before_its_income():
    game = Game(WULFRAM, ANSA, gold=4999)
    assert game.orders("Wulfram: counter")
    with pytest.raises(Refused, match="fees to 5,000 gold, and you have 4,999"):
        game.orders("Wulfram: counter", "Ansa: counter")


def test_i39_a_stopped_order_is_still_paid():
    game = Game(WULFRAM, "Huns/Edeco baron Metz")
    game.play("Wulfram: poison Edeco", "Edeco: usurp", dice=HIT)
    assert game.told("Huns", "fees") == [{"gold": 3000}]


def test_i39_short_of_gold_fees_are_paid_by_name_and_the_rest_lapse():
    game = Game(WULFRAM, ANSA)
    orders = game.orders("Wulfram: counter", "Ansa: counter")
    game.edit(kingdoms=[{"name": "Franks", "gold": 3000}]).play(given=orders)
    assert [told["agent"] for told in game.told("Franks", "counter")] == ["Ansa"]
    assert [told["character"] for told in game.told("Franks", "unpaid")] == ["Wulfram"]
    assert game["Franks"].gold == 500 + 8000


@pytest.mark.parametrize("change", [{"health": "dead"}, {"base": "Tisza"}, {"remove": True}])
def test_i39_an_order_whose_target_is_gone_fails_and_is_paid(change):
    game = Game(WULFRAM, EDECO)
    orders = game.orders("Wulfram: poison Edeco")
    game.edit(characters=[{"name": "Edeco", **change}]).play(given=orders)
    assert game.told("Franks", "failed") == [{"character": "Wulfram", "order": "poison Huns/Edeco"}]
    assert game.told("Franks", "fees") == [{"gold": 2500}]


def test_i39_a_target_moved_within_range_is_still_struck():
    game = Game(WULFRAM, EDECO)
    orders = game.orders("Wulfram: assassinate Edeco")
    game.edit(characters=[{"name": "Edeco", "base": "Mainz"}]).play(given=orders, dice=HIT)
    assert not game.alive("Edeco")


@pytest.mark.parametrize(
    "steps", ["critical serious light good good", "exhausted weary good good good"]
)
def test_i40_the_unhurt_heal_a_step_a_turn(steps):
    first, *rest = steps.split()
    game = Game(f"{EDECO} {first}")
    assert [game.play()["Edeco"].health for _ in rest] == rest


@pytest.mark.parametrize(("dice", "health"), [(HIT, "critical"), (MISS, "serious")])
def test_i40_the_poisoned_do_not_heal_that_turn(dice, health):
    game = Game(WULFRAM, f"{EDECO} critical").play("Wulfram: poison Edeco", dice=dice)
    assert game["Edeco"].health == health


@pytest.mark.parametrize(
    ("court", "heir"),
    [
        (["A baron", "B duke", "C warlord"], "B"),
        (["A ambassador", "B warlord"], "A"),
        (["A captain", "B general", "C high-priestess"], "B"),
    ],
)
def test_i41_the_highest_noble_succeeds_and_failing_that_the_senior_leader(court, heir):
    game = Game(WULFRAM, KING_AT_WORMS, *(f"Huns/{who} Tisza" for who in court))
    game.play("Wulfram: assassinate Attila", dice=HIT)
    assert game[heir].rank == "king"
    assert game.told("Goths", "succession") == [{"kingdom": "Huns", "heir": heir}]


def test_i41_a_kingdom_mourns_for_one_turn():
    game = Game(WULFRAM, KING_AT_WORMS, EDECO).play("Wulfram: assassinate Attila", dice=HIT)
    assert [game.play()["Huns"].gold for _ in range(2)] == [114_000, 128_000]


def test_i41_with_no_heir_the_kingdom_is_out():
    game = Game(WULFRAM, KING_AT_WORMS, SCOTTAS, legions=["Huns/Horde 1010"])
    world = game.play("Wulfram: assassinate Attila", dice=HIT).world
    assert game["Huns"].out
    assert {game[place].owner for place in ("Tisza", "Worms", "Mainz")} == {None}
    assert not world.legions
    assert not [one for one in world.subjects["Huns"] if one.alive]


def contest(*owners, **victory):
    cities = [(f"City{n}", f"{12 + n}02", owner) for n, owner in enumerate(owners)]
    return {"cities": cities, "victory": victory}


def played_out(game):
    while not game.world.outcome:
        game.play()
    return game.world.turn - 1, game.world.outcome.winners


def test_i42_three_cities_win_but_not_before_turn_8():
    assert played_out(Game(**contest("Goths", "Goths", "Goths"))) == (8, ("Goths",))


def test_i42_the_cities_must_be_held_for_2_turns_running():
    game = Game(**contest("Goths", "Goths", "Goths", **{"first-turn": 1})).play()
    game.edit(places=[{"name": "City0", "owner": "neutral"}]).play()
    game.edit(places=[{"name": "City0", "owner": "Goths"}])
    assert played_out(game) == (4, ("Goths",))


@pytest.mark.parametrize(
    ("owners", "winners"), [(["Goths", None], ("Goths",)), (["Goths", "Huns"], ("Huns",))]
)
def test_i42_after_turn_24_most_cities_win_and_then_most_income(owners, winners):
    assert played_out(Game(**contest(*owners))) == (24, winners)


def test_i42_equals_share_the_win():
    game = Game(**contest("Franks", "Goths", **{"last-turn": 1}))
    game.edit(places=[{"name": "Metz", "owner": "Goths"}])
    assert played_out(game) == (1, ("Franks", "Goths"))


@pytest.mark.parametrize(("dead", "winners"), [(2, ("Franks",)), (3, ())])
def test_i42_the_last_kingdom_standing_wins_and_if_none_stands_nobody_does(dead, winners):
    kings = ["Huns/Attila king Tisza", "Goths/Alaric king Toulouse", "Franks/Clodio king Tournai"]
    game = Game(*(f"{king} dead" for king in kings[:dead]), **contest(None, None))
    assert played_out(game) == (1, winners)
    with pytest.raises(Refused, match="over"):
        game.play()


@pytest.mark.parametrize("setting", [{}, contest("Goths", "Goths", "Goths", referee=True)])
def test_i42_with_too_few_cities_or_a_referee_the_game_runs_on(setting):
    game = Game(**setting)
    assert [game.play().world.outcome for _ in range(30)] == [None] * 30
