"""How long a check takes to answer, on a roster of 200 figures with 10,000 entries in its log.

The log is made by the real engine, in SQLite. `arcani serve` runs as a process of its own, and one
client on loopback asks what the page asks for a check: the figure's card, the action's odds, and
the roll, whose answer holds the whole roster. Times run from sending to the answer's last byte.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from arcani.referee.rosters.changes import checking
from arcani.referee.rosters.open_roster import OpenRoster
from arcani.referee.rosters.roster import Rosters
from arcani.skirmish import Attempt
from arcani.store.database import Database

FIGURES = 200
ENTRIES = 10_000
CHECKS = 150
TARGET_MS = 100


def main() -> None:
    with TemporaryDirectory() as folder:
        file = Path(folder, "arcani.db")
        token = _fill(file)
        with _server(file) as port, closing(HTTPConnection("127.0.0.1", port)) as client:
            rounds = [_three_taps(client, token, number) for number in range(1, CHECKS + 1)]
    print(f"{FIGURES} figures, {ENTRIES:,} entries, {CHECKS} checks")
    taps = zip(*rounds, strict=True)
    for tap, times in zip(("the figure", "the action", "the roll"), taps, strict=True):
        slow = quantiles(times, n=20)[-1]
        verdict = "met" if slow <= TARGET_MS else "missed"
        print(
            f"{tap}: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms; "
            f"at most {TARGET_MS}: {verdict}"
        )


def _fill(file: Path) -> str:
    """Make the roster, and give its link's token."""
    with closing(Database(file)) as database:
        roster = Rosters(database).create("Brigade", seed="benchmark")
        roster.add("Rifleman", {"agility": 2, "evade": 1}, count=FIGURES, weapon="Rifle")
        with database.writing() as connection:
            opened = OpenRoster(connection, roster.name, lock=True)
            for entry in range(1, ENTRIES):
                opened.record(
                    checking(opened, entry % FIGURES + 1, Attempt("hide"), ()), f"{entry}"
                )
        return roster.issue_link().partition("#")[2]


@contextmanager
def _server(file: Path) -> Iterator[int]:
    command = [sys.executable, "-m", "arcani", "serve", "--port", "0", "--db", str(file)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield int(re.findall(r":(\d+)/", server.stdout.readline())[0])
        finally:
            server.terminate()


def _three_taps(client: HTTPConnection, token: str, figure: int) -> list[float]:
    headers = {
        "Authorization": f"Bearer {token}",
        "Content-Type": "application/json",
        "Accept-Encoding": "gzip",
    }

    def milliseconds(method: str, path: str, body: str | None = None) -> float:
        start = perf_counter()
        client.request(method, f"/api/rosters/mine/figures/{figure}{path}", body, headers)
        response = client.getresponse()
        response.read()
        assert response.status == 200, response.status
        return (perf_counter() - start) * 1000

    roll = json.dumps({"attempt": {"action": "climb"}, "key": f"timed-{figure}"})
    return [
        milliseconds("GET", ""),
        milliseconds("GET", "/odds?action=climb"),
        milliseconds("POST", "/checks", roll),
    ]


if __name__ == "__main__":
    main()
