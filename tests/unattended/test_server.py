import logging
import sys
from threading import Event

import sqlalchemy as sa
from fastapi.testclient import TestClient

from arcani.errors import Failure
from arcani.referee.campaigns.deadlines.ticking import tick
from arcani.web.app import create_app
from arcani.web.schedule import rounds
from arcani.web.server import DiscreetFormatter


def test_the_rounds_outlast_an_outage_and_log_it_once(rhine, database, clock, monkeypatch, caplog):
    stop, outage = Event(), [Failure("The database is away.")] * 3

    def unsteady(database):
        if outage:
            raise outage.pop()
        stop.set()
        return tick(database)

    monkeypatch.setattr(rounds, "tick", unsteady)
    monkeypatch.setattr(rounds, "SECONDS_BETWEEN", 0.001)
    clock.advance(days=3)
    with caplog.at_level(logging.INFO, "arcani"):
        rounds.make_rounds(database, stop)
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
