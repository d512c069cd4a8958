"""An opponent's link gets the waiting questions and may answer them. It learns nothing else."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from arcani.referee.raids.founding import Pick, Raids
from arcani.referee.rosters.roster import Rosters
from arcani.skirmish.figures import Wounds
from arcani.web import long_polling
from tests.web.conftest import client_of
from tests.web.routes import ROUTES
from tests.web.test_rosters import MINE, start

GUARDED = [route for route in ROUTES if route.needs_link]
PAID = "the-key-of-a-payment"


def answer(opponent, number, headers=None, **body):
    body = {"present": True} | body
    return opponent.post(f"{MINE}/questions/{number}/answer", json=body, headers=headers)


def ask_everything(opponent):
    naming = {"name": "Rifles", "roster": "Rifles", "raid": "Mill", "action": "listen"}
    for route in GUARDED:
        body = None if route.method == "GET" else {}
        yield route, opponent.request(route.method, route.filled(), params=naming, json=body)


def test_only_three_routes_are_open_to_the_link(app, database):
    opponent = client_of(app, start(database).issue_link(opponent=True))
    assert {str(route) for route, got in ask_everything(opponent) if got.status_code != 403} == {
        f"GET {MINE}",
        f"POST {MINE}/questions/{{number}}/answer",
        "POST /api/links/share",
    }


@pytest.mark.both_databases
def test_the_link_sees_the_name_and_the_questions_under_the_players_keys(app, database):
    roster = start(database)
    player, opponent = (client_of(app, roster.issue_link(opponent=x)) for x in (False, True))
    asked = roster.ask("Sergeant Grubb", "listen")
    own, seen = player.get(MINE).json(), opponent.get(MINE).json()
    assert (seen.keys(), seen["rules"].keys()) == (own.keys(), own["rules"].keys())
    assert (seen["name"], seen["read_only"]) == ("Rifles", True)
    assert seen["figures"] == seen["log"] == seen["languages"] == seen["rules"]["actions"] == []
    (question,) = seen["questions"]
    assert question["text"] == asked.text

    assert answer(player, question["number"]).status_code == 403
    first, retry = (answer(opponent, question["number"], key="k").json() for _ in range(2))
    assert first == retry
    assert (first["entry"]["belief"], first["roster"]["questions"]) == (None, [])
    assert first["roster"]["revision"] > seen["revision"]
    assert [(entry.kind, entry.about) for entry in roster.log(1)] == [("blind", asked.number)]
    assert [answer(opponent, number).status_code for number in (1, 2)] == [409, 409]


def test_a_question_whose_figure_has_fallen_is_withdrawn_by_its_answer(app, database):
    roster = start(database)
    asked = roster.ask("Sergeant Grubb", "listen")
    roster.amend("Sergeant Grubb", wounds=Wounds.DEAD)
    assert answer(client_of(app, roster.issue_link(opponent=True)), 1).status_code == 200
    assert [(entry.kind, entry.about) for entry in roster.log(1)] == [("undo", asked.number)]


def pay(roster, database, step):
    roster.once(PAID if step == 0 else None).finish("won", scenario=f"rhine, turn {step}: a raid")


def wound(roster, database, step):
    roster.amend(1, wounds=Wounds.LIGHT if step % 2 else Wounds.HEAVY)


def check(roster, database, step):
    roster.check(1, "hide")
    roster.check_blind(2, "listen", present=True)


def kill(roster, database, step):
    if step == 2:
        roster.amend(1, wounds=Wounds.DEAD)
        roster.amend(2, retired=True)


def raid(roster, database, step):
    if step == 0:
        Raids(database).new("Mill", "mill", Pick("Rifles", ["Sergeant Grubb"]))


@pytest.mark.parametrize("meanwhile", [pay, wound, check, kill, raid])
def test_twins_no_other_change_to_the_roster_reaches_the_link(app, database, meanwhile):
    def all_that_he_sees(change):
        roster = start(database)
        opponent, seen = client_of(app, roster.issue_link(opponent=True)), []
        unhurt = {number: {"wounds": "none", "points": 0} for number in (1, 2)}
        story = [
            lambda: roster.ask(1, "listen"),
            lambda: roster.ask(2, "spot"),
            lambda: roster.undo(roster.ask(3, "listen").number),
            lambda: seen.append(answer(opponent, 1, {"Arcani-Once": PAID}, seen=unhurt)),
            lambda: seen.extend(answer(opponent, n, key=PAID) for n in range(1, 9)),
        ]
        for step, happen in enumerate(story):
            change(roster, database, step)
            happen()
            seen.extend(opponent.get(MINE, params={"since": since}) for since in range(9))
            seen.append(opponent.get(MINE, headers={"Arcani-Seen": "nothing"}))
        seen.extend(got for _route, got in ask_everything(opponent))
        Rosters(database).delete("Rifles")
        return [(got.status_code, got.headers.items(), got.text) for got in seen]

    assert all_that_he_sees(lambda *_: None) == all_that_he_sees(meanwhile)


def test_only_a_question_ends_the_links_long_poll(app, database, monkeypatch):
    monkeypatch.setattr(long_polling, "HELD_SECONDS", 0.8)
    roster = start(database)
    opponent = client_of(app, roster.issue_link(opponent=True))

    def status_after(change):
        tag = opponent.get(MINE, headers={"Arcani-Seen": "nothing"}).headers["Arcani-Tag"]
        with ThreadPoolExecutor(1) as pool:
            held = pool.submit(opponent.get, MINE, headers={"Arcani-Seen": tag})
            change()
            return held.result().status_code

    assert status_after(lambda: roster.finish("won")) == 204
    monkeypatch.undo()
    assert status_after(lambda: roster.ask(1, "listen")) == 200
