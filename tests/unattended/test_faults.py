"""The mishaps of benchmarks/faults.py, in small, and real servers side by side."""

import os
import sys
from contextlib import ExitStack

import pytest

from arcani.referee.campaigns.seating import Seating
from arcani.store import clock
from benchmarks.clubs import SEAT, Client, endless, make_due, serving
from benchmarks.mishaps.ledger import Ledger, Request
from benchmarks.mishaps.outages import crashing, outages, size_limit
from benchmarks.mishaps.processes import deadline_races, hard_kills


@pytest.fixture
def where():
    return os.environ["ARCANI_DB"]


@pytest.mark.both_databases
def test_pitfall_a_kill_leaves_the_old_turn_or_the_new(where):
    kills = hard_kills(where, 6)
    assert (kills.faults, kills.turns > 0) == ([], True)


@pytest.mark.both_databases
def test_pitfall_four_processes_resolve_a_deadline_once(where):
    assert deadline_races(where, 3) == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits another process's files.")
def test_a_full_disk_is_a_clear_error_and_loses_nothing(where):
    outage = outages(where, size_limit, 2)
    assert outage.faults == []
    assert all("the disk may be full" in error for error in outage.errors)


def test_a_database_that_crashes_in_mid_request_loses_nothing(cluster):
    with cluster.database() as url:
        outage = outages(url, crashing(cluster), 1)
    assert outage.faults == []
    assert all(error.startswith("The database cannot be used just now") for error in outage.errors)


def test_the_ledger_notices_a_lost_order_and_a_lost_turn(database):
    endless(database, "lossy", 2)
    for request in (Request("lossy", 1, "Franks", ("Ansa: train",)), Request("lossy", 1)):
        ledger = Ledger("lossy")
        ledger.acknowledge(request)
        assert len(ledger.audit(database)) == 1


@pytest.mark.both_databases
def test_two_servers_share_a_game_keep_its_deadline_and_stop_cleanly(where, database, receiver):
    campaign = endless(database, "shared", 2)
    campaign.channels.add(receiver.address("private-topic"))
    link = Seating(database, campaign).issue("Franks")
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(where, "--log-requests")) for _ in range(2)]
        first, second = (Client(server, link) for server in servers)
        assert first.ask("GET", "/health?quarry=Huns/Bleda") == (200, {"status": "ok"})
        first.ask("PUT", f"{SEAT}/orders", {"turn": 1, "text": "", "ready": True})
        assert second.ask("GET", f"{SEAT}/status")[1]["ready"]

        make_due(database, "shared", clock.now())
        assert receiver.reached.wait(120)
        assert [client.ask("GET", f"{SEAT}/status")[1]["turn"] for client in (first, second)] == [
            2,
            2,
        ]
        log = "".join(server.stop() for server in servers)
    assert [server.process.returncode for server in servers] == [0, 0]
    assert receiver.titles("private-topic") == ["shared: turn 2 is open"]
    assert log.count("turn 1 is resolved") == 1
    for secret in (link.partition("#")[2], "hunter2", "private-topic", "Bleda"):
        assert secret not in log
