"""A party's raid on one phone, with a comrade on another, and against a player's sentries."""

import re

import pytest
from playwright.sync_api import expect

from arcani.formats.source import Source
from arcani.raid.state import Side
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.raids.links import RaidLinks
from arcani.referee.rosters.sample_raid import sample_roster
from tests.raid.camp import CAMP, Lucky
from tests.web.browsing import assert_accessible
from tests.web.test_browser_raids import give, press, turn_is

MUDLARK, OWL, PIP = PARTY = ["Sergeant Mudlark", "Rifleman Owl", "Drummer Pip"]


@pytest.fixture(autouse=True)
def lucky(monkeypatch):
    for module in ("table", "records"):
        monkeypatch.setattr(f"arcani.referee.raids.{module}.KeyedDice", lambda _: Lucky())


@pytest.fixture
def rifles(database):
    return sample_roster(database, "Rifles")


def camp_page(visit, roster):
    page = visit(roster.issue_link().replace("/roster", "/raid?raid=Camp"))
    turn_is(page, 1)
    return page


def tick(page, *helpers):
    for name in helpers:
        page.get_by_role("group", name="Helpers").get_by_label(name).check()


def test_a_party_climbs_ropes_and_takes_a_plan(visit, database, rifles):
    game = Raids(database).new("Camp", Source.from_text(CAMP), Pick("Rifles", PARTY))
    page = camp_page(visit, rifles)
    table, panel = page.locator(".tabletop"), page.locator("#panel")
    expect(page.locator("#standing")).to_contain_text("of 10 to 12")
    expect(table).to_contain_text("Put Guy in the Bank (B).")
    tick(page, OWL)
    give(page, "A")
    expect(panel).to_contain_text(f"{PIP} is outside")  # he may be a comrade's
    assert [one.figure for one in game.known_to(Side.RAIDERS).orders] == [MUDLARK, OWL]
    give(page, f"Help {MUDLARK}")
    expect(table).to_contain_text(f"Put {MUDLARK}, {OWL} and {PIP} in the Reeds (A).")
    expect(panel).to_contain_text("give him a leg-up")
    expect(page.get_by_label(OWL)).to_be_checked()
    expect(table).to_contain_text("only while you know where he is")
    table.get_by_text("On the table").click()
    page.locator("#plan [data-zone=D] .zone").tap()
    expect(page.locator(".order")).to_contain_text("A leg-up")
    page.get_by_label(OWL).uncheck()
    expect(page.locator(".order")).not_to_contain_text("leg-up")
    tick(page, OWL, PIP)
    expect(page.locator(".order")).to_contain_text("A leg-up")
    assert_accessible(page)
    press(page, "Give the order")
    turn_is(page, 3)
    expect(table.get_by_role("list")).to_be_hidden()
    expect(panel).to_contain_text("A rope to the Reeds (A) would let the others cross")
    give(page, "Drop a rope")
    expect(panel).to_contain_text(f"{OWL} is in the Reeds")
    press(page, "More orders")
    press(page, "Throw a stone")
    give(page, "B")
    expect(panel).to_contain_text(f"{PIP} is in the Reeds")
    give(page, "Hide")
    expect(page.locator(".news")).to_contain_text(f"{OWL} throws a stone into the Bank (B).")
    expect(page.locator("#plan .rope")).to_have_count(1)
    press(page, "Suggest")
    expect(page.locator(".order li")).to_have_count(3)
    expect(page.locator(".order")).to_contain_text("That is an estimate.")
    press(page, "Give the orders")
    turn_is(page, 5)


def test_a_snatch_on_two_phones_pays_both_rosters(visit, database, rifles):
    pickets, guy = sample_roster(database, "Pickets"), "Corporal Nettle"
    site, terms = Source.from_text(CAMP), Terms(automatic=False)
    Raids(database).new("Camp", site, Pick("Rifles", PARTY), Pick("Pickets", [guy]), terms)
    raiders, sentries = (
        camp_page(visit, rifles),
        visit(RaidLinks(database).issue("Camp", "sentries")),
    )
    press(sentries, "Play the sentries")
    tick(raiders, OWL, PIP)
    for turn, order in enumerate(("A", "B", "Knock out", "Take up", "A", "Leave"), 1):
        for page in (raiders, sentries):
            turn_is(page, turn)
        expect(sentries.locator("#panel")).to_contain_text(f"{guy} is in the Bank (B).")
        expect(sentries.locator("main")).not_to_contain_text(re.compile("Mudlark|senseless"))
        expect(raiders.locator("#plan .counter.down")).to_have_count(int(turn > 3))
        give(raiders, order)
        give(sentries, "Look about")
    expect(raiders.locator("#panel")).to_contain_text(f"The raiders win. {MUDLARK} earns")
    expect(sentries.locator("#panel")).to_contain_text(f"{guy} was carried off")
    for page in (raiders, sentries):
        expect(page.locator("#panel")).to_contain_text("The roster has it.")
    assert "Raided The Camp: won" in rifles.card(PIP).history[-1].text
    assert "Stood guard at The Camp: lost" in pickets.card(guy).history[-1].text
    press(sentries, "Replay both sides")
    for _ in range(4):
        press(sentries, "Later")
    expect(sentries.locator("#plan [data-zone=A] .counter.down")).to_be_visible()
