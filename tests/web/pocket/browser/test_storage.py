"""The browser's storage when two tabs share it, when it is full, and when it is damaged."""

import re
from contextlib import closing

from playwright.sync_api import expect

from arcani.referee.backups import restore
from arcani.referee.rosters.roster import Rosters
from arcani.store.database import Database
from tests.web.campaigns.table import press
from tests.web.pocket.browser.taps import climb, follow, home, saved, store
from tests.web.pocket.devices import app_in
from tests.web.roster_taps import shows, tap

_NEW_GAME = """async (name) => {
    const ask = async (path, options = {}) => (await shell.fetch(path, options)).json();
    const headers = { Authorization: `Bearer ${(await ask("/api/pocket")).host.split("#")[1]}` };
    const body = new URLSearchParams({ name, kingdoms: 2 });
    await ask("/api/host/campaigns", { method: "POST", headers, body });
    return (await ask(`/api/host/campaigns/${name}`, { headers })).status.commitment;
}"""


def test_two_tabs_see_each_others_changes_and_lose_none_when_they_race(phone, page):
    press(app_in(page), "Try the sample roster")
    expect(page).to_have_url(re.compile("at=/roster"))
    other = phone.open(page.url)
    tap(app_in(other), "Log")
    climb(app_in(page))
    shows(app_in(other), "Sergeant Mudlark, Climb a wall")

    race = """(tab) => { window.racing = Promise.all(Array.from({ length: 15 }, (_, n) =>
        shell.fetch("/api/rosters/mine/figures", {
            method: "POST",
            headers: { Authorization: `Bearer ${location.hash.slice(1)}`, "Content-Type": "application/json" },
            body: JSON.stringify({ name: `Recruit ${tab}${n}` }),
        }).then(({ status }) => status))) }"""  # noqa: E501
    page.evaluate(race, "A")
    other.evaluate(race, "B")
    assert [tab.evaluate("racing") for tab in (page, other)] == [[200] * 15] * 2
    # Both began from the same saved memory, which must hold nothing that decides a secret.
    secrets = [tab.evaluate(_NEW_GAME, name) for tab, name in ((page, "A"), (other, "B"))]
    assert secrets[0] != secrets[1]
    address = page.url
    phone.restart()
    expect(app_in(phone.open(address)).locator(".figure")).to_have_count(6 + 30)


def test_full_storage_is_a_refusal_and_a_backup_can_still_be_saved(phone, page, web_host, tmp_path):
    app = app_in(page)
    press(app, "Try the sample roster")
    climb(app)
    phone.restart()  # or Chromium goes on in the room that it had set aside
    page = phone.open("about:blank")
    tools, app = phone.browser.new_cdp_session(page), app_in(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": web_host.origin, "quotaSize": 1})
    page.goto(web_host.address)
    follow(app, "Practice patrol")
    tap(app, "Corporal Nettle", "Climb a wall", "9")
    expect(app.locator("#toast")).to_contain_text("storage is full, so nothing was changed")
    home(page)
    restore(saved(page, "Save a backup", tmp_path), tmp_path / "rescued.db")
    press(app, "Yes, it is saved")
    with closing(Database(tmp_path / "rescued.db")) as rescued:
        assert "Mudlark, Climb" in Rosters(rescued).open("Practice patrol").log()[0].text

    tools.send("Storage.overrideQuotaForOrigin", {"origin": web_host.origin})
    follow(app, "Practice patrol")
    climb(app, "Corporal Nettle")


def test_damaged_storage_is_left_alone_and_can_be_saved(page, tmp_path):
    expect(app_in(page).get_by_text("Rosters and raids")).to_be_visible()
    store(page, b"not a database" * 100)
    page.reload()
    expect(page.locator("#stage")).to_contain_text("damaged")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save what this device holds").click()
    assert download.value.path().read_bytes() == b"not a database" * 100
