"""I65 to I68: a spies-only campaign's switches, dossiers, own missions and Tasks."""

import random
import tomllib
from fractions import Fraction

import pytest

from arcani.chance import KeyedDice
from arcani.declared import from_json, to_json
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import house_rules_of, intrigue_rules, rules_for
from arcani.formats.scenario import write_scenario
from arcani.formats.scenario.differences import changes_between
from arcani.formats.scenario.writing import entries_of
from arcani.formats.source import Source
from arcani.intrigue import Health, Name, open_orders, witnessed
from arcani.intrigue.checking import faults
from arcani.intrigue.orders.captives import Release
from arcani.intrigue.orders.catalogue import deals_in_force, orders_in_force
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.soundness import flaws
from arcani.store.rules import dump_intrigue, load_intrigue
from arcani.store.worlds import StoredWorld
from arcani.text.events import in_words
from tests.intrigue.stage import Game
from tests.spies.any_order import any_order
from tests.spies.town import TOWN, Town

HIT = {"success": True, "cornered": False, "dose": 1, "clue": False}
MISS = HIT | {"success": False}
CAUGHT = {"success": False, "cornered": True, "escape": True}
ROOK = Name("Owlers", "Mother Rook")


def with_kingdoms(**gold):
    return [{"name": name, "gold": gold.get(name, 0)} for name in ("Excise", "Owlers", "Gentry")]


def test_only_the_covert_orders_are_in_force_and_they_are_free():
    town = Town()
    verbs = {kind.verb for kind in orders_in_force(town.rules)} - set(town.rules.missions)
    assert verbs == {
        *("assassinate", "poison", "relocate", "counter", "guard", "ride-and-guard", "train"),
        *("recon", "intercept", "forge", "investigate", "task"),
    }
    assert {kind.verb for kind in deals_in_force(town.rules)} == {
        "share",
        "frame",
        "plant",
        "unplant",
        "release",
    }
    town.play("Pell: train")
    assert (town["Pell"].level, town["Excise"].gold) == (6, 0)
    assert [event.kind for event in town.events] == ["train"]


def test_forces_share_a_place_in_peace_and_a_dead_king_ends_nothing():
    town = Town().play("Pell: assassinate Sir Giles", dice=HIT)
    assert not town.alive("Sir Giles")
    assert (town.world.battles, town.world.outcome, town["Gentry"].out) == ((), None, False)


def test_gold_that_is_given_out_turns_the_fees_on():
    town = Town(kingdoms=with_kingdoms(Excise=3000)).play("Quill: recon The Hall")
    assert town["Excise"].gold == 1500


def test_in_a_list_all_places_are_known_and_recon_sees_only_its_own():
    town = Town(sightings=[])
    assert set(town.view("Gentry").places) == set(town.world.places)
    assert town.play("Lark: recon Custom House").sighted("Gentry") == set()
    assert town.play("Lark: recon Salt Barn").sighted("Gentry") == {"Mother Rook"}


def test_the_farthest_of_a_long_list_is_in_range():
    more = [{"name": f"Farm {n}"} for n in range(300)]
    town = Town(places=tomllib.loads(TOWN)["places"] + more)
    assert town.play("Pell: relocate Farm 299")["Pell"].base == "Farm 299"


def test_everyone_hears_of_a_new_owner():
    town = Town().edit(places=[{"name": "old church", "owner": "Owlers"}])
    assert town.view("Gentry").places["Old Church"].owner == "Owlers"
    assert town.told("Gentry", "edit-place")


@pytest.mark.parametrize(
    ("subject", "found"),
    [
        ("the salt barn", ("Salt Barn", "Ninety tubs lie under the floor.", 1)),
        ("Batsmen", ("Owlers/Batsmen", "Thirty men, and few pistols.", 1)),
        ("Baron Mother Rook", ("Owlers/Mother Rook", "She cannot read.", 1)),
    ],
)
def test_investigate_brings_a_dossier_home_to_keep(subject, found):
    town = Town().play(f"Pell: investigate {subject}", dice=HIT)
    assert witnessed(town.events, "Owlers") == ()
    town.edit(dossiers=[{"about": found[0], "text": "All has changed."}])
    assert town.events == ()
    assert town.play().findings("Excise") == [found]


