"""Players in a real browser."""

import pytest
from playwright.sync_api import expect

from arcani.formats.source import Source
from arcani.hexes import Layout
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from tests.conftest import EXAMPLES
from tests.web.browsing import DESKTOP, PHONE, assert_accessible
from tests.web.campaigns.conftest import AT_WORMS
from tests.web.campaigns.table import card, choose, command, open_tab, press, press_hex, where

GIVE = "Give the order"


def orders_of(campaign, kingdom):
    return [str(order) for order in campaign.seat(kingdom).sheet().orders]


def give(page):
    choose(page, GIVE)
    expect(card(page)).to_be_hidden()


def both_ready(pages, opens):
    for page in pages:
        press(page, "Ready")
    for page in pages:
        expect(page.locator("#subheading")).to_contain_text(f"Turn {opens}")


def test_two_players_play_a_game_by_clicking_on_a_phone_and_a_desktop(visit, link, rhine):
    rhine.resolve_when_ready()
    franks, huns = pages = visit(link("Franks"), PHONE), visit(link("Huns"), DESKTOP)

    # Turn 1: an agent, the green circle, a target, the odds.
    expect(franks.locator("#hint")).to_contain_text("Head for a city")
    assert_accessible(franks)
    press_hex(franks, "0304")
    choose(franks, "Wulfram", "Poison")
    expect(franks.locator(".range")).to_be_visible()
    press_hex(franks, "0906")
    expect(card(franks).locator(".gauge")).to_have_text(["50% success", "25% cornered"])
    expect(card(franks)).to_contain_text("Hidden defences are not counted")
    assert_accessible(franks)
    give(franks)
    expect(franks.locator(".arrow")).to_have_count(1)
    expect(franks.locator("#purse")).to_contain_text("27,500")

    expect(franks.locator("#toast")).to_contain_text("saved")
    command(franks, "Gundo", "Guard")
    assert not franks.locator("#toast").inner_text()
    card(franks).get_by_label("Clodio").check()
    card(franks).get_by_label("Merovech").check()
    choose(franks, "Next")
    give(franks)

    huns.locator('[data-who="Huns/Scottas"]').click()
    choose(huns, "Recon")
    press_hex(huns, "0304")
    give(huns)
    command(huns, "Attila", "Hire")
    card(huns).get_by_label("Name").fill("<b>Bleda")
    choose(huns, "Next")
    give(huns)
    assert orders_of(rhine, "Franks") == [
        "Wulfram: poison Huns/Edeco",
        "Gundo: guard Franks/Clodio, Franks/Merovech",
    ]
    both_ready(pages, opens=2)

    # Turn 2: the news leads to the map, and a crowded hex opens a list.
    expect(huns.locator("#news")).to_contain_text("<b>Bleda")
    huns.get_by_role("button", name="Show 0304 on the map").first.click()
    expect(huns.locator(".chosen")).to_be_visible()
    command(huns, "Scottas", "Assassinate")
    press_hex(huns, "0304")
    expect(card(huns).locator(".entry")).to_have_count(2)
    choose(huns, "Merovech")
    expect(card(huns).locator(".gauge")).to_have_count(2)
    assert_accessible(huns)
    give(huns)
    command(franks, "Ragnar the Tall", "March")
    press_hex(franks, "0705")
    give(franks)
    command(franks, "Ansa", "Relocate", "Trier")
    give(franks)
    both_ready(pages, opens=3)
    assert rhine.log()[1]["orders"] == {
        "Franks": ["Ragnar the Tall: march 0705", "Ansa: relocate Trier"],
        "Huns": ["Scottas: assassinate Franks/Merovech"],
    }

    # Turn 3: the last seen layer, an earlier turn, and at the end the replay.
    old = huns.locator('.last-seen [data-at="0304"]')
    expect(old).to_be_hidden()
    press(huns, "Last seen")
    expect(old).to_be_visible()
    press(franks, "Earlier turn")
    expect(franks.locator("#elsewhen")).to_contain_text("Turn 2, as you knew it")
    rhine.end(["Huns"])
    expect(franks.locator("#news")).to_contain_text("won by Huns")
    press(franks, "Replay without fog")
    expect(franks.locator("#news")).to_contain_text("Scottas")
    press(franks, "Earlier turn")
    expect(franks.locator(".arrow")).to_have_count(3)
    assert_accessible(franks)


