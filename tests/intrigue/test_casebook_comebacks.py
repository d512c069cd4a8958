"""Edition 3's rules, each taken by itself."""

from dataclasses import replace
from fractions import Fraction

import pytest

from arcani.declared import to_json
from arcani.errors import Refused
from arcani.intrigue import Health, Rank
from arcani.intrigue.orders.votes import Concede, Vote
from arcani.intrigue.people import rules_among
from arcani.text.report import report_of
from tests.intrigue.stage import HIT, MISS, Game, house

WULFRAM, EDECO, SCOTTAS = (
    "Franks/Wulfram agent Metz 5",
    "Huns/Edeco baron Worms",
    "Huns/Scottas agent Worms 3",
)
GUARDED = house(bodyguards=1)
COLOGNE = ("Cologne", "0806", "Huns")


def success(game, line):
    return game.odds(line)["success"].value


def ambush(*more, rules=GUARDED):
    return Game(WULFRAM, EDECO, SCOTTAS, *more, rules=rules, fog=True).sight("Franks", "Edeco")


@pytest.mark.parametrize("verb", ["poison", "assassinate"])
@pytest.mark.parametrize("dice", [HIT, MISS])
def test_i69_a_guard_follows_the_attacker_home_and_makes_him_a_target_for_one_turn(verb, dice):
    game = ambush().play("Scottas: guard Edeco", f"Wulfram: {verb} Edeco", dice=dice)
    trail = {"agent": "Wulfram", "kingdom": "Franks", "target": "Edeco"}
    assert game.told("Huns", "trailed") == [trail]
    assert game.orders("Scottas: assassinate Wulfram")
    assert "Wulfram" not in game.play().sighted("Huns")


def test_i69_the_attacker_learns_nothing_of_the_guard():
    def report(*defence):
        game = ambush()
        odds = game.odds("Wulfram: poison Edeco")
        game.play(*defence, "Wulfram: poison Edeco", dice=MISS)
        return odds, to_json(report_of(game.view("Franks")))

    assert report("Scottas: guard Edeco") == report()


@pytest.mark.parametrize(("rules", "fee"), [(GUARDED, 0), (house(), 300)])
def test_i69_guard_is_free(rules, fee):
    game = ambush(rules=replace(rules, agent_fee_per_level=100)).play("Scottas: guard Edeco")
    assert sum(told["gold"] for told in game.told("Huns", "fees")) == fee


def test_i69_without_the_rule_a_guard_follows_nobody():
    game = ambush(rules=house()).play("Scottas: guard Edeco", "Wulfram: poison Edeco", dice=MISS)
    assert "Wulfram" not in game.sighted("Huns")


def test_i69_one_who_rode_to_guard_follows_nobody():
    game = ambush().play("Scottas: ride-and-guard Edeco").sight("Franks", "Edeco")
    assert "Wulfram" not in game.play("Wulfram: poison Edeco", dice=MISS).sighted("Huns")


def test_i69_the_guard_of_a_foreign_ward_follows_nobody():
    game = ambush("Goths/Sar agent Worms 2")
    game.play("Sar: guard Edeco", "Wulfram: poison Edeco", dice=MISS)
    assert "Wulfram" not in game.sighted("Huns") | game.sighted("Goths")


def test_i69_a_dead_attacker_is_not_followed():
    dice = MISS | {"cornered": True, "escape": False}
    game = ambush().play("Scottas: guard Edeco", "Wulfram: poison Edeco", dice=dice)
    assert (game.alive("Wulfram"), game.told("Huns", "trailed")) == (False, [])


def siege(*stewards, **numbers):
    people = "Franks/Odo prince Cologne", WULFRAM, *stewards
    return Game(*people, rules=house(**numbers), cities=[COLOGNE])


@pytest.mark.parametrize(("deputies", "owner"), [(0, None), (1, "Huns")])
def test_i53_a_critical_king_does_not_keep_a_fit_prince_from_defending(deputies, owner):
    court = "Huns/Attila king Cologne critical", "Huns/Ellac prince Cologne"
    game = siege(*court, steward=100, deputies=deputies)
    assert (success(game, "Odo: incite") < 1) == bool(deputies)
    assert game.play("Odo: incite", dice={"unrest": 5})["Cologne"].owner == owner


def test_i53_no_deputy_steps_in_for_a_steward_whom_poison_makes_critical_that_turn():
    court = "Huns/Attila king Cologne serious", "Huns/Ellac prince Cologne"
    game = siege(*court, steward=100, deputies=1)
    game.play("Odo: incite", "Wulfram: poison Attila", dice=HIT | {"unrest": 5})
    assert (game["Attila"].health, game["Cologne"].owner) == (Health.CRITICAL, None)


