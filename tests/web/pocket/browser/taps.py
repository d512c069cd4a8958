"""Steps that several tests of the pocket edition take."""

import re

from playwright.sync_api import expect

from tests.web.campaigns.table import press
from tests.web.pocket.devices import app_in
from tests.web.roster_taps import shows, tap

NEEDS_A_SERVER = re.compile(r"link|server|deadline|invitation|two phones|his phone", re.IGNORECASE)


_STORE = """async (bytes) => {
    const storage = new (await import("./pocket/shell/storage.js")).Storage();
    await storage.load();
    return storage.save(new Uint8Array(bytes));
}"""


def follow(app, name):
    app.get_by_role("link", name=name).first.click()


def home(page):
    page.evaluate("() => frames[0].location.assign(shell.root + '/')")
    expect(app_in(page).get_by_role("button", name="Try the sample roster")).to_be_visible()


def climb(app, figure="Sergeant Mudlark"):
    tap(app, figure, "Climb a wall", "9")
    shows(app, "against 6+")


def rest(app):
    app.locator("#ready").click()
    press(app, "Let them rest")


def saved(page, caption, folder):
    with page.expect_download() as download:
        press(app_in(page), caption)
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def store(page, image):
    """Put these bytes in the place of the stored database."""
    return page.evaluate(_STORE, list(image))


def offers_nothing_of_a_server(app):
    controls = app.locator("button:visible, a:visible, label:visible").all_inner_texts()
    assert controls
    assert list(filter(NEEDS_A_SERVER.search, controls)) == []
