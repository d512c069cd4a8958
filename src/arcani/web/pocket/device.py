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
from arcani.web.asgi import buffered
from arcani.web.features import find_features, uploads_of
from arcani.web.guards import Guards
from arcani.web.long_polling import ChangeListener, LongPolling
from arcani.web.pocket.links import OpenLinks
from arcani.web.pocket.persistence import Persistence, Storage
from arcani.web.rates import Rate, Rates
from arcani.web.routing import app_with_routes

_log = logging.getLogger(__name__)
_UNLIMITED = Rate(1e6, 10**6)


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


def pocket_app(database: Database) -> FastAPI:
    return app_with_routes(database, find_features("pocket"))


def do_without_threads() -> None:
    """Make FastAPI call plain functions directly, since Pyodide has no threads."""

    async def run_here(job: Callable[..., Any], *args: object, **_options: object) -> Any:
        return job(*args)

    anyio.to_thread.run_sync = run_here  # type: ignore[assignment]


class Device:
    """The app with its middleware, on the database that one browser holds."""

    def __init__(self, app: FastAPI, storage: Storage) -> None:
        database = app.state.database
        uploads, rates = uploads_of(find_features("pocket")), Rates(_UNLIMITED, _UNLIMITED)
        guarded = Guards(_logged(app), OpenLinks(database), (), uploads, rates)
        self._routes = app
        self._persistence = Persistence(guarded, database, storage)
        self._app = LongPolling(self._persistence, ChangeListener(database))

    async def catch_up(self) -> None:
        """Read what another tab has stored, which wakes this tab's waiting pages."""
        await self._persistence.catch_up()

    async def answer(
        self,
        method: str,
        address: str,
        headers: Iterable[tuple[str, str]] = (),
        body: bytes = b"",
        gone: asyncio.Event | None = None,
    ) -> Reply:
        """Run one request and return its answer. Set `gone` if the page stops waiting."""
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

        async def receive() -> Message:
            if unread:
                return unread.pop()
            await (gone or asyncio.Event()).wait()
            return {"type": "http.disconnect"}

        start, *parts = await buffered(self._app, scope, receive)
        given = [(name.decode(), text.decode("latin-1")) for name, text in start["headers"]]
        return Reply(start["status"], given, b"".join(part.get("body", b"") for part in parts))


def _logged(app: ASGIApp) -> ASGIApp:
    """Wrap the app to log an unforeseen error, which Starlette raises after answering 500."""

    async def logging_errors(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except Exception as error:  # noqa: BLE001
            _log.error("%s", trouble_in(error))

    return logging_errors
