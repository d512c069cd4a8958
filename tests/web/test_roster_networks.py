"""A roster's page on a slow network, on none, with lost answers, and beside another phone."""

import pytest
from playwright.sync_api import expect

from arcani.referee.rosters.sample_raid import sample_roster
from tests.web.networks import DROPPED, SMALL_PHONE, lose_answer, offline, slow
from tests.web.roster_taps import arrives, control, shows, tap

PIP, OWL = "Drummer Pip", "Rifleman Owl"


@pytest.fixture
def roster(database):
    return sample_roster(database, "Mudlarks", seed="test")


@pytest.fixture
def page(visit, roster):
    return visit(roster.issue_link(), SMALL_PHONE, tolerate=["409", *DROPPED])


def kinds(roster):
    """Those of the entries since the figures came in."""
    return [entry.kind for entry in roster.log()[-2::-1]]


def held_up(page, what):
    expect(page.locator("#unsent")).to_contain_text(f"Not sent yet: {what}")


def test_a_new_figure_keeps_every_tap_and_can_be_corrected_and_deleted(page, roster):
    tap(page, "Add figures")
    page.get_by_label("Name").fill("Clerk")
    page.get_by_label("Name").press("Enter")
    expect(control(page, "More Evade")).to_be_visible()
    slow(page)
    tap(page, "More Evade", "More Read Ferach", "More Evade")
    shows(page, "Every point is spent")
    slow(page, 0)
    page.reload()
    tap(page, "Add figures")
    shows(page, "This is a draft")
    with offline(page):
        tap(page, "Add to the roster")
        held_up(page, "Add Clerk")
        page.reload()
        assert kinds(roster) == []
    tap(page, "Clerk", "Card")
    assert roster.card("Clerk").figure.skills == {"evade": 2, "read:Ferach": 1}

    tap(page, "Correct his skills", "Less Evade", "More Read Catalucian")
    expect(control(page, "More Read Albion")).to_have_count(0)
    arrives(page, "Correct his skills")
    tap(page, "Save")
    shows(page, "Corrected by hand to Evade 1, Read Ferach 1 and Read Catalucian 1.")
    tap(page, "Delete", "Delete him", "Add figures")
    expect(page.get_by_label("Name")).to_be_empty()
    assert kinds(roster) == ["add", "set", "remove"]


def test_after_a_lost_answer_nothing_is_bought_rolled_or_asked_twice(page, roster):
    def lose(path, caption):
        lost = lose_answer(page, f"**/{path}")
        with page.expect_event("requestfailed"):
            tap(page, caption)
        assert lost() == [200]

    tap(page, PIP, "Spend")
    lose("skills", "Buy Evade 3")
    with offline(page):  # so that it stays unsent
        expect(control(page, "Buy Evade")).to_be_disabled()
        shows(page, "1 point to spend")
    expect(page.locator("#toast")).to_contain_text("learns Evade 3")

    tap(page, "Act", "Hide")
    lose("checks", "Roll for me")
    shows(page, roster.log(1)[0].checks[0].working)

    tap(page, "Back", "Listen")
    lose("questions", "Ask his phone")
    arrives(page, "Waiting for your opponent", audit=False)
    tap(page, "Back", "Listen", "Ask his phone")
    expect(page.locator("#toast")).to_contain_text("asked that already")
    assert kinds(roster) == ["learn", "check", "question"]


def test_a_game_goes_on_with_no_network_and_is_sent_in_order(page, roster):
    tap(page, PIP)
    expect(control(page, "Hide")).to_be_visible()
    with offline(page):
        tap(page, "Light")
        held_up(page, f"{PIP}: Light")
        tap(page, "Heavy", "Shaken")
        expect(control(page, "Heavy")).to_have_attribute("aria-pressed", "true")
        shows(page, "leave out what is not sent yet")
        tap(page, "Climb a wall", "7")
        shows(page, "On its way")
        arrives(page, "Climb a wall")
    shows(page, "7 − 2 (Heavily Wounded) = 5")
    expect(page.locator("#unsent")).to_be_empty()
    assert kinds(roster) == ["set", "set", "set", "check"]


def test_two_phones_change_only_what_they_saw(visit, roster):
    link = roster.issue_link()
    page, other = (visit(link, SMALL_PHONE, tolerate=["409", *DROPPED]) for _ in "ab")
    tap(page, PIP, "Card", "Edit")
    page.get_by_label("Name").fill("<b>Pip</b>")
    page.get_by_label("Notes").fill("Mine.")
    tap(other, PIP, "Spend", "Buy Evade 3")
    expect(other.locator("#toast")).to_contain_text("learns Evade 3")
    roster.amend(PIP, notes="Theirs.")
    page.reload()
    tap(page, PIP, "Card", "Edit", "Save")
    shows(page, 'he has the notes "Theirs."')
    tap(page, "Save")
    arrives(other, "<b>Pip</b>", audit=False)
    pip = roster.card("<b>Pip</b>").figure
    assert (pip.points, pip.level("evade"), pip.notes) == (1, 3, "Mine.")

    tap(page, "Retire")
    shows(other, "is retired")
    tap(page, "Copy", "Add the copies")
    shows(page, "<b>Pip</b> 1")
    tap(page, OWL)
    with offline(page):
        tap(page, "Light")
        held_up(page, f"{OWL}: Light")
        roster.amend(OWL, wounds="heavy")
    expect(page.locator("#unsent")).to_contain_text(f"Not applied: {OWL}: Light")
    expect(control(page, "Heavy")).to_have_attribute("aria-pressed", "true")

    tap(page, "Dismiss", "Back", "Finish", "Record a scenario")
    page.get_by_label("Scenario").fill("The mill")
    page.get_by_label("Won").check()
    first = roster.finish("won", scenario="The mill")
    tap(page, "Award the points")
    shows(page, "paid for already")
    assert roster.log(1) == [first]
    page.get_by_label("We played it again").check()
    tap(page, "Award the points")
    arrives(page, "After the game", audit=False)
    assert kinds(roster)[-2:] == ["finish", "finish"]


def test_every_blind_answer_is_shown_and_an_undone_one_is_not_asked_again(page, roster):
    tap(page, OWL, "Listen", "Ask his phone")
    arrives(page, "Waiting for your opponent", audit=False)
    tap(page, "Back", "Spot", "Ask his phone")
    arrives(page, "Waiting for your opponent", audit=False)
    later, earlier = roster.sheet().questions
    heard = roster.answer(earlier.number, present=True, rolls=[10])
    expect(page.locator("#questions")).to_contain_text(heard.text)
    roster.answer(later.number, present=False)
    arrives(page, "Nobody, it seems")
    tap(page, "Undo")
    shows(page, "Roll for me")
    assert roster.sheet().questions == []
    page.reload()
    expect(page.locator("#questions")).to_contain_text(heard.text)
    tap(page, "Got it")
    expect(page.locator("#questions")).to_be_empty()
