"""The Excise cannot tell that the Owlers have a Task, or that the umpire has attended to them."""

from contextlib import closing

import pytest

from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.referee.links import HOST, Links
from arcani.store.database import Database
from arcani.store.links import Role
from arcani.store.notices import notices
from arcani.web.app import create_app
from tests.spies.hosted import FOG, TASK, found, give
from tests.unattended.conftest import Receiver
from tests.web.campaigns.twins import everything
from tests.web.conftest import UNHURRIED, bearer, client_of

SHEETS = ["Pell: investigate Salt Barn\nQuill: task Watch the quay"]


def post(host, path, **body):
    host.post(f"{FOG}/secrets/{path}", json=body).raise_for_status()


def gives_a_task(fog, host):
    give(fog, "Owlers", TASK)


def has_his_word(fog, host):
    """Every look and every word of the umpire's, on a Task that succeeds unseen."""
    give(fog, "Owlers", TASK)
    for what in ("map", "orders", "tasks"):
        post(host, "looks", what=what, turn=fog.status().turn)
    post(host, "rulings", character="Wick", success=100, against="Excise")
    if fog.umpire.waiting().unanswered:
        post(host, "answers", character="Wick", text="They are under the church.")
    post(host, "dossiers", about="Custom House", text=f"Looked over on turn {fog.status().turn}.")
    post(host, "dossiers", about="Salt Barn", text="It is empty.", false=True)


def is_cornered(fog, host):
    give(fog, "Owlers", TASK)
    if fog.umpire.waiting().tasks:
        post(host, "rulings", character="Wick", success=100, corner=100, against="Excise")


def queued(database):
    with database.reading() as connection:
        rows = connection.execute(notices.select().order_by(notices.c.id))
        return [(row.title, row.body) for row in rows]


@pytest.fixture(scope="module")
def heard_by_the_excise(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("twins") / "twins.db")

    def play(secret=None):
        fog = found(database)
        fog.resolve_when_ready()
        fog.channels.add(receiver.address("group"))
        fog.channels.add(receiver.address("excise"), "Excise")
        heard = []
        for turn in (1, 2):
            for kingdom in ("Excise", "Gentry", "Owlers"):
                give(fog, kingdom, "")
            if secret:
                secret(fog, host)
            heard += [fog.status(), queued(database)]
            if turn == 1:
                fog.resolve(1)
        # A waiting page is answered only when these bytes change, so they cover wake-ups too.
        excise.headers = bearer(Seating(database, fog).issue("Excise"))
        heard += everything(excise, 2, 0, SHEETS)
        spectator = client_of(excise.app, Seating(database, fog).share(Role.SPECTATOR))
        heard += (one for one in everything(spectator, 2, 0) if one[1] != 403)
        fog.rewind(1)
        heard += [fog.seat("Excise").dispatch(), queued(database)]
        Campaigns(database).delete("fog")
        return heard

    with (
        closing(database),
        Receiver() as receiver,
        client_of(create_app(database, rates=UNHURRIED, background=False)) as excise,
    ):
        host = client_of(excise.app, Links(database).issue(HOST))
        yield play


@pytest.fixture(scope="module")
def plain(heard_by_the_excise):
    return heard_by_the_excise()


def test_the_group_hears_that_the_turn_waits_though_nobody_has_a_task(plain):
    assert [title for title, _ in plain[1]] == ["fog: turn 1 waits for the referee"]


@pytest.mark.parametrize("secret", [gives_a_task, has_his_word])
def test_a_rivals_task_changes_no_answer(plain, heard_by_the_excise, secret):
    assert heard_by_the_excise(secret) == plain


def test_a_spy_who_is_cornered_does(plain, heard_by_the_excise):
    assert heard_by_the_excise(is_cornered) != plain
