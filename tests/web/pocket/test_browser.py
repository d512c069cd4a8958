"""The pocket edition as it is built, served under a folder, and then used with no network."""

import json
import os
import re
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from arcani import limits
from arcani.referee.backups import restore
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.record.proof import verify
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.referee.rosters.travel import bring_in, whole_roster
from arcani.store.database import Database
from scripts.pocket.site import SERVICE_WORKER, write
from tests.promises.stored import FIRST
from tests.web import webdriver
from tests.web.browsing import assert_accessible, switch_away
from tests.web.campaigns.conftest import frontier
from tests.web.campaigns.table import command, open_tab, press
from tests.web.pocket.devices import app_in
from tests.web.roster_taps import control, shows, tap
from tests.web.season.organiser import painted_map
from tests.web.test_browser_raids import give

NEEDS_A_SERVER = re.compile(r"link|server|deadline|invitation|two phones|his phone", re.IGNORECASE)
_STORE = """async (bytes) => {
    const storage = new (await import("./pocket/shell/storage.js")).Storage();
    await storage.load();
    return storage.save(new Uint8Array(bytes));
}"""
_NEW_GAME = """async (name) => {
    const ask = async (path, options = {}) => (await shell.fetch(path, options)).json();
    const headers = { Authorization: `Bearer ${(await ask("/api/pocket")).host.split("#")[1]}` };
    const body = new URLSearchParams({ name, kingdoms: 2 });
    await ask("/api/host/campaigns", { method: "POST", headers, body });
    return (await ask(`/api/host/campaigns/${name}`, { headers })).status.commitment;
}"""
_CLEAR = """async (part) => {
    const cache = await caches.open((await caches.keys())[0]);
    const gone = (await cache.keys()).map(({ url }) => url).filter((url) => url.includes(part));
    await Promise.all(gone.map((url) => cache.delete(url)));
    return gone;
}"""
# Each use of the share sheet ends with the next error in `sheet`, or well if that is empty.
_IPHONE = """Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
    const error = top.sheet.shift();
    if (error) throw new DOMException("", error);
    top.shared = [...new Uint8Array(await file.arrayBuffer())];
};"""

FORGET_UNSAVED_NOTES = """() => Object.keys(localStorage)
    .filter((key) => /draft notes|unsent/.test(key))
    .forEach((key) => localStorage.removeItem(key))"""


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


def offers_nothing_of_a_server(app):
    controls = app.locator("button:visible, a:visible, label:visible").all_inner_texts()
    assert controls
    assert list(filter(NEEDS_A_SERVER.search, controls)) == []


def test_a_check_and_a_turn_are_made_with_no_network_and_outlive_the_browser(phone, page, web_host):
    phone.browser.set_offline(True)
    page.reload()
    app = app_in(page)
    press(app, "Try the sample roster")
    climb(app)
    home(page)
    press(app, "Play a practice game")
    rest(app)
    expect(app.locator("#subheading")).to_contain_text("Turn 2")
    assert page.url.startswith(f"{web_host.address}?at=/play#")
    page.reload()
    expect(app.locator("#subheading")).to_contain_text("Turn 2")

    phone.restart()
    phone.browser.set_offline(True)
    page = phone.open(web_host.address)
    app = app_in(page)
    expect(app.get_by_role("link", name="Practice 1")).to_contain_text("Turn 2")
    expect(app.locator("#backed-up")).to_have_text("There is no backup yet.")
    assert_accessible(page, page.frames[1])
    follow(app, "Practice patrol")
    tap(app, "Log")
    shows(app, "Sergeant Mudlark, Climb a wall")


def test_it_can_be_installed_and_leaves_the_sites_other_pages_alone(phone, page, web_host):
    expect(app_in(page).locator("#home-screen").get_by_text("Add to Home Screen")).to_be_visible()
    tools = phone.browser.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    web_host.cut = False
    assert page.goto(f"{web_host.address}minutes.html").status == 404
    assert f"{web_host.folder}minutes.html" in web_host.asked
    phone.errors[:] = [error for error in phone.errors if "404" not in error]


