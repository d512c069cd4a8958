"""Bad networks for a page under test."""

import re
from collections.abc import Callable
from contextlib import contextmanager

from playwright.sync_api import Page

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DROPPED = ["ERR_INTERNET_DISCONNECTED", "ERR_CONNECTION_RESET", "ERR_FAILED"]
"""What the browser logs, for `visit` to tolerate."""
_ASKED_BY_SCRIPTS = re.compile("/api/|/health$")


def slow(page: Page, milliseconds: int = 400) -> None:
    session = page.context.new_cdp_session(page)
    unlimited = {"downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.enable")
    session.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": milliseconds, **unlimited}
    )


@contextmanager
def offline(page: Page):
    """The server cannot be reached. Pages and scripts still load, so that a reload can be tried."""

    def drop(route):
        route.abort("internetdisconnected")

    page.route(_ASKED_BY_SCRIPTS, drop)
    page.evaluate("dispatchEvent(new Event('offline'))")
    yield
    page.unroute(_ASKED_BY_SCRIPTS, drop)
    page.evaluate("dispatchEvent(new Event('online'))")


def lose_answer(page: Page, url: str) -> Callable[[], list[int]]:
    """The next change sent to that address is made, and its answer lost.

    The result waits for its status, since a page may hear of the change before the answer is here.
    """
    lost = []

    def status():
        for _ in range(200):
            if not lost:
                page.wait_for_timeout(50)
        return lost

    def lose(route):
        if route.request.method == "GET" or lost:
            return route.fallback()
        lost.append(route.fetch().status)
        return route.abort("connectionreset")

    page.route(url, lose)
    return status
