"""A player of a spies-only campaign, on a phone."""

import re

from playwright.sync_api import expect

from arcani.formats.source import Source
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from tests.conftest import EXAMPLES
from tests.web.browsing import assert_accessible
from tests.web.campaigns.fog import fog
from tests.web.campaigns.table import card, choose, command, open_tab, press, press_hex
from tests.web.campaigns.test_browser_play import give, orders_of
from tests.web.networks import DROPPED, offline

OFF = re.compile(
    r"\b(0\d0\d|hex|hexes|gold|(?<!set )free|fees|yield|city|cities|capital|standings)\b", re.I
)


def expect_nothing_that_is_off(page):
    expect(page.locator("body")).not_to_contain_text(OFF, use_inner_text=True)


def test_a_player_aims_by_taps_on_a_list_of_places_and_keeps_his_dossier(visit, database):
    town = fog(database)
    town.edit({"characters": [{"name": "Lark", "held-by": "Excise"}]})
    page = visit(Seating(database, town).issue("Excise"), tolerate=DROPPED)
    places, sheet = page.locator("#places"), page.locator("#orders")
    barn = places.get_by_role("region", name="Salt Barn")
    expect(barn).to_contain_text("Mother Rook")
    expect_nothing_that_is_off(page)

    # From the agent to the target.
    places.get_by_role("button", name="Pell").tap()
    choose(page, "Investigate")
    expect(places.get_by_role("button", name="Dragoons")).to_be_disabled()
    assert_accessible(page)
    barn.get_by_role("button", name="Salt Barn").tap()
    expect(card(page).locator(".gauge")).to_have_text(["60% success", "20% cornered"])
    expect_nothing_that_is_off(page)
    give(page)

    # From the target to the agent, and both deals, with no network.
    with offline(page):
        places.get_by_role("button", name="The Hall").tap()
        choose(page, "Quill: Bribe")
        expect(card(page)).to_contain_text("Where: The Hall")
        give(page)
        places.get_by_role("button", name="Dragoons").tap()
        choose(page, "Plant a false dossier")
        page.get_by_label("What it says").fill("Muster: 200 men,\n#1 troop <b>and</b> 40")
        page.get_by_role("dialog").get_by_role("button", name="Plant").click()
        expect(page.get_by_role("dialog")).to_be_hidden()
        press(page, "Close")
        open_tab(page, "Orders")
        expect(sheet).to_contain_text("“Muster: 200 men, #1 troop <b>and</b> 40” · not sent yet")
    expect(sheet).not_to_contain_text("not sent yet")
    press(page, "Release")
    page.get_by_role("dialog").get_by_role("button", name="Release").click()
    expect(sheet).to_contain_text("Goes home as this turn ends")

    # A Task takes the bribe's place, Undo brings it back, and the typed sheet names its place.
    command(page, "Quill", "Task")
    card(page).get_by_label("What is to be done").fill("Count the boats")
    choose(page, "Next")
    give(page)
    expect(sheet).to_contain_text("Task Count the boats")
    press(page, "Undo")
    expect(page.locator("#toast")).to_contain_text("Undone")
    expect(sheet).to_contain_text("Bribe The Hall")
    expect_nothing_that_is_off(page)
    press(page, "Type or paste")
    box = page.get_by_role("textbox", name="Orders")
    expect(box).to_have_value(re.compile("Quill: bribe The Hall"))
    box.fill(box.input_value().replace("bribe The Hall", "task Count the boats"))
    press(page, "Save orders")
    expect(sheet).to_contain_text("Your typed orders dropped these:Quill: bribe The Hall")
    assert sorted(orders_of(town, "Excise")) == [
        "Excise: plant Excise/Dragoons: Muster: 200 men, #1 troop <b>and</b> 40",
        "Excise: release Gentry/Lark",
        "Pell: investigate Salt Barn",
        "Quill: task Count the boats",
    ]

    town.resolve(1)
    expect(page.locator("#news")).to_contain_text("Ninety tubs")
    town.edit({"answers": [{"character": "Quill", "text": "Nine luggers."}]})
    expect(page.locator(".answer")).to_contain_text("Nine luggers.")
    expect_nothing_that_is_off(page)
    town.edit({"characters": [{"name": "Quill", "held-by": "Owlers"}]})
    open_tab(page, "Files")
    files = page.locator("#realm")
    expect(files.get_by_role("list", name="Missing")).to_contain_text("Quill")
    expect(files.locator(".planted")).to_contain_text("Muster: 200 men")
    expect_nothing_that_is_off(page)
    files.get_by_role("button", name="Dragoons").first.click()
    choose(page, "Take back a false dossier")
    page.get_by_role("dialog").get_by_role("button", name="Take back").click()
    expect(page.locator("#toast")).to_contain_text("on Dragoons (Excise): saved")
    press(page, "Close")
    open_tab(page, "Files")
    files.get_by_role("button", name="Salt Barn").click()
    for shown in (card(page), barn):
        expect(shown).to_contain_text("Dossier of turn 1 Ninety tubs lie under the floor.")


def test_an_ordinary_game_with_dossiers_and_a_mission_of_its_own_aims_them_on_the_map(
    visit, database
):
    rules = """
        [intrigue]
        dossiers = 1
        missions.kidnap = {target = "character", effect = "hold"}
    """
    text = (EXAMPLES / "frontier.toml").read_text(encoding="utf-8") + rules
    rhine = Campaigns(database).new("rhine", Source.from_text(text, "rhine.toml"), seed="rhine")
    page = visit(Seating(database, rhine).issue("Franks"))
    command(page, "Wulfram", "Investigate")
    expect(page.locator(".range")).to_be_visible()
    press_hex(page, "0906")
    expect(card(page)).to_contain_text("In hex 0906")
    choose(page, "Edeco")
    expect(card(page)).to_contain_text("2,500 gold")
    give(page)
    command(page, "Ansa", "Kidnap", "Edeco")
    give(page)
    expect(page.locator(".arrow")).to_have_count(2)
    assert orders_of(rhine, "Franks") == [
        "Wulfram: investigate Huns/Edeco",
        "Ansa: kidnap Huns/Edeco",
    ]
