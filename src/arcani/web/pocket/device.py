"""The app as a browser's worker calls it: a request in, an answer out, and no threads."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from urllib.parse import unquote

import anyio.to_thread
from fastapi import FastAPI
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arcani.errors import trouble_in
from arcani.store.database import Database
from arcani.web.features import find_features, uploads_of
from arcani.web.guards import Guards
from arcani.web.pocket.keeping import Keeping, Storage
from arcani.web.pocket.links import OpenLinks
from arcani.web.rates import Rate, Rates
from arcani.web.routing import routed
from arcani.web.waiting import Listener, Waiting

_log = logging.getLogger(__name__)
_UNLIMITED = Rate(1e6, 10**6)


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


def pocket_app(database: Database) -> FastAPI:
    return routed(database, find_features("pocket"))


def do_without_threads() -> None:
    """Pyodide has none, and FastAPI hands every plain function to one."""

    async def run_here(job: Callable[..., Any], *args: object, **_options: object) -> Any:
        return job(*args)

    anyio.to_thread.run_sync = run_here  # type: ignore[assignment]


class Device:
    def __init__(self, app: FastAPI, storage: Storage) -> None:
        database = app.state.database
        uploads, rates = uploads_of(find_features("pocket")), Rates(_UNLIMITED, _UNLIMITED)
        guarded = Guards(_logged(app), OpenLinks(database), (), uploads, rates)
        self._routes = app
        self._keeping = Keeping(guarded, database, storage)
        self._app = Waiting(self._keeping, Listener(database))

    async def catch_up(self) -> None:
        """Read what another tab has stored, which wakes this tab's waiting pages."""
        await self._keeping.catch_up()

    async def answer(
        self,
        method: str,
        address: str,
        headers: Iterable[tuple[str, str]] = (),
        body: bytes = b"",
        gone: asyncio.Event | None = None,
    ) -> Answer:
        """`gone` is set when the page no longer waits."""
        path, _, query = address.partition("?")
        named = [("host", "localhost"), ("content-length", str(len(body))), *headers]
        scope = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "app": self._routes,
            "state": {},
            "method": method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.lower().encode(), text.encode("latin-1")) for name, text in named],
        }
        unread: list[Message] = [{"type": "http.request", "body": body}]
        messages: list[Message] = []

        async def receive() -> Message:
            if unread:
                return unread.pop()
            await (gone or asyncio.Event()).wait()
            return {"type": "http.disconnect"}

        async def send(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, send)
        start, *parts = messages
        given = [(name.decode(), text.decode("latin-1")) for name, text in start["headers"]]
        return Answer(start["status"], given, b"".join(part.get("body", b"") for part in parts))


def _logged(app: ASGIApp) -> ASGIApp:
    """Starlette answers an unforeseen error with 500, and then raises it for the server's log."""

    async def logging_errors(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except Exception as error:  # noqa: BLE001
            _log.error("%s", trouble_in(error))

    return logging_errors
