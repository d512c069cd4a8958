"""What a player types is kept, and nothing else is applied in its place."""

import re

from playwright.sync_api import expect

from tests.web.browsing import assert_accessible
from tests.web.campaigns.table import open_tab, press
from tests.web.campaigns.test_browser_play import orders_of
from tests.web.campaigns.test_browser_unsent import order
from tests.web.networks import DROPPED, SMALL_PHONE, offline


def phone(visit, link):
    page = visit(link("Franks"), SMALL_PHONE, tolerate=[*DROPPED, "409", "422"])
    expect(page.locator("#heading")).to_have_text("rhine")
    return page


def box(page):
    return page.get_by_role("textbox", name="Orders")


def close(page, how):
    press(page, how)
    expect(page.locator("dialog")).to_have_count(0)


def type_sheet(page, text, then="Save orders"):
    press(page, "Type or paste")
    box(page).fill(text)
    close(page, then)


def test_a_sheet_that_is_refused_later_comes_back_and_sinks_nothing(visit, link, rhine):
    page = phone(visit, link)
    tray, orders = page.locator("#unsent"), page.locator("#orders")
    with offline(page):
        type_sheet(page, "Wulfram: poisn Edeco\nAnsa: train")
        type_sheet(page, "• Wulfram: poison Edeco\n• Ansa: train")
        expect(orders).to_contain_text("As your typed orders say")
        assert_accessible(page)
        order(page, "Ansa", "Counter")
        expect(orders).not_to_contain_text("Resting")
        press(page, "Ready")
    expect(page.locator("#subheading")).to_contain_text("awaiting Huns")
    expect(tray).to_be_empty()
    assert orders_of(rhine, "Franks") == ["Wulfram: poison Huns/Edeco", "Ansa: counter"]

    with offline(page):
        type_sheet(page, "Wulfram: poisn Edeco\nAnsa: train")
        order(page, "Ansa", "Steal", "Worms")
        page.reload()  # the refusal then comes before the page has opened
    expect(tray).to_contain_text("Not applied: the typed orders")
    press(page, "Dismiss")
    expect(tray).to_be_empty()
    assert orders_of(rhine, "Franks") == ["Wulfram: poison Huns/Edeco", "Ansa: steal 0906"]
    press(page, "Mend them")
    expect(box(page)).to_have_value("Wulfram: poisn Edeco\nAnsa: train")
    expect(page.locator("dialog")).to_contain_text("not on this sheet: Ansa: steal 0906")
    assert_accessible(page)
    box(page).fill("Wulfram: train")
    close(page, "Save orders")
    dropped = orders.locator(".notice", has_text="dropped these").get_by_role("listitem")
    expect(dropped).to_have_text(["Wulfram: poison Huns/Edeco", "Ansa: steal 0906"])
    press(page, "OK")
    expect(dropped).to_have_count(0)
    expect(orders).not_to_contain_text("not applied")

    with offline(page):
        type_sheet(page, "1. Gundo: counter")
        press(page, "Undo")
        expect(tray).to_contain_text("Undo of the typed orders")
    expect(tray).to_be_empty()
    assert orders_of(rhine, "Franks") == ["Wulfram: train"]


def test_a_half_mended_sheet_has_one_discard_button_for_all_of_it(visit, link):
    page = phone(visit, link)
    with offline(page):
        type_sheet(page, "Wulfram: poisn Edeco")
    expect(page.locator("#unsent")).to_contain_text("the typed orders. Line 1: ")
    press(page, "Dismiss")
    press(page, "Mend them")
    box(page).fill("Wulfram: poiso")
    close(page, "Cancel")
    press(page, "Mend them")
    expect(box(page)).to_have_value("Wulfram: poiso")
    expect(page.get_by_role("button", name="Discard")).to_have_count(1)
    close(page, "Discard it")
    press(page, "Type or paste")
    expect(box(page)).to_be_empty()
    expect(page.get_by_role("button", name="Discard")).to_have_count(0)


def test_undo_takes_back_each_change_that_was_made_over_an_unsent_sheet(visit, link, rhine):
    rhine.seat("Franks").give_orders("Gundo: counter")
    page = phone(visit, link)
    undo = page.get_by_role("button", name="Undo", exact=True)
    with offline(page):
        type_sheet(page, "Wulfram: poisn Edeco")
        type_sheet(page, "• Ansa: trian")
        type_sheet(page, "• Ansa: train")
        order(page, "Ansa", "Counter")
        expect(undo).to_be_disabled()  # what Ansa had before is not known yet
    expect(page.locator("#unsent")).to_be_empty()
    for what, left in [("Ansa: counter", "Ansa: train"), ("the typed orders", "Gundo: counter")]:
        undo.click()
        expect(page.locator("#toast")).to_have_text(f"Undone: {what}.")
        assert orders_of(rhine, "Franks") == [left]


def test_a_sheet_that_misses_its_turn_is_offered_in_the_next(visit, link, rhine):
    page = phone(visit, link)
    press(page, "Type or paste")
    box(page).fill("Ansa: train")
    rhine.resolve(1)
    expect(page.locator("#subheading")).to_contain_text("Turn 2")
    close(page, "Cancel")
    open_tab(page, "Orders")
    press(page, "Type or paste")
    expect(box(page)).to_be_empty()
    press(page, "Use the draft")
    expect(box(page)).to_have_value("Ansa: train")
    with offline(page):
        close(page, "Save orders")
        rhine.resolve(2)
    expect(page.locator("#orders")).to_contain_text("orders for turn 2 were not applied")


def test_an_old_draft_wipes_no_later_order_and_a_second_gift_says_what_it_replaces(
    visit, link, rhine
):
    page = phone(visit, link)
    type_sheet(page, "Gundo: counter", then="Cancel")
    order(page, "Ansa", "Train")
    press(page, "Type or paste")
    expect(box(page)).to_have_value("Ansa: train\n")
    press(page, "Discard the draft")
    close(page, "Cancel")

    for gold, warning in [("500", ""), ("700", "In place of: Give 500 gold to Huns")]:
        press(page, "Give gold")
        expect(page.locator("dialog [role=status]")).to_have_text(warning)
        page.locator("dialog input").fill(gold)
        page.locator("dialog .primary").click()
        expect(page.get_by_role("list", name="Deals")).to_contain_text(f"Give {gold} gold")
        expect(page.locator("dialog")).to_have_count(0)


def test_a_letter_outlasts_a_new_turn_and_stays_unsigned(visit, link, rhine):
    rhine.seat("Franks").post.write("Greetings", "Huns")
    page = phone(visit, link)
    words, signature = page.get_by_label("Your answer"), page.get_by_label("Signature")

    def open_thread():
        open_tab(page, "Letters")
        page.locator("#letters").get_by_role("button", name=re.compile("^Huns")).first.click()

    open_thread()
    signature.select_option("unsigned")
    words.fill("Beware")
    with offline(page):
        press(page, "Send")
        expect(words).to_be_empty()
    expect(page.locator("#unsent")).to_be_empty()
    words.fill("Beware the")  # with the signature as it was left
    rhine.resolve(1)
    expect(page.locator("#subheading")).to_contain_text("Turn 2")
    page.keyboard.type(" Ides")
    expect(words).to_have_value("Beware the Ides")
    expect(page.locator("#tab-news")).to_contain_class("unread")

    page.reload()
    open_thread()
    expect(words).to_have_value("Beware the Ides")
    expect(signature).to_have_value("unsigned")