def test_investigate_is_rolled_as_steal_is():
    steal = Town().rules.chart["steal", 5].success
    assert Town().odds("Pell: investigate Salt Barn")["success"].value == steal
    countered = Town().chance_met("Pell: investigate Salt Barn", "Wick: counter")
    assert countered == steal - Fraction(20, 100)


def test_an_unseen_subject_is_refused_like_an_invented_one():
    def refusal(name):
        with pytest.raises(Refused) as raised:
            Town().orders(f"Pell: investigate {name}")
        return str(raised.value).replace(name, "")

    assert refusal("Wick") == refusal("Wock")


@pytest.mark.parametrize("seed", range(12))
def test_a_planted_dossier_cannot_be_told_from_a_true_one(seed):
    dice, spy = KeyedDice(bytes([seed]) * 32), "Pell: investigate Salt Barn"
    lie = "Empty since May: see shelf #3."
    true = Town(dossiers=[{"about": "Salt Barn", "text": lie}]).play(spy, dice=dice)
    false = Town().play(spy, "Wick: counter", f"Owlers: plant salt barn: {lie}", dice=dice)
    assert vars(false.view("Excise")) | {"rules": 0} == vars(true.view("Excise")) | {"rules": 0}
    assert bool(false.told("Owlers", "plant-taken")) == bool(false.findings("Excise"))


def test_a_false_dossier_needs_a_counter_spy_and_goes_with_the_place():
    town = Town().play("Owlers: plant Salt Barn: Empty.", "Pell: investigate Salt Barn", dice=HIT)
    assert town.findings("Excise")[0][1] == "Ninety tubs lie under the floor."
    assert [one.text for one in town.view("Owlers").planted] == ["Empty."]
    town.edit(places=[{"name": "Salt Barn", "owner": "Gentry"}])
    assert not any(one.false for one in town.world.dossiers)


def test_a_false_dossier_can_be_taken_back_by_its_owner_alone():
    town = Town().play("Owlers: plant Wick: A drunk.", "Owlers: plant Salt Barn: Empty.")
    with pytest.raises(Refused, match="You have no false dossier on"):
        town.orders("Excise: unplant Salt Barn")
    town.play("Owlers: unplant wick")
    assert [one.about for one in town.view("Owlers").planted] == ["Salt Barn"]
    assert town.told("Owlers", "unplant")


@pytest.mark.parametrize("lie", ["Their orders; Wick: train", "“Gone” is #1, says “Wick”"])
def test_a_false_dossier_in_quotation_marks_may_say_anything(lie):
    town = Town()
    [plant] = town.orders(f'Owlers: plant Salt Barn: "{lie}"')
    assert plant.text == lie
    assert town.orders(plant.line_in(town.view("Owlers"))) == [plant]


def test_an_order_after_a_false_dossier_is_not_planted_with_it():
    with pytest.raises(Refused, match="is a second order"):
        Town().orders('Owlers: plant Salt Barn: "Empty"; Wick: task "Hide it"')


def test_a_clubs_mission_adds_its_points_to_the_usual_chances():
    town = Town()
    kill, kidnap = (town.odds(f"Pell: {verb} Mother Rook") for verb in ("assassinate", "kidnap"))
    assert [kill[key].value * 100 for key in ("success", "cornered")] == [40, 35]
    assert [kidnap[key].value * 100 for key in ("success", "cornered")] == [30, 40]
    steal = town.rules.chart["steal", 5].success
    assert town.chance_met("Pell: bribe Salt Barn") == min(1, steal + Fraction(20, 100))


