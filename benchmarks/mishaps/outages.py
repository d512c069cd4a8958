"""A real server whose disk fills, or whose database goes away, while a client plays on."""

import os
import random
import resource
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple
from urllib.parse import quote

from arcani.intrigue import Rank
from arcani.referee import Database
from arcani.referee.campaigns.seating import Seating
from arcani.referee.links import HOST, Links
from benchmarks.clubs import SEAT, Client, Server, endless, serving
from benchmarks.mishaps.ledger import Ledger, Request
from tests.postgresql import Cluster

Trouble = Callable[[Server], AbstractContextManager[object]]

_MOST_REQUESTS = 550  # within one link's burst
_REQUESTS_AFTERWARDS = 4


class Outage(NamedTuple):
    errors: set[str]
    """What the client was told."""
    sheets: int
    faults: list[str]


class _Club:
    """Two kings give a task each and the host resolves, for ever. What fails is asked again."""

    def __init__(self, where: str, server: Server, name: str) -> None:
        with closing(Database(where)) as database:
            campaign = endless(database, name, 2)
            self._kings = [
                c.id for c in campaign.world().characters.values() if c.rank is Rank.KING
            ]
            seating = Seating(database, campaign)
            self._players = {k: Client(server, seating.issue(k)) for k, _ in self._kings}
            self._host = Client(server, Links(database).issue(HOST))
        self.ledger = Ledger(name)
        self._requests = self._all_requests()
        self._request = next(self._requests)

    def step(self) -> tuple[int, str] | None:
        """The status and the words of a refusal, if there is one."""
        name, turn, kingdom, lines = self._request
        if kingdom is None:
            path = f"/api/host/campaigns/{quote(name)}/resolution"
            status, answer = self._host.ask("POST", path, {"turn": turn})
        else:
            sheet = {"turn": turn, "text": lines[0]}
            status, answer = self._players[kingdom].ask("PUT", f"{SEAT}/orders", sheet)
        if status != 200:
            return status, answer["error"]
        self.ledger.acknowledge(self._request)
        self._request = next(self._requests)
        return None

    def until_refused(self) -> tuple[int, str] | None:
        return next(filter(None, (self.step() for _ in range(_MOST_REQUESTS))), None)

    def _all_requests(self) -> Iterator[Request]:
        for turn in count(1):
            for kingdom, king in self._kings:
                task = f"{king}: task Levy {turn} of the {kingdom}"
                yield Request(self.ledger.campaign, turn, kingdom, (task,))
            yield Request(self.ledger.campaign, turn)


def outages(where: str, trouble: Trouble, times: int, name: str = "outage") -> Outage:
    """The trouble begins at a random moment of a stream of requests, and ends once one fails."""
    moments, errors, faults = random.Random(times), set(), []
    with serving(where) as server, ThreadPoolExecutor(1) as pool:
        club = _Club(where, server, name)
        for _ in range(times):
            playing = pool.submit(club.until_refused)
            time.sleep(moments.uniform(0, 0.1))
            with trouble(server):
                status, words = playing.result() or (200, "")
            errors.add(words)
            faults += [f"the answer was {status}, not 503"] * (status != 503)
            later = filter(None, (club.step() for _ in range(_REQUESTS_AFTERWARDS)))
            faults += [f"it did not go on: {refusal}" for refusal in later]
        faults += ["the log has a traceback"] * (".py" in server.stop())
    with closing(Database(where)) as database:
        return Outage(errors, club.ledger.sheets, faults + club.ledger.audit(database))


def crashing(cluster: Cluster) -> Trouble:
    @contextmanager
    def crash(_server: Server) -> Iterator[None]:
        cluster.stop()
        try:
            yield
        finally:
            cluster.start()

    return crash


@contextmanager
def killing_workers(server: Server) -> Iterator[None]:
    def kill() -> None:
        while not over.wait(0.01):
            with suppress(OSError):  # it has just ended
                for worker in server.workers():
                    os.kill(worker, signal.SIGKILL)

    over = Event()
    with ThreadPoolExecutor(1) as pool:
        killing = pool.submit(kill)
        try:
            yield
        finally:
            over.set()
            killing.result()


def filling(disk: Path) -> Trouble:
    @contextmanager
    def fill(_server: Server) -> Iterator[None]:
        assert disk.is_mount(), "Only a file system made for the purpose may be filled."
        ballast = disk / "ballast"
        with suppress(OSError), ballast.open("wb", buffering=0) as stream:
            while True:
                stream.write(bytes(2**20))
        try:
            yield
        finally:
            ballast.unlink()

    return fill


@contextmanager
def size_limit(server: Server) -> Iterator[None]:
    """Writes fail as on a full disk, but only the server's, and with no need to be root."""
    limit = resource.RLIMIT_FSIZE
    before = resource.prlimit(server.process.pid, limit)
    resource.prlimit(server.process.pid, limit, (2**16, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, limit, before)


@contextmanager
def small_disk(megabytes: int) -> Iterator[Path | None]:
    """A file system of its own, where this user may mount one."""
    with TemporaryDirectory() as folder:
        mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder]
        if os.geteuid() or subprocess.run(mount, capture_output=True).returncode:
            yield None
            return
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", folder], check=True)
