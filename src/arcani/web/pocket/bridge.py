"""What `shell/worker.js` calls. This is the only module that needs Pyodide."""

import asyncio
from contextlib import suppress
from typing import Any

from fastapi import FastAPI
from pyodide.ffi import to_js

from arcani.errors import Failure
from arcani.store.database import Database
from arcani.web.pocket.device import Device, do_without_threads, pocket_app
from arcani.web.pocket.persistence import Outcome
from arcani.web.pocket.rehearsal import rehearse

_DATABASE = "/device/arcani.db"


def prepare() -> FastAPI:
    """Do all the slow work of starting. No file is left open, so memory can then be saved."""
    do_without_threads()
    database = Database(_DATABASE)
    app = pocket_app(database)
    # The event loop would leave JavaScript's timers in memory, and a rehearsal waits for nothing.
    with suppress(StopIteration):
        rehearse(app).send(None)
    database.engine.dispose()
    return app


class _Storage:
    """Adapts the storage of `shell/worker.js` to Python."""

    def __init__(self, script: Any) -> None:
        self._script = script

    async def load(self) -> bytes | None:
        image = await self._script.load()
        return None if image is None else bytes(image.to_bytes())

    async def save(self, image: bytes) -> Outcome:
        outcome: Outcome = await self._script.save(to_js(image))
        return outcome


class Bridge:
    """Passes the worker's numbered requests to the app, and converts values both ways."""

    def __init__(self, app: FastAPI, storage: Any) -> None:
        self._device = Device(app, _Storage(storage))
        self._gone: dict[int, asyncio.Event] = {}

    async def catch_up(self) -> str:
        """Load the stored database. Return why it cannot be opened, or an empty string."""
        try:
            await self._device.catch_up()
        except Failure as failure:
            return str(failure)
        return ""

    async def answer(self, number: int, method: str, address: str, headers: Any, body: Any) -> Any:
        self._gone[number] = gone = asyncio.Event()
        try:
            return to_js(
                await self._device.answer(method, address, headers.to_py(), body.to_bytes(), gone)
            )
        finally:
            del self._gone[number]

    def hang_up(self, number: int) -> None:
        if gone := self._gone.get(number):
            gone.set()