def test_kill_and_wound():
    town = Town().play("Pell: duel Sir Giles", "Quill: cudgel Mother Rook", dice=HIT)
    assert (town["Sir Giles"].health, town["Mother Rook"].health) == (Health.DEAD, Health.LIGHT)


def test_a_captive_does_nothing_until_he_is_released():
    town = Town().play("Pell: kidnap Mother Rook", "Mother Rook: relocate The Hall", dice=HIT)
    assert town.told("Owlers", "held")
    assert "Excise" not in repr(witnessed(town.events, "Owlers"))
    assert town.view("Excise").prisoners == (ROOK,)
    with pytest.raises(Refused, match="held captive"):
        town.read("Owlers", "Mother Rook: task Shout")
    with pytest.raises(Refused, match="You hold nobody"):
        town.read("Gentry", "Gentry: release Mother Rook")
    assert town.play("Excise: release mother rook")["Mother Rook"].base == "Salt Barn"
    assert len(town.world.dossiers) == 3


def test_the_referee_takes_and_frees_captives():
    town = Town()
    free = entries_of(town.world)
    town.edit(characters=[{"name": "Mother Rook", "held-by": "gentry"}])
    assert town.view("Gentry").prisoners == (ROOK,)
    town.edit(**changes_between(entries_of(town.world), free))
    assert town.alive("Mother Rook")
    assert not town.world.captives


def test_a_captive_king_has_no_successor():
    missions = tomllib.loads(TOWN)["intrigue"]
    town = Town(intrigue=missions | {"succession": 1})
    town.edit(
        characters=[
            {"name": "Gentry/Old King", "rank": "king", "base": "The Hall", "health": "dead"}
        ]
    )
    town.play("Pell: kidnap Sir Giles", dice=HIT).play()
    assert not town["Gentry"].out


def test_reveal_shows_even_agents_and_leaves_no_trace():
    town = Town().play("Pell: steal plans Salt Barn", dice=HIT)
    assert "Wick" in town.sighted("Excise")
    assert witnessed(town.events, "Owlers") == ()
    assert town.play("Pell: steal-plans Salt Barn", dice=CAUGHT).told("Owlers", "mission-suffered")


def test_nobody_hears_of_gold_taken_while_there_are_no_treasuries():
    town = Town().play("Pell: blackmail Mother Rook", dice=HIT)
    assert {event.kind for event in town.events} == {"mission", "mission-suffered"}


def test_those_who_take_gold_share_a_shortfall():
    town = Town(kingdoms=with_kingdoms(Excise=4000, Owlers=800))
    town.play("Pell: blackmail Mother Rook", "Quill: blackmail Mother Rook", dice=HIT)
    assert [one["gold"] for one in town.told("Excise", "gold-taken")] == [500, 300]
    assert (town["Excise"].gold, town["Owlers"].gold) == (800, 0)


def test_a_success_waits_for_the_referees_word_until_he_gives_it():
    town = Town().play("Pell: bribe Salt Barn", dice=HIT).play("Quill: bribe The Hall", dice=MISS)
    assert [one.order for one in town.world.awaited] == ["bribe Salt Barn"]
    town.edit(answers=[{"character": "pell", "text": "The carter is yours."}])
    assert [(e.witness, e.facts["answer"]) for e in town.events] == [
        ("Excise", "The carter is yours.")
    ]
    assert not town.world.awaited


RULING = {"character": "Pell", "task": "Burn the ledger", "success": 35, "corner": 20}


def test_a_task_is_rolled_at_the_referees_chances():
    for purpose, points in (("success", 35), ("cornered", 20)):
        town = Town().edit(rulings=[RULING])
        assert town.events == ()
        assert town.chance_met("Pell: task Burn the ledger", purpose=purpose) * 100 == points
        assert not town.world.rulings


