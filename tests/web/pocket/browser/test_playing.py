"""The pocket edition as it is built, served under a folder, and then used with no network."""

import re

from playwright.sync_api import expect

from tests.web.browsing import assert_accessible
from tests.web.campaigns.table import open_tab, press
from tests.web.pocket.browser.taps import (
    climb,
    follow,
    home,
    offers_nothing_of_a_server,
    rest,
    saved,
)
from tests.web.pocket.devices import app_in
from tests.web.roster_taps import control, shows, tap
from tests.web.season.organiser import painted_map
from tests.web.test_browser_raids import give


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
