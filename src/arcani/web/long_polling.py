"""Long polling: a page's request is held until its answer differs from the one that the page has.

A GET with `Arcani-Seen: TAG` is held while its answer still has that tag, and gets 204 if it stays
so for a while. Each change in the change feed runs the route again, but the page is answered only
if the bytes differ. So a rival's secret never wakes it.
"""

import asyncio
import hashlib
import time
from collections import defaultdict
from collections.abc import Collection, Hashable, MutableMapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arcani.errors import Failure
from arcani.store import change_feed
from arcani.store.database import Database
from arcani.store.links import Grant, Role
from arcani.web.access import quick_read, subject_of
from arcani.web.asgi import buffered

HELD_SECONDS = 50.0
"""Less than the minute after which nginx, and most other proxies, give up on an answer."""

_JUST_GIVEN = 4_096
_POLL_SECONDS = 0.2
_HOST_SECONDS = 1.5  # the host's lists have no one subject, so they look again by the clock
_SLACK_SECONDS = 5  # for a slow commit, and for the clock of another server


class ChangeListener:
    """Polls the change feed for all the requests that this process holds, while there are any."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[str, set[asyncio.Event]] = defaultdict(set)
        self._recent: dict[str, tuple[str, float]] = {}
        """The mark of each topic, and when it was first read."""
        self._task: asyncio.Task[None] | None = None
        self.closed = False

    async def wait(self, topics: Collection[str], since: float, woken: asyncio.Event) -> None:
        """Wait until one of the topics has changed after `since`, or `woken` is set."""
        if self.closed or any(self._recent.get(topic, ("", 0))[1] >= since for topic in topics):
            return
        for topic in topics:
            self._waiting[topic].add(woken)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._listen())
        try:
            await woken.wait()
        finally:
            for topic in topics:
                self._waiting[topic].discard(woken)
                if not self._waiting[topic]:
                    del self._waiting[topic]

    def close(self) -> None:
        """Answer every page at once, so that the server can stop."""
        self.closed = True
        self._wake(list(self._waiting))

    async def _listen(self) -> None:
        looked = time.time()
        while self._waiting:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(Failure):  # the database may be back by the next poll
                began = time.time()
                read = partial(change_feed.changed_since, self._database, looked - _SLACK_SECONDS)
                marks = await quick_read(self._database, read)
                new = [t for t, mark in marks.items() if self._recent.get(t, ("", 0))[0] != mark]
                self._recent = {t: self._recent[t] for t in marks if t in self._recent}
                self._recent |= {topic: (marks[topic], time.monotonic()) for topic in new}
                self._wake(new)
                looked = began

    def _wake(self, topics: list[str]) -> None:
        for topic in topics:
            for woken in self._waiting.get(topic, ()):
                woken.set()


class _Answer(NamedTuple):
    messages: list[Message]
    tag: str
    began: float
    grant: Grant | None
    """The link that asked, or None if the answer must not be held, such as a refusal."""


class LongPolling:
    """Middleware that holds requests. It runs before `Guards`, so each rerun checks the link."""

    def __init__(self, app: ASGIApp, listener: ChangeListener) -> None:
        self._app = app
        self._listener = listener
        # A page asks again as soon as it is answered, and that needs no second run of the route.
        self._just_given: MutableMapping[Hashable, _Answer] = TTLCache(
            _JUST_GIVEN, _SLACK_SECONDS / 2
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        seen = Headers(scope=scope).get("arcani-seen") if scope.get("method") == "GET" else None
        if seen is None:
            await self._app(scope, receive, send)
            return
        asked = (Headers(scope=scope).get("authorization"), scope["path"], scope["query_string"])
        given = self._just_given.pop((*asked, seen), None)
        answer = await self._hold(scope, receive, seen, given or await self._run(scope))
        if answer.grant and answer.tag != seen:
            self._just_given[*asked, answer.tag] = answer._replace(messages=_unchanged(answer))
        unchanged = answer.grant and answer.tag == seen
        for message in _unchanged(answer) if unchanged else answer.messages:
            await send(message)

    async def _hold(self, scope: Scope, receive: Receive, seen: str, answer: _Answer) -> _Answer:
        """Rerun the route at each change until its tag is not `seen`, or the wait must end."""
        until, woken = time.monotonic() + HELD_SECONDS, asyncio.Event()
        gone = asyncio.create_task(_until_gone(receive, woken))
        try:
            while (grant := answer.grant) and answer.tag == seen:
                longest = _HOST_SECONDS if grant.role is Role.HOST else HELD_SECONDS
                subject = subject_of(grant, scope["path"])
                topics = {change_feed.topic(subject), change_feed.topic(subject, grant.holder)}
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(until - time.monotonic(), longest)):
                        await self._listener.wait(topics, answer.began, woken)
                woken.clear()
                if gone.done() or self._listener.closed or time.monotonic() >= until:
                    break
                answer = await self._run(scope)
        finally:
            gone.cancel()
        return answer

    async def _run(self, scope: Scope) -> _Answer:
        began, scope = time.monotonic(), {**scope, "state": {}}
        no_body = asyncio.Queue[Message]().get
        messages = await buffered(self._app, scope, no_body)
        start, *body = messages
        tag = hashlib.sha256(b"".join(part.get("body", b"") for part in body)).hexdigest()[:16]
        MutableHeaders(scope=start)["Arcani-Tag"] = tag
        grant = scope["state"].get("grant") if start["status"] == 200 else None
        return _Answer(messages, tag, began, grant)


async def _until_gone(receive: Receive, woken: asyncio.Event) -> None:
    """Set `woken` when the client disconnects."""
    while (await receive())["type"] != "http.disconnect":
        pass
    woken.set()


def _unchanged(answer: _Answer) -> list[Message]:
    """Return a 204 response with this answer's tag."""
    start = answer.messages[0]
    headers = [
        pair for pair in start["headers"] if pair[0] not in (b"content-length", b"content-type")
    ]
    return [{**start, "status": 204, "headers": headers}, {"type": "http.response.body"}]
