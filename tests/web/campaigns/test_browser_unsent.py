"""A player on a small phone, with a bad network and a second device, loses nothing."""

from playwright.sync_api import expect

from tests.web.browsing import DESKTOP, assert_accessible
from tests.web.campaigns.conftest import AT_WORMS
from tests.web.campaigns.table import card, choose, command, open_tab, press
from tests.web.campaigns.test_browser_play import GIVE, give, orders_of
from tests.web.networks import DROPPED, SMALL_PHONE, lose_answer, offline, slow

_COVERED = """() => {
    const tray = document.querySelector(".tray").getBoundingClientRect();
    return [".masthead", "main"].filter((part) => {
        const { top, bottom } = document.querySelector(part).getBoundingClientRect();
        return top < tray.bottom - 1 && bottom > tray.top + 1;
    });
}"""


def phone(visit, address):
    page = visit(address, SMALL_PHONE, tolerate=[*DROPPED, "409"])
    expect(page.locator("#heading")).to_have_text("rhine")
    return page


def order(page, *names):
    command(page, *names)
    give(page)


def test_what_is_entered_with_no_network_is_sent_later_unless_it_is_overtaken(visit, link, rhine):
    page = phone(visit, link("Franks"))
    tray, seat = page.locator("#unsent"), rhine.seat("Franks")
    with offline(page):
        command(page, "Wulfram", "Poison", "Edeco")
        expect(card(page)).to_contain_text("50% success")
        give(page)
        order(page, "Ansa", "Train")
        command(page, "Gundo")
        page.go_back()
        expect(card(page)).to_be_hidden()
        expect(page.locator("#orders")).to_contain_text("Poison Edeco · not sent yet")
        press(page, "Ready")
        expect(tray).to_contain_text("Ansa: train; Ready for turn 1")
        assert page.evaluate(_COVERED) == []
        assert_accessible(page)
        press(page, "Type or paste")
        page.get_by_role("textbox", name="Orders").fill("gundo: Counter")
        page.reload()
        expect(tray).to_contain_text("Wulfram: poison")
        assert orders_of(rhine, "Franks") == []
    expect(page.locator("#subheading")).to_contain_text("awaiting Huns")
    expect(page.locator(".tray")).to_have_text("")
    assert orders_of(rhine, "Franks") == ["Wulfram: poison Huns/Edeco", "Ansa: train"]

    with offline(page):
        press(page, "Type or paste")
        expect(page.get_by_role("textbox", name="Orders")).to_have_value("gundo: Counter")
        press(page, "Save orders")
        order(page, "Gundo", "Train")
    expect(tray).to_be_empty()
    assert orders_of(rhine, "Franks") == ["Gundo: train"]

    with offline(page):
        order(page, "Ansa", "Train")
        rhine.resolve(1)
        rhine.rewind(1)
    expect(tray).to_contain_text("Not applied: Ansa: train. That was for turn 1 before the host")
    assert orders_of(rhine, "Franks") == ["Gundo: train"]
    press(page, "Dismiss")

    # Dialogs that are left open over a turn's end.
    for turn, opener, verb in [(1, "Type or paste", "Save orders"), (2, "Ready", "Let them rest")]:
        open_tab(page, "Orders")
        press(page, opener)
        rhine.resolve(turn)
        expect(page.locator("#subheading")).to_contain_text(f"Turn {turn + 1}")
        press(page, verb)
        expect(page.locator("dialog .bad")).to_contain_text(f"turn {turn + 1} is open")
        press(page, "Cancel")
        assert (seat.sheet().orders, seat.sheet().ready) == ((), False)


