"""The editor's and the amending page's routes, on a spies-only scenario."""

import tomllib

import pytest

from arcani.formats.rulebook.intrigue_rules import house_rules_of, rules_for
from arcani.formats.scenario import build_world
from arcani.formats.source import Source
from arcani.formats.toml import TomlFile
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.record.proof import verify
from tests.spies.town import TOWN
from tests.web.season.test_editor import EDITOR, begun, saved

GAME = "/api/host/campaigns/town"


@pytest.fixture
def draft(host):
    return begun(host, files={"scenario": ("town.toml", TOWN)})["scenario"]


@pytest.fixture
def town(database):
    return Campaigns(database).new("town", Source.from_text(TOWN))


def built(data):
    rules = rules_for(TomlFile(data))
    return build_world(TomlFile(data), rules), house_rules_of(rules)


def preview(host, scenario):
    body = {"scenario": scenario, "ground": True}
    return host.post(f"{EDITOR}/preview", json=body).raise_for_status().json()


def test_saving_and_reopening_loses_nothing(host, draft):
    words = {"kingdom": ["gang", "gangs"], "legion": ["legion", "legions"]}
    draft["theme"] = host.post(f"{EDITOR}/words", json={"scenario": draft, "words": words}).json()
    draft["intrigue"] |= {"court": 1, "tasks": 0}
    draft["dossiers"].append({"about": "Salt Barn", "text": 'It is "empty".', "false": True})
    next(one for one in draft["characters"] if one["name"] == "Wick")["held-by"] = "Excise"
    file = saved(host, draft)
    world, house_rules = built(tomllib.loads(file.decode()))
    assert (world, house_rules) == built(draft)
    assert (world, house_rules) == built(begun(host, files={"scenario": ("t", file)})["scenario"])
    assert (world.theme.Kingdoms, world.theme.legion, world.theme.town) == (
        "Gangs",
        "legion",
        "place",
    )
    assert ([one.captor for one in world.captives], len(world.dossiers)) == (["Excise"], 4)
    assert (house_rules.keys(), len(house_rules["missions"])) == ({"court", "tasks", "missions"}, 6)


def test_a_faulty_draft_is_still_drawn_under_its_own_switches(host, draft):
    draft["characters"][0]["base"] = "Nowhere"
    shown = preview(host, draft)
    assert [fault["table"] for fault in shown["faults"]] == ["characters"]
    assert (len(shown["board"]["places"]), shown["board"]["switches"]["treasuries"]) == (4, False)


@pytest.mark.parametrize("ground", [{"listed": True}, {"columns": 9}], ids=["list", "map"])
def test_filling_in_gives_a_new_faction_a_place_and_people_but_no_court(host, ground):
    draft = begun(host, spies=True, realms="A\nB", places="Inn, Mill, Ford", **ground)["scenario"]
    draft["kingdoms"].append({"name": "C"})
    draft |= host.post(f"{EDITOR}/filling", json={"scenario": draft, "kingdoms": 3}).json()
    world, house_rules = built(draft)
    assert {name: one.owner for name, one in world.places.items()} == {
        "Inn": "A",
        "Mill": "B",
        "Ford": "C",
    }
    assert ([len(people) for people in world.subjects.values()], house_rules) == ([4, 4, 4], {})


@pytest.mark.usefixtures("town")
def test_a_running_game_opens_in_the_editor_with_no_fault(host):
    host.post(f"{GAME}/secrets/looks", json={"what": "map", "turn": 1}).raise_for_status()
    scenario = host.get(f"{GAME}/secrets/scenario").json()["scenario"]
    tables = ("kingdoms", "places", "legions", "characters", "sightings", "dossiers")
    body = {"scenario": scenario, "seen": {key: scenario[key] for key in tables}, "ground": False}
    assert host.post(f"{GAME}/secrets/scenario/preview", json=body).json()["faults"] == []


def test_words_and_missions_change_in_play_and_the_record_still_verifies(host, town):
    shown = host.get(f"{GAME}/rules").json()
    assert shown["house_rules"][0] == "the mission blackmail added"
    idle = {one["key"] for one in shown["numbers"] if one["idle"]}
    assert idle & {"hire-fee", "march", "escape"} == {"hire-fee", "march"}
    missions = {"duel": None, "smuggle": {"target": "place", "effect": "referee"}}
    change = {"turn": 1, "numbers": {"court": 1}, "missions": missions}
    host.post(f"{GAME}/rules/changes", json=change).raise_for_status()
    words = {"agent": ["nark", "narks"]}
    host.post(f"{GAME}/rules/words", json={"turn": 1, "words": words}).raise_for_status()
    town.resolve(turn=1)
    rules, theme = town.rules(), town.world().theme
    assert ("duel" in rules.missions, "smuggle" in rules.missions, rules.court) == (False, True, 1)
    assert (theme.agents, theme.kingdom) == ("narks", "faction")
    verify(Source("town.json", town.export()))