def test_orders_are_typed_undone_and_kept_when_refused(visit, link, rhine):
    page = visit(link("Franks"), DESKTOP, tolerate=["409", "422"])
    press(page, "Ready")
    press(page, "Cancel")  # with no orders given, it asks first
    press(page, "Type or paste")
    sheet, refusal = page.get_by_role("textbox", name="Orders"), page.locator("dialog .bad")
    sheet.fill("Ansa: train\nGundo: poison Nemo")
    press(page, "Save orders")
    expect(refusal).to_contain_text("line 2")

    sheet.fill("Ansa: train")
    rhine.seat("Franks").give_orders("Gundo: counter", ready=False)
    expect(page.locator("#orders")).to_contain_text("Counter")
    press(page, "Save orders")
    expect(refusal).to_contain_text("Gundo has the order “counter”")
    expect(sheet).to_have_value("Ansa: train")
    press(page, "Save orders")
    expect(sheet).to_be_hidden()
    assert orders_of(rhine, "Franks") == ["Ansa: train"]
    press(page, "Undo")
    expect(page.locator("#toast")).to_contain_text("Undone")
    assert orders_of(rhine, "Franks") == ["Gundo: counter"]

    page.locator('[data-who="Huns/Edeco"]').click()
    chances = card(page).locator(".success b")
    expect(chances).to_have_count(6)
    percents = [float(text.rstrip("%")) for text in chances.all_inner_texts()]
    assert percents == sorted(percents, reverse=True)
    with page.expect_popup() as planner:
        card(page).get_by_role("link", name="Plan it").click()
    expect(planner.value.locator("main")).to_contain_text("Edeco")
    planner.value.close()

    command(page, "Merovech", "Task")
    card(page).get_by_role("textbox").fill("Raise the levy")
    choose(page, "Next")
    expect(card(page)).to_contain_text("leaves")
    rhine.resolve(1)
    expect(page.locator("#subheading")).to_contain_text("Turn 2")
    expect(card(page).get_by_role("alert")).to_contain_text("turn 2 is open")
    expect(card(page)).to_contain_text("Raise the levy")
    assert orders_of(rhine, "Franks") == []
    choose(page, "Begin it again", "Task")
    expect(card(page).get_by_role("textbox")).to_have_value("Raise the levy")

    open_tab(page, "Notes")
    page.get_by_label("Your notes").fill("Watch Worms")
    expect(page.locator("#notes")).to_contain_text("Saved.")
    assert rhine.seat("Franks").sheet().notes == "Watch Worms"


def test_a_table_battle_is_entered_and_confirmed_and_a_replaced_link_shuts(visit, link, rhine):
    rhine.edit(AT_WORMS)
    franks, huns = visit(link("Franks")), visit(link("Huns"), tolerate=["401"])
    press(franks, "Enter the result")
    franks.get_by_role("radio", name="Franks").check()
    franks.get_by_label("Edeco of Huns").select_option("dead")
    franks.locator("dialog").get_by_role("button", name="Enter the result").click()
    expect(huns.locator("#orders")).to_contain_text("Won by Franks. Edeco of Huns is dead.")
    press(huns, "Confirm")
    expect(franks.locator("#orders")).to_contain_text("It is agreed.")

    link("Huns")
    expect(huns.locator("body")).to_contain_text("This page is closed to you")
    assert "Attila" not in huns.content()


