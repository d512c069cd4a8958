import pytest

from arcani.formats import read_scenario
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.scenario import bundled_scenarios
from arcani.formats.source import Source
from arcani.intrigue.worlds.fairest import unevenness
from arcani.referee import Campaigns
from tests.formats.test_worldographer import feature, wxx, xml

EDITOR = "/api/host/editor"


def begun(host, files=None, **data):
    return host.post(f"{EDITOR}/beginning", data=data, files=files).raise_for_status().json()


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_scenario_comes_out_of_the_editor_as_it_went_in(host, name):
    design, rules = begun(host, bundled=name)["design"], intrigue_rules(edition=2)
    file = host.post(f"{EDITOR}/file", json={"design": design}).raise_for_status().content
    assert read_scenario(Source("", file), rules) == read_scenario(name, rules)


def test_filling_in_keeps_what_is_drawn_and_shares_the_cities_evenly(host):
    design = begun(host, columns=24, rows=16)["design"]
    design["places"] = [{"name": "Ayr", "kind": "village", "at": "0101", "owner": ""}]
    design["kingdoms"] = [{"name": "Albion", "gold": 1, "capital": ""}]
    for _ in range(5):
        filled = host.post(f"{EDITOR}/filling", json={"design": design, "kingdoms": 4}).json()
        file = host.post(f"{EDITOR}/file", json={"design": filled}).raise_for_status().content
        world = read_scenario(Source("", file), intrigue_rules(edition=2))
        assert unevenness(world) == 0
        assert ("Albion" in world.kingdoms, str(world.places["Ayr"].at)) == (True, "0101")


def test_a_maps_places_and_notes_come_with_it(host):
    file = wxx(xml(feature("Settlement Town", 150, 150, "Ayr")))
    answer = begun(host, {"map": (file.name, file.data)})
    assert [place["name"] for place in answer["design"]["places"]] == ["Ayr"]
    assert "Blank hexes" in answer["notes"][0]


@pytest.mark.parametrize(
    ("spoil", "table", "index", "words"),
    [
        (lambda design: design["legions"][1].update(at="0101"), "legions", 1, "no legion can"),
        (lambda design: design["kingdoms"][1].update(capital=""), "kingdoms", 1, "capital"),
        (lambda design: design["places"][2].update(at="9999"), "places", 2, "not on the map"),
        (lambda design: design["house_rules"].update(range=-1), "intrigue", None, "range must"),
        (lambda design: design["theme"]["signs"].update(king='"/>'), "theme", None, "A sign is"),
    ],
)
def test_a_fault_says_where_it_lies_and_nothing_faulty_starts(host, spoil, table, index, words):
    spoil(design := begun(host, bundled="two-kings")["design"])
    look = host.post(f"{EDITOR}/look", json={"design": design, "ground": False}).json()
    fault = look["faults"][0]
    assert (fault["table"], fault["index"]) == (table, index)
    assert words in fault["message"]
    assert host.post(f"{EDITOR}/campaign", json={"design": design, "name": "x"}).status_code == 422
    assert host.get("/api/host/campaigns").json() == {"campaigns": []}


def test_a_new_campaign_takes_a_title_names_and_a_theme(host):
    data = {"name": "war", "kingdoms": 3, "realms": "Albion, Ferach", "title": "Our war"}
    host.post("/api/host/campaigns", data=data | {"theme": "black-powder"}).raise_for_status()
    status = host.get("/api/host/campaigns/war").json()["status"]
    assert (status["title"], status["kingdoms"]) == ("Our war", ["Albion", "Ferach", "Orcs"])


def test_a_running_game_opens_in_the_editor_with_its_house_rules(host, database):
    rules = intrigue_rules(Source.from_text("[intrigue]\nstarting-gold = 123"), edition=2)
    Campaigns(database).new("gaul", "two-kings", rules=rules).unveil("map")
    design = host.get("/api/host/campaigns/gaul/secrets/design").json()["design"]
    assert design["house_rules"] == {"starting-gold": 123}
