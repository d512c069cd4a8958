"""I31 to I36: raids, unrest, legions and the King's own orders."""

import pytest

from arcani import Refused
from arcani.chance import percent
from arcani.hexes import Hex
from arcani.intrigue import Health, Rank
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.orders.unrest import unrest_odds
from arcani.intrigue.terms import PlaceKind
from tests.intrigue.stage import HIT, RULES, Game, name

WULFRAM = "Franks/Wulfram agent Tournai 5"
RAGNAR = "Franks/Ragnar general Host"


def loot(game, kingdom):
    return [told["gold"] for told in game.told(kingdom, "steal")]


def test_i31_a_thief_takes_1000_a_level_from_the_treasury():
    game = Game(WULFRAM, fog=True).play("Wulfram: steal 0804", dice=HIT)
    assert game["Huns"].gold == 100_000 + 14_000 - 5_000
    assert game["Franks"].gold == 100_000 + 8_000 - 2_500 + 5_000


def test_i31_a_place_gives_up_one_yield_shared_in_proportion_and_rounded_down():
    game = Game(WULFRAM, "Goths/Sar agent Trier 2")
    game.play("Wulfram: steal 0906", "Sar: steal 0906", dice=HIT)
    assert (loot(game, "Franks"), loot(game, "Goths")) == ([1428], [571])


def test_i31_an_empty_treasury_gives_nothing():
    game = Game(WULFRAM, "Huns/Attila king Tisza dead", "Huns/Bleda prince Tisza").play()
    game.edit(kingdoms=[{"name": "Huns", "gold": 300}]).play("Wulfram: steal 0804", dice=HIT)
    assert (loot(game, "Franks"), game["Huns"].gold) == ([300], 0)


@pytest.mark.parametrize("at", ["0505", "0606", "0404"])
@pytest.mark.parametrize("verb", ["steal", "sabotage"])
def test_i31_elsewhere_than_a_foreign_place_a_raid_finds_nothing(verb, at):
    game = Game(WULFRAM).play(f"Wulfram: {verb} {at}", dice={})
    assert game.told("Franks", "found-nothing") == [{"agent": "Wulfram", "at": at}]


@pytest.mark.parametrize("verb", ["steal", "sabotage"])
def test_i31_raids_use_their_own_rows_less_counter_espionage(verb):
    game = Game(WULFRAM, "Huns/Scottas agent Mainz 2")
    met = game.chance_met(f"Wulfram: {verb} 0804", "Scottas: counter")
    assert met == RULES.chart[verb, 5].success - percent(10)


def test_i31_sabotage_stops_the_next_yield_only():
    game = Game(WULFRAM).play("Wulfram: sabotage 0804", dice=HIT)
    incomes = [game.told("Huns", "income")[0]["gold"]]
    incomes += [game.play().told("Huns", "income")[0]["gold"] for _ in range(2)]
    assert incomes == [14_000, 8_000, 14_000]


def test_i33_sabotage_lowers_resistance_before_it_doubles():
    game = Game(WULFRAM, "Franks/Odo baron Mainz")
    assert game.odds("Odo: usurp")["success"].value == percent(30)  # 5 + d10 > 12
    game.play("Wulfram: sabotage 0804", dice=HIT)
    assert game.odds("Odo: usurp")["success"].value == percent(70)  # 5 + d10 > 8
    assert game.play("Odo: usurp", dice={"unrest": 4})["Mainz"].owner == "Franks"


@pytest.mark.parametrize(("die", "owner"), [(1, "Huns"), (2, None)])
def test_i32_incite_turns_a_foreign_place_neutral_if_he_exceeds_it(die, owner):
    game = Game("Franks/Odo baron Mainz").play("Odo: incite", dice={"unrest": die})
    assert game["Mainz"].owner == owner


@pytest.mark.parametrize(
    ("die", "result", "base"),
    [
        (10, "won", "Mainz"),
        (9, "failed", "Mainz"),
        (8, "failed", "Mainz"),
        (7, "banished", "Tournai"),
        (6, "banished", "Tournai"),
        (5, "executed", "Mainz"),
    ],
)
def test_i32_a_large_miss_banishes_and_a_very_large_one_kills(die, result, base):
    game = Game("Franks/Odo governor Mainz").play(
        "Odo: usurp", dice={"unrest": die}
    )  # 3 against 12
    assert (game.told("Franks", "usurp")[0]["result"], game["Odo"].base) == (result, base)
    assert game.alive("Odo") == (result != "executed")


def test_i33_unrest_has_exact_odds():
    odds = unrest_odds(RULES, "usurp", Rank.GOVERNOR, PlaceKind.TOWN)
    assert [share * 10 for share in odds.outcomes.values()] == [1, 2, 2, 5]
    assert unrest_odds(RULES, "usurp", Rank.KING, PlaceKind.CITY, False)["success"].value == 1


def test_i33_capitals_cannot_be_taken():
    with pytest.raises(Refused, match="capital"):
        Game("Franks/Odo prince Tisza").orders("Odo: usurp")


def test_i33_the_highest_usurper_wins():
    game = Game("Franks/Odo prince Metz", "Goths/Sar baron Metz")
    game.play("Odo: usurp", "Sar: usurp", dice={"Odo: unrest": 1, "Sar: unrest": 5})
    assert game["Metz"].owner == "Goths"


