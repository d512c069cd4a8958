"""A plain web host, and a phone whose storage outlasts its browser."""

import gzip
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import BrowserContext, ConsoleMessage, FrameLocator, Page, Playwright

from tests.web.browsing import CHROMIUM, PHONE, STAY_AT_HOME

PATIENCE_MS = 90_000

_packed = cache(gzip.compress)


class Host:
    """Serves `site` under a folder, and nothing else. While it is `cut` it answers nobody."""

    folder = "/our%20club/arcani/"

    def __init__(self, site: Path, *, packs: bool = False) -> None:
        self.site, self.packs, self.cut = site, packs, False
        self.asked: list[str] = []
        self.sent = 0
        self.origin = self.address = ""

    @contextmanager
    def serving(self) -> Iterator["Host"]:
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                with suppress(ConnectionError):
                    host.answer(self)

            def log_message(self, *_: Any) -> None:
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            self.origin = f"http://127.0.0.1:{server.server_port}"
            self.address = self.origin + self.folder
            Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield self
            finally:
                server.shutdown()

    def answer(self, request: BaseHTTPRequestHandler) -> None:
        if self.cut:
            return
        path = request.path.partition("?")[0]
        self.asked.append(path)
        file = self.site / (path.removeprefix(self.folder) or "index.html")
        if not (path.startswith(self.folder) and file.is_file()):
            request.send_error(404)
            return
        content = _packed(file.read_bytes(), 6) if self.packs else file.read_bytes()
        request.send_response(200)
        request.send_header("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")
        request.send_header("Content-Length", str(len(content)))
        request.send_header("Cache-Control", "no-store")  # so only Arcani can have kept it
        if self.packs:
            request.send_header("Content-Encoding", "gzip")
        request.end_headers()
        request.wfile.write(content)
        self.sent += len(content)


class Phone:
    def __init__(self, playwright: Playwright, profile: Path, **device: Any) -> None:
        self._playwright, self._profile, self._device = playwright, profile, device or PHONE
        self.errors: list[str] = []
        self.requests: list[str] = []
        self.browser = self._launch()

    def restart(self) -> None:
        self.browser.close()
        self.browser = self._launch()

    def open(self, address: str) -> Page:
        page = self.browser.new_page()
        page.goto(address, wait_until="commit")
        return page

    def _launch(self) -> BrowserContext:
        browser = self._playwright.chromium.launch_persistent_context(
            self._profile, executable_path=CHROMIUM, args=STAY_AT_HOME, **self._device
        )
        browser.set_default_timeout(PATIENCE_MS)
        browser.on("console", self._hear)
        browser.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))
        browser.on("request", lambda request: self.requests.append(request.url))
        return browser

    def _hear(self, said: ConsoleMessage) -> None:
        if said.type == "error":
            self.errors.append(said.text)


def app_in(page: Page) -> FrameLocator:
    return page.frame_locator("iframe")
