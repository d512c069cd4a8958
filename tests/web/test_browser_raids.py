"""Raids as they are played: alone, on two phones, on one, and for a campaign."""

import re

import pytest
from playwright.sync_api import expect

from arcani.formats.rulebook.intrigue_rules import intrigue_rules, with_raids
from arcani.formats.source import Source
from arcani.raid.state import Side
from arcani.referee.campaigns.record.proof import verify
from arcani.referee.campaigns.seating import Seating
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.raids.links import RaidLinks
from arcani.referee.rosters.sample_raid import sample_roster
from tests.web.browsing import assert_accessible, switch_away
from tests.web.campaigns.conftest import frontier
from tests.web.networks import DROPPED, lose_answer


@pytest.fixture
def roster(database):
    return sample_roster(database, "Rifles")


def press(page, name):
    page.get_by_role("button", name=name).click()


def give(page, what):
    """Two taps: a zone of the plan or a choice, and then the order."""
    if len(what) == 1:
        page.locator(f"#plan [data-zone={what}] .zone").tap()
    else:
        page.locator(".choices").get_by_role("button", name=re.compile(f"^{what}")).tap()
    press(page, "Give the order")


def turn_is(page, turn):
    expect(page.locator("#standing")).to_contain_text(f"turn {turn} of")


def follow_suggestions(page):
    """To the end, whatever the dice do."""
    suggest, end = (
        page.get_by_role("button", name="Suggest"),
        page.get_by_text(re.compile("win\\.")),
    )
    roll = page.get_by_role("button", name="Settle it by the house roll")
    for _ in range(12):
        expect(suggest.or_(roll).or_(end).first).to_be_visible()
        if not suggest.is_visible():
            break
        suggest.click()
        with page.expect_response(re.compile("/api/raid/orders")):
            press(page, "Give the order")
        expect(page.locator(".order")).to_be_hidden()
    if roll.is_visible():
        roll.click()
    expect(page.get_by_role("button", name="Replay both sides")).to_be_visible()


def test_the_sample_roster_leads_into_a_solo_raid_that_pays_it_once(visit, roster):
    page = visit(roster.issue_link())
    page.get_by_role("link", name="Play a raid").click()
    mill = page.get_by_role("region", name="The Mill")
    expect(mill).to_be_visible()
    assert_accessible(page)
    mill.get_by_role("button", name="Start a raid").click()
    page.get_by_role("group", name="Raiders").get_by_role("checkbox", name="Mudlark").check()
    press(page, "Work out their odds")
    expect(
        page.get_by_role("heading", name=re.compile(r"Mudlark alone: \d+% at best"))
    ).to_be_visible()
    press(page, "Close")
    press(page, "Start the raid")
    expect(page.locator(".news")).to_contain_text("A Ferach colonel is billeted")
    assert_accessible(page)
    page.locator("#plan [data-zone=B] .zone").tap()
    expect(page.locator(".order")).to_contain_text("Move silently")
    assert_accessible(page)
    press(page, "Back")
    follow_suggestions(page)
    press(page, "Replay both sides")
    expect(page.get_by_text("Verified:")).to_be_visible()
    assert_accessible(page)
    assert [entry.text.startswith("The Mill") for entry in roster.log()].count(True) == 1
    assert "Raided The Mill" in roster.card("Sergeant Mudlark").history[-1].text


@pytest.fixture
def duel(database, roster):
    raids, terms = Raids(database), Terms(automatic=False, seed="duel")
    raids.new("Mill", "mill", Pick(roster.name, ["Rifleman Latchkey"]), terms=terms)
    return RaidLinks(database)


