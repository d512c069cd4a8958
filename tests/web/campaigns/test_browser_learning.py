"""A newcomer's first games, from the screen alone."""

import re
from types import SimpleNamespace

from playwright.sync_api import expect

from arcani.referee import practice
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.links import Links
from arcani.store.links import Grant, Role
from tests.web.browsing import assert_accessible
from tests.web.campaigns.table import card, press
from tests.web.campaigns.test_practice import fall
from tests.web.networks import DROPPED, SMALL_PHONE, lose_answer, offline, slow

A_THIRD_KINGDOM = {
    "kingdoms": [{"name": "Goths", "capital": "Langres"}],
    "places": [{"name": "Langres", "owner": "Goths"}],
    "characters": [{"name": "Alaric", "kingdom": "Goths", "rank": "king", "base": "Langres"}],
}
IN_THE_CLEAR = """(counter) => {
    const { x, y, width, height } = counter.getBoundingClientRect();
    const map = document.getElementById("map").getBoundingClientRect();
    const hint = document.getElementById("hint").getBoundingClientRect();
    return x > map.left && x + width < map.right && y > hint.bottom && y + height < map.bottom;
}"""


def first_game(database, monkeypatch):
    monkeypatch.setattr(practice, "secrets", SimpleNamespace(token_hex=lambda _: "second"))
    return practice.practice_game(database)


def learn(page, lesson, deed):
    expect(page.locator("#hint")).to_contain_text(lesson)
    press(page, "Show me")
    expect(card(page)).to_contain_text(deed)
    press(page, "Give the order")
    expect(card(page)).to_be_hidden()


def take_advice(page):
    press(page, "Advise me")
    press(page, "Give these orders")


def end_turn(page):
    expect(page.locator("#hint")).to_contain_text("Press Ready")
    turn = re.search(r"Turn\s\d+", page.inner_text("#subheading"))[0]
    press(page, "Ready")
    expect(page.locator("#subheading")).not_to_contain_text(turn)


def test_the_hints_alone_win_the_first_game_and_lead_to_the_next(database, visit, monkeypatch):
    page = visit(first_game(database, monkeypatch), SMALL_PHONE, tolerate=DROPPED)
    expect(page.locator("#hint")).to_contain_text("To win, hold 3 cities")
    expect(page.locator("#race")).to_have_text("You 1 Huns 1 3 cities win")
    assert_accessible(page)
    slow(page)
    learn(page, "Take a city", "Sigemer is in Troyes, a neutral city.")

    press(page, "Show me")
    expect(card(page)).to_contain_text("Target: Baron Onegesius of Huns, at Troyes.")
    rule = card(page).get_by_role("link", name="I17").first
    expect(rule).to_have_attribute("href", "/rules#I17")
    press(page, "Give the order")
    expect(card(page)).to_be_hidden()
    with offline(page):
        learn(page, "Head for a city", "To Orleans")
    end_turn(page)
    slow(page, 0)

    learn(page, "Take a city", "Childeric is in Orleans")
    learn(page, "Guard a noble", "Protecting Duke Sigemer")
    learn(page, "Scout", "Where: Metz")
    take_advice(page)
    end_turn(page)
    expect(page.locator("#news")).to_contain_text("set to win as turn 4 ends")
    while "the game is over" not in page.inner_text("#subheading"):
        take_advice(page)
        end_turn(page)
    expect(page.get_by_text("You have won, for holding 3 cities")).to_be_in_viewport()

    lost = lose_answer(page, "**/practice/next")
    press(page, "Play again")
    page.get_by_label("Size").select_option("2")
    press(page, "Start")
    expect(page.locator("dialog [role=alert]")).to_contain_text("No connection")
    press(page, "Start")
    expect(page.locator("#heading")).to_have_text("Practice 2")
    assert (lost(), Campaigns(database).names()) == ([200], ["Practice 1", "Practice 2"])
    learn(page, "Head for a city", "a neutral city")
    expect(page.locator("#hint")).to_contain_text("Your move")


def test_a_wait_is_shown_and_a_new_turn_faces_its_news(database, visit, monkeypatch):
    page = visit(first_game(database, monkeypatch), SMALL_PHONE)
    expect(page.locator("#hint")).to_contain_text("Take a city")
    suggest, meanwhile = page.get_by_role("button", name="Suggest orders"), []

    def look_then_answer(route):
        meanwhile.append(suggest.get_attribute("aria-busy"))
        route.continue_()

    page.route("**/suggestions", look_then_answer)
    suggest.click()
    press(page, "Cancel")
    assert (meanwhile, suggest.get_attribute("aria-busy")) == (["true"], None)

    # Only now, since a saved order redraws that button.
    learn(page, "Take a city", "Sigemer is in Troyes")
    troyes = page.locator("#stage [data-who='Franks/Sigemer']")
    page.locator("#map").focus()
    for key in ["ArrowDown"] * 6 + ["ArrowLeft"] * 6:
        page.keyboard.press(key)
    assert not troyes.evaluate(IN_THE_CLEAR)
    press(page, "Ready")
    expect(page.locator("#news")).to_contain_text("Troyes")
    assert troyes.evaluate(IN_THE_CLEAR)


def test_suggestions_spare_another_devices_order_and_a_fall_ends_in_a_replay(
    database, visit, monkeypatch
):
    page = visit(first_game(database, monkeypatch), SMALL_PHONE)
    campaign = Campaigns(database).open("Practice 1")
    press(page, "Hide the hints")
    expect(page.locator("#hint")).to_be_hidden()
    press(page, "Suggest orders")
    expect(page.locator("dialog")).to_contain_text("To take Troyes")
    assert_accessible(page)
    page.get_by_label("Gundo:").uncheck()
    campaign.seat("Franks").give_orders("Gundo: counter", ready=False)
    press(page, "Give these orders")
    expect(page.locator("dialog")).to_be_hidden()
    assert {"Gundo: counter", "Sigemer: usurp"} < set(
        map(str, campaign.seat("Franks").sheet().orders)
    )

    campaign.edit(A_THIRD_KINGDOM)
    campaign.set_bot("Goths")
    fall(campaign)
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    expect(page.locator("#news")).to_contain_text("Your kingdom has fallen")
    press(page, "Replay without fog")
    expect(page.locator("#elsewhen")).to_contain_text("without fog")


def test_suggestions_show_fees_and_odds_and_are_refused_with_no_line_number(database, visit):
    campaign = Campaigns(database).new("gaul", "two-kings")
    link = Links(database).issue(Grant(Role.SEAT, "gaul", "Franks"))
    page = visit(link, SMALL_PHONE, tolerate=["422"])
    page.get_by_role("tab", name="Orders").click()
    press(page, "Suggest orders")
    usurp = page.locator(".suggestions li", has_text="Sigemer: Usurp")
    expect(usurp).to_contain_text(re.compile(r"[\d,]+ gold \d+% success"))
    assert_accessible(page)
    campaign.edit({"kingdoms": [{"name": "Franks", "gold": 0}]})
    press(page, "Give these orders")
    refusal = page.locator("dialog .bad")
    expect(refusal).to_contain_text("and you have 0")
    expect(refusal).not_to_contain_text("line")
