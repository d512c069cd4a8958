import tomllib
from collections import Counter

import pytest

from arcani.formats import read_scenario
from arcani.formats.rulebook.intrigue_rules import intrigue_rules, rules_for
from arcani.formats.scenario import build_world, bundled_scenarios
from arcani.formats.scenario.differences import changes_between
from arcani.formats.scenario.shape import LISTS, Changes
from arcani.formats.source import Source
from arcani.formats.toml import TomlFile, read_toml
from arcani.intrigue.rules import LATEST_EDITION
from arcani.intrigue.worlds.fairest import unevenness
from arcani.referee import Campaigns
from tests.formats.test_worldographer import feature, wxx, xml

EDITOR = "/api/host/editor"


def begun(host, files=None, **data):
    return host.post(f"{EDITOR}/beginning", data=data, files=files).raise_for_status().json()


def saved(host, scenario):
    return host.post(f"{EDITOR}/file", json={"scenario": scenario}).raise_for_status().content


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_scenario_comes_out_of_the_editor_as_it_went_in(host, name):
    scenario = begun(host, bundled=name)["scenario"]
    rules = rules_for(read_toml(bundled_scenarios()[name]))
    file = saved(host, scenario)
    assert read_scenario(Source("", file), rules) == read_scenario(name, rules)
    assert build_world(TomlFile(scenario), rules) == read_scenario(name, rules)
    assert tomllib.loads(file.decode())["edition"] == LATEST_EDITION


def test_filling_in_keeps_what_is_drawn_and_shares_the_cities_evenly(host):
    scenario = begun(host, columns=24, rows=16)["scenario"]
    scenario["places"] = [{"name": "Ayr", "kind": "village", "at": "0101"}]
    scenario["kingdoms"] = [{"name": "Albion", "gold": 1}]
    for _ in range(5):
        filled = host.post(f"{EDITOR}/filling", json={"scenario": scenario, "kingdoms": 4}).json()
        world = read_scenario(Source("", saved(host, scenario | filled)), intrigue_rules())
        assert unevenness(world) == 0
        assert ("Albion" in world.kingdoms, str(world.places["Ayr"].at)) == (True, "0101")


def filled_world(host, scenario, kingdoms):
    """Fill a draft in, and check that every value in it is kept."""
    body = {"scenario": scenario, "kingdoms": kingdoms}
    filled = scenario | host.post(f"{EDITOR}/filling", json=body).raise_for_status().json()
    for table in LISTS:
        for given, kept in zip(scenario[table], filled[table][: len(scenario[table])], strict=True):
            assert all(value in (None, kept[key]) for key, value in given.items())
    return filled, build_world(TomlFile(filled), intrigue_rules())


@pytest.mark.parametrize("kind", ["village", "town", "city"])
def test_filling_in_keeps_all_that_the_host_has_set(host, kind):
    scenario = begun(host, columns=24, rows=16)["scenario"] | {
        "kingdoms": [{"name": "Albion", "gold": 1, "capital": "Ayr"}, {"name": "Ferach"}],
        "places": [
            {"name": "Ayr", "kind": kind, "at": "0505", "owner": "Albion"},
            {"name": "Oban", "kind": "village", "at": "0707", "owner": "Albion"},
        ],
        "legions": [{"name": "Greys", "kingdom": "Albion", "at": "0606"}],
        "characters": [
            {"name": "Bruce", "kingdom": "Albion", "rank": "king", "base": "Oban"},
            {"name": "Mole", "kingdom": "Albion", "rank": "agent", "level": 9, "base": "Greys"},
        ],
        "sightings": [{"kingdom": "Ferach", "character": "Albion/Mole"}],
    }
    filled, world = filled_world(host, scenario, 4)
    assert len(world.kingdoms) == 4
    assert {tuple(sorted(one.rank for one in people)) for people in world.subjects.values()} == {
        tuple(sorted(one.rank for one in world.subjects["Ferach"]))
    }
    assert Counter(name.kingdom for name in world.legions) == dict.fromkeys(world.kingdoms, 2)
    owners = Counter(place.owner for place in world.places.values() if place.owner)
    assert owners == dict.fromkeys(world.kingdoms, 4)
    assert filled_world(host, filled, 4)[1] == world


def test_filling_in_seats_newcomers_beside_a_whole_world_and_drops_nobody(host):
    scenario = begun(host, kingdoms=3)["scenario"]
    assert len(filled_world(host, scenario, 4)[1].kingdoms) == 4
    refusal = host.post(f"{EDITOR}/filling", json={"scenario": scenario, "kingdoms": 2})
    assert "Remove some first" in refusal.text


def test_a_capital_on_an_island_is_kept(host):
    scenario = begun(host, columns=24, rows=16)["scenario"]
    scenario["map"]["terrain"] = {"sea": [f"02{row:02}" for row in range(1, 17)]}
    scenario["kingdoms"] = [{"name": "Albion", "capital": "Ayr"}]
    scenario["places"] = [{"name": "Ayr", "kind": "town", "at": "0101", "owner": "Albion"}]
    assert filled_world(host, scenario, 2)[1].kingdoms["Albion"].capital == "Ayr"