def test_two_phones_sneak_fight_and_agree(visit, duel, roster):
    raiders = visit(roster.issue_link().replace("/roster", "/raids"), tolerate=DROPPED)
    press(raiders, "Invite the sentries")
    invitation = raiders.get_by_role("textbox", name="an invitation").input_value()
    with raiders.context.expect_page() as opened:
        raiders.get_by_role("link", name="Open").click()
    expect(opened.value.get_by_role("heading", name="This is your own invitation")).to_be_visible()
    expect(opened.value.get_by_role("button")).to_have_text(["It is for me"])
    press(opened.value, "It is for me")
    expect(opened.value.get_by_role("button")).to_have_text(["Play the sentries"])
    opened.value.close()
    raiders.reload()
    press(raiders, "Invite the sentries")
    expect(raiders.get_by_role("textbox", name="an invitation")).to_have_value(invitation)
    press(raiders, "End it, and make another")
    expect(raiders.get_by_role("button", name="End it")).to_have_count(0)
    expect(raiders.get_by_role("textbox", name="an invitation")).not_to_have_value(invitation)
    invitation = raiders.get_by_role("textbox", name="an invitation").input_value()
    press(raiders, "Done")
    sentries = visit(invitation, tolerate=DROPPED)
    expect(sentries.get_by_text("You are invited to play the sentries in Mill.")).to_be_visible()
    assert_accessible(sentries)
    lost = lose_answer(sentries, "**/api/raid/invitation")
    press(sentries, "Play the sentries")
    assert lost() == [200]
    turn_is(sentries, 1)
    sentries.goto(invitation)
    turn_is(sentries, 1)

    expect(raiders.get_by_text("A friend has taken the sentries.")).to_be_visible()
    expect(raiders.get_by_role("button", name=re.compile("sentries|one phone"))).to_have_count(0)
    raiders.goto(invitation)
    expect(raiders.get_by_role("heading", name="This invitation has been used")).to_be_visible()
    raiders.go_back()
    press(raiders, "Play the raiders")
    give(raiders, "A")
    expect(raiders.get_by_text("Waiting for the sentries.")).to_be_visible()
    give(sentries, "C")
    turn_is(raiders, 2)
    expect(raiders.locator("#plan [data-zone=C] .counter.sentries")).to_be_visible()
    turn_is(sentries, 2)
    expect(sentries.locator("body")).not_to_contain_text("Latchkey")

    raiders.context.set_offline(True)
    give(raiders, "G")
    expect(raiders.get_by_text("Your orders will be sent.")).to_be_visible()
    give(sentries, "Look about")
    raiders.context.set_offline(False)
    for page in (raiders, sentries):
        expect(page.locator("#panel")).to_contain_text("Rifleman Latchkey is in the Mill race (G)")
    assert_accessible(sentries)
    press(sentries, "Enter the result")
    sentries.get_by_role("combobox", name="Rifleman Latchkey", exact=True).select_option("heavy")
    press(sentries, "Enter it")
    press(raiders, "Agree")
    for page in (raiders, sentries):
        expect(page.get_by_text("The sentries win.").first).to_be_visible()
    assert roster.card("Rifleman Latchkey").figure.wounds == "heavy"


def test_one_phone_shows_a_screen_between_the_sides_and_takes_a_real_die(visit, duel):
    page = visit(duel.issue("Mill", "both"))
    for raider, sentry in (("Wait outside", "C"), ("B", "G"), ("D", "Listen")):
        press(page, "I play the raiders")
        give(page, raider)
        expect(page.get_by_role("heading", name="Pass the phone to the sentries")).to_be_visible()
        assert "Latchkey" not in page.content()
        press(page, "I play the sentries")
        give(page, sentry)
    press(page, "I play the raiders")
    page.locator("#plan [data-zone=E] .zone").tap()
    page.get_by_text("Throw a real die").click()
    page.get_by_label("Your die for").fill("10")
    press(page, "Give the order")
    press(page, "I play the sentries")
    give(page, "Listen")
    press(page, "I play the raiders")
    expect(page.locator(".news")).to_contain_text("threw 10 by hand")


def test_one_phone_keeps_its_screen_in_every_tab_and_from_the_list(visit, roster, duel):
    before = visit(roster.issue_link().replace("/roster", "/raid?raid=Mill"))
    turn_is(before, 1)
    page = before.context.new_page()
    page.goto(before.url.replace("/raid?raid=Mill", "/raids"))
    duel.issue("Mill", "both")
    press(page, "Play on one phone")
    press(page, "I play the raiders")
    expect(before.get_by_role("button", name="I play the raiders")).to_be_visible()
    give(page, "B")
    for tab in (before, page):
        expect(tab.get_by_role("heading", name="Pass the phone to the sentries")).to_be_visible()
        expect(tab.locator("body")).not_to_contain_text("Latchkey")
    press(page, "I play the sentries")
    turn_is(page, 1)
    switch_away(page)
    expect(page.get_by_role("heading", name="Pass the phone to the sentries")).to_be_visible()