def test_two_people_pass_the_device_and_back_shows_no_seat(page):
    app = app_in(page)
    follow(app, "New campaign")
    app.get_by_label("Name", exact=True).fill("Öst & West")
    app.get_by_label("What to call them").fill("Albion, Ferach, Krautia, Witchlands")
    app.get_by_label("People at this device").fill("2")
    press(app, "Start the campaign")
    expect(app.get_by_label("Who plays Krautia")).to_have_value("good")
    offers_nothing_of_a_server(app)
    follow(app, "Play")
    press(app, "I play Albion")
    rest(app)

    screen = app.get_by_role("heading", name="Pass the device to Ferach")
    expect(screen).to_be_visible()
    assert_accessible(page, page.frames[1])
    with page.expect_event("framenavigated", lambda frame: "/play" in frame.url):
        page.evaluate("history.back()")
    expect(screen).to_be_visible()
    press(app, "I play Ferach")
    expect(app.locator("#subheading")).to_contain_text("Ferach · Turn 1")
    rest(app)
    expect(app.locator("#screen")).to_contain_text("turn 2")
    press(app, "I play Albion")
    open_tab(app, "Notes")
    follow(app, "The rules")
    expect(app.get_by_text("Öst & West is played by")).to_be_visible()
    page.reload()
    expect(app.get_by_text("Öst & West is played by")).to_be_visible()


def test_a_passed_device_shows_no_secret_after_back_a_reload_or_a_switch_of_tabs(phone, page):
    app = app_in(page)
    follow(app, "New campaign")
    app.get_by_label("Name", exact=True).fill("Two")
    app.get_by_label("What to call them").fill("Albion, Ferach")
    app.get_by_label("People at this device").fill("2")
    press(app, "Start the campaign")
    follow(app, "Full map")
    press(app, "Open it, and tell the players")
    expect(app.locator("#subheading")).to_contain_text("The full map")
    follow(app, "Leave")
    resolve = app.get_by_role("button", name="Resolve turn 1")
    expect(resolve).to_be_visible()
    page.reload()
    expect(resolve).to_be_visible()
    page.evaluate("history.back()")
    screen = app.get_by_role("heading", name="Pass the device to Albion")
    expect(screen).to_be_visible()

    press(app, "I play Albion")
    seat = app.locator("#subheading")
    expect(seat).to_contain_text("Albion")
    switch_away(page.frames[1])
    expect(page.locator("iframe")).to_be_hidden()
    press(page, "I play Albion")
    expect(page.locator("iframe")).to_be_visible()

    other = app_in(phone.open(page.url))
    expect(screen).to_be_visible()
    press(other, "I play Ferach")
    expect(other.locator("#subheading")).to_contain_text("Ferach")
    press(app, "I play Albion")
    expect(other.get_by_role("heading", name="Pass the device to Albion")).to_be_visible()
    expect(seat).to_contain_text("Albion")
    page.reload()
    expect(screen).to_be_visible()

    press(app, "I play Albion")
    open_tab(app, "Notes")
    app.get_by_label("Your notes").fill("Trust nobody")
    app.get_by_role("button", name="Pass on").dispatch_event("click")  # with the box still in focus
    expect(app.get_by_role("heading", name="Pass the device to Ferach")).to_be_visible()
    page.evaluate(FORGET_UNSAVED_NOTES)
    press(app, "I play Albion")
    expect(app.get_by_label("Your notes")).to_have_value("Trust nobody")

    open_tab(app, "Notes")
    follow(app, "Club night")
    expect(app.get_by_role("heading", name="Albion, turn 1")).to_be_visible()
    follow(app, "Back to the map")
    expect(seat).to_contain_text("Albion")
    page.evaluate("history.back()")
    press(app, "I play Albion")
    expect(seat).to_contain_text("Albion")
    open_tab(app, "Notes")
    follow(app, "The rules")  # which anyone may come back to
    app.get_by_role("link", name="Map", exact=True).click()
    expect(screen).to_be_visible()