def test_two_devices_never_undo_or_overwrite_each_other(visit, link, rhine):
    address, seat = link("Franks"), rhine.seat("Franks")
    page, laptop = phone(visit, address), visit(address, DESKTOP)
    slow(page)
    lost = lose_answer(page, "**/seat/orders")
    order(page, "Ansa", "Train")
    expect(page.locator(".tray")).to_have_text("")
    assert (lost(), seat.sheet().revision) == ([200], 1)
    order(laptop, "Gundo", "Counter")
    press(page, "Undo")
    expect(page.locator("#toast")).to_have_text("Undone: Ansa: train.")
    assert orders_of(rhine, "Franks") == ["Gundo: counter"]

    with offline(page):
        order(page, "Wulfram", "Train")
        order(page, "Ansa", "Counter")
        press(page, "Ready")
        order(laptop, "Wulfram", "Counter")
    expect(page.locator("#unsent .bad")).to_contain_text(
        ["Wulfram: train. Wulfram has the order “counter”", "Ready for turn 1"]
    )
    assert orders_of(rhine, "Franks") == ["Gundo: counter", "Wulfram: counter", "Ansa: counter"]
    assert not seat.sheet().ready
    expect(page.locator("#orders")).to_contain_text("Wulfram Counter")
    page.get_by_role("button", name="Ready").dblclick()
    expect(page.locator("#ready")).to_have_attribute("aria-disabled", "false")
    assert seat.sheet().ready
    press(page, "Undo")  # the order that was refused is not there to take back
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()
    expect(page.locator("#toast")).to_have_text("Undone: Ansa: counter.")

    for one in (page, laptop):
        open_tab(one, "Notes")
    mine, theirs = page.get_by_label("Your notes"), laptop.get_by_label("Your notes")
    lost = lose_answer(page, "**/seat/notes")
    mine.fill("Watch")
    expect(page.locator("#unsent")).to_contain_text("your notes")
    mine.fill("Watch Worms")
    expect(page.locator("#notes")).to_contain_text("Saved.")
    assert (lost(), seat.sheet().notes) == ([204], "Watch Worms")
    theirs.focus()
    expect(theirs).to_have_value("Watch Worms")
    with offline(page):
        mine.fill("Trust nobody")
        theirs.fill("Buy a guard")
        expect(laptop.locator("#notes")).to_contain_text("Saved.")
        page.reload()
    open_tab(page, "Notes")
    expect(page.locator("#notes").get_by_role("alert")).to_contain_text("Buy a guard")
    press(page, "Keep both")
    expect(page.locator("#notes")).to_contain_text("Saved.")
    assert seat.sheet().notes == "Buy a guard\n\nTrust nobody"


def test_a_battles_result_is_kept_and_never_replaces_one_unseen(visit, link, rhine):
    rhine.edit(AT_WORMS)
    page = phone(visit, link("Franks"))
    with offline(page):
        press(page, "Enter the result")
        page.get_by_role("radio", name="Franks").check()
        page.keyboard.press("Escape")
        press(page, "Enter the result")
        page.locator("dialog").get_by_role("button", name="Enter the result").click()
        expect(page.locator("#orders")).to_contain_text("Not sent yet: won by Franks.")
        rhine.seat("Huns").enter_battle("0906", "Huns")
    expect(page.locator("#unsent")).to_contain_text("Another result has been entered")
    lost = lose_answer(page, "**/battles/result")
    press(page, "Confirm")
    expect(page.locator("#orders")).to_contain_text("Won by Huns. It is agreed.")
    assert lost() == [204]


def test_a_crowded_game_asks_for_one_cards_choices_at_a_time(visit, link, rhine):
    agent = {"kingdom": "Franks", "rank": "agent", "level": 1, "base": "Tournai"}
    rhine.edit({"characters": [agent | {"name": f"Spy {n}"} for n in range(50)]})
    page = phone(visit, link("Franks"))
    with page.expect_request("**/choices?character=Wulfram"):
        command(page, "Wulfram", "Steal")
    expect(card(page).locator(".entry")).to_contain_text(["Worms"])
    expect(card(page)).not_to_contain_text("Tournai")
    choose(page, "Close")
    open_tab(page, "Realm")
    with page.expect_request("**/choices?target=*"):
        page.locator("#realm").get_by_role("button", name="Edeco").click()
    choose(page, "Wulfram: Poison", GIVE)
    expect(card(page)).to_be_hidden()
    assert orders_of(rhine, "Franks") == ["Wulfram: poison Huns/Edeco"]
