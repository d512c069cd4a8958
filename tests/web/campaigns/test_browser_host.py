"""The host in a real browser."""

import re
import shutil

from playwright.sync_api import expect

from arcani.declared import to_json
from arcani.intrigue import Name
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.links import Links
from tests.conftest import EXAMPLES
from tests.web.browsing import DESKTOP, assert_accessible
from tests.web.campaigns.conftest import AT_WORMS
from tests.web.campaigns.table import card, choose, open_tab, press, press_hex
from tests.web.networks import DROPPED, SMALL_PHONE, lose_answer, offline, slow

# The timer that ends a button's rest is held back, lest a slow machine outlast it.
_PRESS_TWICE = """async (key) => {
    const find = () => document.querySelector(`[data-key="${key}"]`);
    const [caption, wait, held] = [find().textContent, window.setTimeout, []];
    window.setTimeout = (...call) => (call[1] === 600 ? held.push(call) : wait(...call));
    find().click();
    while (find().textContent === caption) await new Promise(requestAnimationFrame);
    find().click();
    window.setTimeout = wait;
    for (const call of held) wait(...call);
}"""


def hand_over(page, kingdom, to):
    press(page, f"Change who plays {kingdom}")
    page.get_by_label(to).check()
    press(page, "Hand it over")


def links_shown(page, database):
    """The kingdom that each link on the sheet opens, or None for a dead one."""
    expect(page.get_by_role("img", name="QR code").first).to_be_visible()
    tokens = [box.input_value().partition("#")[2] for box in page.get_by_role("textbox").all()]
    return [grant and grant.holder for grant in map(Links(database).look_up, tokens)]


def press_twice(page, name):
    """The second press comes once the first has changed the button's meaning, within a moment."""
    page.evaluate(_PRESS_TWICE, name)


def page_of(host_link, page):
    return host_link.replace("#", f"/{page}?name=rhine#")


def test_a_host_starts_and_runs_a_campaign_from_a_phone(visit, host_link, database, tmp_path):
    page = visit(host_link, SMALL_PHONE, tolerate=["422"])
    held = []
    page.route("**/founding.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/founding.js"):
        page.get_by_role("link", name="New campaign").click()
    page.get_by_label("Name").fill("Rhine & <Danube>")  # before the script has come
    page.get_by_label("My own scenario").check()
    held[0].continue_()
    expect(page.get_by_label("Scenario file")).to_be_visible()
    page.reload()
    scenario = tmp_path / "bad.toml"
    scenario.write_text("[map")
    page.get_by_label("Scenario file").set_input_files(scenario)
    press(page, "Start the campaign")
    expect(page.get_by_role("alert")).to_contain_text("bad.toml")
    assert_accessible(page)
    shutil.copy2(EXAMPLES / "frontier.toml", scenario)
    press(page, "Start the campaign")
    expect(page.get_by_role("alert")).to_contain_text("bad.toml has changed since you chose it")
    page.get_by_label("Scenario file").set_input_files(scenario)
    press(page, "Start the campaign")
    expect(page.get_by_role("heading", level=1)).to_have_text("Rhine & <Danube>")
    campaign = Campaigns(database).open("Rhine & <Danube>")

    hand_over(page, "Huns", "Random bot")
    expect(page.locator("#turn")).to_contain_text("First give each player a link")
    press(page, "Make link for Franks")
    assert links_shown(page, database) == ["Franks"]
    press(page, "Done")
    expect(page.locator("#turn")).not_to_contain_text("First give")
    press(page, "Resolve turn 1")
    press(page, "Resolve it")
    expect(page.locator("#turn")).to_contain_text("Turn 2")
    assert_accessible(page)
    assert "Wulfram" not in page.content()

    press(page, "Rewind")
    expect(page.locator("dialog")).to_contain_text("orders given for turn 2 are dropped")
    page.locator("dialog").get_by_role("button", name="Rewind").click()
    expect(page.locator("#turn")).to_contain_text("Turn 1")
    press(page, "Export")
    with page.expect_download() as saved:
        press(page, "Export, and tell the players")
    assert saved.value.suggested_filename.endswith(".json")
    expect(page.locator("#gazette")).to_contain_text("took an export")
    assert campaign.status().bots == {"Huns": "random"}


