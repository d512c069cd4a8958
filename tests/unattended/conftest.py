import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Barrier, Event, Thread

import pytest

from arcani.formats.source import Source
from arcani.referee.campaigns.deadlines.ticking import tick
from arcani.referee.campaigns.founding import Campaigns
from tests.conftest import EXAMPLES

WEEKLY = "Wednesday 20:00 Europe/London"
BATTLEFIELD = "0505"

_THREE_KINGDOMS = f"""
battles = "table"
{(EXAMPLES / "frontier.toml").read_text()}
[[kingdoms]]
name = "Saxons"
gold = 1000
capital = "Marklo"

[[places]]
name = "Marklo"
kind = "town"
at = "1601"
owner = "Saxons"

[[characters]]
name = "Hengist"
kingdom = "Saxons"
rank = "king"
base = "Marklo"

[[legions]]
name = "Horde"
kingdom = "Huns"
at = "{BATTLEFIELD}"
"""


def utc(text):
    return datetime.fromisoformat(f"{text}Z")


class Clock:
    now = utc("2026-10-19 09:00")  # the Monday before Britain's clocks go back

    def set(self, text):
        self.now = utc(text)

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("arcani.store.clock.now", lambda: clock.now)
    return clock


def found(database, name):
    return Campaigns(database).new(name, Source.from_text(_THREE_KINGDOMS), seed="test")


@pytest.fixture
def rhine(database, clock):
    """Franks, Huns and Saxons, with turn 1 due on Wednesday 21 October at 19:00 UTC."""
    campaign = found(database, "rhine")
    campaign.timetable.change(WEEKLY)
    return campaign


def join_battle(campaign):
    """Resolve a turn that leaves the Franks and the Huns a battle to fight."""
    campaign.seat("Franks").give_orders(f"Ragnar the Tall: march {BATTLEFIELD}")
    campaign.resolve()


def ticked(database):
    return [(done.campaign, done.turn, done.outcome) for done in tick(database)]


def at_once(*deeds):
    start = Barrier(len(deeds))

    def do(deed):
        start.wait()
        return deed()

    with ThreadPoolExecutor(len(deeds)) as pool:
        return list(pool.map(do, deeds))


class Receiver(ThreadingHTTPServer):
    """Takes Apprise's `json://` notices on loopback."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.status = 200
        self.got = []
        self.reached, self.answering = Event(), Event()
        self.answering.set()

    def address(self, who, options=""):
        return f"json://user:hunter2@127.0.0.1:{self.server_port}/{who}{options}"

    def notices(self, who):
        return [(n["title"], n["message"]) for path, n in self.got if path == f"/{who}"]

    def titles(self, who):
        return [title for title, _ in self.notices(who)]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        notice = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.reached.set()
        self.server.answering.wait()
        if self.server.status == 200:
            self.server.got.append((self.path, notice))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with Receiver() as receiver:
        Thread(target=receiver.serve_forever, args=(0.01,), daemon=True).start()
        yield receiver
        receiver.answering.set()
        receiver.shutdown()
