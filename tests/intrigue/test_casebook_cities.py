"""Edition 2's rules of holding and taking cities, and of the court, each taken by itself."""

from fractions import Fraction

import pytest

from arcani.chance import KeyedDice
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue import Health, Rank
from arcani.intrigue.battles import battle_chance
from tests.intrigue.stage import HIT, MISS, Game, house

SECOND = intrigue_rules(edition=2)
COLOGNE = ("Cologne", "0806", "Huns")


def siege(*more, rules, cities=(COLOGNE,)):
    people = "Franks/Odo prince Cologne", "Huns/Edeco baron Cologne", "Franks/Ansa agent Metz 5"
    return Game(*people, *more, rules=rules, cities=cities)


def success(game, line):
    return game.odds(line)["success"].value


def test_i53_a_steward_adds_to_the_resistance_before_it_doubles():
    game = siege(rules=house(steward=100))
    assert (success(game, "Odo: incite"), success(game, "Odo: usurp")) == (Fraction(1, 2), 0)
    assert game.play("Odo: incite", dice={"unrest": 5})["Cologne"].owner == "Huns"
    assert game.play("Odo: incite", dice={"unrest": 6})["Cologne"].owner is None


def test_i53_only_the_highest_in_rank_counts_and_the_odds_say_what_poison_would_do():
    odds = siege("Huns/Orestes duke Cologne", rules=house(steward=100)).odds("Odo: incite")
    assert odds["success"].value == Fraction(3, 10)
    assert "Poison the steward, Orestes, this turn and it is 100%." in odds.notes


@pytest.mark.parametrize(("verb", "owner"), [("poison", None), ("assassinate", "Huns")])
def test_i53_poison_sets_a_steward_aside_that_turn_and_death_does_not(verb, owner):
    game = siege("Huns/Bleda governor Cologne", rules=house(steward=100))
    game.play("Odo: incite", f"Ansa: {verb} Edeco", dice=HIT | {"unrest": 5})
    assert game["Cologne"].owner == owner


def test_i53_a_critical_steward_adds_nothing():
    game = siege("Huns/Edeco baron Cologne critical", rules=house(steward=100))
    assert success(game, "Odo: incite") == 1


def storming(*garrison, rules):
    legions = ["Franks/Host 0706", *["Huns/Horde 0806"] * bool(garrison)]
    return Game(
        "Franks/Rufus tribune Host", *garrison, legions=legions, cities=[COLOGNE], rules=rules
    )


def test_i54_a_garrison_makes_a_city_harder_to_take():
    rules = house(walls=1)
    empty = success(storming(rules=rules), "Rufus: march 0806")
    held = success(storming("Huns/Uldin centurion Horde", rules=rules), "Rufus: march 0806")
    assert (empty, held) == (battle_chance(rules, 4, 8), battle_chance(rules, 4, 9))


@pytest.mark.parametrize(("rules", "owner"), [(house(), "Franks"), (house(walls=1), "Huns")])
def test_i54_the_walls_count_in_the_battle_itself(rules, owner):
    game = storming("Huns/Uldin centurion Horde", rules=rules).play("Rufus: march 0806")
    assert game.play(dice={"battle": 5, "retreat": 1})["Cologne"].owner == owner


def test_i54_a_beaten_leader_is_wounded_and_never_killed():
    game = storming(rules=house(walls=1, rout_wounds=2)).play("Rufus: march 0806")
    assert game.play(dice={"battle": 5, "retreat": 1})["Rufus"].health is Health.SERIOUS
    game.play("Rufus: march 0806").play(dice={"battle": 5, "retreat": 1})
    assert game["Rufus"].health is Health.CRITICAL


def test_i55_wounds_weaken_a_bidder_and_a_steward():
    rules = house(steward=100, weakness=1)
    hurt, ill = "Franks/Odo prince Cologne serious", "Huns/Edeco baron Cologne light"
    assert success(siege(hurt, rules=rules), "Odo: incite") == Fraction(3, 10)
    assert success(siege(ill, rules=rules), "Odo: incite") == Fraction(6, 10)


