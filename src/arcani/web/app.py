"""The server's app, put together from whichever features it finds."""

import mimetypes
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial
from threading import Event, Thread

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool

from arcani import workers
from arcani.referee.links import Links
from arcani.store.database import Database
from arcani.web import sharing
from arcani.web.features import WEB, find_features, uploads_of
from arcani.web.guards import Guards
from arcani.web.long_polling import ChangeListener, LongPolling
from arcani.web.mangled import MangledLinks
from arcani.web.pages import page_router
from arcani.web.queues import Queues
from arcani.web.rates import Rates
from arcani.web.routing import app_with_routes
from arcani.web.schedule.background import back_up_nightly


def create_app(
    database: Database,
    *,
    allow_hosts: Iterable[str] = (),
    address: str | None = None,
    rates: Rates | None = None,
    background: bool = True,
    nightly_backups: int | None = None,
) -> FastAPI:
    """Build the server's app around a database.

    `address`, such as `http://192.168.1.7:8000`, is where other devices reach this server.
    With `nightly_backups` it takes a backup each night, and keeps that many.
    """
    features = find_features()
    tasks = [f.background for f in features.values() if f.background and background]
    if nightly_backups:
        tasks.append(partial(back_up_nightly, keep=nightly_backups))

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        stop = Event()
        threads = [Thread(target=task, args=(database, stop), daemon=True) for task in tasks]
        with workers.started(*(workers.POOLS if background else ())):
            for thread in threads:
                thread.start()
            try:
                yield
            finally:  # the workers outlast the threads, which may be resolving a turn
                stop.set()
                for thread in threads:
                    await run_in_threadpool(thread.join)

    home = page_router({"/": "home.html"})
    app = app_with_routes(database, features, sharing.router, home, lifespan=lifespan)
    app.state.address = address
    app.state.listener = ChangeListener(database)

    # Windows takes these types from its registry, where they are often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    for folder in ["static", *(f"{name}/static" for name in features)]:
        if (WEB / folder).is_dir():
            app.mount(f"/{folder}", StaticFiles(directory=WEB / folder))

    app.add_middleware(MangledLinks)
    app.add_middleware(Queues)  # the first is innermost, where the link is known
    app.add_middleware(
        Guards,
        links=Links(database),
        allow_hosts=allow_hosts,
        uploads=uploads_of(features),
        rates=rates or Rates(),
    )
    app.add_middleware(LongPolling, listener=app.state.listener)
    app.add_middleware(GZipMiddleware, minimum_size=1400, compresslevel=3)
    return app
