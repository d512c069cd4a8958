"""A club to try things on: campaigns that do not end, a real server, and a client for it."""

import gzip
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from http.client import HTTPConnection
from pathlib import Path
from statistics import quantiles
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import IO, Any, NamedTuple, TypeVar

from arcani.analysis.bots import make_bot
from arcani.formats import intrigue_rules
from arcani.formats.scenario import write_scenario
from arcani.formats.source import Source
from arcani.intrigue import generate_world
from arcani.intrigue.rules import LATEST_EDITION
from arcani.referee import Campaign, Campaigns, Database, restore
from arcani.referee.backups import back_up
from arcani.referee.campaigns.seating import Seating
from arcani.referee.campaigns.transactions import writing
from arcani.store.deadlines import save_timer, timer_of
from tests import postgresql

PATIENCE_SECONDS = 120
SEAT = "/api/campaigns/seat"
HOSTED = "/api/host/campaigns"

_T = TypeVar("_T")


def endless(database: Database, name: str, kingdoms: int) -> Campaign:
    world = generate_world(kingdoms, intrigue_rules(), name)
    scenario = write_scenario(
        replace(world, victory=replace(world.victory, referee=True)), LATEST_EDITION
    )
    campaign = Campaigns(database).new(name, Source.from_text(scenario), seed=name)
    campaign.timetable.change("daily 20:00 Europe/London", extend="30 days")
    return campaign


def on_both(build: Callable[[Database], _T], copies: int = 1) -> Iterator[tuple[str, _T]]:
    """Build a database once, and give fresh copies of it on SQLite and then on PostgreSQL."""
    with TemporaryDirectory() as folder:
        with closing(Database(Path(folder, "built.db"))) as database:
            built = build(database)
            backup, _ = back_up(database, Path(folder, "built.db.gz"))
        print("On SQLite", flush=True)
        for copy in range(copies):
            restore(backup, file := str(Path(folder, f"arcani-{copy}.db")))
            yield file, built
        if not postgresql.programs():
            raise SystemExit(postgresql.HOW_TO_GET_IT)
        print("On PostgreSQL", flush=True)
        with postgresql.running() as cluster:
            for _ in range(copies):
                with cluster.database() as url:
                    restore(backup, url)
                    yield url, built


class Player(NamedTuple):
    campaign: str
    link: str
    sheet: str
    """The good bot's orders for the open turn."""


def under_way(database: Database, name: str, turns: int, players: int) -> Iterator[Player]:
    """A campaign of 12 kingdoms that bots have played for some turns, and its first seats."""
    campaign = endless(database, name, 12)
    kingdoms = campaign.status().kingdoms
    campaign.set_bot(kingdoms)
    for turn in range(1, turns + 1):
        campaign.resolve(turn)
    campaign.set_bot(kingdoms[:players], None)
    for kingdom in kingdoms[:players]:
        sheet = "\n".join(map(str, make_bot("good", "").orders(campaign.seat(kingdom).view())))
        yield Player(name, Seating(database, campaign).issue(kingdom), sheet)


def slowest_twentieth(seconds: Iterable[float]) -> float:
    """The milliseconds within which 95% came."""
    return quantiles(seconds, n=20)[-1] * 1000


def make_due(database: Database, name: str, at: datetime) -> None:
    """To the second, and in the past if need be, as no host could."""
    with writing(database, name) as game:
        save_timer(game, timer_of(game)._replace(due=at, reminder=None))


@dataclass(frozen=True)
class Server:
    process: "subprocess.Popen[str]"
    port: int
    log: IO[str]

    def workers(self) -> list[int]:
        """The process ids. This and `usage` need Linux."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        children = [int(pid) for listed in lists for pid in listed.read_text().split()]
        return [pid for pid in children if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()]

    def usage(self) -> tuple[float, float]:
        """Peak megabytes and CPU seconds, of the server and its workers together."""
        megabytes = seconds = 0.0
        for folder in (Path(f"/proc/{pid}") for pid in [self.process.pid, *self.workers()]):
            megabytes += (
                int(re.findall(r"VmHWM:\s*(\d+)", (folder / "status").read_text())[0]) / 1024
            )
            ticks = (folder / "stat").read_text().rpartition(")")[2].split()[11:13]
            seconds += sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
        return megabytes, seconds

    def stop(self) -> str:
        """As a service manager would. Gives the log."""
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)
        self.log.seek(0)
        return self.log.read()


@contextmanager
def serving(where: str, *options: str) -> Iterator[Server]:
    """`arcani serve` in a process group of its own, on a free loopback port."""
    command = [sys.executable, "-m", "arcani", "serve", "--db", where, "--port", "0", *options]
    with (
        NamedTemporaryFile("a+") as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, start_new_session=True
        ) as process,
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
        self._headers = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
        if link:
            self._headers["Authorization"] = f"Bearer {link.partition('#')[2]}"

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
        is_json = "json" in response.getheader("Content-Type", "")
        return response.status, json.loads(data) if is_json and data else None
