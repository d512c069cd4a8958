"""A short game on a database that is thrown away.

FastAPI, Pydantic, SQLAlchemy and Jinja each compile a thing the first time that it is used. After
this those are in the saved memory, so a later visit need not compile them again.
"""

import json
from typing import Any

from fastapi import FastAPI

from arcani.errors import Failure
from arcani.referee.rosters.roster import Rosters
from arcani.store.links import Grant, Role
from arcani.web.campaigns.holders import SEAT
from arcani.web.pocket.device import Device
from arcani.web.pocket.links import open_link
from arcani.web.pocket.persistence import Outcome

_ROSTER = "/api/rosters/mine"


class _NoStorage:
    async def load(self) -> None:
        return None

    async def save(self, image: bytes) -> Outcome:
        return "saved"


async def rehearse(app: FastAPI) -> None:
    """Call the commonest routes once, so that what they need is compiled."""
    device = Device(app, _NoStorage())

    async def ask(address: str, link: str = "", body: object = None, verb: str = "POST") -> Any:
        headers = [("content-type", "application/json")]
        if link:
            headers.append(("authorization", f"Bearer {link.partition('#')[2]}"))
        method, sent = ("GET", b"") if body is None else (verb, json.dumps(body).encode())
        answer = await device.answer(method, address, headers, sent)
        if answer.status >= 400:
            raise Failure(f"{method} {address} gave {answer.status}: {answer.body.decode()}")
        return json.loads(answer.body or "null") if address.startswith("/api/") else None

    for page in ("/", "/roster", "/play", "/pass", "/calculator", "/rules"):
        await ask(page)
    await ask("/calculator/roll?order=poison&seed=rehearsal")

    # Not the sample roster, whose file would load 25 MB of tables for telling its encoding.
    roster = open_link(Grant(Role.ROSTER, Rosters(app.state.database).create("Rehearsal").name))
    await ask(f"{_ROSTER}/figures", roster, {"name": "Scout"})
    figure = f"{_ROSTER}/figures/{(await ask(_ROSTER, roster))['figures'][0]['id']}"
    await ask(figure, roster)
    await ask(f"{figure}/odds?action=climb", roster)
    await ask(f"{figure}/checks", roster, {"attempt": {"action": "climb"}})

    seat = (await ask("/api/pocket/practice-game", body={}))["link"]
    await ask(f"{SEAT}/ready", seat, {"turn": 1, "rewinds": 0, "seen": {}}, "PUT")
    for part in ("status", "ground", "board", "orders", "choices", "letters/overview", "notes"):
        await ask(f"{SEAT}/{part}", seat)
    await ask("/api/pocket")
