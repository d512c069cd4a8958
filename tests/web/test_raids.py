"""Raids over HTTP: who may see and do what, and that no secret changes a byte."""

import pytest

from arcani.formats.sites import bundled_sites
from arcani.raid.state import Side
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.raids.links import RaidLinks
from arcani.referee.rosters.sample_raid import sample_roster
from tests.web.conftest import client_of
from tests.web.routes import ROUTES
from tests.web.test_raid_invitations import joined

MILL = {"roster": "Rifles", "site": "mill", "figure": "Rifleman Owl"}


@pytest.fixture
def rifles(app, database):
    return client_of(app, sample_roster(database, "Rifles").issue_link())


def order(client, side, turn, figure, words):
    verb, _, target = words.partition(" ")
    orders = [{"figure": figure, "verb": verb, "target": target}]
    body = {"side": side, "turn": turn, "orders": orders, "ready": False}
    return client.post("/api/raid/orders", json=body)


def heard(app, database, side, raider, raiders, sentries):
    raids, terms = Raids(database), Terms(automatic=False, friendly=True, seed="twins")
    raids.new("Mill", "mill", Pick("Rifles", [raider]), terms=terms)
    clients = {one: joined(client_of(app, RaidLinks(database).issue("Mill", one))) for one in Side}
    answers = []
    for turn, words in enumerate(zip(raiders, sentries, strict=True), 1):
        order(clients["raiders"], "raiders", turn, raider, words[0]).raise_for_status()
        order(clients["sentries"], "sentries", turn, "Sentry Gaspard", words[1]).raise_for_status()
        for route in (r for r in ROUTES if r.path.startswith("/api/raid/") and r.method == "GET"):
            for asked in (None, *Side):
                answer = clients[side].get(route.path, params={"side": asked} if asked else {})
                answers.append((answer.status_code, dict(answer.headers), answer.content))
    raids.delete("Mill")
    return answers


@pytest.mark.usefixtures("rifles")
def test_no_side_learns_where_the_other_is(app, database):
    def twin(*story):
        return heard(app, database, *story)

    owl, away = "Rifleman Owl", ["go C", "go G", "listen"]
    plain = twin("sentries", owl, ["wait", "wait", "wait"], away)
    assert plain == twin("sentries", "Drummer Pip", ["wait", "go B", "hide"], away)
    plain = twin("raiders", owl, ["wait", "wait", "go B"], away)
    assert plain == twin("raiders", owl, ["wait", "wait", "go B"], ["go C", "go G", "spot"])
    assert plain != twin("raiders", owl, ["wait", "wait", "go A"], ["go C", "spot", "spot"])


def test_a_sides_link_neither_sees_nor_orders_the_other(app, rifles):
    name = rifles.post("/api/raids", data=MILL | {"play": "two-phones"}).json()["name"]
    link = rifles.post("/api/raids/links", json={"name": name, "holder": "sentries"}).json()["link"]
    sentries = joined(client_of(app, link))
    assert order(sentries, "raiders", 1, "Rifleman Owl", "go A").status_code == 403
    assert sentries.get("/api/raid/suggestions").status_code == 403
    assert sentries.get("/api/raids").status_code == 403
    assert sentries.get("/api/raid/record").status_code == 409
    assert (
        rifles.get("/api/raid/report", params={"raid": name, "side": "sentries"}).status_code == 403
    )


def test_a_roster_reaches_only_its_own_raids_and_figures(app, database, rifles, host):
    name = rifles.post("/api/raids", data=MILL).json()["name"]
    other = sample_roster(database, "Dragoons")
    other.add("Hussar")
    dragoons = client_of(app, other.issue_link())
    assert dragoons.get("/api/raids").json()["raids"] == []
    assert dragoons.get("/api/raid/report", params={"raid": name}).status_code == 404
    assert (
        dragoons.post("/api/raids/links", json={"name": name, "holder": "raiders"}).status_code
        == 404
    )
    assert dragoons.delete("/api/raids", params={"name": name}).status_code == 404
    assert "Hussar" not in rifles.get("/api/raids/figures", params={"roster": "Dragoons"}).json()
    guarded = MILL | {"sentry_roster": "Dragoons", "sentry": "Hussar"}
    assert rifles.post("/api/raids", data=guarded).status_code == 404
    assert host.post("/api/raids", data=guarded).status_code == 201


def test_a_clubs_own_site_is_uploaded_and_no_name_opens_a_file(rifles):
    text = bundled_sites()["mill"].read_text("utf-8").replace('"Yard"', '"<b>Yard"')
    file = {"file": ("ours.toml", text.encode())}
    assert "&lt;b&gt;Yard" in rifles.post("/api/raids/site", files=file).json()["plan"]["svg"]
    assert rifles.post("/api/raids", data=MILL | {"site": ""}, files=file).status_code == 201
    refused = rifles.post("/api/raids", data=MILL | {"site": str(bundled_sites()["mill"])})
    assert "is not a bundled site" in refused.json()["error"]
