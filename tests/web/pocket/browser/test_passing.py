"""People who share one device see none of each other's secrets."""

from playwright.sync_api import expect

from tests.web.browsing import assert_accessible, switch_away
from tests.web.campaigns.table import open_tab, press
from tests.web.pocket.browser.taps import follow, offers_nothing_of_a_server, rest
from tests.web.pocket.devices import app_in

FORGET_UNSAVED_NOTES = """() => Object.keys(localStorage)
    .filter((key) => /draft notes|unsent/.test(key))
    .forEach((key) => localStorage.removeItem(key))"""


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