@pytest.mark.parametrize(("scouted", "chance"), [("0806", 85), ("0805", 50)])
def test_i56_scouting_the_very_hex_helps_for_one_turn(scouted, chance):
    game = siege(rules=house(casing=35)).play(f"Ansa: recon {scouted}")
    assert success(game, "Ansa: poison Edeco") == Fraction(chance, 100)
    assert game.chance_met("Ansa: poison Edeco") == Fraction(chance, 100)
    assert game.chance_met("Ansa: poison Edeco") == Fraction(1, 2)


@pytest.mark.parametrize(("order", "seen"), [("train", True), ("counter", False)])
def test_i57_an_agent_who_trains_is_seen_by_whoever_looks(order, seen):
    people = "Franks/Ansa agent Metz 5", "Huns/Scottas agent Worms 3"
    game = Game(*people, rules=house(open_training=1), fog=True)
    game.play("Ansa: recon 0906", f"Scottas: {order}")
    assert ("Scottas" in game.sighted("Franks"), game.sighted("Goths")) == (seen, set())


def test_i58_cities_add_to_both_sides_and_are_not_doubled():
    cities = [COLOGNE, ("Paris", "0210", "Franks"), ("Reims", "0510", "Franks")]
    game = siege(rules=house(renown=5), cities=cities)
    assert success(game, "Odo: usurp") == Fraction(7, 10)  # 8 + 10 + d10 against 16 + 5
    assert game.play("Odo: usurp", dice={"unrest": 3})["Cologne"].owner == "Huns"
    assert game.play("Odo: usurp", dice={"unrest": 4})["Cologne"].owner == "Franks"


def test_i59_long_journeys_tire_a_noble_and_no_agent():
    game = Game("Franks/Odo prince Tournai", "Franks/Ansa agent Tournai 5", rules=house(tiring=4))
    game.play("Odo: relocate 0704", "Ansa: relocate 0704")
    assert (game["Odo"].health, game["Ansa"].health) == (Health.WEARY, Health.GOOD)
    assert game.play("Odo: relocate Tournai")["Odo"].health is Health.EXHAUSTED
    assert game.play("Odo: relocate Cambrai")["Odo"].health is Health.WEARY


def test_i60_all_are_warned_two_turns_before_a_win():
    cities = [("Paris", "0210", "Franks"), ("Reims", "0510", "Franks")]
    terms = {"cities": 3, "held": 2, "first-turn": 1, "last-turn": 24}
    game = Game("Franks/Odo prince Tournai", rules=house(warnings=1), cities=cities, victory=terms)
    assert not game.play().told("Goths", "warning")
    warned = game.play("Odo: relocate Trier").told("Goths", "warning")
    assert warned == [{"kingdom": "Franks", "place": "Trier", "at": "0606"}]
    assert not game.play("Odo: usurp", dice={"unrest": 9}).world.outcome
    assert game.play().world.outcome.winners == ("Franks",)


def exiled():
    people = "Huns/Scottas agent Worms 9", "Franks/Ansa agent Tournai 9", "Huns/Edeco baron Worms"
    game = Game(*people, rules=SECOND).play(
        "Scottas: assassinate Clodio", dice=HIT | {"clue": False}
    )
    return game.sight("Franks", "Huns/Edeco").sight("Goths", "Huns/Edeco")


def test_i61_a_court_in_exile_falls_when_its_game_moves_to_an_edition_with_no_exile():
    game = exiled()
    game.rules = intrigue_rules(edition=3)
    assert game.play()["Franks"].out


def test_i61_a_kingdom_with_no_heir_goes_into_exile():
    game = exiled()
    assert (game["Franks"].exiled, game["Franks"].out, game["Franks"].gold) == (True, False, 0)
    assert (game["Tournai"].owner, game["Cambrai"].owner) == ("Franks", None)
    assert game.world.contenders == ["Goths", "Huns"]