def test_the_full_map_opens_only_when_the_host_agrees_to_be_seen(visit, host_link, rhine):
    page = visit(host_link, DESKTOP, tolerate=["422"])
    page.get_by_role("link", name="rhine").click()
    page.get_by_role("link", name="Full map").click()
    press(page, "Cancel")
    page.get_by_role("link", name="Full map").click()
    assert not to_json(rhine.gazette())["events"]
    press(page, "Open it, and tell the players")
    press_hex(page, "0906")
    choose(page, "Scottas")
    form = page.get_by_role("dialog")
    form.get_by_role("combobox", name="Rank").select_option("king")
    press(page, "Make the change")
    expect(form.get_by_role("alert")).to_have_text(re.compile("^Huns cannot have two Kings"))
    form.get_by_role("combobox", name="Rank").select_option("agent")
    form.get_by_label("Base").select_option("Worms")
    form.get_by_label("Level").fill("9")
    form.get_by_text("Who has sighted him").click()
    form.get_by_role("checkbox", name="Franks").check()
    assert_accessible(page)
    press(page, "Make the change")
    expect(page.locator("#toast")).to_contain_text("Changed.")
    scottas = Name("Huns", "Scottas")
    assert rhine.world().characters[scottas].level == 9
    assert rhine.world().knowledge["Franks"].characters[scottas].base == "Worms"
    assert [event["kind"] for event in to_json(rhine.gazette())["events"]] == ["unveil"]

    choose(page, "Add a legion")
    form.get_by_label("Name").fill("Reserve")
    press(page, "Make the change")
    choose(page, "Reserve")
    press(page, "Remove")
    assert "Reserve" in {name for _, name in rhine.world().legions}
    press(page, "Remove")
    expect(card(page)).not_to_contain_text("Reserve")
    press(page, "Close")

    open_tab(page, "Realms")
    page.get_by_role("button", name="Huns: ").click()
    form.get_by_label("Gold").fill("1234")
    press(page, "Make the change")
    expect(page.locator("#rulings")).to_contain_text(re.compile("gold 1,?234"))
    page.locator("#realms").get_by_role("button", name=re.compile("^Worms")).click()
    choose(page, "Edit Worms")
    form.get_by_label("Owner").select_option("Franks")
    press(page, "Make the change")
    expect(page.locator("#rulings")).to_contain_text("Worms: owner Franks")
    world = rhine.world()
    assert (world.kingdoms["Huns"].gold, world.places["Worms"].owner) == (1234, "Franks")


def test_links_and_seats_outlast_a_bad_network(visit, host_link, rhine, database):
    page = visit(page_of(host_link, "campaign"), SMALL_PHONE, tolerate=[*DROPPED, "409"])
    expect(page.locator("#seats")).to_contain_text("Huns")
    slow(page)
    lost = lose_answer(page, "**/seats/links")
    page.get_by_role("button", name="Make all 2 links").dblclick()
    assert (links_shown(page, database), lost()) == (["Franks", "Huns"], [204])
    expect(page.get_by_role("dialog").get_by_role("heading", level=2)).to_have_text("rhine")
    page.reload()
    expect(page.locator("#handout")).to_contain_text("links to hand out")
    press(page, "Show them")
    assert links_shown(page, database) == ["Franks", "Huns"]
    press(page, "Done")

    rhine.seat("Huns").keep_notes("Never trust the Franks.")
    with offline(page):
        hand_over(page, "Huns", "A new player")
        expect(page.locator("#unsent")).to_contain_text("A new link for Huns")
    assert links_shown(page, database) == ["Huns"]
    assert rhine.seat("Huns").sheet().notes == ""
    press(page, "Done")
    expect(page.locator("#gazette")).to_contain_text("handed Huns to a new player")

    with offline(page):
        hand_over(page, "Franks", "Good bot")
        rhine.resolve(1)  # from another device
    expect(page.locator("#unsent")).to_contain_text("Not applied: Hand Franks to a bot")
    assert rhine.status().bots == {}