def test_a_turn_that_opens_with_a_table_battle_shows_it(visit, link, rhine):
    rhine.edit({"legions": [{"name": "Salian Host", "at": "0806"}]})
    rhine.seat("Franks").give_orders("Ragnar the Tall: march 0906")
    page = visit(link("Franks"))
    open_tab(page, "Realm")
    expect(page.locator("#realm")).to_contain_text("Standings")
    rhine.resolve(1)
    expect(page.get_by_role("button", name="Enter the result")).to_be_visible()
    expect(page.get_by_role("tab", name="News (new)")).to_be_visible()


def test_the_standings_say_how_long_a_winning_number_has_been_held(visit, database):
    text = (EXAMPLES / "frontier.toml").read_text() + "\n[victory]\ncities = 1\nheld = 3\n"
    text = text.replace('at = "0606"', 'at = "0606"\nowner = "Huns"')
    campaign = Campaigns(database).new("short", Source.from_text(text + "first-turn = 1"))
    campaign.resolve(1)
    page = visit(Seating(database, campaign).issue("Franks"))
    expect(page.locator("#realm tr", has_text="Huns")).to_contain_text("1, for 1 turn")


def test_the_map_answers_to_keys_dragging_and_pinching(visit, link, rhine):
    page = visit(link("Franks"))
    x, y = where(page, "0304")
    page.locator("#map").focus()
    for key in ("ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#readout")).to_contain_text("0405 · plain · Ragnar the Tall, Salian Host")
    page.keyboard.press("Enter")
    expect(card(page)).to_contain_text("Ragnar the Tall")
    page.keyboard.press("Escape")
    expect(page.locator("#map")).to_be_focused()

    session = page.context.new_cdp_session(page)

    def swipe(*moments):
        for kind, fingers in zip(["Start", "Move", "Move", "End"], [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
            )
        page.evaluate("() => new Promise(requestAnimationFrame)")
        return where(page, "0304"), where(page, "0504")[0] - where(page, "0304")[0]

    (x, y), span = swipe([(200, 300)], [(200, 300)], [(200, 300)])
    page.keyboard.press("Escape")
    assert swipe([(200, 300)], [(180, 280)], [(150, 260)])[0] == pytest.approx(
        (x - 50, y - 40), abs=2
    )
    pinched = swipe([(150, 250), (210, 250)], [(140, 250), (220, 250)], [(120, 250), (240, 250)])
    assert pinched[1] == pytest.approx(2 * span, rel=0.02)
    expect(card(page)).to_be_hidden()


def test_a_press_finds_its_hex_in_every_layout(visit, database):
    page = None
    for layout in Layout:
        text = (EXAMPLES / "frontier.toml").read_text().replace("even-q", layout)
        campaign = Campaigns(database).new(layout, Source.from_text(text))
        link = Seating(database, campaign).issue("Franks")
        if page:
            with page.expect_event("load"):
                page.goto(link)
        else:
            page = visit(link, DESKTOP)
        for label in ("0703", "0804"):
            x, y = where(page, label, layout)
            page.mouse.move(x + 20, y - 15)
            expect(page.locator("#readout")).to_contain_text(label)


def test_the_lines_of_a_pasted_sheet_that_were_passed_over_are_shown(visit, link, rhine):
    page = visit(link("Franks"), PHONE)
    open_tab(page, "Orders")
    press(page, "Type or paste")
    prose = ["Hello <b>referee</b>,", "https://club.example/" + "long" * 12]
    page.get_by_role("textbox", name="Orders").fill("\n".join([prose[0], "Ansa: train", prose[1]]))
    press(page, "Save orders")
    told = page.get_by_role("dialog", name="Saved, with lines passed over")
    expect(told.get_by_role("listitem")).to_have_text(
        [f"line 1: {prose[0]}", f"line 3: {prose[1]}"]
    )
    assert orders_of(rhine, "Franks") == ["Ansa: train"]
    assert_accessible(page)
    press(page, "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)