@pytest.mark.parametrize(
    "line",
    [
        "Ansa: poison Edeco",
        "Ansa: assassinate Edeco",
        "Ansa: sabotage 0906",
        "Franks: give Goths 1",
    ],
)
def test_i61_an_exile_cannot_work_for_a_friend_unpaid(line):
    game = exiled().edit(kingdoms=[{"name": "Franks", "gold": 9000}])
    with pytest.raises(Refused, match="court in exile"):
        game.orders(line)


def test_i61_a_bounty_buys_the_crown_back():
    game = exiled().play("Goths: bounty Edeco 30000").sight("Franks", "Huns/Edeco")
    game.play("Ansa: assassinate Edeco", dice=HIT | {"clue": False, "name": 1})
    assert not game["Franks"].exiled
    assert Rank.KING in [one.rank for one in game.view("Franks").characters.values()]


def test_i62_ennoble_fills_the_highest_vacant_title_until_all_are_held():
    nobles = [f"Franks/{rank.title()}o {rank} Tournai" for rank in ("prince", "count", "baron")]
    game = Game(*nobles, rules=house(titles=1))
    for name, rank in (("A", "duke"), ("B", "governor"), ("C", "ambassador")):
        assert game.play(f"Clodio: ennoble {name}")[name].rank == rank
    with pytest.raises(Refused, match="Every title"):
        game.orders("Clodio: ennoble")


@pytest.mark.parametrize(("rules", "income"), [(house(), 0), (house(swift_succession=1), 8000)])
def test_i63_a_kings_death_costs_no_yield(rules, income):
    game = Game("Huns/Scottas agent Worms 9", "Franks/Odo prince Tournai", rules=rules)
    assert game.play("Scottas: assassinate Clodio", dice=HIT).view("Franks").income == income


RAIDS = house(raids=1)


def raiding(order="poison Edeco", *more):
    people = "Franks/Ansa agent Metz 5", "Huns/Edeco baron Worms", "Huns/Scottas agent Worms 2"
    return Game(*people, rules=RAIDS).play(f"Ansa: {order}", "Franks: raid ansa", *more)


def test_i64_a_raid_is_only_set_up_on_its_own_turn_and_the_victim_hears_nothing():
    game, quiet = raiding(), Game("Huns/Edeco baron Worms", rules=RAIDS).play()
    assert (game["Edeco"].health, game["Franks"].gold) == (Health.GOOD, 105_500)
    assert game.view("Huns").news == quiet.view("Huns").news


def test_i64_unplayed_it_is_rolled_against_the_defences_that_he_met():
    game = raiding("poison Edeco", "Scottas: guard Edeco")
    dice = {f"raid {purpose}": result for purpose, result in MISS.items()}
    assert game.chance_met(purpose="raid success", dice=dice) == Fraction(3, 10)
    assert game.world.plots == ()


def test_i64_a_raid_on_a_man_who_has_died_comes_to_nothing():
    game = raiding().edit(characters=[{"name": "Edeco", "kingdom": "Huns", "health": "dead"}])
    assert game.play().told("Franks", "raid-lapsed") == [{"agent": "Ansa"}]


@pytest.mark.parametrize(
    ("lines", "refusal"),
    [
        (["Franks: raid Ansa"], "First order Ansa to"),
        (["Ansa: train", "Franks: raid Ansa"], "First order Ansa to"),
        (["Franks: raid Clodio"], 'no agent called "Clodio"'),
        (["Ansa: steal 0906", "Franks: raid Ansa", "Franks: raid Ansa"], "already have the deal"),
    ],
)
def test_i64_a_raid_needs_one_mission(lines, refusal):
    with pytest.raises(Refused, match=refusal):
        Game("Franks/Ansa agent Metz 5", rules=RAIDS).orders(*lines)


def test_i64_no_edition_has_raids_unless_the_host_allows_them():
    game = Game("Franks/Ansa agent Metz 5", rules=SECOND)
    with pytest.raises(Refused, match="The host can allow them"):
        game.play("Ansa: steal 0906", "Franks: raid Ansa", dice=KeyedDice(b""))
