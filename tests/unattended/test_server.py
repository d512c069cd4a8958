import logging
import os
import shutil
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import httpx
import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from arcani.cli import main
from arcani.errors import Failure
from arcani.referee.campaigns.deadlines.ticking import tick
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.referee.campaigns.transactions import writing
from arcani.store.database import Database
from arcani.web.app import create_app
from arcani.web.queues import Queues
from arcani.web.schedule import background
from arcani.web.server import DiscreetFormatter, server_for
from benchmarks.clubs import SEAT, Client, serving
from tests.unattended.conftest import found


def turn_in_a_copy_of(database):
    copy = shutil.copy(database.file, database.file.with_name("copy.db"))
    with closing(Database(copy)) as copied:
        return Campaigns(copied).open("rhine").status().turn


def test_an_idle_server_keeps_everything_in_the_one_file(rhine, database, monkeypatch):
    stop, checkpoint = Event(), database.checkpoint
    rhine.resolve(1)
    monkeypatch.setattr(database, "checkpoint", lambda: (checkpoint(), stop.set()))
    monkeypatch.setattr(background, "SECONDS_BETWEEN", 0.001)
    background.run_chores(database, stop)
    assert turn_in_a_copy_of(database) == 2


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signal.")
def test_closing_the_terminal_stops_the_server_with_everything_in_the_one_file(database):
    campaign = found(database, "rhine")
    link = Seating(database, campaign).issue("Franks")
    with serving(str(database.file)) as server:
        assert Client(server, link).ask("GET", "/health")[0] == 200
        campaign.resolve(1)
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(60) == 0
    assert turn_in_a_copy_of(database) == 2


@pytest.mark.both_databases
def test_fifty_writers_waiting_on_one_campaign_hold_up_nobody_else(database, monkeypatch):
    links = {n: Seating(database, found(database, n)).issue("Franks") for n in ("stuck", "free")}
    arrived, queue = [], Queues.__call__
    monkeypatch.setattr(Queues, "__call__", lambda *call: arrived.append(1) or queue(*call))
    server = server_for(create_app(database, background=False))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(51) as pool:
        base = f"http://127.0.0.1:{listener.getsockname()[1]}{SEAT}"
        client = httpx.Client(base_url=base, timeout=30, trust_env=False)

        def ask(method, name, body=None):
            link = {"Authorization": f"Bearer {links[name].partition('#')[2]}"}
            return client.request(method, "/orders", json=body, headers=link).status_code

        orders = {"turn": 1, "text": "Ansa: train", "ready": False}
        pool.submit(server.run, [listener])
        try:
            with closing(Database()) as other, writing(other, "stuck"):
                waiting = [pool.submit(ask, "PUT", "stuck", orders) for _ in range(50)]
                while len(arrived) <= 50 and not any(one.done() for one in waiting):
                    time.sleep(0.01)
                assert ask("GET", "free") == 200
                assert database.file or ask("PUT", "free", orders) == 200
            assert [one.result() for one in waiting] == [200] * 50
        finally:
            client.close()
            server.should_exit = True


def test_windows_expands_nothing_in_an_argument(monkeypatch):
    given = {}
    monkeypatch.setattr("typer.core._main", lambda *_, **options: given.update(options))
    monkeypatch.setattr(main, "_STOPS", [])
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    main.main()
    assert given["windows_expand_args"] is False


def test_the_rounds_outlast_an_outage_and_log_it_once(rhine, database, clock, monkeypatch, caplog):
    stop, outage = Event(), [Failure("The database is away.")] * 3

    def unsteady(database):
        if outage:
            raise outage.pop()
        stop.set()
        return tick(database)

    monkeypatch.setattr(background, "tick", unsteady)
    monkeypatch.setattr(background, "SECONDS_BETWEEN", 0.001)
    clock.advance(days=3)
    with caplog.at_level(logging.INFO, "arcani"):
        background.run_chores(database, stop)
    assert caplog.messages == ["The database is away.", "rhine: turn 1 is resolved."]


def test_health_fails_with_the_database_and_does_not_say_where_it_is(database):
    client = TestClient(create_app(database, background=False), "http://localhost")
    assert client.head("/health").status_code == 200
    with database.writing() as connection:
        connection.execute(sa.text("UPDATE arcani_version SET version_num = '9999'"))
    answer = client.get("/health")
    assert (answer.status_code, str(database) in answer.text) == (503, False)


def test_an_unforeseen_error_is_logged_without_its_words():
    agent = "Wulfram"
    try:
        raise KeyError(agent)
    except KeyError:
        record = logging.makeLogRecord({"msg": "It broke.", "exc_info": sys.exc_info()})
    line = DiscreetFormatter().format(record)
    assert ("KeyError" in line, "test_server.py" in line, agent in line) == (True, True, False)
