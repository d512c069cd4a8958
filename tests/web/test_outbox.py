"""The outbox, drafts and banner that every page shares, tried on a page with nothing else."""

import time

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from tests.web.browsing import assert_accessible
from tests.web.campaigns.conftest import SEAT, frontier
from tests.web.campaigns.table import press
from tests.web.conftest import client_of
from tests.web.networks import DROPPED, SMALL_PHONE, lose_answer, offline

LOAD = """async () => {
    for (const name of ["api", "dom", "drafts", "outbox", "ui"])
        Object.assign(window, await import(`/static/${name}.js`));
}"""
ORDER = """(text) => send(text, "PUT /api/campaigns/seat/orders", { body: { turn: 1, text } })
    .then((saved) => saved && saved.revision, (refusal) => refusal.status)"""
DRAFT = """(value) => drafted("motto", ask("Motto", "Save", () => {},
    field("Words", el("input", { name: "words", value }))))"""
WATCH = """(part) => watch(`GET /api/campaigns/seat/${part}`, {}, (answer) => {
    window.seen = { ...window.seen, [part]: answer };
})"""
SWAPPING = """() => {
    window.pressed = [];
    const place = document.querySelector("main");
    const show = (caption, next) => fill(place, button(caption, () => {
        pressed.push(caption);
        if (next) show(next);
    }));
    show("Give", "Cancel");
}"""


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


@pytest.fixture
def bare(visit, database):
    """A page with the shared scripts and the Franks' link."""
    link = Seating(database, frontier(database)).issue("Franks").replace("/play", "/")
    page = visit(link, SMALL_PHONE, tolerate=["530", "404", "413"])
    page.evaluate(LOAD)
    return page


def test_a_draft_says_that_it_is_one_and_a_stale_one_is_only_offered(bare):
    words, notice = bare.get_by_label("Words"), bare.locator(".draft")

    def reopen(saved):
        press(bare, "Cancel")
        expect(bare.locator("dialog")).to_have_count(0)
        bare.evaluate(DRAFT, saved)

    bare.evaluate(DRAFT, "Onward")
    words.fill("Never yield")
    reopen("Onward")
    expect(words).to_have_value("Never yield")
    expect(notice).to_contain_text("This is a draft")

    for _ in range(2):  # looking does not use it up
        reopen("Forward")
        expect(words).to_have_value("Forward")
        expect(notice).to_contain_text("things have changed")
    assert_accessible(bare)
    press(bare, "Use the draft")
    expect(words).to_have_value("Never yield")

    reopen("Forward")
    press(bare, "Discard the draft")
    expect(words).to_have_value("Forward")
    reopen("Forward")
    expect(words).to_have_value("Forward")
    expect(notice).to_have_count(0)


def test_an_answer_that_is_not_arcanis_is_a_lost_connection(bare):
    answers = [530, 404, 200]

    def stand_in_the_way(route):
        route.fulfill(status=answers.pop(0), body="{}") if answers else route.fallback()

    bare.route("**/orders", stand_in_the_way)
    assert bare.evaluate(ORDER, "Ansa: train") is None
    while answers:
        expect(bare.locator("#unsent")).to_have_text("Not sent yet: Ansa: train")
        bare.evaluate("dispatchEvent(new Event('online'))")
    expect(bare.locator("#unsent")).to_be_empty()
    assert bare.evaluate(ORDER, "Gundo: counter") == 2
    answers.append(413)
    assert bare.evaluate(ORDER, "Gundo: train") == 413


def test_a_fault_of_the_servers_own_is_marked_as_its_answer(app):
    app.add_api_route("/api/broken", lambda: 1 / 0)
    answer = TestClient(app, "http://localhost", raise_server_exceptions=False).get("/api/broken")
    assert (answer.status_code, "Arcani-Answer" in answer.headers) == (500, True)


@pytest.mark.parametrize("by", ["finger", "mouse"])
def test_the_second_half_of_a_double_tap_presses_nothing_new(bare, by):
    bare.evaluate(SWAPPING)
    box = bare.get_by_role("button", name="Give").bounding_box()
    spot = {"x": box["x"] + 10, "y": box["y"] + 10}
    session = bare.context.new_cdp_session(bare)

    def touch(at):
        for kind, points in [("touchStart", [spot]), ("touchEnd", [])]:
            event = {"type": kind, "touchPoints": points, "timestamp": at}
            session.send("Input.dispatchTouchEvent", event)

    # Each touch says when it was made, so that a slow machine cannot part them.
    now = time.time()
    if by == "finger":
        touch(now)
        touch(now + 0.2)
    else:
        bare.mouse.dblclick(**spot)
    expect(bare.get_by_role("button", name="Cancel")).to_be_visible()
    assert bare.evaluate("pressed") == ["Give"]
    touch(now + 0.7)
    bare.wait_for_function("() => pressed.length > 1")
    assert bare.evaluate("pressed") == ["Give", "Cancel"]


def test_a_page_holds_one_request_however_much_it_watches(bare, database):
    asked = []
    bare.on("request", lambda one: asked.append((one.url, one.headers.get("arcani-seen"))))
    for part in ("status", "notes"):
        bare.evaluate(WATCH, part)
    Campaigns(database).open("rhine").seat("Franks").keep_notes("Watch Worms")
    bare.wait_for_function("() => seen.notes.notes === 'Watch Worms'")
    assert {url.rpartition("/")[2] for url, seen in asked if seen != "nothing"} == {"status"}
