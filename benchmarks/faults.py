"""Kills, a full disk, a crashed database and a race, on SQLite and PostgreSQL. It needs Linux.

Kills: a process gives the random bot's orders and resolves turns, telling this one of each request
before it starts and once it is acknowledged, and gets SIGKILL at a random moment. After each kill
the campaign must hold exactly what was acknowledged, with the request in hand whole or absent.

Outages: a client streams orders and resolutions to `arcani serve`. At a random moment a small
file system is filled (or, unless run as root, the server's file size is limited), or PostgreSQL
is stopped as in a crash, or the server's workers get SIGKILL.
The answer must be a 503, and the same server must go on afterwards.

Race: four processes leave a barrier together and tick one overdue campaign.

After the kills and the outages, every turn's orders are compared and the export is verified.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.mishaps.outages import (
    Outage,
    crashing,
    filling,
    killing_workers,
    outages,
    size_limit,
    small_disk,
)
from benchmarks.mishaps.processes import RACERS, deadline_races, hard_kills
from benchmarks.report import report
from tests import postgresql

KILLS = 200
RACES = 50
OUTAGES = 5


def main() -> None:
    with TemporaryDirectory() as folder:
        sqlite = str(Path(folder, "arcani.db"))
        _kill_and_race("SQLite", sqlite)
        with small_disk(16) as disk:
            if disk:
                _tell("SQLite, a full disk", outages(f"{disk}/arcani.db", filling(disk), OUTAGES))
            else:
                _tell("SQLite, a size limit", outages(sqlite, size_limit, OUTAGES))
    if not postgresql.programs():
        raise SystemExit(postgresql.HOW_TO_GET_IT)
    with postgresql.running() as cluster, cluster.database() as url:
        _kill_and_race("PostgreSQL", url)
        _tell("PostgreSQL, a crash in mid-request", outages(url, crashing(cluster), OUTAGES))
    with small_disk(128) as disk:
        if not disk:
            print("PostgreSQL, a full disk: not tried, since only root can make a small one.")
            return
        with postgresql.running(within=disk) as cluster, cluster.database() as url:
            _tell("PostgreSQL, a full disk", outages(url, filling(disk), OUTAGES))


def _kill_and_race(kind: str, where: str) -> None:
    kills = hard_kills(where, KILLS)
    during = ", ".join(f"{count} in {request}" for request, count in sorted(kills.during.items()))
    what = f"{kind}, {KILLS} kills ({during}) over {kills.sheets} sheets and {kills.turns} turns"
    _verdict(what, kills.faults)
    _verdict(f"{kind}, {RACES} races of {RACERS} processes", deadline_races(where, RACES))
    _tell(f"{kind}, killed workers", outages(where, killing_workers, OUTAGES, "workers"))


def _tell(what: str, outage: Outage) -> None:
    _verdict(f"{what}, {OUTAGES} times over {outage.sheets} sheets", outage.faults)
    for error in sorted(outage.errors):
        print(f"  The player reads: {error}")


def _verdict(what: str, faults: Sequence[str]) -> None:
    report(what, f"{len(faults)} faults", "none", not faults)
    for fault in faults[:5]:
        print(f"  {fault}")


if __name__ == "__main__":
    main()
