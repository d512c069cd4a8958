import os
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from arcani.referee.links import HOST, Links
from arcani.web.app import create_app
from arcani.web.rates import Rate, Rates
from tests.web.browsing import PHONE, chromium, serving

UNHURRIED = Rates(link=Rate(1e6, 10**6), address=Rate(1e6, 10**6))
PATIENCE_MS = 30_000


def bearer(link):
    """The headers that a page opened at `link` sends."""
    return {"Authorization": f"Bearer {link.partition('#')[2]}"}


def client_of(app, link=None):
    return TestClient(app, "http://localhost", headers=bearer(link) if link else None)


@pytest.fixture
def app(database):
    return create_app(database, rates=UNHURRIED, background=False)


@pytest.fixture
def client(app):
    """A client with no link."""
    return client_of(app)


@pytest.fixture
def host_link(database):
    return Links(database).issue(HOST)


@pytest.fixture
def host(app, host_link):
    """A client with the host's link."""
    return client_of(app, host_link)


@pytest.fixture
def server(app):
    """The address of the app, live on loopback."""
    with serving(app) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    """Closed after each module, because Playwright keeps an event loop running while it is open."""
    with ExitStack() as stack:
        try:
            launched = stack.enter_context(chromium())
        except PlaywrightError:
            if os.environ.get("CI"):
                raise
            pytest.skip("No browser. Get one with: .venv/bin/playwright install chromium")
        expect.set_options(timeout=PATIENCE_MS)
        yield launched


@pytest.fixture
def visit(browser, server):
    """Open a root-relative link on a device of its own. Any console error fails the test.

    The browser logs each refused or dropped request as an error, so a test that causes some names
    them: `tolerate=["409", "ERR_INTERNET_DISCONNECTED"]`.
    """
    contexts, errors = [], []

    def open_page(link, device=PHONE, tolerate=(), **options):
        def note(message):
            if message.type == "error" and not any(words in message.text for words in tolerate):
                errors.append(message.text)

        contexts.append(browser.new_context(base_url=server, **device, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