def test_i33_usurp_beats_incite():
    game = Game("Franks/Odo prince Worms", "Goths/Sar baron Worms")
    game.play("Odo: incite", "Sar: usurp", dice={"Odo: unrest": 10, "Sar: unrest": 4})
    assert game["Worms"].owner == "Goths"


def test_i34_a_legion_marches_4_hexes_with_everyone_in_it():
    game = Game(RAGNAR, "Franks/Spy agent Host 1", legions=["Franks/Host 0508"])
    with pytest.raises(Refused, match="up to 4 hexes"):
        game.orders("Ragnar: march 1008")
    game.play("Ragnar: march 0908")
    assert game["Host"].at == game["Ragnar"].at == game["Spy"].at == Hex(9, 8)


def test_i34_a_march_goes_around_impassable_terrain():
    land = {"impassable": ["sea"], "terrain": {"sea": [f"06{row:02}" for row in range(7, 13)]}}
    game = Game(RAGNAR, legions=["Franks/Host 0510"], land=land)
    for at, fault in [("0610", "is sea"), ("0710", "cannot reach")]:
        with pytest.raises(Refused, match=fault):
            game.orders(f"Ragnar: march {at}")


def test_i34_the_seniors_march_counts_and_a_king_is_a_marshal():
    game = Game(RAGNAR, "Franks/Clodio king Host", legions=["Franks/Host 0508"])
    assert game.play("Ragnar: march 0509", "Clodio: march 0507")["Host"].at == Hex(5, 7)


def test_i34_a_battle_is_pending_for_a_turn_and_the_winner_takes_the_place():
    game = Game(RAGNAR, legions=["Franks/Host 0706"]).play("Ragnar: march 0906")
    assert (game["Worms"].owner, len(game.world.battles)) == ("Huns", 1)
    game.play(dice={"battle": 3})  # a General's 5 against a village's 4
    assert (game["Worms"].owner, game.world.battles) == ("Franks", ())
    assert game.told("Franks", "income") == [{"gold": 10_000}]


def test_i34_the_loser_loses_its_march_and_falls_back_toward_its_capital():
    legions = ["Franks/Host 0308", "Huns/Horde 0308"]
    game = Game(RAGNAR, "Huns/Bleda warlord Horde", legions=legions)
    game.play("Ragnar: march 0310", dice={"battle": 1})
    assert (game["Host"].at, game["Ragnar"].at) == (Hex(3, 7), Hex(3, 7))
    assert game["Horde"].at == Hex(3, 8)


def test_i34_all_learn_who_fought_and_won_but_not_where():
    game = Game(RAGNAR, legions=["Franks/Host 1010", "Huns/Horde 1010"], fog=True)
    game.play(dice={"battle": 1, "retreat": 1})
    assert game.told("Goths", "battle") == [{"winner": "Franks", "losers": "Huns"}]
    assert "1010" not in repr(game.view("Goths").news)


def test_i34_a_capital_is_neither_attacked_nor_taken():
    assert Game(RAGNAR, legions=["Franks/Host 1808"]).world.battles == ()
    game = Game(RAGNAR, legions=["Franks/Host 1808", "Huns/Horde 1808"])
    assert game.play(dice={"battle": 1, "retreat": 1})["Tisza"].owner == "Huns"


def test_i34_a_table_battles_result_stands_with_its_wounds_and_deaths():
    game = Game(RAGNAR, "Huns/Edeco baron Worms", legions=["Franks/Host 0906"], battles="table")
    hurt = {name("Franks/Ragnar"): Health.SERIOUS, name("Huns/Edeco"): Health.DEAD}
    game.play(results=[BattleResult(Hex(9, 6), "Franks", hurt)])
    assert [game[who].health for who in ("Ragnar", "Edeco")] == ["serious", "dead"]
    assert game["Worms"].owner == "Franks"


def test_i35_a_task_takes_the_rest_of_its_line_and_is_reported():
    game = Game().play("Clodio: task Hold bridge #2: north, then south")
    assert game.told("Franks", "task")[0]["task"] == "Hold bridge #2: north, then south"
    with pytest.raises(Refused, match="cannot task"):
        Game(WULFRAM).orders("Wulfram: task Lurk")


def test_i36_the_king_hires_a_level_1_agent_at_the_capital():
    game = Game("Franks/Clodio king Cambrai").play("Clodio: hire Odo")
    assert (game["Odo"].rank, game["Odo"].level, game["Odo"].base) == ("agent", 1, "Tournai")
    assert game.told("Franks", "fees") == [{"gold": 3000}]


def test_i36_a_kingdom_hires_no_ninth_agent():
    game = Game(*(f"Franks/Spy{n} agent Tournai 1" for n in range(7)))
    game.play("Clodio: hire", dice={"name": 1})
    with pytest.raises(Refused, match="8 agents"):
        game.orders("Clodio: hire")


def test_i36_the_king_ennobles_a_baron_even_by_a_rivals_secret_name():
    game = Game("Huns/Odo agent Tisza 1", fog=True).play("Clodio: ennoble Odo")
    assert game.world.characters[name("Franks/Odo")].rank == "baron"
    assert game.told("Franks", "fees") == [{"gold": 10_000}]
