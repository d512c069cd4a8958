"""Limits on how many changes run at once. The rest wait here, with no thread or connection.

A change that waits for a locked campaign holds one of each. With only a few let through for each
campaign or roster, one that is stuck leaves the rest of the server's 40 threads to the others.
"""

from asyncio import Semaphore
from contextlib import AsyncExitStack
from weakref import WeakValueDictionary

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arcani.store.links import Grant
from arcani.web.access import subject_of

_FOR_ONE_SUBJECT = 4
_FOR_ALL = 24  # SQLite has one lock for them all, and readers need threads too


class Queues:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._all = Semaphore(_FOR_ALL)
        self._each: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        grant: Grant | None = scope.get("state", {}).get("grant")
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD") or grant is None:
            return await self._app(scope, receive, send)
        subject = subject_of(grant, scope["path"])
        queue = self._each.setdefault(subject, Semaphore(_FOR_ONE_SUBJECT))

        # A place is held from the request's last byte to the answer's first, so that a slow
        # network holds up nobody else.
        async with AsyncExitStack() as place:

            async def wait_for_a_place() -> None:
                await place.enter_async_context(queue)
                await place.enter_async_context(self._all)

            async def receiving() -> Message:
                message = await receive()
                if message["type"] == "http.request" and not message.get("more_body"):
                    await wait_for_a_place()
                return message

            async def sending(message: Message) -> None:
                await place.aclose()
                await send(message)

            if _has_body(Headers(scope=scope)):
                return await self._app(scope, receiving, sending)
            await wait_for_a_place()
            return await self._app(scope, receive, sending)


def _has_body(headers: Headers) -> bool:
    return "transfer-encoding" in headers or headers.get("content-length", "0") != "0"
