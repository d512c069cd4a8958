"""A refusal speaks to a person of what he entered, and tells a program where."""

from typing import Annotated, Literal

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from pydantic import Field

from arcani.hexes import Hex
from arcani.referee import Campaigns
from arcani.referee.links import Links
from arcani.store.links import Grant, Role
from arcani.web.bodies import Body
from arcani.web.refusals import answer_errors
from tests.web.conftest import client_of


class Order(Body):
    rolls: list[int | None]


class Entered(Body):
    orders: tuple[Order, ...] = ()
    top_level: Annotated[int, Field(ge=1, le=5000)] = 1
    name: Annotated[str, Field(max_length=3)] = ""
    result: Literal["won", "lost"] = "won"
    difficulty: int | Literal["rolled"] = 1
    at: Hex | None = None


@pytest.mark.parametrize(
    ("body", "words", "source"),
    [
        (
            {"orders": [{"rolls": [2.5]}]},
            'The die must be a whole number. You entered "2.5".',
            "orders.0.rolls.0",
        ),
        ({"top_level": 5001}, 'The top level must be at most 5,000. You entered "5001".', None),
        ({"top_level": None}, "The top level must be filled in.", None),
        ({"name": "Grubb"}, "The name can have at most 3 characters.", None),
        ({"result": "x"}, 'The result must be "won" or "lost". You entered "x".', None),
        ({"difficulty": "x"}, "The difficulty must be a whole number.", "difficulty.int"),
        ({"at": "here"}, '"here" is not a hex', None),
        ({"nmae": 1}, 'There is no field called "nmae".', None),
        ([], "The request cannot be read.", "body"),
    ],
)
def test_a_bad_field_is_refused_in_a_players_words(body, words, source):
    app = FastAPI()
    answer_errors(app)

    @app.post("/api/enter")
    def enter(body: Entered): ...

    refusal = TestClient(app).post("/api/enter", json=body).json()
    assert refusal["error"].startswith(words)
    assert refusal["problems"][0]["source"] == (source or next(iter(body)))


def test_only_orders_that_were_typed_are_refused_by_their_line(app, database):
    Campaigns(database).new("gaul", "two-kings")
    franks = client_of(app, Links(database).issue(Grant(Role.SEAT, "gaul", "Franks")))
    body = {"turn": 1, "text": "Sigemer: usurp\nWolfram: train"}
    typed = franks.put("/api/campaigns/seat/orders", json=body)
    tapped = franks.put("/api/campaigns/seat/orders", json=body | {"typed": False})
    assert (typed.status_code, tapped.status_code) == (422, 422)
    assert typed.json()["error"] == f"line 2: {tapped.json()['error']}"
    assert typed.json()["problems"][0]["line"] == 2


def test_a_rules_number_that_was_set_in_a_form_is_refused_with_no_line(host, database):
    Campaigns(database).new("gaul", "two-kings")
    body = {"turn": 1, "key": "range", "value": -1}
    refusal = host.post("/api/host/campaigns/gaul/rules/numbers", json=body).json()
    assert "range" in refusal["error"]
    assert "line" not in refusal["error"]
