"""The roster's pages, in a browser 360 pixels wide."""

import os
import re

import pytest
from playwright.sync_api import expect

from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_roster
from tests.conftest import EXAMPLES
from tests.web.networks import DROPPED, lose_answer
from tests.web.roster_taps import arrives, control, shows, tap


def shows_the_last_roll(page, roster):
    shows(page, "Arcani's die")
    shows(page, roster.log(1)[0].checks[0].working)


@pytest.fixture
def roster(database):
    return sample_roster(database, "Mudlarks", seed="test")


def test_a_section_of_six_from_muster_to_paper(database, visit):
    roster = Rosters(database).create("Rifles")
    page = visit(roster.issue_link())
    tap(page, "Add figures")
    page.get_by_label("Name").fill("Rifleman")
    page.get_by_label("How many").fill("6")
    page.get_by_text("Race, weapon").tap()
    page.get_by_label("Race").fill("Orc")
    for left in ("2 points to spend", "1 point to spend", "Every point is spent"):
        tap(page, "More Agility")
        shows(page, left)
    expect(control(page, "More Evade")).to_be_disabled()
    arrives(page, "New figures")
    tap(page, "Add to the roster")
    arrives(page, "Rifles")
    expect(page.locator(".figure")).to_have_count(6)

    tap(page, "Rifleman 1")
    expect(control(page, "Climb a wall")).to_have_text(re.compile(r"80%\s*3\+"))
    arrives(page, "Rifleman 1")
    tap(page, "Climb a wall")
    arrives(page, "Climb a wall")
    tap(page, "2")
    arrives(page, "Failure")
    shows(page, "2 + 3 (Agility 3) = 5 against 6+")
    shows(page, "He falls, and is Shaken.")
    tap(page, "Done")
    expect(control(page, "Rifleman 1")).to_contain_text("Shaken")
    tap(page, "Rifleman 2", "Hide", "Roll for me")
    shows_the_last_roll(page, roster)

    tap(page, "Done", "Finish", "Record a scenario")
    page.get_by_label("Scenario").fill("The mill")
    page.get_by_label("Won").check()
    page.get_by_label("Rifleman 6").uncheck()
    arrives(page, "Record a scenario")
    tap(page, "Award the points")
    expect(page.locator(".figure")).to_have_count(5)
    tap(page, "Rifleman 1")
    shows(page, "Pick a lock 10% → 20%")
    arrives(page, "Rifleman 1")
    tap(page, "Buy Pick Locks 1")
    shows(page, "1 point to spend")
    tap(page, "Card")
    shows(page, "The mill, won: 2 points.")

    tap(page, "Back", "Log", "Undo entry 5", "Undo it")
    expect(page.locator(".log s")).to_contain_text("learns Pick Locks 1")
    expect(page.locator("h2 time").first).to_have_attribute("datetime", str(roster.log(1)[0].day))
    arrives(page, "Log")
    first = roster.card("Rifleman 1").figure
    assert (first.skills, first.points, first.shaken, first.race) == (
        {"agility": 3},
        2,
        False,
        "Orc",
    )

    page.get_by_role("link", name="Print").tap()
    expect(page.locator(".paper-card")).to_have_count(6)
    arrives(page, "Cards to print")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
    assert page.url.endswith("/roster/print")  # which is what a browser prints as the footer
    page.reload()
    expect(page.locator(".paper-card")).to_have_count(6)
    page.get_by_role("link", name="Back to the roster").tap()
    arrives(page, "Rifles", audit=False)


def test_a_foreign_bluff_and_another_action_from_the_ranking(visit, roster):
    page = visit(roster.issue_link())
    tap(page, "Corporal Nettle", "Bluff in Ferach", "6")
    shows(page, "Bluff in Ferach needs 7+")
    tap(page, "7")
    arrives(page, "Success", audit=False)
    expect(page.locator(".made")).to_have_count(2)

    tap(page, "Done", "Best", "Other action")
    page.get_by_label("Skill").select_option("Track")
    expect(page.locator(".figure").first).to_contain_text("Inés la Zorra")
    arrives(page, "Other action")
    tap(page, "Inés la Zorra", "Hard")
    expect(page.locator(".stakes")).to_contain_text("5+")
    arrives(page, "Other action")
    tap(page, "Rolled")
    expect(control(page, "Rolled")).to_have_attribute("aria-pressed", "true")
    tap(page, "Roll for me")
    shows(page, "(rolled)")
    page.go_back()
    shows(page, "Best for")


