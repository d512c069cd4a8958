"""The outbox, drafts and banner that every page shares, tried on a page with nothing else."""

import pytest
from playwright.sync_api import expect

from arcani.referee.campaigns.seating import Seating
from tests.web.browsing import assert_accessible
from tests.web.campaigns.conftest import SEAT, frontier
from tests.web.conftest import client_of
from tests.web.networks import DROPPED, SMALL_PHONE, lose_answer, offline

LOAD = """async () => {
    for (const name of ["api", "dom", "kept", "outbox", "ui"])
        Object.assign(window, await import(`/static/${name}.js`));
}"""
ORDER = """(text) => send(text, "PUT /api/campaigns/seat/orders", { body: { turn: 1, text } })
    .then((saved) => saved && saved.revision, (refusal) => refusal.status)"""
DRAFT = """() => drafted("motto", ask("Motto", "Save", () => {},
    field("Words", el("input", { name: "words" }))))"""


@pytest.mark.both_databases
def test_a_change_sent_twice_with_one_key_is_made_once(app, database):
    rhine = frontier(database)
    franks = client_of(app, Seating(database, rhine).issue("Franks"))

    def give(text, key):
        body = {"turn": 1, "text": text}
        return franks.put(f"{SEAT}/orders", json=body, headers={"Arcani-Once": key * 20})

    assert give("Nemo: train", "a").status_code == 422  # a refusal leaves the key unspent
    assert [give("Ansa: train", "a").status_code for _ in range(2)] == [200, 208]
    assert give("Gundo: counter", "b").status_code == 200
    assert give("Ansa: train", "a").status_code == 208
    sheet = rhine.seat("Franks").sheet()
    assert (sheet.revision, list(map(str, sheet.orders))) == (2, ["Gundo: counter"])


def test_changes_wait_for_the_network_and_two_tabs_send_each_once(visit, database):
    rhine = frontier(database)
    link = Seating(database, rhine).issue("Franks").replace("/play", "/")
    page = visit(link, SMALL_PHONE, tolerate=[*DROPPED, "422"])
    page.evaluate(LOAD)
    tray, banner = page.locator("#unsent"), page.locator("#network")
    assert page.evaluate(ORDER, "Ansa: train") == 1
    assert page.evaluate(ORDER, "Nemo: train") == 422
    lost = lose_answer(page, "**/orders")
    assert page.evaluate(ORDER, "Gundo: counter") is None
    expect(tray).to_be_empty()
    assert (lost(), rhine.seat("Franks").sheet().revision) == ([200], 2)

    tab = page.context.new_page()
    tab.goto(link)
    tab.evaluate(LOAD)
    with offline(page), offline(tab):
        for text in ("Nemo: train", "Wulfram: train"):
            assert page.evaluate(ORDER, text) is None
        page.evaluate(DRAFT)
        page.get_by_label("Words").fill("Never yield")
        page.reload()
        page.evaluate(LOAD)
        for one in (page, tab):
            expect(one.locator("#unsent")).to_have_text("Not sent yet: Nemo: train; Wulfram: train")
        box, main = page.locator(".tray").bounding_box(), page.locator("main").bounding_box()
        assert box["y"] + box["height"] <= main["y"]
    expect(tray).to_contain_text("Not applied: Nemo: train.")
    for one in (page, tab):
        one.wait_for_function("() => !unsent('PUT /api/campaigns/seat/orders').length")
    assert rhine.seat("Franks").sheet().revision == 3
    assert_accessible(page)
    page.get_by_role("button", name="Dismiss").click()
    expect(tab.locator("#unsent")).to_be_empty()

    for kept in ("Never yield", ""):
        page.evaluate(DRAFT)
        expect(page.get_by_label("Words")).to_have_value(kept)
        page.get_by_role("button", name="Save").click()
        expect(page.locator("dialog")).to_have_count(0)

    with offline(page):
        page.evaluate("() => api('GET /api/campaigns/seat/notes').catch(() => {})")
        expect(banner).to_contain_text("No connection")
    expect(banner).to_be_empty()
