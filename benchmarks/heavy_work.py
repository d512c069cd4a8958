"""What heavy work does to everyone else's requests, on one server.

Four players take turns to poll, read their board and save a sheet, each every tenth of a second.

Planner: the median of those requests while a visitor repeats a question at the limit of what the
page allows, against the median with no visitor, in alternating spells of five seconds.

Bot: in another campaign the host resolves a turn whose bot would think for 40 seconds. The players
save sheets meanwhile, and the slowest save is given beside the slowest with no bot.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from statistics import median
from threading import Event

from arcani.intrigue import Order, View
from arcani.referee import Campaigns, Database
from arcani.referee.links import HOST, Links
from benchmarks.clubs import (
    HOSTED,
    SEAT,
    Client,
    Player,
    Server,
    endless,
    on_both,
    serving,
    under_way,
)
from benchmarks.report import report

QUESTION = "/calculator/plan?target=count&agent=1&agent=3&agent=5&agent=7&turns=10"
SPELLS, SPELL_SECONDS = 3, 5
THINKING_SECONDS = 40
TARGET = 2


class SlowBot:
    def orders(self, view: View) -> list[Order]:
        until = time.monotonic() + THINKING_SECONDS
        while time.monotonic() < until:
            pass
        return []


def main() -> None:
    for where, (players, host) in on_both(_found):
        with serving(where) as server:
            _spell(server, players, ["status", "board", "save"])  # to fill the caches
            _beside_the_planner(server, players)
            _beside_a_bot(server, players, Client(server, host))
        with closing(Database(where)) as database:
            rested = not any(Campaigns(database).open("slow").log()[0]["orders"].values())
        report("The slow bot's kingdom", "rested" if rested else "acted", "it rests", rested)


def _found(database: Database) -> tuple[list[Player], str]:
    slow = endless(database, "slow", 2)
    slow.set_bot(slow.status().kingdoms[0], "benchmarks.heavy_work:SlowBot")
    return list(under_way(database, "busy", turns=4, players=4)), Links(database).issue(HOST)


def _beside_the_planner(server: Server, players: list[Player]) -> None:
    alone, beside, questions = list[float](), list[float](), list[float]()

    def visit(leave: Event) -> None:
        visitor = Client(server, "")
        while not leave.is_set():
            start = time.monotonic()
            status, _ = visitor.ask("GET", QUESTION)
            assert status == 200, status
            questions.append(time.monotonic() - start)

    for _ in range(SPELLS):
        alone += _spell(server, players, ["status", "board", "save"])
        with ThreadPoolExecutor(1) as pool:
            visiting = pool.submit(visit, leave := Event())
            beside += _spell(server, players, ["status", "board", "save"])
            leave.set()
            visiting.result()
    ratio = median(beside) / median(alone)
    figure = f"{median(beside) * 1000:.1f} ms against {median(alone) * 1000:.1f}, {ratio:.2f} times"
    what = f"Beside a planner question of {median(questions):.1f} s"
    report(what, figure, f"at most {TARGET}", ratio <= TARGET)


def _beside_a_bot(server: Server, players: list[Player], host: Client) -> None:
    alone, beside, start = _spell(server, players, ["save"]), list[float](), time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        resolving = pool.submit(host.ask, "POST", f"{HOSTED}/slow/resolution", {"turn": 1})
        resolving.add_done_callback(
            lambda _: print(f"  resolved in {time.monotonic() - start:.0f} s")
        )
        while not resolving.done():
            beside += _spell(server, players, ["save"])
        assert resolving.result()[0] == 200
    figure = f"{max(beside) * 1000:.0f} ms, against {max(alone) * 1000:.0f} with no bot"
    report("The slowest save while a bot thinks", figure, "no wait, so under 1 s", max(beside) < 1)


def _spell(server: Server, players: list[Player], requests: list[str]) -> list[float]:
    seconds, until = [], time.monotonic() + SPELL_SECONDS
    clients = [(Client(server, player.link), player.sheet) for player in players]
    for (client, sheet), what in zip(cycle(clients), cycle(requests)):
        if (start := time.monotonic()) > until:
            break
        if what == "save":
            status, _ = client.ask("PUT", f"{SEAT}/orders", {"turn": 5, "text": sheet})
        else:
            status, _ = client.ask("GET", f"{SEAT}/{what}")
        assert status == 200
        seconds.append(time.monotonic() - start)
        time.sleep(0.1 / len(players))
    return seconds


if __name__ == "__main__":
    main()