def test_only_a_success_gets_the_answer_and_only_cornering_alarms_the_victim():
    ruling = RULING | {"answer": "It is ash.", "against": "owlers"}
    won = Town().edit(rulings=[ruling]).play("Pell: task Burn the ledger", dice=HIT)
    assert won.told("Excise", "task-rolled")[0]["answer"] == "It is ash."
    assert (witnessed(won.events, "Owlers"), won.world.awaited) == ((), ())
    lost = Town().edit(rulings=[ruling]).play("Pell: task Burn the ledger", dice=CAUGHT)
    assert "ash" not in repr(lost.events)
    assert lost.told("Owlers", "meddler")[0]["culprit"] == "Pell"


def test_a_ruling_is_not_applied_to_other_words():
    town = Town().edit(rulings=[RULING]).play("Pell: task Burn the whole town")
    assert [one.order for one in town.world.awaited] == ["task Burn the whole town"]


def test_an_ordinary_game_can_take_a_mission_but_gives_agents_no_task():
    file = Source.from_text('[intrigue.missions.rumour]\ntarget = "place"\neffect = "referee"')
    game = Game("Franks/Wulfram agent Tournai 5", rules=intrigue_rules(file))
    assert game.play("Wulfram: rumour 0804", dice=HIT).world.awaited
    with pytest.raises(Refused, match="cannot task"):
        game.orders("Wulfram: task Anything")


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ('poison = {target = "place", effect = "referee"}', "already uses the word poison"),
        ('b52 = {target = "place", effect = "referee"}', "one to three words"),
        ('burn = {target = "place", effect = "kill"}', 'needs target = "character"'),
        ('burn = {target = "place", effect = "fire"}', '"effect" must be'),
        ('burn = {target = "place"}', '"effect" is missing'),
        ("burn = 3", "must be a table"),
    ],
)
def test_a_faulty_mission_is_refused_with_its_line(table, fault):
    with pytest.raises(Refused, match=fault) as raised:
        intrigue_rules(Source.from_text(f"[intrigue.missions]\n{table}"))
    assert raised.value.problems[0].line == 2


def test_a_game_whose_dossiers_were_switched_off_saves_as_a_scenario_that_starts():
    assert not Town(write_scenario(Town().world, 2, {"dossiers": 0}, spies=True)).rules.dossiers


def test_marches_need_hexes():
    with pytest.raises(Refused, match="need a map of hexes"):
        Town(intrigue={"march": 3})


def test_usual_rules_are_stored_as_before():
    assert not {"spies", "missions"} & dump_intrigue(rules_for(None)).keys()
    assert "treasuries" not in dump_intrigue(rules_for(None))["numbers"]


@pytest.mark.parametrize("seed", range(15))
def test_random_play_stays_sound_and_can_be_stored_told_and_saved(seed):
    lots, dice = random.Random(seed), KeyedDice(bytes([seed]) * 32)
    switches = dict.fromkeys(("court", "conquest", "succession", "income"), seed % 2)
    house = tomllib.loads(TOWN)["intrigue"] | switches
    town = Town(intrigue=house, kingdoms=with_kingdoms(Excise=10**6, Owlers=10**6, Gentry=10**6))
    town.rules = load_intrigue(dump_intrigue(town.rules))
    for _ in range(12):
        orders = []
        for kingdom in town.world.kingdoms:
            view = town.view(kingdom)
            able = [one for one in view.characters.values() if open_orders(one, view)]
            own = [any_order(one, view, lots) for one in able]
            own += [Release(view.crown, one) for one in view.prisoners if lots.random() < 0.3]
            assert not list(faults(view, own))
            assert town.read(kingdom, "\n".join(order.line_in(view) for order in own)) == own
            orders += [load_order(kingdom, str(order)) for order in own]
        world = town.play(given=orders, dice=dice).world
        assert not list(flaws(world))
        assert from_json(StoredWorld, to_json(world, StoredWorld), map=world.map) == world
        assert all(in_words(event, world.place_at, world.theme) for event in town.events)
    again = Town(write_scenario(world, 2, house_rules_of(town.rules), spies=True))
    assert again.rules.missions == town.rules.missions
    assert [one.id for one in again.world.captives] == [one.id for one in world.captives]
