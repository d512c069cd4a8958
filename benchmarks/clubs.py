"""A club to try things on: campaigns that do not end, a real server, and a client for it."""

import gzip
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from http.client import HTTPConnection
from tempfile import NamedTemporaryFile
from typing import IO, Any

from arcani.formats import intrigue_rules
from arcani.formats.scenario import write_scenario
from arcani.formats.source import Source
from arcani.intrigue import generate_world
from arcani.referee import Campaign, Campaigns, Database
from arcani.referee.campaigns.transactions import writing
from arcani.store.deadlines import keep, timer_of

PATIENCE_SECONDS = 120
SEAT = "/api/campaigns/seat"


def endless(database: Database, name: str, kingdoms: int) -> Campaign:
    world = generate_world(kingdoms, intrigue_rules(), name)
    scenario = write_scenario(replace(world, victory=replace(world.victory, referee=True)))
    campaign = Campaigns(database).new(name, Source.from_text(scenario), seed=name)
    campaign.timetable.change("daily 20:00 Europe/London", extend="30 days")
    return campaign


def make_due(database: Database, name: str, at: datetime) -> None:
    """To the second, and in the past if need be, as no host could."""
    with writing(database, name) as game:
        keep(game, timer_of(game)._replace(due=at, reminder=None))


@dataclass(frozen=True)
class Server:
    process: "subprocess.Popen[str]"
    port: int
    log: IO[str]

    def stop(self) -> str:
        """As a service manager would. Gives the log."""
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)
        self.log.seek(0)
        return self.log.read()


@contextmanager
def serving(where: str, *options: str) -> Iterator[Server]:
    """`arcani serve` in a process of its own, on a free loopback port."""
    command = [sys.executable, "-m", "arcani", "serve", "--db", where, "--port", "0", *options]
    with (
        NamedTemporaryFile("a+") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            assert process.stdout
            address = re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            assert address, "The server did not start."
            server = Server(process, int(address[1]), log)
            Client(server, "").ask("GET", "/health")
            yield server
        finally:
            process.kill()


class Client:
    """The holder of one link, on one connection. It is light, to leave the cores to the server."""

    def __init__(self, server: Server, link: str) -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port, PATIENCE_SECONDS)
        self._headers = {
            "Authorization": f"Bearer {link.partition('#')[2]}",
            "Content-Type": "application/json",
            "Accept-Encoding": "gzip",
        }

    def __del__(self) -> None:
        self._connection.close()

    def ask(self, method: str, path: str, body: object = None) -> tuple[int, Any]:
        sent = None if body is None else json.dumps(body).encode()
        try:
            self._connection.request(method, path, sent, self._headers)
            response = self._connection.getresponse()
            data = response.read()
        except OSError:
            self._connection.close()  # the next request opens another
            raise
        data = gzip.decompress(data) if response.getheader("Content-Encoding") else data
        return response.status, json.loads(data or "null")
