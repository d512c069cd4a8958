"""The scripts, the search for an exploit, and the three strengths of bot."""

from itertools import islice

import pytest

from arcani.analysis import Trial, play
from arcani.analysis.bots import make_bot
from arcani.analysis.bots.master.contest import Bidder, Keeper, after_unrest
from arcani.analysis.bots.scripts.habits import LEAGUE, Habits, read_habits, spec_of
from arcani.analysis.lab.exploits import best_exploit
from arcani.analysis.lab.league import SCRIPTS, Field
from arcani.chance import KeyedDice
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue import Name, Poison, Rank, check_orders, generate_world, resolve, view_of
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.rules import EDITIONS
from arcani.text.advice import advice
from tests.intrigue.stage import Game

RULES = intrigue_rules(edition=2)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_script_plays_legally_and_pushes_its_idea(edition):
    game = Trial(intrigue_rules(edition=edition), SCRIPTS, len(SCRIPTS)).play(3)
    verbs = {name: {v for bot, v in game.tallies if bot == f"league/{name}"} for name in LEAGUE}
    assert game.faults == ()
    assert verbs["landlord"].isdisjoint({"poison", "assassinate"})
    assert {"poison", "assassinate"} & verbs["coup"] == {"poison"}
    assert {"usurp", "ride-and-guard", "train"} <= verbs["rush"]


def test_the_rush_opens_with_two_scouted_and_guarded_pairs():
    view = view_of(generate_world(6, RULES, "opening"), "Franks", RULES)
    orders = make_bot("league/rush", "").orders(view)
    goals = {view.characters[o.actor].rank: o.aim for o in orders if o.verb == "relocate"}
    assert goals[Rank.KING] != goals[Rank.PRINCE]
    cities = {view.places[goals[rank]].at for rank in (Rank.KING, Rank.PRINCE)}
    assert {order.at for order in orders if order.verb == "recon"} == cities
    assert [len(order.wards) for order in orders if order.verb == "ride-and-guard"] == [2, 2]


def test_a_script_is_named_by_its_habits():
    habits = Habits(train=6, guards=1, live="near")
    assert read_habits(spec_of(habits)) == habits
    with pytest.raises(Refused, match="train is one of"):
        make_bot("league/rush,train=99", "")


def test_the_search_finds_what_beats_idle_rivals_and_is_the_same_each_time():
    field = Field(Trial(RULES, ["tests.analysis.sample_bots:Idle"], 2), workers=1)
    idle = spec_of(Habits(fronts=1, patience=12, legions="idle", weapon="none", nerve=7))
    found = best_exploit(field, 3, 1, [idle, "league/coup"])
    assert field.challenge(found, range(4)).wins.value == 1
    assert found != idle


def test_the_command_ranks_the_scripts_and_gives_a_verdict(arcani):
    line = "league --scenario two-kings --edition 2 --games 1 --tries 0 --workers 1"
    rows = arcani(line, "--json").json["scripts"]
    assert sorted(row["bot"] for row in rows) == sorted(SCRIPTS)
    wins = [row["wins"]["value"] for row in rows]
    assert wins == sorted(wins, reverse=True)
    assert "Too few games to be sure" in arcani(line).out


@pytest.mark.parametrize("bot", ["easy", "good", "master"])
def test_each_gives_a_reason_for_every_order_and_the_same_orders_for_the_same_seed(bot):
    world = generate_world(4, RULES, "reasons")
    for turn in islice(play(world, dict.fromkeys(world.kingdoms, "good"), RULES, "r"), 0, 9, 2):
        view = view_of(turn.world, "Franks", RULES)
        advised = advice(view, bot=bot)
        assert advised
        assert all(one.reason.endswith(".") and "{" not in one.reason for one in advised)
        check_orders(view, [load_order("Franks", f"{a.character}: {a.order}") for a in advised])
        assert make_bot(bot, "s").orders(view) == make_bot(bot, "s").orders(view)


def test_the_advice_reads_back_as_an_order_sheet(arcani, tmp_path):
    arcani("campaign new gaul --scenario two-kings --edition 2")
    (sheet := tmp_path / "a.txt").write_text(arcani("campaign advise gaul franks --bot master").out)
    assert "Saved." in arcani("campaign orders gaul Franks", str(sheet)).out