def test_the_calculator_the_planner_and_the_editor_work_and_a_link_opens_in_a_new_tab(phone, page):
    app = app_in(page)
    app.get_by_role("button", name="Poison a baron").click()
    expect(app.get_by_role("button", name="Copy").last).to_be_visible()
    expect(page).to_have_url(re.compile("seed%3D"))
    outcome = app.locator("#outcome").text_content()
    page.reload()
    expect(app.locator("#outcome")).to_have_text(outcome)
    follow(app, "Calculator")
    app.get_by_label("His health").select_option("Critical")
    expect(app.locator("#answer")).to_contain_text("70%")
    expect(page).to_have_url(re.compile("health%3Dcritical"))
    planner = app.get_by_role("link", name="Plan").first.get_attribute("href")
    expect(app_in(phone.open(planner)).locator("#answer [data-gist]")).to_contain_text("%")

    home(page)
    follow(app, "Draw a scenario")
    app.get_by_label("Start from").select_option(label="A picture of my map")
    app.locator("input[name=picture]").set_input_files(painted_map())
    with page.expect_response(re.compile("/pictures/")) as picture:
        press(app, "Begin")
    assert picture.value.ok
    expect(app.locator(".backdrop")).to_be_visible()
    open_tab(app, "Check")
    app.locator("#check").get_by_role("button", name="Fill in the rest").click()
    press(app, "Fill it in")
    press(app, "Start a campaign")
    app.get_by_label("The campaign's name").fill("Border")
    press(app, "Start it")
    expect(app.get_by_role("heading", name="Border")).to_be_visible()


def test_a_roster_makes_a_blind_check_prints_reads_workbooks_and_raids(page, tmp_path):
    app = app_in(page)
    press(app, "Try the sample roster")
    tap(app, "Rifleman Owl", "Listen")
    expect(control(app, "Pass the phone")).to_be_visible()
    offers_nothing_of_a_server(app)
    tap(app, "Pass the phone", "No, nobody", "I have it back")
    shows(app, "Rifleman Owl")
    page.reload()
    tap(app, "More")
    offers_nothing_of_a_server(app)
    for kind in ("Excel", "LibreOffice", "CSV"):
        tap(app, "More")
        app.get_by_label("A CSV, xlsx or ods file").set_input_files(saved(page, kind, tmp_path))
        press(app, "Import")
        expect(app.locator("#toast")).to_contain_text("Imported 6 figures: 0 new, 0 changed")
    follow(app, "Print")
    expect(app.locator("#cards")).to_contain_text("Inés la Zorra")

    follow(app, "Back to the roster")
    follow(app, "Play a raid")
    app.get_by_role("region", name="The Mill").get_by_role("button", name="Start a raid").click()
    app.get_by_role("group", name="Raiders").get_by_role("checkbox", name="Latchkey").check()
    offers_nothing_of_a_server(app)
    app.get_by_label("passing one phone").check()
    press(app, "Start the raid")
    press(app, "I play the raiders")
    give(app, "Wait outside")
    press(app, "I play the sentries")
    give(app, "C")
    press(app, "I play the raiders")
    expect(app.locator("#standing")).to_contain_text("turn 2 of")
    home(page)
    follow(app, "Raid: turn 2")
    expect(app.get_by_role("heading", name="Pass the phone to the raiders")).to_be_visible()


def test_a_roster_and_a_campaign_come_from_a_server_and_go_back(page, database, tmp_path):
    roster, rhine, app = sample_roster(database, "Rifles"), frontier(database), app_in(page)
    rhine.set_bot("Huns", "good")
    rhine.resolve_when_ready()
    rhine.save_export(tmp_path / "out.json")
    (tmp_path / "rifles.json").write_bytes(whole_roster(database, "Rifles")[1])

    follow(app, "New roster, or one from a file")
    press(app, "Bring in a whole roster")
    app.get_by_label("The file that its page saved").set_input_files(tmp_path / "rifles.json")
    press(app, "Import")
    press(app, "Open")
    climb(app)
    tap(app, "Done", "More")
    bring_in(database, saved(page, "Save the whole roster", tmp_path))
    assert any("Climb a wall" in entry.text for entry in roster.log())

    home(page)
    follow(app, "Manage, import or export")
    press(app, "Import")
    app.get_by_label("An export").set_input_files(tmp_path / "out.json")
    app.locator("dialog").get_by_role("button", name="Import").click()
    press(app, "Open it")
    follow(app, "Play")
    command(app, "Wulfram", "Train", "Give the order")
    app.locator("#ready").click()
    expect(app.locator("#subheading")).to_contain_text("Turn 2")
    home(page)
    follow(app, "Manage, import or export")
    follow(app, "rhine")
    press(app, "Export")
    back = saved(page, "Export, and tell the players", tmp_path)
    assert verify(back).turns == 1
    assert Campaigns(database).import_(back, replace=True).status().turn == 2


