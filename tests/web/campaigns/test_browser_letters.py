"""Letters and deals in a real browser."""

import pytest
from playwright.sync_api import expect

from arcani import limits
from arcani.formats.source import Source
from arcani.referee import verify
from arcani.referee.campaigns.seating import Seating
from tests.campaigns.post import play, read, three
from tests.web.browsing import DESKTOP, assert_accessible
from tests.web.campaigns.table import choose, command, open_tab, press, press_hex


@pytest.fixture
def game(database):
    return three(database)


@pytest.fixture
def seat(visit, database, game):
    return lambda kingdom, **options: visit(Seating(database, game).issue(kingdom), **options)


def threads(page):
    open_tab(page, "Letters")
    if (back := page.get_by_label("Back to the letters")).is_visible():
        back.click()
    return page.locator("#letters")


def open_thread(page, title):
    threads(page).get_by_role("button", name=title).first.click()
    return page.locator("#letters .letter")


def draft(page, to, text, signature=None):
    threads(page).get_by_role("button", name="Write a letter").click()
    page.locator("#letters").get_by_label(to).check()
    page.get_by_label("Your letter").fill(text)
    if signature:
        page.get_by_label("Signature").select_option(label=signature)


def write(page, to, text, signature=None):
    draft(page, to, text, signature)
    press(page, "Send")
    expect(page.locator("#letters .letter.sent").last).to_contain_text(text)


def answer(page, text):
    page.get_by_label("Your answer").fill(text)
    press(page, "Send")
    expect(page.locator("#letters .letter.sent").last).to_contain_text(text)


def mission(page, agent, verb, at):
    command(page, agent, verb)
    press_hex(page, at)
    choose(page, "Give the order")
    expect(page.locator("#toast")).to_contain_text("saved")


def next_turn(game, pages, resting):
    turn = game.status().turn
    for page in pages:
        open_tab(page, "Orders")
        press(page, "Ready")
        if page in resting:
            press(page, "Let them rest")
    for page in pages:
        expect(page.locator("#subheading")).to_contain_text(f"Turn {turn + 1}")


def test_three_players_bargain_one_forges_and_another_reads_the_post(game, seat):
    game.resolve_when_ready()
    franks, huns, goths = pages = seat("Franks"), seat("Huns"), seat("Goths", device=DESKTOP)

    write(franks, "Huns", "5,000 gold if you leave Trier to me.")
    expect(huns.get_by_role("tab", name="Letters, 1 unread")).to_be_visible()
    expect(open_thread(huns, "Franks")).to_contain_text(["5,000 gold"])
    answer(huns, "Agreed. Pay first.")
    expect(franks.locator("#letters .letter.got")).to_contain_text("Pay first")
    assert_accessible(franks)
    open_tab(franks, "Orders")
    press(franks, "Give gold")
    dialog = franks.get_by_role("dialog")
    dialog.get_by_label("To").select_option("Huns")
    dialog.get_by_label("Gold").fill("5000")
    assert_accessible(franks)
    dialog.get_by_role("button", name="Give gold").click()
    expect(franks.get_by_role("list", name="Deals")).to_contain_text("Give 5,000 gold to Huns")
    write(goths, "Franks", "And what do I get?")
    mission(goths, "Sarus", "Forge", "0906")
    next_turn(game, pages, resting=[huns])

    open_tab(huns, "News")
    expect(huns.locator("#news")).to_contain_text("5,000")
    expect(goths.locator("#news")).to_contain_text("You hold the seal of Huns")
    write(goths, "Franks", "The deal is off.", "Forged seal of Huns")
    expect(goths.locator("#news")).not_to_contain_text("You hold the seal of Huns")
    lie = open_thread(franks, "Huns").last
    expect(lie).to_contain_text("From Huns to Franks")
    expect(lie).to_contain_text("The deal is off.")
    answer(franks, "Traitor!")
    expect(open_thread(huns, "Franks").last).to_contain_text("Traitor!")
    write(huns, "Goths", "What ails the Franks?")
    mission(franks, "Wulfram", "Intercept", "0906")
    next_turn(game, pages, resting=[huns, goths])

    expect(open_thread(franks, "Intercepted")).to_contain_text(["What ails the Franks?"])
    expect(threads(huns)).not_to_contain_text("Intercepted")
    game.end()
    expect(franks.locator("#toast")).to_contain_text("The game is over.")
    expect(open_thread(franks, "Huns").filter(has_text="is off")).to_contain_text("forged by Goths")
    assert verify(Source("rhine.json", game.export())).turns == 2


