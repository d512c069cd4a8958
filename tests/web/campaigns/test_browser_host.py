"""The host in a real browser."""

from playwright.sync_api import expect

from arcani.intrigue import Name
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.links import Links
from tests.conftest import EXAMPLES
from tests.web.browsing import DESKTOP, assert_accessible
from tests.web.campaigns.table import card, choose, press, press_hex


def test_a_host_starts_and_runs_a_campaign_from_a_phone(visit, host_link, database):
    page = visit(host_link, tolerate=["422"])
    page.get_by_role("link", name="New campaign").click()
    page.get_by_label("Name").fill("Rhine & <Danube>")
    page.get_by_label("My own scenario").check()
    broken = {"name": "bad.toml", "mimeType": "text/plain", "buffer": b"[map"}
    page.get_by_label("Scenario file").set_input_files(broken)
    press(page, "Start the campaign")
    expect(page.get_by_role("alert")).to_contain_text("bad.toml")
    assert_accessible(page)
    page.get_by_label("Scenario file").set_input_files(EXAMPLES / "frontier.toml")
    press(page, "Start the campaign")
    expect(page.get_by_role("heading", level=1)).to_have_text("Rhine & <Danube>")
    campaign = Campaigns(database).open("Rhine & <Danube>")

    page.get_by_label("Who plays Huns").select_option("random")
    press(page, "Make link for Franks")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    token = page.get_by_role("textbox", name="Franks").input_value().partition("#")[2]
    assert Links(database).look_up(token).kingdom == "Franks"
    press(page, "Done")
    press(page, "Resolve turn 1")
    press(page, "Resolve it")
    expect(page.locator("#turn")).to_contain_text("Turn 2")
    assert_accessible(page)
    assert "Wulfram" not in page.content()

    press(page, "Rewind")
    page.locator("dialog").get_by_role("button", name="Rewind").click()
    expect(page.locator("#turn")).to_contain_text("Turn 1")
    press(page, "Export")
    with page.expect_download() as saved:
        press(page, "Export, and tell the players")
    assert saved.value.suggested_filename.endswith(".json")
    expect(page.locator("#gazette")).to_contain_text("took an export")
    assert campaign.status().bots == {"Huns": "random"}


def test_the_full_map_opens_only_when_the_host_agrees_to_be_seen(visit, host_link, rhine):
    page = visit(host_link, DESKTOP)
    page.get_by_role("link", name="rhine").click()
    page.get_by_role("link", name="Full map").click()
    press(page, "Cancel")
    page.get_by_role("link", name="Full map").click()
    assert not rhine.gazette()["events"]
    press(page, "Open it, and tell the players")
    press_hex(page, "0906")
    choose(page, "Scottas")
    card(page).get_by_label("Level").fill("9")
    assert_accessible(page)
    choose(page, "Make the change")
    expect(page.locator("#toast")).to_contain_text("Changed.")
    assert rhine.world().characters[Name("Huns", "Scottas")].level == 9
    assert [event["kind"] for event in rhine.gazette()["events"]] == ["unveil"]