def test_a_backup_restores_on_a_server_and_one_of_the_first_release_restores_here(page, tmp_path):
    app = app_in(page)
    press(app, "Try the sample roster")
    climb(app)
    home(page)
    saved(page, "Save a backup", tmp_path)
    press(app, "Cancel")
    expect(app.locator("#backed-up")).to_have_text("There is no backup yet.")
    backup = saved(page, "Save a backup", tmp_path)
    press(app, "Yes, it is saved")
    expect(app.locator("#backed-up")).to_have_text("The last backup was taken today.")
    restore(backup, tmp_path / "server.db")
    with closing(Database(tmp_path / "server.db")) as server:
        assert "Climb a wall" in Rosters(server).open("Practice patrol").log()[0].text

    press(app, "Restore a backup")
    app.get_by_label("A backup", exact=False).last.set_input_files(FIRST / "rifles.csv")
    press(app, "Replace everything")
    expect(app.get_by_role("alert")).to_contain_text("rifles.csv: This is not a backup")
    app.locator("input[type=file]").set_input_files(FIRST / "backup.arcani")
    press(app, "Replace everything")
    expect(app.locator(".held b")).to_have_text(["rifles", "finished", "running"])


def test_an_iphone_is_led_to_install_and_backs_up_by_the_share_sheet(phone, web_host, tmp_path):
    phone.browser.add_init_script(_IPHONE)
    page = phone.open(web_host.address)
    app = app_in(page)
    press(app, "Try the sample roster")
    press(page, "Keep them")
    expect(app.get_by_text("after seven days without a visit")).to_be_in_viewport()

    page.evaluate("navigator.standalone = true")
    page.evaluate("localStorage.setItem('arcani 01234567 design ', '{}')")
    page.evaluate("window.sheet = ['AbortError', 'NotAllowedError', '']")
    press(app, "Save a backup")
    expect(app.locator("#toast")).to_contain_text("was not saved")
    expect(app.locator("#backed-up")).to_have_text("There is no backup yet.")
    press(app, "Save a backup")
    press(app, "Save it")
    expect(app.locator("#backed-up")).to_have_text("The last backup was taken today.")

    (backup := tmp_path / "shared.db.gz").write_bytes(bytes(page.evaluate("shared")))
    assert restore(backup, tmp_path / "server.db").holdings.rosters == 1
    page.evaluate("localStorage.clear()")
    with backup.open("ab") as file:  # past the limit for a request with no link
        file.write(bytes(2 * limits.REQUEST_BYTES))
    press(app, "Restore a backup")
    app.locator("input[type=file]").set_input_files(backup)
    press(app, "Replace everything")
    expect(app.locator("#toast")).to_contain_text("Restored")
    assert page.evaluate("localStorage.getItem('arcani 01234567 design ')") == "{}"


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
    assert page.evaluate(_STORE, list((FIRST / "arcani.db").read_bytes())) == "saved"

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


def test_damaged_storage_is_left_alone_and_can_be_saved(page, tmp_path):
    expect(app_in(page).get_by_text("Rosters and raids")).to_be_visible()
    page.evaluate(_STORE, list(b"not a database" * 100))
    page.reload()
    expect(page.locator("#stage")).to_contain_text("damaged")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save what this device holds").click()
    assert download.value.path().read_bytes() == b"not a database" * 100


@pytest.mark.parametrize("name", webdriver.PROGRAMS)
def test_firefox_and_webkit_keep_a_check_and_a_turn_with_no_network(name, web_host, site, tmp_path):
    if not webdriver.is_installed(name) and not os.environ.get("CI"):
        pytest.skip(f"No {name}. {webdriver.HOW_TO_GET_THEM}")
    web_host.site, web_host.cut = site, False
    with getattr(webdriver, name)(tmp_path) as tab:
        tab.narrow()
        tab.open_framed(web_host.address)
        tab.expect("Rosters and raids")
        web_host.cut = True

        tab.open_framed(web_host.address)
        for words in ("Try the sample roster", "Sergeant Mudlark", "Climb a wall", "Roll for me"):
            tab.press("button", words)
        tab.expect("against 6+")
        tab.open_framed(web_host.address)
        for words in ("Play a practice game", "Ready", "Let them rest"):
            tab.press("button", words)
        tab.expect("Turn 2")

        tab.open_framed(web_host.address)
        tab.expect("Turn 2")
        tab.press("link", "Practice patrol")
        tab.press("button", "Log")
        tab.expect("Sergeant Mudlark, Climb a wall")
