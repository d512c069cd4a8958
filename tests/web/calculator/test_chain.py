import json
import re

import pytest

from tests.web.calculator.conftest import words
from tests.web.conftest import client_of


def exact(response):
    return re.findall(r"exactly ([\d/]+)", response.text)


def test_the_page_gives_the_commands_answer(client, arcani):
    page = client.get(
        "/calculator/chain?action-1=climb&difficulty-1=hard&action-3=bluff:Ferach&tries-3=2"
        "&action-4=jump-gap&skill-agility=2&skill-speak:Ferach=1"
        "&retries=2&points=3&heavily-wounded=yes"
    )
    command = (
        "odds chain climb,difficulty=hard bluff:Ferach,tries=2 jump-gap --skill agility=2 "
        "--skill speak:Ferach=1 --retries 2 --points 3 --heavily-wounded --json"
    )
    told = json.loads(arcani(command).out)
    assert exact(page) == [told["chances"]["success"], told["best"]["chances"]["success"]]


def test_every_action_on_offer_has_an_answer(client):
    first = re.search(r'name="action-1">(.*?)</select>', client.get("/calculator/chain").text, re.S)
    offered = re.findall(r'value="([^"]+)"', first[1])
    assert {"other", "read:Ferach"} <= set(offered)
    for action in offered:
        assert exact(client.get(f"/calculator/chain?action-1={action}&points=1")), action


def test_a_roster_has_its_own_rules(app, client, rifles):
    asked = "/calculator/chain?action-1=climb&heavily-wounded=yes"
    assert exact(client.get(asked)) == ["3/10"]
    assert exact(client_of(app, rifles).get(asked)) == ["1/5"]


@pytest.mark.parametrize(
    ("query", "reason"),
    [("retries=1", "Choose at least one action."), ("action-1=fly", "not one of the choices")],
)
def test_a_refused_chain_keeps_its_form(client, query, reason):
    response = client.get(f"/calculator/chain?{query}")
    assert response.status_code == 422
    assert reason in words(response)
    assert "Shared retries" in words(response)
