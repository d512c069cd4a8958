"""A side of a raid is handed over by an invitation, which leaves its giver no way in."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from arcani.referee.links import Links
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.store.links import Grant, Role
from tests.web.conftest import client_of
from tests.web.routes import ROUTES

INVITATION = "/api/raid/invitation"
FRIEND, STRANGER = "thefriendsownrandomkey", "somebodyelsesrandomkey"


def start(database):
    raiders = Pick("Rifles", ["Rifleman Owl"])
    Raids(database).new("Mill", "mill", raiders, terms=Terms(automatic=False))


@pytest.fixture
def starter(app, database):
    link = sample_roster(database, "Rifles").issue_link()
    start(database)
    return client_of(app, link)


def ask_for(giver, holder):
    return giver.post("/api/raids/links", json={"name": "Mill", "holder": holder})


def handed(giver, holder="sentries"):
    """A client with the link that the giver gets for that holder."""
    return client_of(giver.app, ask_for(giver, holder).json()["link"])


def accept(invited, key=FRIEND):
    return invited.post(INVITATION, json={"key": key})


def joined(invited, key=FRIEND):
    return client_of(invited.app, accept(invited, key).json()["link"])


def plays(client):
    """The sides that a link plays, or the status that refuses it."""
    answer = client.get("/api/raid/site")
    return answer.json()["sides"] if answer.is_success else answer.status_code


def taken(client):
    return client.get("/api/raids").json()["raids"][0]["sentries_taken"]


@pytest.mark.parametrize("side", ["sentries", "raiders"])
def test_the_givers_copy_opens_nothing_of_the_raid_before_or_after(starter, side):
    def open_to(client):
        return {
            str(route)
            for route in ROUTES
            if route.needs_link
            and client.request(route.method, route.filled(), json={}).status_code != 403
        }

    invited = handed(starter, side)
    harmless = {f"GET {INVITATION}", f"POST {INVITATION}", "POST /api/links/share"}
    assert open_to(invited) == harmless
    friend = joined(invited)
    assert open_to(invited) == harmless
    refused = accept(invited, STRANGER)
    assert (refused.status_code, plays(friend)) == (409, [side])
    assert "has been used" in refused.json()["error"]


def test_a_preview_sees_no_secret_and_does_not_use_it_up(app, client, starter):
    link = ask_for(starter, "sentries").json()["link"]
    assert [fetch(link).status_code for fetch in (client.head, client.get)] == [200, 200]
    assert "Mill" not in client.get(link).text
    invited = client_of(app, link)
    for _browser in ("the chat app's own", "the friend's"):
        assert invited.get(INVITATION).json() == {"raid": "Mill", "side": "sentries", "used": False}
    assert plays(joined(invited)) == ["sentries"]
    assert invited.get(INVITATION).json()["used"]


def test_the_same_key_gets_the_same_link_even_after_another_invitation_is_issued(starter, host):
    invited = handed(starter)
    first = accept(invited).json()
    handed(host)
    assert accept(invited).json() == first


@pytest.mark.parametrize("key", ["", "short", "x" * 65, "é" * 20])
def test_a_key_that_could_be_guessed_or_is_malformed_is_refused(starter, key):
    invited = handed(starter)
    assert accept(invited, key).status_code == 422
    assert not invited.get(INVITATION).json()["used"]


@pytest.mark.both_databases
def test_of_several_who_accept_at_once_one_gets_the_side(starter):
    invited = handed(starter)
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda n: accept(invited, f"{FRIEND}{n}").status_code, range(4))
    assert sorted(answers) == [200, 409, 409, 409]


def test_a_new_invitation_ends_an_unused_one_and_once_accepted_the_sides_old_link(starter):
    mislaid, first = handed(starter, "raiders"), handed(starter, "raiders")
    assert accept(mislaid).status_code == 401
    comrade, second = joined(first), handed(starter, "raiders")
    assert plays(comrade) == ["raiders"]
    assert (plays(joined(second)), plays(comrade)) == (["raiders"], 401)
    assert accept(first).status_code == 401
    assert not taken(starter)


def test_an_invitation_that_was_shown_is_given_again_only_while_it_waits(app, starter):
    def again(holder, shown):
        body = {"name": "Mill", "holder": holder, "shown": shown}
        return starter.post("/api/raids/links", json=body).json()["link"]

    assert not starter.get("/api/raids").json()["raids"][0]["invited"]
    first = again("raiders", "")
    assert starter.get("/api/raids").json()["raids"][0]["invited"]
    assert again("raiders", first) == first != again("sentries", first)
    comrade = joined(client_of(app, first))
    assert again("raiders", first) != first
    assert plays(comrade) == ["raiders"]


@pytest.mark.both_databases
def test_once_the_sentries_are_taken_only_the_host_can_hand_them_on(starter, host):
    invited = handed(starter)
    assert not taken(starter)
    friend = joined(invited)
    assert (taken(starter), taken(host)) == (True, True)
    asked = [ask_for(starter, holder).status_code for holder in ("sentries", "both", "raiders")]
    assert asked == [409, 409, 200]
    again = handed(host)
    assert (plays(friend), ask_for(starter, "sentries").status_code) == (["sentries"], 409)
    assert (plays(joined(again, STRANGER)), plays(friend)) == (["sentries"], 401)


def test_one_phone_and_two_phones_end_each_other(starter, host):
    unused = handed(starter)
    one_phone = handed(starter, "both")
    assert accept(unused).status_code == 401
    invited = handed(starter)
    assert plays(one_phone) == ["raiders", "sentries"]
    friend, comrade = joined(invited), joined(handed(starter, "raiders"))
    assert plays(one_phone) == 401
    assert plays(handed(host, "both")) == ["raiders", "sentries"]
    assert [plays(one) for one in (friend, comrade, invited)] == [401, 401, 401]
    assert not taken(starter)


def test_a_deleted_raids_invitations_do_not_open_another_of_its_name(database, starter):
    used, unused = handed(starter), handed(starter, "raiders")
    friend = joined(used)
    Raids(database).delete("Mill")
    start(database)
    assert [plays(one) for one in (used, unused, friend)] == [401, 401, 401]
    assert not taken(starter)


def test_a_sides_link_from_an_earlier_release_works_until_an_invitation_is_accepted(
    app, database, starter
):
    old = client_of(app, Links(database).issue(Grant(Role.RAID, "Mill", "sentries")))
    invited = handed(starter)
    assert plays(old) == ["sentries"]
    joined(invited)
    assert plays(old) == 401


def test_the_host_plays_the_raiders_by_his_own_link(starter, host):
    def report(side):
        return host.get("/api/raid/report", params={"raid": "Mill", "side": side}).status_code

    assert (report("raiders"), report("sentries")) == (200, 403)


def test_the_command_line_prints_an_invitation_even_when_the_side_is_taken(app, arcani, starter):
    friend = joined(handed(starter))
    invited = client_of(app, arcani("raid", "link", "mill", "sentries", "--json").json["link"])
    assert (plays(invited), plays(joined(invited)), plays(friend)) == (403, ["sentries"], 401)
