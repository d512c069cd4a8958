"""No answer goes out until the change behind it is in the browser's storage.

Each tab has a copy of the database in memory. A change is stored only if no other tab has stored
one since this copy was read. Otherwise the request is run again on the newer copy.
"""

import asyncio
from typing import Literal, Protocol

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arcani.errors import Failure, Problem
from arcani.store import sqlite_file
from arcani.store.database import Database
from arcani.store.engines import Damaged
from arcani.web.asgi import buffered
from arcani.web.refusals import refuse

_FULL = (
    "This device's storage is full, so nothing was changed. All that was saved before is safe. "
    "Free some room on the device, and try again."
)
_NOT_STORED = "This browser would not store the change, so nothing was changed."
_DAMAGED = (
    "What this device holds is damaged, and was left untouched. Save it, then clear this site's "
    "data in the browser's settings, and restore your last backup."
)
_INSUFFICIENT_STORAGE = 507  # after a 503 a page would keep trying, and say only "not sent yet"

Outcome = Literal["saved", "overtaken", "full", "failed"]


class Storage(Protocol):
    async def load(self) -> bytes | None:
        """Return the stored database, or None if this tab has just read or saved that one."""

    async def save(self, image: bytes) -> Outcome:
        """Store the database atomically. If that fails, the next `load` gives the stored one."""


class Persistence:
    """Middleware that saves the database to the browser's storage after each change."""

    def __init__(self, app: ASGIApp, database: Database, storage: Storage) -> None:
        self._app = app
        self._database = database
        self._storage = storage
        self._one_at_a_time = asyncio.Lock()
        self._load_failure: Failure | None = None

    async def catch_up(self) -> None:
        """Load what another tab has stored. Raise `Failure` if it is damaged or too new."""
        async with self._one_at_a_time:
            await self._catch_up()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A GET has no body, and one that is held for news has nothing to receive.
        request = {"type": "http.request"} if scope["method"] == "GET" else await receive()
        async with self._one_at_a_time:
            try:
                answer = await self._answer_and_save(scope, request)
            except Failure as failure:
                refusal = refuse(Request(scope), _INSUFFICIENT_STORAGE, Problem(str(failure)))
                await refusal(scope, receive, send)
                return
        for message in answer:
            await send(message)

    async def _answer_and_save(self, scope: Scope, request: Message) -> list[Message]:
        while True:
            await self._catch_up()
            answer = await self._answer(scope, request)
            if not sqlite_file.may_have_changed(self._database):
                return answer
            match await self._storage.save(sqlite_file.read_database(self._database)):
                case "saved":
                    return answer
                case "full":
                    raise Failure(_FULL)
                case "failed":
                    raise Failure(_NOT_STORED)

    async def _catch_up(self) -> None:
        if (image := await self._storage.load()) is not None:
            try:
                sqlite_file.replace_database(self._database, image)
                # A migration is stored with the next change, so reading never needs room.
                sqlite_file.read_database(self._database)
                self._load_failure = None
            except Damaged:
                self._load_failure = Failure(_DAMAGED)
            except Failure as failure:
                self._load_failure = Failure(str(failure).replace(f" {self._database}", ""))
        if self._load_failure:
            raise self._load_failure

    async def _answer(self, scope: Scope, request: Message) -> list[Message]:
        async def receive() -> Message:
            return request

        # The guards leave the link in `state`, where `LongPolling` looks for it.
        return await buffered(self._app, {**scope}, receive)