def test_a_letter_outlives_a_reload_and_a_dead_network_and_is_sent_once(game, seat):
    franks = seat("Franks", tolerate=["ERR_INTERNET_DISCONNECTED", "ERR_NETWORK_CHANGED"])
    draft(franks, "Huns", "Peace?", "Unsigned")
    franks.reload()
    threads(franks).get_by_role("button", name="Finish your draft").click()
    expect(franks.get_by_label("Your letter")).to_have_value("Peace?")
    assert_accessible(franks)
    franks.context.set_offline(True)
    press(franks, "Send")
    expect(franks.locator("#letters .letter")).to_contain_text("not sent yet")
    franks.context.set_offline(False)
    expect(franks.locator("#letters")).not_to_contain_text("not sent yet")
    assert read(game.seat("Huns").post) == [(None, ["Huns"], "Peace?")]


def test_a_letter_is_text_and_links_only_what_its_reader_knows(game, seat):
    game.seat("Huns").post.write("<b>Edeco</b> waits at 0906 with Scottas", "Franks")
    franks = seat("Franks")
    letter = open_thread(franks, "Huns")
    expect(letter).to_contain_text("<b>Edeco</b> waits")
    expect(letter.get_by_role("link")).to_have_text(["Edeco", "0906"])


def test_a_player_mutes_unsigned_post_and_gets_it_back(game, seat):
    game.seat("Huns").post.write("Boo", "Franks", unsigned=True)
    franks = seat("Franks")
    for muted in (True, False):
        threads(franks).get_by_role("button", name="Mute").click()
        franks.get_by_label("All unsigned post").set_checked(muted)
        press(franks, "Save")
        expect(franks.locator("#letters").get_by_text("Boo")).to_have_count(int(not muted))


def test_the_referee_answers_a_letter_and_a_task(game, visit, host_link):
    play(game, Franks="Merovech: task Sound out the bishop")
    game.seat("Franks").post.write("May I?", "referee")
    game.seat("Franks").post.write("Our secret", "Huns")
    host = visit(host_link)
    host.get_by_role("link", name="rhine").click()
    host.get_by_role("link", name="Letters").click()
    host.get_by_role("button", name="Franks").click()
    host.get_by_label("Your answer").fill("You may.")
    press(host, "Send")
    expect(host.locator(".letter.sent")).to_contain_text("You may.")
    expect(host.locator("body")).not_to_contain_text("Our secret")
    assert_accessible(host)
    assert read(game.seat("Franks").post)[-1] == ("referee", ["Franks"], "You may.")


def test_threads_and_counts_span_the_pages(seat, game, visit, host_link, monkeypatch):
    monkeypatch.setattr(limits, "LETTERS_A_PAGE", 2)
    for number, writer in enumerate(["Huns"] * 4 + ["Goths"]):
        game.seat(writer).post.write(f"Word {number}.", ["Franks", "referee"])
    franks = threads(seat("Franks"))
    expect(franks.get_by_role("button", name="Huns")).to_contain_text("4 unread")
    expect(franks.get_by_role("button", name="Goths")).to_contain_text("1 unread")

    host = visit(host_link.replace("/host#", "/host/letters?name=rhine#"))
    expect(host.locator("#letters").get_by_role("button", name="Huns")).to_contain_text("4 unread")
    game.seat("Goths").post.write("To you all.", "all")
    expect(host.locator("#letters")).to_contain_text("To you all.")
    press(host, "Open the post")
    press(host, "Open it, and tell the players")
    for shown in (2, 4):
        expect(host.locator("#opened .letter")).to_have_count(shown)
        press(host, "Show later letters")
    expect(host.locator("#opened .letter")).to_have_count(6)
    expect(host.get_by_role("button", name="Show later letters")).to_have_count(0)
