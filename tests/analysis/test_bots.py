import sys
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from arcani.analysis import Trial, play
from arcani.analysis.bots import make_bot
from arcani.chance import Number, ScriptedDice
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.rulebook.numbers import DATA
from arcani.formats.scenario import edited, read_scenario
from arcani.formats.toml import TomlFile, read_toml
from arcani.intrigue import Assassinate, Name, Poison, Usurp, generate_world, resolve, view_of
from arcani.intrigue.battles import battle_chance
from arcani.intrigue.orders.catalogue import orders_in_force
from tests.conftest import EXAMPLES
from tests.intrigue.stage import Game, house

RULES = intrigue_rules()
SAMPLES = "tests.analysis.sample_bots"


def two_kings(**changes):
    return edited(read_scenario("two-kings", RULES), TomlFile(changes), RULES)[0]


def test_a_bot_is_found_by_name_or_import_path():
    assert type(make_bot("Good", "")) is type(make_bot("good", ""))
    assert make_bot(f"{SAMPLES}:Idle", "unused").orders(None) == []
    assert make_bot(f"{SAMPLES}:Seeded", "acorn").seed == "acorn"


@pytest.mark.parametrize(
    ("spec", "fault"),
    [
        ("clever", "Choose from: easy, good, master, random"),
        ("", "is not a bot"),
        ("../bots.py:Mine", "module:Class"),
        ("no_such_module:Bot", "could not be imported: ModuleNotFoundError"),
        (f"{SAMPLES}:Absent", "no class called Absent"),
        (f"{SAMPLES}:os", "no class called os"),
        (f"{SAMPLES}:Mute", r"needs a method orders\(self, view\)"),
        (f"{SAMPLES}:Fussy", "takes one argument: the seed"),
    ],
)
def test_a_wrong_bot_is_refused(spec, fault):
    with pytest.raises(Refused, match=fault):
        make_bot(spec, "")


@pytest.mark.parametrize("bot", ["good", "random"])
def test_the_same_view_and_seed_give_the_same_orders(bot):
    view = view_of(generate_world(4, RULES, "same"), "Huns", RULES)
    one = make_bot(bot, "seed")
    assert one.orders(view) == one.orders(view) == make_bot(bot, "seed").orders(view)
    assert any(make_bot(bot, str(seed)).orders(view) != one.orders(view) for seed in range(9))


def test_the_random_bot_tries_every_order():
    rules = intrigue_rules(edition=2)
    game = Trial(rules, ["random"], 4).play(1)
    assert {verb for _, verb in game.tallies} == {kind.verb for kind in orders_in_force(rules)}


def test_the_good_bot_beats_random_ones():
    games = [Trial(RULES, ["good", "random"], 4).play(seed) for seed in range(8)]
    assert sum(game.seats[winner] == "good" for game in games for winner in game.winners) >= 7


def test_the_good_bot_usurps_the_neutral_city_it_stands_in():
    view = view_of(two_kings(), "Franks", RULES)
    assert Usurp(Name("Franks", "Sigemer")) in make_bot("good", "").orders(view)


def test_the_good_bot_poisons_the_noble_who_would_cost_it_the_game():
    world = two_kings(places=[{"name": "Troyes", "owner": "Franks"}])
    orders = make_bot("good", "").orders(view_of(world, "Franks", intrigue_rules(edition=1)))
    assert Poison(Name("Franks", "Wulfram"), Name("Huns", "Onegesius")) in orders


def test_the_good_bot_wastes_no_poison_on_a_noble_who_is_too_ill_to_act():
    world = two_kings(
        places=[{"name": "Troyes", "owner": "Franks"}],
        characters=[{"name": "Onegesius", "kingdom": "Huns", "health": "critical"}],
    )
    orders = make_bot("good", "").orders(view_of(world, "Franks", RULES))
    assert orders
    assert not any(isinstance(order, Poison) for order in orders)


@pytest.mark.parametrize("extreme", [min, max])
def test_bots_play_legally_at_either_end_of_every_house_number(extreme):
    for key, entry in read_toml(DATA / "intrigue.toml").data["numbers"].items():
        value, field = Number(extreme(entry["range"])), key.replace("-", "_")
        if isinstance(entry["value"], dict):
            value = dict.fromkeys(entry["value"], Number(value or key == "dose-weights"))
        rules = replace(RULES, **{field: value})
        world = read_scenario("two-kings", rules)
        turns = play(world, {"Franks": "good", "Huns": "random"}, rules, key)
        assert [f for turn, _ in zip(turns, range(4), strict=False) for f in turn.faults] == [], key


def test_the_chance_of_a_battle_is_that_of_fighting_it():
    world = two_kings(legions=[{"name": "Salian Host", "kingdom": "Franks", "at": "1304"}])
    wins = 0
    for ours, theirs, tie in product(range(1, 11), range(1, 11), (1, 2)):
        faces = iter((ours, theirs, tie))
        dice = ScriptedDice({})
        dice.roll = lambda sides, throw, faces=faces: next(faces, 1)
        wins += resolve(world, [], RULES, dice)[0].places["Metz"].owner == "Franks"
    assert battle_chance(RULES, 5, 8) == Fraction(wins, 200)


@pytest.mark.parametrize(
    ("bot", "turn", "message"),
    [
        ("Raises", 2, "Raised ZeroDivisionError: division by zero (sample_bots.py, line"),
        ("Exits", 1, "Raised SystemExit"),
        ("Wordy", 1, "Gave a str where an Order belongs."),
        ("Forgetful", 1, "Gave nothing"),
        ("HalfLegal", 1, 'Gave an illegal order: You have no living character called "Nobody".'),
    ],
)
def test_a_bot_that_goes_wrong_is_noted_and_the_game_goes_on(bot, turn, message):
    turns = list(play(two_kings(), {"Huns": f"{SAMPLES}:{bot}"}, RULES, ""))
    (fault,) = turns[turn - 1].faults
    assert (fault.turn, fault.kingdom) == (turn, "Huns")
    assert fault.message.startswith(message)
    assert [order.verb for order in turns[0].orders] == ["hire"] * (bot == "HalfLegal")
    assert turns[-1].world.outcome


def test_the_example_bot_is_found_in_the_current_folder_and_plays_legally(arcani, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    monkeypatch.setattr(sys, "path", list(sys.path))
    line = "simulate --bot cautious_bot:Cautious --bot random --kingdoms 2 --games 4 --workers 1"
    report = arcani(line, "--json").json
    wins = {f["bot"]: f["values"][0]["value"] for f in report["figures"] if f["topic"] == "bot"}
    assert report["faults"] == []
    assert wins["cautious_bot:Cautious"] > 0


def test_the_guide_shows_the_example_bot_as_it_is():
    guide = (EXAMPLES.parent / "docs" / "programming.md").read_text("utf-8")
    assert (EXAMPLES / "cautious_bot.py").read_text("utf-8").split('"""\n\n', 1)[1] in guide


def test_the_good_bot_goes_for_the_head_that_has_a_price():
    people = "Huns/Edeco baron Worms", "Huns/Orestes baron Worms", "Franks/Odo agent Tournai 10"
    rules = house(least_bounty=1000, bounty_turns=3)
    for head in ("Edeco", "Orestes"):
        game = Game(*people, rules=rules).play(f"Goths: bounty {head} 60000", "Odo: recon 0906")
        blow = Assassinate(Name("Franks", "Odo"), Name("Huns", head))
        assert blow in make_bot("good", "").orders(game.view("Franks"))
