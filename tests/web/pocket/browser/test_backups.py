"""Backups and exports, which go between the device and a server."""

from contextlib import closing

from playwright.sync_api import expect

from arcani import limits
from arcani.referee.backups import restore
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.record.proof import verify
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.referee.rosters.travel import bring_in, whole_roster
from arcani.store.database import Database
from tests.promises.stored import FIRST
from tests.web.campaigns.conftest import frontier
from tests.web.campaigns.table import command, press
from tests.web.pocket.browser.taps import climb, follow, home, saved
from tests.web.pocket.devices import app_in
from tests.web.roster_taps import tap

# Each use of the share sheet ends with the next error in `sheet`, or well if that is empty.
_IPHONE = """Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
    const error = top.sheet.shift();
    if (error) throw new DOMException("", error);
    top.shared = [...new Uint8Array(await file.arrayBuffer())];
};"""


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
