"""A cache of each seat's status, which is asked for far more often than it changes.

An answer is reused until the change feed shows a change to the campaign or the seat. Checking takes
one query, and works whichever process made the change. A route whose answer also changes with the
clock sets `request.state.cache_until`.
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
from arcani.web.access import quick_read
from arcani.web.asgi import buffered

_CACHE_SIZE = 10_000


class _Cached(NamedTuple):
    marks: dict[str, str]
    until: datetime | None
    messages: list[Message]


class StatusCache:
    """Middleware that answers a seat from the cache. `Guards` has already checked the link."""

    def __init__(self, app: ASGIApp, database: Database, paths: Collection[str]) -> None:
        self._app = app
        self._database = database
        self._paths = paths
        self._cache: MutableMapping[Hashable, _Cached] = LRUCache(_CACHE_SIZE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (marks := await self._marks(scope)):
            await self._app(scope, receive, send)
            return
        asked = (Headers(scope=scope)["authorization"], scope["path"])
        cached = self._cache.get(asked)
        if not cached or cached.marks != marks or (cached.until and cached.until <= clock.now()):
            messages = await buffered(self._app, scope, receive)
            cached = _Cached(marks, scope["state"].get("cache_until"), messages)
            if messages[0]["status"] == 200:
                self._cache[asked] = cached
        for message in cached.messages:
            await send(dict(message))  # outer middleware adds its headers to it

    async def _marks(self, scope: Scope) -> dict[str, str]:
        """Read the change feed's marks for the request's seat. Empty if it is not to be cached."""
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
            return await quick_read(self._database, read)
        except Failure:  # the route will meet it too, and answer it
            return {}
