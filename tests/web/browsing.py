"""A real server and a real browser, for the tests, the benchmarks and the screenshots."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any

from axe_playwright_python.sync_playwright import Axe
from fastapi import FastAPI
from playwright.sync_api import Browser, Frame, Page, sync_playwright

from arcani.web.listening import listen, own_address
from arcani.web.server import server_for

PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1360, "height": 850}}

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
STAY_AT_HOME = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
_SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, input, select, summary")]
    .map((control) => control.closest("label") ?? control)
    .filter((target) => target.checkVisibility())
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML.slice(0, 120))"""


@contextmanager
def serving(app: FastAPI) -> Iterator[str]:
    """The app on a free loopback port. Gives its address."""
    server = server_for(app)
    with listen("127.0.0.1", 0) as listener:
        address = own_address(listener)
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def chromium() -> Iterator[Browser]:
    """The system's Chromium, or else Playwright's own."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=STAY_AT_HOME)
        try:
            yield browser
        finally:
            browser.close()


def assert_accessible(page: Page, frame: Frame | None = None) -> None:
    """No serious axe finding, no control under 44 pixels, and no scrolling sideways."""
    shown: Any = frame or page
    findings = [
        (finding["id"], [node["html"][:160] for node in finding["nodes"][:3]])
        for finding in Axe().run(shown).response["violations"]
        if finding["impact"] in ("serious", "critical")
    ]
    assert not findings, findings
    small = shown.evaluate(_SMALL_TARGETS)
    assert not small, small
    assert page.viewport_size
    width = shown.evaluate("() => document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"The page is {width} pixels wide."


def switch_away(page: Page | Frame) -> None:
    """Tell a page, or a frame, that its tab is out of sight. A headless browser never does."""
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        delete document.hidden;
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
