"""Processes that are killed at work, and processes that race."""

import multiprocessing
import random
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Barrier
from typing import NamedTuple

from arcani.analysis import make_bot
from arcani.referee import Campaign, Database, tick
from arcani.store import clock
from benchmarks.clubs import PATIENCE_SECONDS, endless, make_due
from benchmarks.mishaps.ledger import Deed, Ledger

RACERS = 4

_CAMPAIGNS = 2
_KINGDOMS = 3
_LONGEST_LIFE_SECONDS = 0.1
# Each process is forked from one that has only imported Arcani, which saves a second apiece.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([__name__, "sqlalchemy.dialects.postgresql.psycopg", "psycopg"])


class Kills(NamedTuple):
    during: Counter[str]
    sheets: int
    turns: int
    faults: list[str]


def hard_kills(where: str, count: int) -> Kills:
    """After each kill the database is opened afresh, with nobody having kept it open."""
    with closing(Database(where)) as database:
        names = [endless(database, f"killed {n}", _KINGDOMS).name for n in range(_CAMPAIGNS)]
    ledgers = {name: Ledger(name) for name in names}
    moments, during, faults = random.Random(count), Counter[str](), []
    for number in range(count):
        ledger = ledgers[names[number % len(names)]]
        since, doubtful = ledger.turn, None
        for doubtful, done in _told_until_killed(where, ledger.campaign, number, moments):
            if done:
                ledger.acknowledge(doubtful)
        with closing(Database(where)) as database:
            if doubtful and not done:
                during["order entry" if doubtful.kingdom else "resolution"] += 1
                ledger.settle(database, doubtful)
            faults += ledger.faults(database, since)
    with closing(Database(where)) as database:
        faults += [fault for ledger in ledgers.values() for fault in ledger.audit(database)]
    sheets, turns = map(sum, zip(*((x.sheets, x.turn - 1) for x in ledgers.values()), strict=True))
    return Kills(during, sheets, turns, faults)


def _told_until_killed(
    where: str, name: str, seed: int, moments: random.Random
) -> Iterator[tuple[Deed, bool]]:
    hearing, telling = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=_play, args=(where, name, seed, telling), daemon=True)
    process.start()
    telling.close()
    with hearing:
        yield hearing.recv()
        time.sleep(moments.uniform(0, _LONGEST_LIFE_SECONDS))
        process.kill()
        process.join()
        assert (process.exitcode or 0) < 0, "The process failed before it was killed."
        with suppress(EOFError, OSError):
            while True:
                yield hearing.recv()


def _play(where: str, name: str, seed: int, telling: Connection) -> None:
    """Tells of each deed before it is asked for, and again once Arcani has acknowledged it."""
    campaign, bot = Campaign(Database(where), name), make_bot("random", str(seed))
    while True:
        status = campaign.status()
        seats = [campaign.seat(k) for k in status.kingdoms if k not in status.out]
        sheets = [(seat, list(bot.orders(seat.view()))) for seat in seats]
        for seat, orders in sheets:
            deed = Deed(name, status.turn, seat.kingdom, tuple(map(str, orders)))
            telling.send((deed, False))
            seat.give_orders(orders, turn=status.turn)
            telling.send((deed, True))
        telling.send((Deed(name, status.turn), False))
        campaign.resolve(status.turn)
        telling.send((Deed(name, status.turn), True))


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
