"""Rolling an answer of the calculator, on its page and by the API."""

import html
import re

import pytest
from playwright.sync_api import expect

from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.source import Source
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.links import Links
from arcani.store.links import Grant, Role
from tests.web.browsing import assert_accessible
from tests.web.calculator.conftest import BORDER, seat_link, words
from tests.web.conftest import client_of
from tests.web.networks import SMALL_PHONE

PAGES = ["", "/relocate", "/raid", "/deceit", "/unrest", "/mission", "/action"]
BARON = {"level": 5, "target": "baron"}
KIDNAP = '[intrigue.missions.kidnap]\ntarget = "character"\neffect = "hold"\nsuccess = -10\n'


def roll_forms(response):
    """The address and hidden fields of each form that leads to a roll."""
    forms = re.findall(r'<form action="([^"]*/roll)"(.*?)</form>', response.text, re.DOTALL)
    hidden = r'type="hidden" name="(.*?)" value="(.*?)"'
    return [(path, re.findall(hidden, html.unescape(body))) for path, body in forms]


@pytest.mark.parametrize("path", ["/", *(f"/calculator{page}" for page in PAGES)])
def test_every_answer_can_be_rolled_with_no_script_and_its_address_never_rolls_again(client, path):
    page = client.get(path)
    forms = roll_forms(page)
    assert len(forms) == (page.text.count("card verdict") or 2)
    for action, fields in forms:
        first, second = (client.get(action, params=fields) for _ in range(2))
        assert 'id="outcome"' in first.text
        assert first.url != second.url
        assert client.get(first.url).text == first.text


def test_the_page_the_api_and_the_command_give_one_result_for_one_seed(client, arcani):
    command = arcani("roll poison --level 7 --target duke --health light --guard 1 --seed 4 --json")
    asked = {"level": 7, "target": "duke", "health": "light", "guard": 1, "seed": "4"}
    assert client.post("/api/roll/Poison", json=asked).json() == command.json
    page = words(client.get("/calculator/roll", params={**asked, "order": "poison"}))
    for told in command.json["told"].values():
        assert told in page


def test_a_face_that_the_die_lacks_is_asked_for_again(client):
    for face, why in ("101", "shows 1 to 100, not 101"), ("six", "is not a face"):
        page = client.get(f"/calculator/roll?order=poison&seed=1&dice=real&roll=7&roll={face}")
        assert page.status_code == 422
        assert why in words(page)
        assert "Cornering: throw a D100" in words(page)
        assert [pair for pair in roll_forms(page)[0][1] if pair[0] == "roll"] == [("roll", "7")]


@pytest.mark.parametrize("query", ["order=steal", "level=99", "base=40", "roll=0.5"])
def test_a_bad_question_is_refused_with_a_way_back(client, query):
    page = client.get(f"/calculator/roll?seed=1&{query}")
    assert page.status_code == 422
    assert "Change the question" in page.text


def test_the_page_shows_all_that_poison_does_and_knows_everyday_words(client):
    page = words(client.get("/calculator?health=serious"))
    assert "The target's health afterwards Serious Wounds 50% Critical Wounds 50%" in page
    assert "Poison never kills" in page
    assert "Pick a lock, step by step" in words(client.get("/calculator/action?action=safe"))


@pytest.mark.parametrize(
    ("route", "body", "success"),
    [
        ("assassinate", {"base": 43.75, "corner": "0%", "rolls": [44, 75]}, True),
        ("steal", {"level": 5, "rolls": [61, 99]}, False),
        ("relocate", {"level": 4, "rolls": [6]}, True),
        ("usurp", {"rank": "Baron", "place": "town", "rolls": [8]}, True),
        ("incite", {"rank": "baron", "place": "city", "steward": "king", "rolls": [1]}, False),
        ("action", {"action": "safe", "skill": 3, "rolls": [7]}, True),
    ],
)
def test_the_api_rolls_each_kind_with_no_link(client, route, body, success):
    assert client.post(f"/api/roll/{route}", json=body).json()["success"] is success


