"""A campaign's mission as a raid under edition 3, from the order to the turn's news."""

from playwright.sync_api import expect

from arcani.referee.campaigns.seating import Seating
from tests.record.clubs import give, new_club, resolve
from tests.web.browsing import assert_accessible


def test_the_pages_say_what_is_at_stake_and_what_was_won(visit, database, monkeypatch):
    monkeypatch.setattr("arcani.analysis.raids.missions.fitted", lambda setup, *_: setup)  # slow
    club = new_club(database, raids_at_once=True)
    alans = club.seat("Alans")
    alans.give_orders("Magpie: steal 0703", ready=False)
    page = visit(Seating(database, club).issue("Alans"))
    page.get_by_role("button", name="Play a raid").click()
    page.get_by_role("dialog").get_by_role("button", name="Play a raid").click()
    page.get_by_role("link", name="Go to the raid").click()
    expect(page.get_by_role("list", name="At stake")).to_contain_text("Success, now 60%,")
    expect(page.locator("label", has_text="Magpie")).to_contain_text("60% success")
    expect(page.locator("label", has_text="Wren")).to_contain_text("No skills")
    expect(page.locator("label", has_text="Wren")).to_contain_text("killed")
    assert_accessible(page)
    page.get_by_role("button", name="Begin the raid").click()
    expect(page.locator(".news")).to_contain_text("becomes 75% with the goal")
    give(alans.missions.raid())
    expect(page.get_by_text("missed the goal, so success falls from 60%")).to_be_visible()
    page.get_by_role("link", name="Map").click()
    expect(page.get_by_role("link", name="See how it went").first).to_be_visible()
    expect(page.get_by_role("list", name="Deals")).to_have_text("Play Magpie's mission as a raid")
    expect(page.get_by_text("45% escape")).to_be_visible()
    resolve(club)
    expect(page.locator("#news")).to_contain_text("The raid of Magpie was played out.")
    expect(page.get_by_role("link", name="See how it went")).to_have_count(0)
