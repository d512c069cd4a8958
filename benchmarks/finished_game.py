"""Reading a game of 12 kingdoms that has ended after 240 turns, against the same game running.

Both are asked through one server, in turn, for each kingdom still in play. The running game's
figure is its report or board of the open turn. A replay step is a turn never asked for before, and
is set against the running game's board of a turn never asked for before. Each figure is the median
of the times by the clock, with the slowest beside it. Give the path of a database that holds such a
campaign, called `long`, as `LONG_GAME` to save playing it.
"""

import os
import time
from contextlib import closing
from itertools import count
from statistics import median

from arcani.formats.source import Source
from arcani.referee import Campaigns, Database
from arcani.referee.campaigns.seating import Seating
from benchmarks.clubs import SEAT, Client, endless, on_both, serving
from benchmarks.report import report

TURNS = 240
ROUNDS = 5
TARGET = 2


def main() -> None:
    for where, links in on_both(_found):
        with serving(where) as server:
            seats = [(Client(server, running), Client(server, over)) for running, over in links]
            past = count(TURNS - 1, -2)
            _compare("Report", [(seat, "report", "report") for seat in seats * ROUNDS])
            _compare("Board", [(seat, "board", "board") for seat in seats * ROUNDS])
            steps = zip(seats * ROUNDS, past, strict=False)
            _compare("Replay step", [(s, f"board?turn={n}", f"replay?turn={n}") for s, n in steps])
            print(f"  Peak memory, with the workers: {server.usage()[0]:.0f} MB")


def _found(database: Database) -> list[tuple[str, str]]:
    campaigns = Campaigns(database)
    if played := os.environ.get("LONG_GAME"):
        with closing(Database(played)) as other:
            running = campaigns.import_(Source("long", Campaigns(other).open("long").export()))
    else:
        running = endless(database, "long", 12)
        running.set_bot(running.status().kingdoms)
        for turn in range(1, TURNS):
            running.resolve(turn)
    over = campaigns.import_(Source("long", running.export()), "over")
    over.end()
    status = running.status()
    kingdoms = [kingdom for kingdom in status.kingdoms if kingdom not in status.out]
    return [
        (Seating(database, running).issue(k), Seating(database, over).issue(k)) for k in kingdoms
    ]


def _compare(what: str, requests: list[tuple[tuple[Client, Client], str, str]]) -> None:
    times = [(_time(seat[0], one), _time(seat[1], other)) for seat, one, other in requests]
    running, over = zip(*times, strict=True)
    ratio = median(over) / median(running)
    figure = f"{median(over):.0f} ms (slowest {max(over):.0f}) against {median(running):.0f}"
    report(what, f"{figure}, {ratio:.2f} times", f"at most {TARGET}", ratio <= TARGET)


def _time(client: Client, path: str) -> float:
    start = time.perf_counter()
    assert client.ask("GET", f"{SEAT}/{path}")[0] == 200
    return (time.perf_counter() - start) * 1000


if __name__ == "__main__":
    main()