@pytest.mark.parametrize(
    ("tending", "priestess", "health"),
    [
        (1, "Huns/Kreka high-priestess Worms", Health.GOOD),
        (0, "Huns/Kreka high-priestess Worms", Health.SERIOUS),
        (1, "Huns/Kreka high-priestess Mainz", Health.SERIOUS),
        (1, "Huns/Kreka high-priestess Worms light", Health.SERIOUS),
        (1, "Goths/Kreka high-priestess Worms", Health.SERIOUS),
    ],
)
def test_i40_his_own_fit_high_priestess_heals_him_fully_at_her_base(tending, priestess, health):
    game = Game(f"{EDECO} critical", priestess, rules=house(tending=tending))
    assert game.play()["Edeco"].health is health


def test_i40_she_does_not_undo_a_dose_on_the_turn_that_it_is_given():
    game = Game(WULFRAM, EDECO, "Huns/Kreka high-priestess Worms", rules=house(tending=1))
    assert game.play("Wulfram: poison Edeco", dice=HIT)["Edeco"].health is Health.LIGHT


@pytest.mark.parametrize(("held", "tenths"), [((), 8), ([("Paris", "0208", "Franks")], 5)])
def test_i70_a_kingdom_with_no_city_has_more_power(held, tenths):
    def bid():
        people = "Franks/Odo prince Cologne", "Huns/Edeco baron Cologne"
        return Game(*people, rules=house(steward=100, rising=3), cities=[COLOGNE, *held])

    assert success(bid(), "Odo: incite") == Fraction(tenths, 10)
    assert bid().play("Odo: incite", dice={"unrest": 11 - tenths})["Cologne"].owner is None
    assert bid().play("Odo: incite", dice={"unrest": 10 - tenths})["Cologne"].owner == "Huns"


@pytest.mark.parametrize(("waits", "tenths", "owner"), [(1, 5, None), (2, 3, "Huns")])
def test_i58_renown_counts_from_its_first_turn(waits, tenths, owner):
    game = siege("Huns/Edeco baron Cologne", steward=100, renown=2, renown_from=3)
    for _ in range(waits):
        game.play()
    assert success(game, "Odo: incite") == Fraction(tenths, 10)
    assert game.play("Odo: incite", dice={"unrest": 6})["Cologne"].owner == owner


SABOTAGE = "Wulfram: sabotage 0806"
HUNNISH = COLOGNE, ("Buda", "1606", "Huns")


def race(*cities, reprieve=1, **terms):
    """The Huns hold the two cities that win, and do so as turn 2 ends unless `terms` say not."""
    victory = {"cities": 2, "held": 2, "first-turn": 1, "last-turn": 9}
    victory |= {key.replace("_", "-"): value for key, value in terms.items()}
    return Game(
        WULFRAM,
        "Franks/Rufus warlord Host",
        legions=["Franks/Host 0706"],
        cities=[*HUNNISH, *cities],
        rules=house(reprieve=reprieve),
        victory=victory,
    )


def winners(game):
    return game.world.outcome and game.world.outcome.winners


@pytest.mark.parametrize("order", [SABOTAGE, "Rufus: march 0806"])
def test_i71_sabotage_or_a_siege_puts_off_a_win_and_everyone_is_told(order):
    game = race().play().play(order, dice=HIT)
    assert winners(game) is None
    assert game.told("Goths", "reprieve") == [{"kingdom": "Huns", "place": "Cologne", "at": "0806"}]
    assert winners(race(reprieve=0).play().play(order, dice=HIT)) == ("Huns",)


def test_i71_sabotage_that_fails_or_comes_a_turn_early_puts_off_nothing():
    assert winners(race().play().play(SABOTAGE, dice=MISS)) == ("Huns",)
    assert winners(race().play(SABOTAGE, dice=HIT).play()) == ("Huns",)


def test_i71_a_spare_quiet_city_makes_up_for_a_troubled_one():
    game = race(("Pest", "1610", "Huns")).play().play(SABOTAGE, dice=HIT)
    assert winners(game) == ("Huns",)


def test_i71_a_win_is_put_off_only_once():
    game = race().play().play(SABOTAGE, dice=HIT).play(SABOTAGE, dice=HIT)
    assert winners(game) == ("Huns",)


def test_i71_the_turn_that_is_gained_can_take_the_city():
    game = race().play().play("Rufus: march 0806")
    game.play(dice={"battle": 5})
    assert (game["Cologne"].owner, winners(game)) == ("Franks", None)


