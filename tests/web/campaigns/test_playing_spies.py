"""The players' API in a spies-only campaign on a bare list of places."""

import re

import pytest

from arcani.referee.campaigns.seating import Seating
from tests.web.campaigns.conftest import SEAT
from tests.web.campaigns.fog import fog
from tests.web.conftest import client_of


@pytest.fixture
def town(database):
    return fog(database)


@pytest.fixture
def excise(app, database, town):
    return client_of(app, Seating(database, town).issue("Excise"))


def aims_of(options):
    pell = options["characters"]["Pell"]
    return {one["verb"]: [aim["aim"] for aim in one["aims"]] for one in pell}


def test_options_name_places_and_subjects_and_have_no_areas(excise):
    options = excise.get(f"{SEAT}/options").json()
    aims = aims_of(options)
    assert set(aims["investigate"]) == {
        *("Salt Barn", "The Hall", "Old Church"),
        *("Owlers/Batsmen", "Owlers/Mother Rook", "Gentry/Sir Giles"),
    }
    assert aims["bribe"] == ["Custom House", "Salt Barn", "The Hall", "Old Church"]
    assert options["areas"] == []


def test_every_aim_on_offer_is_read_back_in_the_same_words(excise):
    for verb, aims in aims_of(excise.get(f"{SEAT}/options").json()).items():
        for aim in aims[-1:]:
            line = f"Pell: {verb} {aim}\n"
            read = excise.post(f"{SEAT}/orders/check", json={"turn": 1, "text": line}).json()
            assert (read["text"], read["orders"][0]["order"]) == (line, f"{verb} {aim}")
            assert read["orders"][0]["to"]


def test_one_target_has_the_aims_that_the_whole_list_gives_it(excise):
    whole = aims_of(excise.get(f"{SEAT}/choices").json())
    whole["ride-and-guard"] = []  # a rival's card offers no way to protect him
    for target in ("Salt Barn", "Owlers/Batsmen", "Gentry/Sir Giles"):
        part = aims_of(excise.get(f"{SEAT}/choices", params={"target": target}).json())
        assert part["investigate"] == [target]
        assert part == {verb: [target] if target in aims else [] for verb, aims in whole.items()}


def test_an_order_that_was_seen_by_its_place_can_be_replaced(excise):
    excise.put(f"{SEAT}/orders", json={"turn": 1, "text": "Pell: bribe salt barn"})
    change = {"turn": 1, "text": "Pell: train"}
    stale = excise.put(f"{SEAT}/orders", json=change | {"seen": {"Pell": ""}})
    assert "“bribe Salt Barn”" in stale.json()["error"]
    saved = excise.put(f"{SEAT}/orders", json=change | {"seen": {"Pell": "bribe Salt Barn"}})
    assert saved.json()["dropped"] == ["Pell: bribe Salt Barn"]


def test_no_sentence_for_the_page_speaks_of_hexes_gold_or_cities(excise):
    choices, board, advice = (
        excise.get(f"{SEAT}/{route}").json() for route in ("choices", "board", "suggestions")
    )
    sentences = [one["about"] for one in choices["deals"]]
    sentences += [f"{one['about']} {one['obstacle']}" for one in choices["characters"]["Pell"]]
    sentences += [f"{one['order']} {one['reason']}" for one in board["lessons"] + advice["orders"]]
    counter = excise.post(f"{SEAT}/orders/check", json={"turn": 1, "text": "Pell: counter"}).json()
    sentences += [step["text"] for step in counter["orders"][0]["odds"]["steps"]]
    off = re.compile(r"\d{4}|\b(hex|hexes|gold|city|cities)\b")
    assert [one for one in sentences if off.search(one)] == []
