"""A season from the first stroke to the chronicle, with no text file and no terminal."""

import re
import tomllib

from playwright.sync_api import expect

from arcani.analysis.raids.agents import agent_figure
from arcani.analysis.raids.best_play import best_play
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.sites import bundled_site, read_site
from arcani.raid.state import set_up
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.season.looks import page_look
from arcani.text.raids.views import roughly
from tests.web.browsing import DESKTOP, assert_accessible
from tests.web.campaigns.conftest import frontier
from tests.web.campaigns.table import card, choose, open_tab, press, press_hex
from tests.web.networks import slow
from tests.web.season.organiser import (
    begin_on_a_picture,
    club_link,
    drag,
    fill_in,
    start,
    take_seat,
)

_KEEP_AN_OLD_DRAFT = """async () => {
    const { keep } = await import("/static/kept.js");
    const seen = { table_battles: false, kingdoms: [], places: [], legions: [], characters: [] };
    keep("design rhine from", { turn: 1, seen });
    keep("design rhine", { ...seen, table_battles: true, terrain: { "0101": "plain" } });
}"""


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path()


def test_a_whole_season(database, visit, host_link):
    host = visit(host_link, DESKTOP, tolerate=["422"])
    begin_on_a_picture(host)
    expect(host.locator("#draw")).to_contain_text("sees the whole picture")
    ground = host.locator(".backdrop")
    left, width = (int(ground.get_attribute(name)) for name in ("x", "width"))
    drag(host, "0303", "0503")
    expect(ground).to_have_attribute("x", str(left + 90))
    press(host, "Stretch")
    drag(host, "1510", "1710")
    expect(ground).to_have_attribute("width", str(round(width * 1.2)))
    press(host, "Sea")
    drag(host, "0101", "0501")
    press(host, "Forest")
    drag(host, "0110", "0112")
    press(host, "Undo")

    press(host, "Place and move")
    press_hex(host, "1208")
    choose(host, "Add a place")
    host.get_by_label("Name", exact=True).fill("Gold Harbour")
    host.get_by_label("Size").select_option("city")
    press(host, "Done")
    press(host, "Close")
    expect(host.locator(".piece[data-at='1208']").first).to_be_visible()
    drag(host, "1208", "1309")
    open_tab(host, "Game")
    host.get_by_label("Title").fill("The Border War")
    host.get_by_label("The last turn").fill("0")
    host.keyboard.press("Tab")
    expect(host.locator("#toast")).to_contain_text("must be at least 1")
    expect(host.get_by_label("The last turn")).to_have_value("")
    host.get_by_label("The last turn").fill("9")
    press(host, "House rules")
    host.get_by_label("Find a rule").fill("starting-gold")
    host.locator("input[name=starting-gold]").fill("33000")
    press(host, "Done")
    host.reload()
    fill_in(host, 3)
    assert_accessible(host)
    press(host, "Is it fair?")
    expect(host.locator("#check tbody tr")).to_have_count(3)
    press(host, "Stop")
    scenario = saved(host, "Save the scenario")
    file = tomllib.loads(scenario.read_text("utf-8"))
    assert file["map"]["terrain"] == {"sea": ["0101", "0201", "0301", "0401", "0501"]}
    assert (file["theme"], file["intrigue"]) == ("black-powder", {"starting-gold": 33000})

    start(host, "Winter")
    game, twin = Campaigns(database).open("Winter"), Campaigns(database).new("Twin", scenario)
    assert (game.world(), game.rules()) == (twin.world(), twin.rules())
    assert page_look(database, "Winter") == page_look(database, "Twin")
    assert str(game.world().places["Gold Harbour"].at) == "1309"
    assert (game.world().title, game.world().victory.last_turn) == ("The Border War", 9)

    invitation = club_link(host, "Invitation")
    television = visit(club_link(host, "Spectators' link"), DESKTOP)
    ann, bob = visit(invitation), visit(invitation)
    assert_accessible(ann)
    slow(ann)
    take_seat(ann, "Orcs", "Ann")
    expect(bob.locator("#seats")).to_contain_text("Ann")
    take_seat(bob, "Elves", "Bob")
    expect(bob.locator("#purse")).to_have_text("33,000 guineas left")
    expect(bob.locator(".backdrop")).to_be_attached()
    open_tab(bob, "Realm")
    expect(bob.locator("#realm")).to_contain_text("Gold Harbour")
    expect(bob.locator("main")).not_to_contain_text(re.compile(r"\b(legion|Legion|agent|King)\b"))
    open_tab(bob, "Notes")
    press(bob, "Choose your shield")
    with bob.expect_navigation():
        press(bob, "White star on teal shield")
    game.seat("Orcs").post.write("Your gold, or my legion marches.", ["all"])
    expect(television.locator("blockquote")).to_contain_text("Your gold, or my legion marches.")

    game.set_bot("Dwarves")
    game.resolve(1)
    expect(host.get_by_role("heading", name="Turn 2")).to_be_visible()
    press(host, "Add a latecomer")
    host.get_by_label("The nation's name").fill("Albion")
    press(host, "Add it")
    take_seat(visit(invitation), "Albion", "Cat")
    expect(television.locator("table")).to_contain_text("Cat")
    expect(television.locator(".counters")).to_have_count(0)
    assert_accessible(television)

    press(host, "End the game")
    host.get_by_label("Orcs", exact=True).check()
    press(host, "End it")
    expect(television.locator(".counters").first).to_be_attached()
    chronicle = saved(host, "Save the chronicle").read_text("utf-8")
    assert "Ann played Orcs" in chronicle
    assert saved(television, "Save the chronicle").read_text("utf-8") == chronicle


