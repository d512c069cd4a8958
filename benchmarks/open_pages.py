"""2,000 open pages in 200 campaigns of 12 kingdoms, on one server, for a minute. It needs Linux.

The pages open over 20 seconds, which are not measured. Each then waits for news as the real page
does. Its sheet is full but for two orders, which it saves in the minute as the page does, one at a
time on a second connection. In that minute the host resolves 20 campaigns, three seconds apart.
The same work is then done at 1.7 times the rate, which takes 35 seconds.

A save's time runs from when it was due to be sent. A new turn is shown once a page has its status,
board, choices and orders; that time runs from the answer to the host. Memory is the sum of the peak
resident sizes of the server and its workers. The pages run on the same two cores.
"""

import asyncio
import gzip
import json
import random
import resource
import secrets
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle
from math import inf
from typing import Any
from urllib.parse import quote

from arcani.referee import Database, Seat
from arcani.referee.links import HOST, Links
from benchmarks.clubs import (
    HOSTED,
    SEAT,
    Player,
    Server,
    on_both,
    serving,
    slowest_twentieth,
    under_way,
)
from benchmarks.report import report

CAMPAIGNS, PAGES, RESOLVED = 200, 10, 20
OPENING, SECONDS = 20, 60
RATES = (1, 1.7)
TURN = 2


@dataclass
class Tally:
    saves: list[float] = field(default_factory=list)
    resolved: dict[str, float] = field(default_factory=dict)
    shown: list[tuple[str, float]] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)


class Line:
    """One connection, with as little of HTTP as will do."""

    def __init__(self, server: Server, link: str) -> None:
        self._port, self._token = server.port, link.partition("#")[2]
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.tag = "nothing"

    async def ask(
        self, request: str, body: object = None, *, wait: bool = False
    ) -> tuple[int, Any]:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        sent = b"" if body is None else json.dumps(body).encode()
        lines = [f"{request} HTTP/1.1", "Host: localhost", f"Authorization: Bearer {self._token}"]
        lines += ["Accept-Encoding: gzip", "Content-Type: application/json"]
        lines += [f"Content-Length: {len(sent)}", *[f"Arcani-Seen: {self.tag}"] * wait]
        lines += [f"Arcani-Once: {secrets.token_hex(12)}"] * bool(sent)
        writer.write("\r\n".join([*lines, "", ""]).encode() + sent)
        first, *rest = (await reader.readuntil(b"\r\n\r\n")).decode().lower().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in rest)
        data = await reader.readexactly(int(headers.get("content-length", 0)))
        self.tag = headers.get("arcani-tag", self.tag)
        data = gzip.decompress(data) if "content-encoding" in headers else data
        return int(first.split()[1]), json.loads(data or "null")


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    for rate, (where, (players, host)) in zip(cycle(RATES), on_both(_found, len(RATES))):
        with serving(where) as server:
            tally, seconds = asyncio.run(_play(server, players, host, SECONDS / rate))
            megabytes, _ = server.usage()
        print(f"  At {rate} times the rate: {len(tally.saves):,} saves, {seconds:.0f} CPU seconds")
        report("Errors", str(dict(tally.errors) or 0), "none", not tally.errors)
        slow = slowest_twentieth(tally.saves)
        report("95% of saves within", f"{slow:.0f} ms", "at most 250", slow <= 250)
        latest = max((at - tally.resolved[name] for name, at in tally.shown), default=inf)
        figure = f"{latest:.2f} s at the latest, on {len(tally.shown)} pages"
        met = latest <= 1 and len(tally.shown) == RESOLVED * PAGES
        report("A new turn shown", figure, f"1 s, on {RESOLVED * PAGES}", met)
        report("Peak memory", f"{megabytes:.0f} MB", "under 1,024", megabytes < 1024)


def _found(database: Database) -> tuple[list[Player], str]:
    names = (f"Campaign {number}" for number in range(CAMPAIGNS))
    players = [one for name in names for one in under_way(database, name, TURN - 1, PAGES)]
    for one in players:
        grant = Links(database).look_up(one.link.partition("#")[2])
        assert grant
        given = "\n".join(one.sheet.splitlines()[2:])
        Seat(database, one.campaign, grant.holder).give_orders(given, ready=False)
    return players, Links(database).issue(HOST)


async def _play(
    server: Server, players: list[Player], host: str, span: float
) -> tuple[Tally, float]:
    """Spread the saves and the new turns over `span` seconds, and count the server's CPU time."""
    tally, now, whim = Tally(), time.monotonic(), random.Random("pages")
    start = now + OPENING + 5
    watching = [
        asyncio.create_task(
            _watch(Line(server, one.link), one, now + OPENING * n / len(players), tally)
        )
        for n, one in enumerate(players)
    ]
    await _until(start)
    _, before = server.usage()
    saving = (
        _save(Line(server, one.link), one, start + whim.uniform(0, span / 2), span / 2, tally)
        for one in players
    )
    names = sorted({one.campaign for one in players})[:RESOLVED]
    hosting = (
        _resolve(Line(server, host), name, start + n * span / RESOLVED, tally)
        for n, name in enumerate(names)
    )
    await asyncio.gather(*saving, *hosting)
    await asyncio.sleep(2)
    tally.errors.update(repr(task.exception()) for task in watching if task.done())
    return tally, server.usage()[1] - before


async def _watch(line: Line, player: Player, opens: float, tally: Tally) -> None:
    await _until(opens)
    turn = TURN
    while True:
        status, answer = await line.ask(f"GET {SEAT}/status", wait=True)
        assert status in (200, 204), status
        if answer and answer["turn"] != turn:
            for part in ("board", "choices", "orders"):
                assert (await line.ask(f"GET {SEAT}/{part}"))[0] == 200
            turn = answer["turn"]
            tally.shown.append((player.campaign, time.monotonic()))


async def _save(line: Line, player: Player, first: float, gap: float, tally: Tally) -> None:
    for due, order in zip((first, first + gap), player.sheet.splitlines(), strict=False):
        await _until(due)
        fresh, name = player.campaign in tally.resolved, order.partition(":")[0]
        body = {"turn": TURN + fresh, "rewinds": 0, "seen": {name: ""}, "text": order * (not fresh)}
        status, answer = await line.ask(f"PUT {SEAT}/orders", body)
        tally.saves.append(time.monotonic() - due)
        if status != 200 and not (status == 409 and "is open" in answer["error"]):
            tally.errors[f"save: {status}"] += 1


async def _resolve(line: Line, name: str, due: float, tally: Tally) -> None:
    await _until(due)
    status, _ = await line.ask(f"POST {HOSTED}/{quote(name)}/resolution", {"turn": TURN})
    assert status == 200, status
    tally.resolved[name] = time.monotonic()


async def _until(moment: float) -> None:
    await asyncio.sleep(max(0, moment - time.monotonic()))


if __name__ == "__main__":
    main()
