"""Running the app on an open port, with a log that holds no secret."""

import asyncio
import gc
import logging
import re
import signal
import socket
import sys
import time
from contextlib import suppress
from traceback import format_tb
from typing import Any

import uvicorn
from fastapi import FastAPI

from arcani.workers import TURNS

_SECRET = re.compile(r"[0-9a-fA-F]{32,}")
_QUERY = re.compile(r"\?\S+(?= HTTP/)")
_SECONDS_TO_FINISH = 20
_OPEN_FILES = 10_240


class DiscreetFormatter(logging.Formatter):
    """A log formatter that leaves out tokens, dice secrets, queries and exceptions' messages.

    A query may name a player's next victim, and an exception's message an unseen agent.
    """

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[secret]", _QUERY.sub("", super().format(record)))

    def formatException(self, ei: Any) -> str:  # noqa: N802
        kind, _error, trace = ei
        return "".join([*format_tb(trace), kind.__name__])


def run(app: FastAPI, listener: socket.socket, *, log_requests: bool = False) -> None:
    """Serve until told to stop, then finish the requests in hand."""
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("arcani").setLevel(logging.INFO)
    logging.getLogger("uvicorn.access").setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so the database is closed too
    server = server_for(app, log_requests=log_requests)
    # A closed terminal stops it too, unless nohup has said otherwise.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: setattr(server, "should_exit", True))
    _tune_for_serving()
    with suppress(KeyboardInterrupt):
        server.run([listener])


def _tune_for_serving() -> None:
    # Cached worlds are many small objects, and each sweep of them stops every thread.
    gc.freeze()
    gc.set_threshold(50_000, 10, 100)
    # A thread gives up the interpreter at each statement, and by default may wait 5 ms to get it
    # back. A save has a dozen, and holds a lock meanwhile.
    sys.setswitchinterval(0.001)
    if sys.platform != "win32":  # each open page holds a connection, and the usual limit is 1,024
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def server_for(app: FastAPI, *, log_requests: bool = False) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=log_requests,
        server_header=False,
        ws="none",
        timeout_keep_alive=75,  # longer than a proxy keeps an idle connection
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    return _Server(config)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # A turn may need longer than other requests are given to finish.
        latest = time.monotonic() + TURNS.seconds
        while TURNS.working and time.monotonic() < latest and not self.force_exit:
            await asyncio.sleep(0.1)
        assert isinstance(self.config.app, FastAPI)
        self.config.app.state.listener.close()
        await super().shutdown(sockets)
