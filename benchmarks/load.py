"""One server with 50 campaigns of 12 kingdoms, and 200 clients. It needs Linux.

Each campaign is some turns old, and has four players and eight bots. Each client holds a connection
and makes one request a second. At a random second of each minute it loads what a page does (the
map, the board, its options and its orders), and the last three again on each new turn. Otherwise it
polls, or one time in five saves a full sheet of orders, or one in twenty reads its report.

The first minute is an ordinary one, on a server that has just started. The
second is a rush: every campaign's deadline falls in it, so the server also plays 400 bots and
resolves 50 turns.

A request's time runs from when it was due to be sent, so a slow answer counts against the next
one too. Any answer but 200 is an error, except a 409 for orders whose turn had just closed.
Memory is the sum of the peak resident sizes of the server and its workers.
"""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from statistics import median
from typing import Any, NamedTuple

from arcani.referee import Campaigns, Database
from arcani.store import clock
from benchmarks.clubs import (
    SEAT,
    Client,
    Player,
    Server,
    make_due,
    on_both,
    serving,
    slowest_twentieth,
    under_way,
)
from benchmarks.report import report

CAMPAIGNS, PLAYERS = 50, 4
TURNS_PLAYED = 4
SECONDS = 60
TARGET_MS, TARGET_MB = 250, 500

_OF_A_TURN = ["board", "options", "orders"]
_BETWEEN_TURNS = {"status": 15, "save": 4, "report": 1}


class Answer(NamedTuple):
    what: str
    seconds: float
    error: str | None


def main() -> None:
    for where, players in on_both(_found):
        _two_minutes(where, players)


def _two_minutes(where: str, players: list[Player]) -> None:
    with closing(Database(where)) as database:
        with serving(where) as server:
            _minute("An ordinary minute", server, players)
            _spread_deadlines(database)
            _minute("A minute of deadlines", server, players)
            megabytes, _ = server.usage()
        turns = [status.turn for status in Campaigns(database).statuses()]
    resolved = turns.count(TURNS_PLAYED + 2)
    report("Turns resolved", str(resolved), f"all {CAMPAIGNS}", resolved == CAMPAIGNS)
    report("Peak memory", f"{megabytes:.0f} MB", f"under {TARGET_MB}", megabytes < TARGET_MB)


def _minute(title: str, server: Server, players: list[Player]) -> None:
    start, (_, before) = time.monotonic() + 1, server.usage()
    with ThreadPoolExecutor(len(players)) as pool:
        games = [
            pool.submit(_play, Client(server, one.link), one, start + n / len(players))
            for n, one in enumerate(players)
        ]
        answers = [answer for game in games for answer in game.result()]
    _, after = server.usage()
    print(f"{title}, in which the server used {after - before:.0f} CPU seconds")
    _tell(answers)


def _found(database: Database) -> list[Player]:
    names = (f"Campaign {number}" for number in range(CAMPAIGNS))
    return [one for name in names for one in under_way(database, name, TURNS_PLAYED, PLAYERS)]


def _spread_deadlines(database: Database) -> None:
    for number, name in enumerate(Campaigns(database).names()):
        seconds = 10 + (SECONDS - 20) * number / CAMPAIGNS
        make_due(database, name, clock.now() + timedelta(seconds=seconds))


def _play(client: Client, player: Player, start: float) -> list[Answer]:
    """In the second of the two turns the sheet is empty."""
    whim, answers = random.Random(player.sheet), []
    turn, to_load = TURNS_PLAYED + 1, list[str]()
    arrival = whim.randrange(SECONDS - len(_OF_A_TURN))
    for second in range(SECONDS):
        time.sleep(max(0, start + second - time.monotonic()))
        to_load += ["ground", *_OF_A_TURN] * (second == arrival)
        what = to_load.pop(0) if to_load else _pick(whim)
        status, body = _ask(client, what, turn, player.sheet * (turn == TURNS_PLAYED + 1))
        overtaken = status == 409 and "is open" in body["error"]
        error = None if status == 200 or overtaken else f"{what}: {status} {body}"
        answers.append(Answer(what, time.monotonic() - start - second, error))
        if what == "status" and not error and body["turn"] != turn:
            turn, to_load = body["turn"], to_load + _OF_A_TURN
    return answers


def _pick(whim: random.Random) -> str:
    return whim.choices(list(_BETWEEN_TURNS), list(_BETWEEN_TURNS.values()))[0]


def _ask(client: Client, what: str, turn: int, sheet: str) -> tuple[int, Any]:
    try:
        if what == "save":
            return client.ask("PUT", f"{SEAT}/orders", {"turn": turn, "text": sheet})
        return client.ask("GET", f"{SEAT}/{what}")
    except OSError as error:
        return 0, repr(error)


def _tell(answers: list[Answer]) -> None:
    for what, count in Counter(answer.what for answer in answers).most_common():
        middle = median(answer.seconds for answer in answers if answer.what == what)
        print(f"  {what}: {count:,} requests, median {middle * 1000:.0f} ms")
    errors = [answer.error for answer in answers if answer.error]
    report(f"Errors in {len(answers):,} requests", str(len(errors)), "none", not errors)
    for error in errors[:5]:
        print(f"  {error}")
    slow = slowest_twentieth(answer.seconds for answer in answers)
    report("95% answered within", f"{slow:.0f} ms", f"at most {TARGET_MS}", slow <= TARGET_MS)


if __name__ == "__main__":
    main()