def test_a_seat_of_edition_2_rolls_counter_by_the_page_and_by_the_api(app, database):
    seat = client_of(app, seat_link(database, edition=2))
    ((action, fields),) = roll_forms(seat.get("/calculator/counter"))
    assert 'id="outcome"' in seat.get(action, params=fields).text
    asked = {"level": 5, "spy": 2, "rolls": [66]}
    assert seat.post("/api/roll/counter", json=asked).json()["success"] is False


@pytest.mark.parametrize(
    ("route", "body", "why"),
    [
        ("poisn", BARON, "Did you mean poison?"),
        ("poison", {"level": 5}, "Give the target's rank"),
        ("poison", {"target": "baron"}, "needs the agent's level"),
        ("poison", {"base": 40}, "both base and corner"),
        ("poison", {**BARON, "rolls": [1]}, "ask again with rolls [1, N]"),
        ("steal", BARON, "aimed at a place"),
        ("steal", {}, "Give the agent's level"),
    ],
)
def test_the_api_says_what_is_missing(client, route, body, why):
    refused = client.post(f"/api/roll/{route}", json=body)
    assert refused.status_code == 422
    assert why in refused.text


def test_with_a_link_the_api_rolls_under_its_house_rules(app, client, franks):
    body = {**BARON, "rolls": [70, 99, 1]}
    assert client_of(app, franks).post("/api/roll/poison", json=body).json()["success"]
    assert not client.post("/api/roll/poison", json=body).json()["success"]


def test_a_campaigns_own_missions_appear_and_those_that_are_off_do_not(app, client, database):
    rules = intrigue_rules(Source.from_text(KIDNAP), spies=True)
    Campaigns(database).new("Rhine", Source.from_text(BORDER), rules=rules)
    seat = client_of(app, Links(database).issue(Grant(Role.SEAT, "Rhine", "Franks")))
    page = seat.get("/calculator/mission")
    assert "Attack Relocate Deceit Missions Counter Planner" in words(page)
    assert "Mission Kidnap Investigate" in words(page)
    assert "Missions" not in words(client.get("/calculator"))
    ((action, fields),) = roll_forms(page)
    rolled = seat.get(action, params=[*fields, ("roll", "30"), ("roll", "99")])
    assert "Your Baron has been carried off." in words(rolled)
    assert "exactly 3/5" in seat.get("/calculator/mission?mission=investigate").text
    body = {**BARON, "rolls": [30, 99]}
    assert seat.post("/api/roll/kidnap", json=body).json()["held"]
    for refused in (
        client.post("/api/roll/kidnap", json=body),
        seat.post("/api/roll/steal", json={"level": 5}),
        seat.get("/calculator/raid"),
        seat.get("/calculator/unrest/roll?seed=1"),
    ):
        assert refused.status_code == 422


def test_on_a_phone_a_roll_keeps_its_rules_takes_real_dice_and_outlives_back(visit, franks):
    link = f"/calculator#{franks.partition('#')[2]}"
    page = visit(link, SMALL_PHONE, permissions=["clipboard-read", "clipboard-write"])
    expect(page.get_by_role("button", name="Copy this question")).to_be_visible()
    page.get_by_role("form", name="Poison").get_by_role("button", name="Use real dice").click()
    for heading, face in ("Success: throw a D100", "70"), ("Cornering: throw a D100", "99"):
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        page.get_by_label("It shows").fill(face)
        page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("heading", name="Dose: throw a D3")).to_be_visible()
    page.get_by_role("button", name="Let Arcani throw the rest").click()
    copy = page.get_by_role("button", name="Copy").last
    expect(copy).to_be_visible()
    expect(page.locator("#outcome")).to_contain_text("On 70 or less he succeeds")
    assert_accessible(page)
    copy.click()
    expect(page.locator("#toast")).to_contain_text("copied")
    expect(page.locator("#told-victim")).to_have_text(
        page.evaluate("navigator.clipboard.readText()")
    )

    address, outcome = page.url, page.locator("#outcome").text_content()
    page.get_by_role("button", name="Roll again").click()
    expect(page).not_to_have_url(address)
    expect(page.locator("#outcome")).not_to_contain_text("Your D100")
    expect(copy).to_be_visible()
    for come_back in page.go_back, page.reload:
        come_back()
        expect(page.locator("#outcome")).to_have_text(outcome)
        expect(page).to_have_url(address)
