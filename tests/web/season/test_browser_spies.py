"""Starting and shaping a spies-only campaign on a phone, with no text file."""

import re

from playwright.sync_api import expect

from arcani.formats.source import Source
from arcani.referee.campaigns.founding import Campaigns
from tests.spies.town import TOWN
from tests.web.campaigns.table import card, choose, command, open_tab, press
from tests.web.campaigns.test_browser_play import give
from tests.web.season.organiser import painted_map, start


def say_who_plays(page):
    page.get_by_label("Spies only").check()
    page.get_by_label("Factions, one on").fill("Tongs\nPolice")
    page.get_by_label("Places, one on").fill("Wharf\nPrecinct\nTea House")


def finish(page, verb="Done"):
    page.locator("dialog").get_by_role("button", name=verb, exact=True).click()
    expect(page.locator("dialog")).to_have_count(0)


def test_a_game_master_goes_from_an_empty_start_to_a_resolved_turn(visit, host_link):
    host = visit(host_link)
    host.get_by_role("link", name="New campaign").click()
    host.get_by_label("Name", exact=True).fill("docks")
    host.get_by_text("House rules, chart and seed").click()
    host.get_by_label("Seed").fill("docks")
    say_who_plays(host)
    expect(host.get_by_label("as soon as all are ready")).to_be_hidden()
    press(host, "Start the campaign")
    expect(host.get_by_role("heading", name="docks")).to_be_visible()

    host.get_by_role("link", name="Shape the game").click()
    host.locator("#places").get_by_role("button", name="Wharf").click()
    press(host, "Edit Wharf")
    expect(host.locator("dialog")).not_to_contain_text("Hex")
    host.get_by_label("Dossier").fill("Opium under the nets.")
    finish(host)
    press(host, "Close")
    open_tab(host, "Game")
    press(host, "Example: kidnap")
    finish(host)
    expect(host.locator(".missions")).to_contain_text("Kidnap")
    press(host, "Your own words")
    host.get_by_label("A side", exact=True).fill("society")
    finish(host)
    expect(host.locator("#tab-kingdoms")).to_have_text("Societies")
    open_tab(host, "Check")
    expect(host.locator("#check li")).to_have_text(["The dossier on Wharf is written"])
    with host.expect_navigation():
        press(host, "Make the changes")

    host.goto(host_link)
    host.get_by_role("link", name="2 societies").click()
    press(host, "Make all 2 links")
    police, tongs = (
        visit(host.get_by_role("textbox", name=name).input_value()) for name in ("Police", "Tongs")
    )
    finish(host)
    command(police, "Level 5", "Investigate", "Wharf")
    give(police)
    command(tongs, "Level 5", "Task")
    card(tongs).get_by_label("What is to be done").fill("Buy the night sergeant")
    choose(tongs, "Next")
    give(tongs)
    for player in (police, tongs):
        press(player, "Ready")

    expect(host.get_by_text("Everyone is ready")).to_be_visible()
    host.get_by_role("link", name="Your desk: 1 thing waits").click()
    host.get_by_role("button", name="Rule on it").click()
    host.get_by_label("Chance of success").fill("100")
    host.get_by_label("Secret answer").fill("He is yours.")
    finish(host, "Save the ruling")
    expect(host.get_by_text("100% to succeed")).to_be_visible()
    host.get_by_role("link", name="Back").click()
    press(host, "Resolve turn 1")
    expect(host.get_by_role("heading", name="Turn 2")).to_be_visible()
    expect(police.locator("#news")).to_contain_text("Opium under the nets.")
    expect(tongs.locator("#news")).to_contain_text("He is yours.")
    expect(police.locator("#news")).not_to_contain_text("He is yours.")
    command(police, "Level 3")
    expect(card(police)).to_contain_text("Kidnap")
    expect(card(police)).not_to_contain_text("range")


def test_dossiers_and_captives_follow_a_rename_in_a_draft(database, visit, host_link):
    host = visit(host_link.replace("#", "/editor#"))
    host.get_by_label("Start from").select_option("scenario")
    file = {"name": "town.toml", "mimeType": "text/plain", "buffer": TOWN.encode()}
    host.get_by_label("Scenario file").set_input_files(file)
    finish(host, "Begin")
    host.locator("#places").get_by_role("button", name="Lark").click()
    host.get_by_label("Held captive by").select_option("Owlers")
    finish(host)
    open_tab(host, "Factions")
    panel = host.locator("#kingdoms")
    expect(panel).to_contain_text("held by Owlers")
    for old, new in [("Owlers Salt Barn", "Runners"), ("Salt Barn Ninety", "Net Loft")]:
        panel.get_by_role("button", name=old).click()
        expect(host.locator("dialog")).not_to_contain_text(re.compile("Gold|Capital|Hex"))
        host.get_by_label("Name", exact=True).fill(new)
        finish(host)
        expect(panel).to_contain_text(new)
    open_tab(host, "Game")
    press(host, "Turn parts on or off")
    host.get_by_label("Income from places").check()
    finish(host)
    open_tab(host, "Check")
    expect(host.locator("#check")).not_to_contain_text("Is it fair?")
    start(host, "marsh")
    marsh = Campaigns(database).open("marsh")
    subjects = [one.about for one in marsh.world().dossiers]
    assert subjects == ["Net Loft", "Runners/Batsmen", "Runners/Mother Rook"]
    assert [one.captor for one in marsh.world().captives] == ["Runners"]
    assert marsh.rules().has_income


def test_the_typed_factions_are_seated_on_his_picture(database, visit, host_link):
    host = visit(host_link.replace("#", "/new#"))
    say_who_plays(host)
    press(host, "Use a picture of my map")
    host.locator("input[name=picture]").set_input_files(painted_map())
    finish(host, "Begin")
    expect(host.locator(".backdrop")).to_be_visible()
    open_tab(host, "Check")
    start(host, "docks")
    world = Campaigns(database).open("docks").world()
    assert (world.map.listed, world.places["Wharf"].owner) == (False, "Tongs")
    assert (len(world.places), world.theme.kingdom) == (3, "faction")


def test_the_amending_page_renames_one_mission_and_removes_another(database, visit, host_link):
    town = Campaigns(database).new("town", Source.from_text(TOWN))
    host = visit(host_link.replace("#", "/rules?name=town#"), tolerate=["422"])
    missions = host.locator(".missions")
    missions.get_by_role("button", name="Duel").click()
    host.get_by_label("The verb that").fill("Poison")
    press(host, "Done")
    expect(host.locator("dialog")).to_contain_text("already uses the word poison")
    host.get_by_label("The verb that").fill("Call out")
    finish(host)
    expect(missions).to_contain_text("Call out")
    missions.get_by_role("button", name="Cudgel").click()
    finish(host, "Remove")
    expect(missions).not_to_contain_text("Cudgel")
    town.resolve(turn=1)
    assert {"call-out", "duel", "cudgel"} & town.rules().missions.keys() == {"call-out"}
