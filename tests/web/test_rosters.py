"""The roster's routes."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

from arcani.referee.rosters.roster import Rosters
from arcani.store import change_feed
from tests.conftest import EXAMPLES
from tests.web.conftest import client_of

MINE = "/api/rosters/mine"
RIFLES = (EXAMPLES / "rifles.csv").read_bytes()
LISTEN = {"attempt": {"action": "listen"}}
CHANGES = [
    ("POST", "/figures", {"name": "Orc", "count": 2, "skills": {"evade": 1}}),
    ("PATCH", "/figures/1", {"wounds": "light"}),
    ("POST", "/figures/1/copies", {}),
    ("POST", "/figures/1/correction", {"skills": {"read:Ferach": 1}}),
    ("POST", "/figures/1/removal", {}),
    ("POST", "/figures/2/skills", {"skill": "evade"}),
    ("POST", "/figures/1/checks", LISTEN),
    ("POST", "/figures/1/blind-checks", LISTEN | {"present": True}),
    ("POST", "/figures/1/questions", LISTEN),
    ("POST", "/scenarios", {"result": "won"}),
    ("POST", "/heal", {}),
    ("POST", "/undo", {}),
]


def start(database, name="Rifles"):
    return Rosters(database).create(name, file=EXAMPLES / "rifles.csv", seed="test")


@pytest.fixture
def rifles(database):
    """Figure 1 is Grubb, 2 is Snagg, who has a point to spend, and 3 is Tobb, the bluffer."""
    return start(database)


@pytest.fixture
def player(app, rifles):
    return client_of(app, rifles.issue_link())


@pytest.fixture
def opponent(app, rifles):
    return client_of(app, rifles.issue_link(opponent=True))


@pytest.mark.parametrize(("method", "path", "body"), CHANGES)
def test_a_change_is_the_players_alone_and_a_retry_makes_it_once(
    player, opponent, host, client, rifles, method, path, body
):
    def send(who):
        return who.request(method, MINE + path, json=body | {"key": "k"})

    assert [send(who).status_code for who in (opponent, host, client)] == [403, 403, 401]
    first, retry = send(player), send(player)
    by_header = player.request(method, MINE + path, json=body, headers={"Arcani-Once": "k"})
    assert (first.status_code, first.json(), first.json()) == (200, retry.json(), by_header.json())
    assert len(rifles.log()) == 2


@pytest.mark.parametrize(("method", "path", "body"), CHANGES)
def test_a_change_is_made_only_to_the_figures_that_were_seen(player, rifles, method, path, body):
    def send(wounds):
        seen = {1: {"wounds": wounds, "skills": {"agility": 3}}}
        return player.request(method, MINE + path, json=body | {"seen": seen})

    stale = send("heavy")
    assert (stale.status_code, len(rifles.log())) == (409, 1)
    assert "Sergeant Grubb has been changed: he is unhurt" in stale.json()["error"]
    assert send("none").status_code == 200


@pytest.mark.parametrize("from_afar", [False, True], ids=["passing the phone", "the other link"])
def test_twins_nobody_there_and_somebody_missed_look_the_same_to_the_player(
    app, database, from_afar
):
    def all_that_he_sees(present, difficulty):
        roster = start(database)
        player = client_of(app, roster.issue_link())
        tried = {"attempt": {"action": "listen", "difficulty": difficulty}, "key": "k"}
        if from_afar:
            seen = [player.post(f"{MINE}/figures/1/questions", json=tried)]
            opponent = client_of(app, roster.issue_link(opponent=True))
            opponent.post(f"{MINE}/questions/1/answer", json={"present": present})
        else:
            seen = [
                player.post(f"{MINE}/figures/1/blind-checks", json=tried | {"present": present})
            ]
        seen += [player.get(MINE + path) for path in ("", "/log", "/figures/1", "/export")]
        seen += [player.post(f"{MINE}/undo", json={})]
        seen += [player.post(f"{MINE}/figures/1/checks", json=LISTEN)]
        Rosters(database).delete("Rifles")
        assert all(response.status_code == 200 for response in seen)
        return [(response.headers.items(), response.text) for response in seen]

    assert all_that_he_sees(True, 11) == all_that_he_sees(False, 11)
    assert all_that_he_sees(True, 2) != all_that_he_sees(False, 2)


def test_twins_a_waiting_page_is_woken_alike_whatever_the_truth_and_the_die(app, database):
    def wakings(present, die):
        roster = start(database)
        player = client_of(app, roster.issue_link())
        question = roster.ask(1, "listen")
        seen = {"Arcani-Seen": player.get(MINE, headers={"Arcani-Seen": "-"}).headers["Arcani-Tag"]}
        with (
            ThreadPoolExecutor(1) as pool,
            patch.object(change_feed, "publish", wraps=change_feed.publish) as sent,
        ):
            waiting = pool.submit(player.get, MINE, headers=seen)
            roster.answer(question.number, present=present, rolls=[die])
            woken = waiting.result()
        Rosters(database).delete("Rifles")
        assert woken.json()["log"][0]["belief"] == "nobody"
        return [call.args[1:] for call in sent.call_args_list], woken.headers.items(), woken.text

    assert wakings(True, 1) == wakings(False, 1) == wakings(False, 10)


def test_a_poll_is_empty_until_something_changes(player, rifles):
    assert player.get(MINE, params={"since": 1}).status_code == 204
    rifles.heal()
    assert player.get(MINE, params={"since": 1}).json()["revision"] == 2


def test_a_card_gives_what_each_action_needs_and_what_each_purchase_gains(player):
    card = player.get(f"{MINE}/figures/2").json()
    climb = card["actions"][0]
    assert (climb["title"], climb["needs"], climb["chance"]) == ("Climb a wall", "8+", "30%")
    offers = {purchase["skill"]: purchase for purchase in card["purchases"]}
    assert offers["pick-locks"]["gains"] == [
        {"action": "Pick a lock", "before": "30%", "after": "40%"}
    ]
    assert "(S7)" in offers["read:Ferach"]["forbidden"]


def test_an_illegal_purchase_names_its_rule(player):
    response = player.post(f"{MINE}/figures/2/skills", json={"skill": "speak:Krautian"})
    assert (response.status_code, "(S8)" in response.json()["error"]) == (422, True)


def test_a_foreign_bluff_logs_nothing_until_its_second_die(player, rifles):
    def roll(*rolls):
        body = {"attempt": {"action": "bluff", "language": "Ferach"}, "rolls": rolls, "key": "k"}
        return player.post(f"{MINE}/figures/3/checks", json=body).json()

    assert ([check["action"] for check in roll(9)["so_far"]], len(rifles.log())) == (["speak"], 1)
    assert [check["real"] for check in roll(9, None)["entry"]["checks"]] == [True, False]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/figures/99", None, 404),
        ("GET", f"/figures/{10**30}", None, 422),
        ("GET", f"/log?before={10**30}", None, 422),
        ("GET", "/best?action=fly", None, 422),
        ("GET", "/best?action=read&language=%00", None, 422),
        ("POST", "/figures", {"name": "Orc", "notes": "x" * 2001}, 422),
        ("POST", "/figures", {"name": "Orc", "points": 10**30}, 422),
        ("POST", "/figures", {"name": "sergeant grubb"}, 409),
        ("POST", "/figures/1/checks", LISTEN | {"rolls": [11]}, 422),
        ("POST", "/figures/1/checks", LISTEN | {"key": "\0"}, 422),
        ("POST", "/scenarios", {"result": "won", "figures": []}, 422),
        ("POST", "/undo", {"entry": 7}, 404),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(player, rifles, method, path, body, status):
    assert player.request(method, MINE + path, json=body).status_code == status
    assert len(rifles.log()) == 1


def test_the_host_uploads_a_roster_hands_out_its_link_and_deletes_it(app, host):
    name = "95th Rifles, A/B Coy"
    files = {"figures": ("a.csv", RIFLES), "rules": ("club.toml", b"[skirmish]\ndie = 12")}
    assert host.post("/api/rosters", data={"name": name}, files=files).status_code == 201
    links = [host.post("/api/rosters/links", json={"name": name}).json()["link"] for _ in "ab"]
    old, new = (client_of(app, link) for link in links)
    assert (old.get(MINE).status_code, new.get(MINE).json()["rules"]["die"]) == (401, 12)
    assert host.get("/api/rosters").json() == [
        {"name": name, "figures": 3, "has_link": True, "has_opponent_link": False}
    ]
    host.delete("/api/rosters", params={"name": name})
    assert (host.get("/api/rosters").json(), new.get(MINE).status_code) == ([], 401)


def test_the_hosts_page_deletes_only_the_roster_that_it_listed(host, rifles):
    def delete(figures):
        listed = {"name": "Rifles", "figures": figures}
        return host.delete("/api/rosters", params=listed).status_code

    assert [delete(0), delete(3), delete(3)] == [409, 204, 204]
    assert host.get("/api/rosters").json() == []


def test_the_paper_takes_a_wound_off_the_throw_and_not_off_the_score_needed(player):
    reminders = player.get(f"{MINE}/paper").json()["reference"]["reminders"]
    assert "take 2 off his throw" in reminders["Heavily Wounded"]


def test_a_bad_upload_gives_its_line_and_starts_no_roster(host):
    files = {"figures": ("orcs.csv", b"name,points\nOrc,many")}
    response = host.post("/api/rosters", data={"name": "Orcs"}, files=files)
    assert response.json()["error"].startswith("orcs.csv, line 2")
    assert host.get("/api/rosters").json() == []


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ods"])
def test_an_export_comes_back_with_its_new_fields(player, rifles, kind):
    player.patch(f"{MINE}/figures/1", json={"race": "Orc", "notes": "=Très brave"})
    before = rifles.sheet().figures
    table = player.get(f"{MINE}/export", params={"kind": kind}).content
    player.post(f"{MINE}/undo", json={})
    player.post(f"{MINE}/import", files={"file": (f"rifles.{kind}", table)})
    assert rifles.sheet().figures == before