def test_the_easy_bot_beats_random_ones_and_never_kills():
    games = [Trial(RULES, ["easy", "random"], 3).play(seed) for seed in range(6)]
    assert sum(game.share_won("easy") for game in games) >= 5
    assert not any(("easy", "assassinate") in game.tallies for game in games)


CITIES = [("Cologne", "0806", "Huns"), ("Paris", "0210", "Franks"), ("Reims", "0510", "Franks")]
TERMS = {"cities": 3, "held": 2, "first-turn": 1, "last-turn": 24}


@pytest.mark.parametrize("bot", ["good", "master"])
def test_to_take_a_city_it_poisons_the_steward_and_bids_on_the_same_turn(bot):
    people = "Franks/Odo prince Cologne", "Huns/Edeco duke Cologne", "Franks/Ansa agent Metz 8"
    game = Game(*people, rules=RULES, cities=CITIES, victory=TERMS)
    game.edit(places=[{"name": "Trier", "kind": "village"}]).play("Ansa: recon 0806")
    orders = make_bot(bot, "").orders(game.view("Franks"))
    assert Poison(Name("Franks", "Ansa"), Name("Huns", "Edeco")) in orders
    assert {order.verb for order in orders if order.actor.name == "Odo"} <= {"usurp", "incite"}


@pytest.mark.parametrize("bot", ["good", "master"])
def test_it_strikes_at_a_leader_who_is_about_to_take_the_winning_city(bot):
    people = "Franks/Odo prince Trier", "Huns/Scottas agent Worms 8", "Goths/Odda baron Metz"
    game = Game(*people, rules=RULES, cities=CITIES[1:], victory=TERMS)
    orders = make_bot(bot, "").orders(game.view("Huns"))
    assert [order.aim for order in orders if order.actor.name == "Scottas"] == ["Franks/Odo"]


@pytest.mark.parametrize("bot", ["good", "master"])
def test_it_shields_the_steward_of_a_besieged_city(bot):
    people = "Franks/Odo prince Cologne", "Huns/Edeco duke Cologne", "Huns/Scottas agent Cologne 4"
    game = Game(*people, rules=RULES, cities=CITIES, victory=TERMS)
    game.edit(places=[{"name": "Trier", "kind": "village"}])
    orders = make_bot(bot, "").orders(game.view("Huns"))
    assert [order.verb for order in orders if order.actor.name == "Scottas"] in (
        ["guard"],
        ["counter"],
    )


def test_the_good_bot_puts_off_a_win_by_sabotage():
    rules = intrigue_rules(edition=3)
    cities = [*CITIES[1:], ("Laon", "0806", "Franks")]
    game = Game("Huns/Scottas agent Worms 8", rules=rules, cities=cities, victory=TERMS, fog=True)
    [fire] = [one for one in advice(game.play().view("Huns")) if one.character == "Scottas"]
    assert fire.order.startswith("sabotage")
    assert "win" in fire.reason


def test_the_masters_race_for_a_city_is_the_engines():
    people = "Franks/Odo prince Trier", "Franks/Gundo baron Trier", "Huns/Edeco duke Trier"
    game, tries = Game(*people, rules=RULES), 1000
    orders = game.orders("Odo: usurp", "Gundo: usurp", "Edeco: usurp")
    ends = (resolve(game.world, orders, RULES, KeyedDice(b"%d" % n))[0] for n in range(tries))
    won = sum(world.places["Trier"].owner == "Franks" for world in ends) / tries
    bidders = [Bidder(o.actor.kingdom, RULES.power[game[o.actor.name].rank], 1) for o in orders]
    assert after_unrest(RULES, {None: 1}, bidders, {}, 0)["Franks"] == pytest.approx(won, abs=0.04)


def test_the_masters_revolt_is_the_engines():
    game = Game(
        "Franks/Odo prince Cologne", "Huns/Edeco ambassador Cologne", rules=RULES, cities=CITIES[:1]
    )
    bidder, keeper = (
        Bidder("Franks", RULES.power[Rank.PRINCE], 1, "incite"),
        Keeper(RULES.renown, 4),
    )
    ends = after_unrest(RULES, {"Huns": 1}, [bidder], {"Huns": keeper}, 0)
    assert 0 < ends[None] == pytest.approx(game.odds("Odo: incite")["success"].value)