def test_a_typed_die_outlasts_the_other_sides_order_a_refusal_and_a_reload(
    visit, database, duel, roster, host_link
):
    game = Raids(database).open("Mill")
    for raider, sentry in (("wait", "go C"), ("go B", "go G"), ("go D", "listen")):
        game.hand_in(Side.RAIDERS, Source.from_text(f"Rifleman Latchkey: {raider}"))
        game.hand_in(Side.SENTRIES, Source.from_text(f"Sentry Gaspard: {sentry}"))
    page = visit(roster.issue_link().replace("/roster", "/raid?raid=Mill"), tolerate=["422"])
    page.locator("#plan [data-zone=E] .zone").tap()
    page.get_by_text("Throw a real die").click()
    die = page.get_by_label("Your die for")
    die.fill("1")
    drawn = page.locator("#standing h1").element_handle()
    game.give_orders(Side.SENTRIES, 4, [], ready=True)
    drawn.wait_for_element_state("hidden")
    expect(die).to_be_focused()
    page.keyboard.type("9")
    expect(die).to_have_value("19")
    press(page, "Give the order")
    expect(page.locator("#toast")).to_contain_text("19")
    expect(die).to_have_value("19")
    die.fill("10")
    page.goto("about:blank")
    page.goto(host_link.replace("/host", "/raid?raid=Mill"))  # it is kept for every link
    page.locator("#plan [data-zone=E] .zone").tap()
    expect(die).to_be_visible()
    press(page, "Give the order")
    expect(page.locator(".news")).to_contain_text("threw 10 by hand")


def test_a_site_prints_on_the_two_sides_of_one_sheet(visit, roster):
    page = visit(roster.issue_link().replace("/roster", "/raids"))
    page.get_by_role("region", name="The Gaol").get_by_role("button", name="Plan and").click()
    expect(page.get_by_role("dialog")).to_contain_text("3 × 3 ft")
    press(page, "Centimetres")
    page.evaluate("window.print = () => {}")
    press(page, "Print")
    expect(page.locator("#paper")).to_contain_text("To the sentries.")
    expect(page.locator("#paper")).to_contain_text("91 × 91 cm")
    assert "#" not in page.url
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "12mm")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, margin=margin))) == 2


def test_a_campaigns_raid_from_order_to_report(visit, database):
    campaign = frontier(database, rules=with_raids(intrigue_rules(edition=2)))
    campaign.seat("Franks").give_orders("Wulfram: sabotage 0906", ready=False)
    page = visit(Seating(database, campaign).issue("Franks"))
    press(page, "Play a raid")
    page.get_by_label("Whose mission").select_option("Wulfram")
    page.get_by_role("dialog").get_by_role("button", name="Play a raid").click()
    expect(page.get_by_role("list", name="Deals")).to_contain_text("Wulfram's mission as a raid")
    expect(page.get_by_text("not sent yet")).to_be_hidden()
    campaign.resolve(1)
    page.get_by_role("link", name="Go to the raid").click()
    expect(page.get_by_role("heading", name="Wulfram goes to sabotage Worms")).to_be_visible()
    assert_accessible(page)
    press(page, "Begin the raid")
    expect(page.locator("#standing")).to_contain_text("The Magazine")
    follow_suggestions(page)
    won = page.get_by_text("The raiders win.").count() > 0
    page.get_by_role("link", name="Map").click()
    expect(page.locator("#subheading")).to_contain_text("Turn 2")
    campaign.resolve(2)
    expect(page.locator("#news")).to_contain_text("The raid of Wulfram was played out.")
    expect(page.locator("#news")).to_contain_text(
        "fired the stores" if won else "failed to sabotage"
    )
    assert verify(Source("rhine.json", campaign.export())).turns == 2