def test_i71_a_win_that_waited_for_the_first_winning_turn_can_be_put_off_then():
    game = race(first_turn=4).play().play().play().play(SABOTAGE, dice=HIT)
    assert winners(game) is None
    assert winners(game.play(SABOTAGE, dice=HIT)) == ("Huns",)


def test_i71_nothing_is_put_off_on_the_last_turn():
    outcome = race(last_turn=2).play().play(SABOTAGE, dice=HIT).world.outcome
    assert (outcome.winners, outcome.by) == (("Huns",), "cities")


def test_i71_of_two_winners_the_quiet_one_wins_and_nobody_is_told_to_wait():
    gothic = ("Arles", "0511", "Goths"), ("Nimes", "0712", "Goths")
    assert winners(race(*gothic).play().play()) == ("Huns",)  # by income
    game = race(*gothic).play().play(SABOTAGE, dice=HIT)
    assert (winners(game), game.told("Franks", "reprieve")) == (("Goths",), [])


def test_i36_a_recruit_has_the_level_that_the_rules_give_and_a_new_noble_has_none():
    game = Game(rules=house(recruit_level=4)).play("Clodio: hire Odo", "Attila: ennoble Berik")
    assert (game["Odo"].rank, game["Odo"].level, game["Berik"].level) == (Rank.AGENT, 4, 0)


@pytest.mark.parametrize(("fewest", "won"), [(0, ("Huns",)), (2, None)])
def test_i46_a_lone_person_cannot_vote_himself_the_winner(fewest, won):
    game = Game(rules=house(votes=1, fewest_people=fewest), cities=[COLOGNE])
    assert winners(game.play("Huns: vote standings", bots=["Franks", "Goths"])) == won


def with_goths_in_exile(fewest):
    rules = house(votes=1, restoration=1_000_000, fewest_people=fewest)
    game = Game("Franks/Ansa agent Toulouse 5", rules=rules)
    assert game.play("Ansa: assassinate Alaric", dice=HIT)["Goths"].exiled
    return game


@pytest.mark.parametrize(("fewest", "won"), [(0, None), (2, ("Franks", "Huns"))])
def test_i46_an_exile_cannot_veto_a_vote(fewest, won):
    game = with_goths_in_exile(fewest)
    assert winners(game.play("Franks: vote draw", "Huns: vote draw")) == won


def test_i46_an_exile_who_has_no_vote_is_told_so():
    assert with_goths_in_exile(0).orders("Goths: vote draw")
    with pytest.raises(Refused, match="exile has no vote"):
        with_goths_in_exile(2).orders("Goths: vote draw")


def test_i46_nobody_can_concede_his_cities_to_a_friend_and_he_is_told_how_to_leave():
    game = Game(rules=house(votes=1, concessions=0), cities=[COLOGNE])
    with pytest.raises(Refused, match="ask the host to hand your seat to a bot"):
        game.orders("Huns: concede")
    game.play(given=[Concede(game.view("Huns").crown)])
    assert (game["Huns"].out, game["Cologne"].owner) == (False, "Huns")


def hunt(notice):
    return Game(WULFRAM, EDECO, rules=house(bounty_turns=3, bounty_notice=notice))


@pytest.mark.parametrize(("notice", "paid"), [(0, 5000), (1, 0)])
def test_i45_a_killer_who_never_knew_of_a_bounty_is_not_paid_and_it_goes_back(notice, paid):
    game = hunt(notice).play("Goths: bounty Edeco 5000", "Wulfram: assassinate Edeco", dice=HIT)
    assert sum(told["gold"] for told in game.told("Franks", "blood-money")) == paid
    assert [told["gold"] for told in game.told("Goths", "bounty-over")] == [5000 - paid]


def test_i45_a_bounty_is_paid_from_the_turn_after_its_offer():
    game = hunt(1).play("Goths: bounty Edeco 5000").sight("Franks", "Edeco")
    game.play("Wulfram: assassinate Edeco", dice=HIT)
    assert [told["gold"] for told in game.told("Franks", "blood-money")] == [5000]


def test_i72_only_an_order_that_more_people_would_bring_is_refused_for_that_reason():
    whole = house(votes=1, fewest_people=3)
    assert rules_among(whole, 3) is whole
    assert not Vote.in_force(rules_among(whole, 2))
    game = Game(rules=rules_among(whole, 2))
    with pytest.raises(Refused, match="only while at least 3 people play"):
        game.orders("Huns: vote draw")
    with pytest.raises(Refused, match="rules have no give"):
        game.orders("Huns: give Goths 5")