def test_the_editor_changes_a_running_game_and_shows_a_fault_where_it_lies(
    database, visit, host_link
):
    rhine = frontier(database)
    host = visit(host_link.replace("#", "/editor?name=rhine#"), DESKTOP, tolerate=["409"])
    press(host, "Open it, and tell the players")
    open_tab(host, "Rulings")
    host.evaluate(_KEEP_AN_OLD_DRAFT)
    host.get_by_role("link", name="Open the editor").click()
    expect(host.locator("#subheading")).to_contain_text("Editing turn 1")
    expect(host.locator("#toast")).to_contain_text("a draft from an older Arcani")
    press_hex(host, "0304")
    choose(host, "Edit Tournai")
    host.get_by_label("Owner").select_option("Huns")
    press(host, "Done")
    expect(host.locator("#subheading")).to_contain_text("1 to mend")
    expect(card(host)).to_contain_text("must be a place that Franks owns")
    expect(host.locator(".fault")).to_have_count(1)
    press(host, "Undo")
    press(host, "Close")
    open_tab(host, "Kingdoms")
    host.locator("#kingdoms").get_by_role("button", name="Franks").click()
    host.get_by_label("Gold").fill("777")
    press(host, "Done")
    rhine.edit({"kingdoms": [{"name": "Huns", "gold": 5}]})
    open_tab(host, "Check")
    with host.expect_navigation():
        press(host, "Make the changes")
    assert {name: one.gold for name, one in rhine.world().kingdoms.items()} == {
        "Franks": 777,
        "Huns": 5,
    }
    assert "777" in rhine.seat("Franks").dispatch()


def test_a_running_games_draft_can_be_discarded_and_is_not_a_namesakes(visit, host_link, database):
    frontier(database).unveil("map")
    host = visit(host_link.replace("#", "/editor?name=rhine#"), DESKTOP)

    def gold():
        open_tab(host, "Kingdoms")
        host.locator("#kingdoms").get_by_role("button", name="Franks").click()
        return host.get_by_label("Gold")

    gold().fill("777")
    press(host, "Done")
    host.reload()
    expect(host.locator("#elsewhen")).to_contain_text("This is a draft")
    open_tab(host, "Check")
    press(host, "Discard the changes")
    with host.expect_navigation():
        press(host, "Discard it")
    expect(field := gold()).not_to_have_value("777")
    field.fill("777")
    press(host, "Done")

    Campaigns(database).delete("rhine")
    Campaigns(database).new("rhine", "two-kings").unveil("map")
    host.reload()
    expect(gold()).not_to_have_value("777")


def test_a_site_is_drawn_solved_and_saved(visit, host_link):
    host = visit(host_link.replace("#", "/site#"), DESKTOP)
    sheet = host.locator("#sheet svg")
    box = sheet.bounding_box()

    def spot(across):
        return box["x"] + box["width"] * across, box["y"] + box["height"] / 2

    for across, name in ((0.35, "Lane"), (0.65, "Store")):
        host.mouse.click(*spot(across))
        host.get_by_label("Name", exact=True).fill(name)
        press(host, "Done")
    press(host, "Add a task")
    host.get_by_label("What is to be done").fill("Take the ham")
    host.get_by_label("Where").select_option("B")
    press(host, "Done")
    press(host, "Add a sentry")
    host.get_by_label("Name", exact=True).fill("Gaston")
    host.get_by_label("Round").fill("b")
    press(host, "Done")
    expect(host.locator("#result")).to_contain_text("No way leads to zone B")
    expect(host.locator(".zone.wrong")).to_have_text("B")
    expect(sheet).to_contain_text("B Store")
    host.mouse.move(*spot(0.35))
    host.mouse.down()
    host.mouse.move(*spot(0.65), steps=3)
    host.mouse.up()
    host.get_by_label("Kind").select_option("wall")
    press(host, "Done")
    expect(host.locator("#result")).to_contain_text(re.compile(r"his best, has a chance of \d+"))
    expect(host.locator("#result")).to_contain_text("three such figures has a chance of about")
    assert_accessible(host)
    site = read_site(saved(host, "Save the site"), skirmish_rules())
    assert [(way.start, way.end, way.kind) for way in site.ways] == [("A", "B", "wall")]

    def lone_only(route):  # a party at the Villa takes seconds to play out
        if route.request.post_data_json["figures"] == 1:
            route.continue_()

    host.route("**/site-odds", lone_only)
    press(host, "Start from…")
    host.locator("select[name=bundled]").select_option("villa")
    press(host, "Begin")
    expect(host.locator("#lists")).to_contain_text("Villa")
    villa, rules = bundled_site("villa", skirmish_rules()), raid_rules()
    sample = agent_figure("Sample", 2 * rules.agent_levels, villa, rules)
    chance = roughly(best_play(set_up(villa, [sample]), rules).success.value)
    expect(host.locator("#result")).to_contain_text(f"his best, has a chance of {chance}")
