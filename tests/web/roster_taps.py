"""Finding the way round a roster's page."""

import re

from playwright.sync_api import expect

from tests.web.browsing import assert_accessible


def control(page, name):
    """The button whose name starts so."""
    return page.get_by_role("button", name=re.compile(rf"^(‹ )?{re.escape(name)}(?!\w)")).first


def tap(page, *names):
    """Press each in turn, by mouse: touches this quick on one spot would be a double tap."""
    for name in names:
        control(page, name).click()


def arrives(page, title, *, audit=True):
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    if audit:
        assert_accessible(page)


def shows(page, words):
    expect(page.locator("#screen")).to_contain_text(words)
