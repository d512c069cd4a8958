"""A seat's status is asked for far more often than it changes, so its last answer is kept.

The answer stands while the pulses of the campaign and the seat are those that were read before it
was made. That takes one query, and holds whichever process makes a change. A route whose answer
also changes with the clock sets `request.state.steady_until`.
"""

from collections.abc import Collection, Hashable, MutableMapping
from datetime import datetime
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arcani.errors import Failure
from arcani.store import change_feed, clock
from arcani.store.database import Database
from arcani.store.links import Grant, Role
from arcani.web.access import glance

_ANSWERS_KEPT = 10_000


class _Kept(NamedTuple):
    marks: dict[str, str]
    until: datetime | None
    messages: list[Message]


class Steady:
    """It stands inside the guards, so the link has been checked."""

    def __init__(self, app: ASGIApp, database: Database, paths: Collection[str]) -> None:
        self._app = app
        self._database = database
        self._paths = paths
        self._kept: MutableMapping[Hashable, _Kept] = LRUCache(_ANSWERS_KEPT)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (marks := await self._marks(scope)):
            await self._app(scope, receive, send)
            return
        asked = (Headers(scope=scope)["authorization"], scope["path"])
        kept = self._kept.get(asked)
        if not kept or kept.marks != marks or (kept.until and kept.until <= clock.now()):
            messages: list[Message] = []

            async def keep(message: Message) -> None:
                messages.append(message)

            await self._app(scope, receive, keep)
            kept = _Kept(marks, scope["state"].get("steady_until"), messages)
            if messages[0]["status"] == 200:
                self._kept[asked] = kept
        for message in kept.messages:
            await send(dict(message))  # those outside add their headers to it

    async def _marks(self, scope: Scope) -> dict[str, str]:
        """None at all for a request whose answer is not to be kept."""
        if (
            scope.get("method") != "GET"
            or scope["path"] not in self._paths
            or scope["query_string"]
        ):
            return {}
        grant: Grant | None = scope["state"]["grant"]
        if not grant or grant.role is not Role.SEAT:
            return {}
        read = partial(change_feed.latest_marks, self._database, grant.subject, grant.holder)
        try:
            return await glance(self._database, read)
        except Failure:  # the route will meet it too, and answer it
            return {}
