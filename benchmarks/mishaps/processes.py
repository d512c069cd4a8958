"""Processes that are killed at work, and processes that race."""

import multiprocessing
import random
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import cycle, islice
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Barrier
from typing import NamedTuple, TypeAlias

from arcani.analysis.bots import make_bot
from arcani.referee import Campaign, Database, tick
from arcani.store import clock
from benchmarks.clubs import PATIENCE_SECONDS, endless, make_due
from benchmarks.mishaps.ledger import Ledger, Request

RACERS = 4

_CAMPAIGNS = 2
_KINGDOMS = 2
_MOST_REQUESTS = 9
# Each process is forked from one that has only imported Arcani, which saves a second apiece.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([__name__, "sqlalchemy.dialects.postgresql.psycopg", "psycopg"])

_Told: TypeAlias = tuple[Request, float | None]
"""A request about to be asked for, or one that was acknowledged after so many seconds."""


class Kills(NamedTuple):
    during: Counter[str]
    sheets: int
    turns: int
    faults: list[str]


def hard_kills(where: str, count: int) -> Kills:
    """After each kill the database is opened afresh, with nobody having kept it open."""
    with closing(Database(where)) as database:
        ledgers = [Ledger(endless(database, f"k{n}", _KINGDOMS).name) for n in range(_CAMPAIGNS)]
    killer, during, faults = _Killer(where), Counter[str](), []
    for ledger in islice(cycle(ledgers), count):
        since, doubtful = ledger.turn, None
        for request, seconds in killer.told(ledger.campaign):
            doubtful = request if seconds is None else None
            if not doubtful:
                ledger.acknowledge(request)
        with closing(Database(where)) as database:
            if doubtful:
                during[doubtful.kind] += 1
                ledger.settle(database, doubtful)
            faults += ledger.faults(database, since)
    with closing(Database(where)) as database:
        faults += [fault for ledger in ledgers for fault in ledger.audit(database)]
    sheets, turns = sum(x.sheets for x in ledgers), sum(x.turn - 1 for x in ledgers)
    return Kills(during, sheets, turns, faults)


class _Killer:
    """Picks a request, and a moment within the time that the last of its kind took."""

    def __init__(self, where: str) -> None:
        self._where = where
        self._whim = random.Random("kills")
        self._took = dict[str, float]()

    def told(self, name: str) -> Iterator[_Told]:
        hearing, telling = _PROCESSES.Pipe(duplex=False)
        given = (self._where, name, str(self._whim.random()), telling)
        process = _PROCESSES.Process(target=_play, args=given, daemon=True)
        process.start()
        telling.close()
        with hearing:
            for _ in range(2 * self._whim.randrange(_MOST_REQUESTS) + 1):
                request, seconds = hearing.recv()
                self._took |= {request.kind: seconds} if seconds else {}
                yield request, seconds
            time.sleep(self._whim.uniform(0, self._took.get(request.kind, 0)))
            process.kill()
            process.join()
            assert (process.exitcode or 0) < 0, "The process failed before it was killed."
            with suppress(EOFError, OSError):
                while True:
                    yield hearing.recv()


def _play(where: str, name: str, seed: str, telling: Connection) -> None:
    @contextmanager
    def doing(request: Request) -> Iterator[None]:
        telling.send((request, None))
        start = time.perf_counter()
        yield
        telling.send((request, time.perf_counter() - start))

    campaign, bot = Campaign(Database(where), name), make_bot("random", seed)
    while True:
        status = campaign.status()
        for seat in (campaign.seat(k) for k in status.kingdoms if k not in status.out):
            orders = list(bot.orders(seat.view()))
            with doing(Request(name, status.turn, seat.kingdom, tuple(map(str, orders)))):
                seat.give_orders(orders, turn=status.turn)
        with doing(Request(name, status.turn)):
            campaign.resolve(status.turn)


def deadline_races(where: str, count: int) -> list[str]:
    """What went wrong when four processes ticked at the same instant, `count` times over."""
    start = _PROCESSES.Barrier(RACERS + 1)
    pipes = [_PROCESSES.Pipe(duplex=False) for _ in range(RACERS)]
    faults = []
    with closing(Database(where)) as database:
        campaign = endless(database, "raced", _KINGDOMS)
        campaign.set_bot(campaign.status().kingdoms, "random")
        racers = [
            _PROCESSES.Process(target=_race, args=(where, count, start, telling), daemon=True)
            for _, telling in pipes
        ]
        for racer in racers:
            racer.start()
        for turn in range(1, count + 1):
            make_due(database, campaign.name, clock.now())
            start.wait(PATIENCE_SECONDS)
            told = [outcome for hearing, _ in pipes for outcome in hearing.recv()]
            if told != [(turn, "resolved")] or campaign.status().turn != turn + 1:
                faults.append(f"turn {turn}: {told}")
    for racer in racers:
        racer.join()
    return faults


def _race(where: str, count: int, start: Barrier, telling: Connection) -> None:
    with closing(Database(where)) as database:
        for _ in range(count):
            start.wait(PATIENCE_SECONDS)
            try:
                telling.send([(done.turn, done.outcome) for done in tick(database)])
            except Exception as error:  # noqa: BLE001 - it is reported as a fault
                telling.send([repr(error)])