def test_a_blind_check_by_passing_the_phone_and_from_the_other_link(visit, roster):
    page = visit(roster.issue_link())
    as_issued_before = roster.issue_link(opponent=True).replace("/opponent", "/roster")
    theirs = visit(as_issued_before, tolerate=DROPPED)
    arrives(theirs, "Waiting for a question", audit=False)
    tap(page, "Rifleman Owl", "Listen", "Pass the phone")
    arrives(page, "Is anyone there?")
    tap(page, "No, nobody", "I have it back")
    arrives(page, "Nobody, it seems", audit=False)
    tap(page, "Check again", "Ask his phone")
    arrives(theirs, "A question for you")
    lost = lose_answer(theirs, "**/answer")
    tap(theirs, "Yes, someone")
    expect(page.locator(".made")).to_contain_text("Listen: blind")
    shows(page, roster.log(1)[0].text)
    assert [entry.kind for entry in roster.log(3)] == ["blind", "question", "blind"]
    assert lost() == [200]
    theirs.reload()
    arrives(theirs, "Waiting for a question", audit=False)
    expect(theirs.get_by_text("Yes, someone.", exact=True)).to_be_visible()
    expect(theirs.locator("#unsent")).to_be_empty()


def test_a_double_tap_rolls_and_spends_once(visit, roster):
    page = visit(roster.issue_link())
    tap(page, "Drummer Pip", "Spend")
    control(page, "Buy Agility 1").dblclick(delay=40)
    tap(page, "Act", "Hide")
    control(page, "Roll for me").dblclick(delay=40)
    shows(page, "Arcani's die")
    assert [entry.kind for entry in roster.log()] == ["check", "learn", "import"]


def test_the_host_uploads_a_roster_and_its_player_invites_an_opponent(visit, host_link, tmp_path):
    host = visit(host_link.replace("/host", "/host/rosters"), tolerate=["422", *DROPPED])
    tap(host, "New roster")
    host.get_by_label("Name").fill("Rifles")
    host.keyboard.press("Escape")
    tap(host, "New roster")
    file = tmp_path / "rifles.csv"
    file.write_text("name,points\nOrc,many")
    host.get_by_label("Figures").set_input_files(file)
    tap(host, "Create")
    expect(host.get_by_role("alert")).to_contain_text("line 2")
    file.write_bytes((EXAMPLES / "rifles.csv").read_bytes())
    os.utime(file, (0, 0))
    tap(host, "Create")
    expect(host.get_by_role("alert")).to_contain_text("Choose it again")
    host.get_by_label("Figures").set_input_files(file)
    tap(host, "Create")
    expect(host.get_by_role("region", name="Rifles")).to_contain_text("3 figures")
    arrives(host, "Rosters")
    tap(host, "Player's link")
    expect(host.get_by_role("img", name="QR code")).to_be_visible()

    page = visit(host.get_by_role("textbox", name="Rifles").input_value(), tolerate=["401"])
    tap(page, "More")
    arrives(page, "More")
    with page.expect_download() as download:
        tap(page, "CSV")
    assert "Sergeant Grubb" in download.value.path().read_text("utf-8")
    tap(page, "Give an opponent a link", "Show it")
    theirs = visit(
        page.get_by_role("textbox", name="for an opponent").input_value(), tolerate=["401"]
    )
    shows(theirs, "Blind checks for Rifles")

    expect(host.get_by_role("region", name="Rifles")).to_contain_text("Its link is out")
    tap(host, "Done", "Player's link", "Replace it")
    arrives(theirs, "This page is closed to you", audit=False)
    lost = lose_answer(host, "**/api/rosters?*")
    tap(host, "Done", "Delete", "Delete it")
    expect(host.get_by_text("There are none yet.")).to_be_visible()
    assert lost() == [204]
    expect(host.locator("#unsent")).to_be_empty()