def test_rules_of_the_start_apply_although_they_are_set_last(host):
    scenario = begun(host, kingdoms=2)["scenario"]
    scenario["kingdoms"][0]["gold"] = 1
    scenario = filled_world(host, scenario, 3)[0]
    scenario["intrigue"] = {"starting-gold": 77, "last-turn": 9, "winning-cities": 2}
    file = tomllib.loads(saved(host, scenario).decode())
    assert sorted(one["gold"] for one in file["kingdoms"]) == [1, 77, 77]
    assert (file["victory"]["last-turn"], file["victory"]["cities"]) == (9, 2)


def test_a_maps_places_and_notes_come_with_it(host):
    file = wxx(xml(feature("Settlement Town", 150, 150, "Ayr")))
    answer = begun(host, {"map": (file.name, file.data)})
    assert [place["name"] for place in answer["scenario"]["places"]] == ["Ayr"]
    assert "Blank hexes" in answer["notes"][0]


@pytest.mark.parametrize(
    ("spoil", "table", "index", "words"),
    [
        (lambda file: file["legions"][1].update(at="0101"), "legions", 1, "no legion can"),
        (lambda file: file["kingdoms"][1].pop("capital"), "kingdoms", 1, "capital"),
        (lambda file: file["kingdoms"][1].update(name="Neutral"), "kingdoms", 1, "nobody owns"),
        (lambda file: file["kingdoms"][1].update(remove=True), "kingdoms", 1, "to remove"),
        (lambda file: file["places"][2].update(at="9999"), "places", 2, "not on the map"),
        (lambda file: file["intrigue"].update(range=-1), "intrigue", None, "range must"),
        (
            lambda file: file.update(theme={"name": "Ours", "signs": {"king": '"/>'}}),
            "theme",
            None,
            "A sign is",
        ),
    ],
)
def test_a_fault_says_where_it_lies_and_nothing_faulty_starts(host, spoil, table, index, words):
    spoil(scenario := begun(host, bundled="two-kings")["scenario"])
    body = {"scenario": scenario, "ground": False, "name": "x"}
    preview = host.post(f"{EDITOR}/preview", json=body).json()
    fault = preview["faults"][0]
    assert (fault["table"], fault["index"]) == (table, index)
    assert words in fault["message"]
    assert "Franks" in {piece["kingdom"] for piece in preview["board"]["present"]}
    assert host.post(f"{EDITOR}/campaign", json=body).status_code == 422
    assert host.get("/api/host/campaigns").json() == {"campaigns": []}


def test_a_new_campaign_takes_a_title_names_and_a_theme(host):
    data = {"name": "war", "kingdoms": 3, "realms": "Albion, Ferach", "title": "Our war"}
    host.post("/api/host/campaigns", data=data | {"theme": "black-powder"}).raise_for_status()
    status = host.get("/api/host/campaigns/war").json()["status"]
    assert (status["title"], status["kingdoms"]) == ("Our war", ["Albion", "Ferach", "Orcs"])


def test_a_running_game_opens_in_the_editor_with_its_house_rules(host, database):
    rules = intrigue_rules(Source.from_text("[intrigue]\nstarting-gold = 123"), edition=2)
    Campaigns(database).new("gaul", "two-kings", rules=rules).unveil("map")
    scenario = host.get("/api/host/campaigns/gaul/secrets/scenario").json()["scenario"]
    assert scenario["intrigue"] == {"starting-gold": 123}


def test_an_edit_names_only_what_differs():
    huns = {"name": "Huns", "gold": 9, "capital": "Buda"}
    buda = {"name": "Buda", "kind": "town", "at": "0101", "owner": "Huns"}
    spy = {"name": "Odo", "kingdom": "Franks", "rank": "agent", "level": 3, "health": "good"}
    king = {"name": "Clovis", "kingdom": "Franks", "rank": "king", "health": "good"}
    watched = [{"kingdom": "Huns", "character": f"Franks/{name}"} for name in ("Odo", "Clovis")]
    seen = Changes(kingdoms=[huns], places=[buda], characters=[spy, king], sightings=watched)
    now = Changes(
        kingdoms=[huns],
        places=[buda | {"owner": None}],
        characters=[spy | {"rank": "duke", "level": None}, king | {"health": "dead"}],
    )
    assert changes_between(seen, now) == {
        "places": [{"name": "Buda", "owner": "neutral"}],
        "characters": [
            {"name": "Odo", "kingdom": "Franks", "rank": "duke", "level": 0},
            {"name": "Clovis", "kingdom": "Franks", "health": "dead"},
        ],
        "sightings": [watched[0] | {"remove": True}],
    }