def test_a_double_press_resolves_one_turn_and_resumes_once(visit, host_link, rhine):
    rhine.set_bot(["Franks", "Huns"], "random")
    rhine.timetable.change("Wednesday noon New York", paused=True)
    page = visit(page_of(host_link, "campaign"), SMALL_PHONE)
    expect(page.locator("#turn")).to_contain_text("Turn 1")
    press_twice(page, "resolve")
    page.get_by_role("link", name="Deadlines and notices").click()
    expect(page.locator("#deadline")).to_contain_text("paused")
    press_twice(page, "pause")

    page.get_by_label("Missed turns").fill("3")
    rhine.timetable.change(remind_hours=5)  # from another device
    expect(page.get_by_label("Hours of warning")).to_have_value("5")
    page.get_by_label("Turns close").fill("Friday midnight Los Angeles")
    press(page, "Save")  # the outbox keeps its order, so any second press has arrived before this
    expect(page.get_by_label("Time zone")).to_have_value("America/Los_Angeles")
    timing = rhine.timetable.timing()
    assert (timing.turn, timing.deadline.paused) == (2, False)
    assert (timing.bot_after, timing.remind_hours) == (3, 5)


def test_the_full_map_follows_the_game_and_takes_back_slips(visit, host_link, rhine):
    scottas = Name("Huns", "Scottas")
    rhine.edit(AT_WORMS)
    rhine.settle_battle("0906", None)
    rhine.seat("Franks").give_orders("Wulfram: train")
    page = visit(page_of(host_link, "secrets"), SMALL_PHONE, tolerate=[*DROPPED, "409"])
    press(page, "Open it, and tell the players")
    open_tab(page, "Rulings")
    expect(page.locator("#rulings")).to_contain_text("Salian Host: at 0906")
    press(page, "Put it back on the table")
    page.get_by_role("dialog").get_by_role("button", name="Put it back").click()
    expect(page.locator("#rulings")).to_contain_text("Fight it on the table")
    open_tab(page, "Orders")
    assert "Wulfram: train" not in page.content()
    press(page, "Show them, and tell the players")
    expect(page.locator("#orders")).to_contain_text("Wulfram: train")

    slow(page)
    open_tab(page, "Realms")
    page.locator("#realms").get_by_role("button", name="Scottas").click()
    page.get_by_role("dialog").get_by_label("Health").select_option("dead")
    rhine.edit({"characters": [{"name": "Scottas", "level": 9}]})  # from another device
    lose_answer(page, "**/secrets/scenario")
    press(page, "Make the change")
    page.locator("#realms").get_by_role("button", name="Scottas Dead agent").click()
    page.get_by_role("dialog").get_by_label("Health").select_option("light")
    assert_accessible(page)
    press(page, "Make the change")
    page.locator("#realms").get_by_role("button", name="Scottas Level 9").click()
    assert rhine.world().characters[scottas].health == "light"

    page.get_by_role("dialog").get_by_label("Level").fill("2")
    rhine.resolve(1, dice_for_battles=True)
    expect(page.locator("#elsewhen")).to_contain_text("Turn 2 is veiled")
    press(page, "Make the change")
    expect(page.get_by_role("alert")).to_contain_text("That was for turn 1")
    press(page, "Cancel")
    assert all(
        "during" in event
        for event in to_json(rhine.gazette())["events"]
        if event["kind"] == "unveil"
    )
    press(page, "Open it, and tell the players")
    expect(page.locator("#subheading")).to_contain_text("turn 2")


def test_the_rules_are_shown_and_amended_by_a_number_or_a_file(visit, host_link, rhine):
    page = visit(page_of(host_link, "rules"), SMALL_PHONE)
    page.get_by_label("Find").fill("relocate fee")
    page.get_by_role("button", name="Change relocate-fee").click()
    page.get_by_label("New value").fill("7")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Change relocate-fee").click()
    press(page, "Amend it")
    press(page, "Amend from files")
    club = {"name": "club.toml", "mimeType": "text/plain", "buffer": b"[intrigue]\nrange = 5"}
    page.get_by_label("House rules").set_input_files(club)
    press(page, "Amend them")
    expect(page.locator("#in-force")).to_contain_text("range")
    rhine.resolve(1)
    expect(page.locator("#in-force")).to_contain_text("with these changed")
    assert (rhine.rules().relocate_fee, rhine.rules().range) == (7, 5)
    page.get_by_label("Find").fill("fee")
    page.get_by_text("The Agent Odds chart").click()
    assert_accessible(page)
