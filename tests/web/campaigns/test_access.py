"""Every route of the app, tried by those who have no right to it."""

import pytest

from arcani.declared import to_json
from arcani.referee.links import HOST, Links
from arcani.referee.rosters.roster import Rosters
from tests.web.campaigns.conftest import SEAT
from tests.web.conftest import client_of
from tests.web.routes import ROUTES

SECRETS = ["Wulfram", "Gundo", "Tournai", "my plan"]
GUARDED = [route for route in ROUTES if route.needs_link]


@pytest.fixture(autouse=True)
def _a_plot(franks):
    franks.put(f"{SEAT}/orders", json={"turn": 1, "text": "Wulfram: train"}).raise_for_status()
    franks.put(f"{SEAT}/notes", json={"notes": "my plan"}).raise_for_status()


def answers(client, routes):
    """Each request names the campaign and the Franks in every way that it can."""
    naming = {"campaign": "rhine", "name": "rhine", "kingdom": "Franks", "turn": "1"}
    for route in routes:
        body = None if route.method == "GET" else {}
        yield route, client.request(route.method, route.filled(**naming), params=naming, json=body)


def test_every_route_to_a_campaign_or_a_roster_needs_a_link():
    kept = [r for r in ROUTES if r.path.startswith(("/api/campaigns", "/api/rosters", "/api/host"))]
    assert len(kept) > 30
    assert all(route.needs_link for route in kept)


def test_with_no_link_nothing_of_a_campaign_is_served(client, rhine):
    before = rhine.export()
    for route, response in answers(client, ROUTES):
        assert (response.status_code == 401) == route.needs_link, route
        assert not [word for word in [*SECRETS, "Rhine frontier"] if word in response.text], route
    assert rhine.export() == before


def test_a_chat_apps_preview_sees_no_secret_and_leaves_the_link_good(app, client, link):
    huns = link("Huns")
    for fetch in (client.head, client.get, client.get):
        assert not [word for word in ["Huns", "Scottas", "rhine"] if word in fetch(huns).text]
    for _browser in ("the chat app's own", "the player's"):
        assert client_of(app, huns).get(f"{SEAT}/report").json()["kingdom"] == "Huns"


def test_a_replaced_link_opens_nothing(app, database, franks, link, host):
    link("Franks")
    Links(database).issue(HOST)
    for client in (franks, host):
        for route, response in answers(client, GUARDED):
            assert response.status_code == 401, route


def test_a_rival_learns_nothing_and_changes_nothing(huns, rhine):
    before = rhine.export()
    for route, response in answers(huns, ROUTES):
        assert not [word for word in SECRETS if word in response.text], route
        if route.path.startswith(("/api/host", "/api/rosters")):
            assert response.status_code == 403, route
    assert rhine.export() == before


def test_other_links_open_no_seat(app, database, host):
    roster = client_of(app, Rosters(database).create("rhine").issue_link())
    for client in (host, roster):
        for route, response in answers(client, [r for r in ROUTES if r.path.startswith(SEAT)]):
            assert response.status_code == 403, route


def test_the_host_sees_no_secret_unless_the_players_are_told(host, rhine):
    rhine.resolve(1)
    still_running = [r for r in ROUTES if r.method != "DELETE" and not r.path.endswith("/end")]
    for route, response in answers(host, still_running):
        if any(word in response.text for word in SECRETS):
            assert "/secrets/" in route.path
            assert "unveil" in [event["kind"] for event in to_json(rhine.gazette())["events"]], (
                route
            )
    told = [
        event["what"] for event in to_json(rhine.gazette())["events"] if event["kind"] == "unveil"
    ]
    assert sorted(told) == ["backup", "export", "letters", "map", "tasks"]
