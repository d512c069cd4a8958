"""A page that waits is answered by what its kingdom may know, from any process, and by no more."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from arcani.referee import Campaigns, Database
from arcani.web import long_polling
from tests.unattended.test_workers import until
from tests.web.browsing import serving
from tests.web.campaigns.conftest import SEAT
from tests.web.conftest import bearer


@pytest.fixture
def elsewhere(rhine):
    """The campaign as another process has it, which shares nothing but the database."""
    with closing(Database()) as database:
        yield Campaigns(database).open("rhine")


def hold(app, server, link, pool):
    """The Franks' next answer, once their request is being held."""
    url, headers = f"{server}{SEAT}/status", bearer(link("Franks"))
    tag = httpx.get(url, headers=headers | {"Arcani-Seen": "nothing"}).headers["Arcani-Tag"]
    answer = pool.submit(httpx.get, url, headers=headers | {"Arcani-Seen": tag}, timeout=120)
    until(lambda: app.state.listener._waiting or answer.done())
    return answer


@pytest.fixture
def held(app, server, link):
    with ThreadPoolExecutor() as pool:
        yield lambda: hold(app, server, link, pool)


@pytest.mark.both_databases
def test_a_new_turn_and_the_kingdoms_other_device_wake_it(held, elsewhere):
    answer = held()
    elsewhere.seat("Franks").give_orders("Wulfram: train", ready=False)
    assert answer.result().json()["revision"] == 1
    answer = held()
    elsewhere.resolve()
    assert answer.result().json()["turn"] == 2


def test_a_rivals_secrets_wake_nobody(held, elsewhere, monkeypatch):
    monkeypatch.setattr(long_polling, "HELD_SECONDS", 3)
    answer = held()
    elsewhere.seat("Huns").give_orders("Attila: hire", ready=False)
    elsewhere.seat("Huns").keep_notes("Trust nobody.")
    elsewhere.edit({"kingdoms": [{"name": "Huns", "gold": 7}]})
    elsewhere.seat("Huns").post.write("Are the Franks cheating?", "referee")
    elsewhere.post.write("No.", "Huns")
    elsewhere.seat("Huns").post.mark_read([2])
    assert answer.result().status_code == 204


def test_a_letter_wakes_its_reader(held, elsewhere):
    answer = held()
    elsewhere.seat("Huns").post.write("Truce?", "Franks")
    assert answer.result().status_code == 200


def test_a_replaced_link_is_told_at_once(held, link):
    answer = held()
    link("Franks")
    assert answer.result().status_code == 401


def test_a_waiting_page_does_not_keep_the_server_from_stopping(app, link):
    with ThreadPoolExecutor() as pool, serving(app) as server:
        answer = hold(app, server, link, pool)
    assert answer.result().status_code == 204
