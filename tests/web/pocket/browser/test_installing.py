"""Installing the pocket edition, getting its cleared files back, and updating it."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from scripts.pocket.site import SERVICE_WORKER, write
from tests.promises.stored import FIRST
from tests.web.campaigns.table import press
from tests.web.pocket.browser.taps import (
    climb,
    follow,
    store,
)
from tests.web.pocket.devices import app_in
from tests.web.roster_taps import shows

_CLEAR = """async (part) => {
    const cache = await caches.open((await caches.keys())[0]);
    const gone = (await cache.keys()).map(({ url }) => url).filter((url) => url.includes(part));
    await Promise.all(gone.map((url) => cache.delete(url)));
    return gone;
}"""


def test_it_can_be_installed_and_leaves_the_sites_other_pages_alone(phone, page, web_host):
    expect(app_in(page).locator("#home-screen").get_by_text("Add to Home Screen")).to_be_visible()
    tools = phone.browser.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    web_host.cut = False
    assert page.goto(f"{web_host.address}minutes.html").status == 404
    assert f"{web_host.folder}minutes.html" in web_host.asked
    phone.errors[:] = [error for error in phone.errors if "404" not in error]


def test_cleared_files_are_all_fetched_back_by_the_page_at_the_next_start(phone, page, web_host):
    front = app_in(page).get_by_text("Rosters and raids")
    expect(front).to_be_visible()
    cleared = page.evaluate(_CLEAR, "/rosters/static/")
    page.reload()
    expect(page.get_by_role("heading", name="Arcani needs a signal")).to_be_visible()

    web_host.cut, fetched = False, []
    page.on("request", lambda request: fetched.append(request.url))  # not the service worker's
    follow(page, "try again")
    expect(front).to_be_visible()
    assert len(cleared) > 10
    assert set(cleared) <= set(fetched)
    web_host.cut = True
    press(app_in(page), "Try the sample roster")
    shows(app_in(page), "Sergeant Mudlark")
    # With no signal, the service worker asks in vain whether the web host is there.
    phone.errors[:] = [error for error in phone.errors if "ERR_EMPTY_RESPONSE" not in error]


@pytest.fixture
def next_version(site, tmp_path):
    """With a mark on the shell's page, and another on the app's."""
    files = {f.relative_to(site).as_posix(): f.read_bytes() for f in site.rglob("*.*")}
    compiled = json.loads(files.pop("runtime/build.json"))["compiled"]
    del files[SERVICE_WORKER], files["files.json"]
    files["index.html"] = files["index.html"].replace(b"<body>", b'<body id="next">')
    files["pocket/static/home.js"] += b'document.body.id = "next";'
    write(tmp_path / "next", files, compiled)
    yield tmp_path / "next"
    shutil.rmtree(tmp_path / "next")


def test_an_update_comes_whole_or_not_at_all_and_migrates_what_is_stored(
    phone, page, web_host, next_version
):
    app = app_in(page)
    expect(app.get_by_text("Rosters and raids")).to_be_visible()
    assert store(page, (FIRST / "arcani.db").read_bytes()) == "saved"

    script = next_version / "pocket/static/home.js"
    whole = script.read_bytes()
    script.write_bytes(whole[:-5])
    web_host.site, web_host.cut = next_version, False
    failed = """async () => {
        const found = await navigator.serviceWorker.ready;
        const { installing } = await found.update();
        return new Promise((done) => (installing.onstatechange = () => done(installing.state)));
    }"""
    assert page.evaluate(failed) == "redundant"
    page.reload()
    expect(app.locator(".held b")).to_have_text(["rifles", "finished", "running"])
    assert page.locator("#next").count() + app.locator("#next").count() == 0

    web_host.asked.clear()
    script.write_bytes(whole)
    page.evaluate("async () => { await (await navigator.serviceWorker.ready).update() }")
    use_it = page.get_by_role("button", name="Use it")
    expect(use_it).to_be_visible()
    assert not any("runtime" in path for path in web_host.asked)
    web_host.cut = True
    use_it.click()
    expect(page.locator("#next")).to_have_count(1)
    expect(app.locator("#next")).to_have_count(1)
    follow(app, "rifles")
    climb(app, "Chosen Orc Tobb")
    phone.errors[:] = [error for error in phone.errors if "not this version's" not in error]
