"""Slips: what is done twice, done to a figure who has changed, or should never have been done."""

import pytest

from arcani import limits
from arcani.errors import Conflict, Refused
from arcani.formats.source import Source
from arcani.referee.links import Links
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.choices import purchases
from tests.skirmish.conftest import GRUBB, SNAGG, TOBB, figure


@pytest.mark.parametrize("skill", ["speak:albion", "read:Albion"])
def test_no_point_goes_on_his_own_language(rifles, skill):
    for spend in (
        lambda: rifles.learn(SNAGG, skill),
        lambda: rifles.add("Recruit", {skill: 1}),
        lambda: rifles.correct(GRUBB, {skill: 1}),
    ):
        with pytest.raises(Refused, match="Albion is his own language"):
            spend()
    offered = [offer.skill for offer in purchases(figure(rifles, SNAGG), rifles.rules(), new=True)]
    assert "read:Ferach" in offered
    assert not [skill for skill in offered if "Albion" in skill]
    rifles.add("Guide", {skill: 1}, language="Ferach")


def test_a_correction_has_his_points_to_spend_again_and_leaves_the_rest(rifles):
    rifles.amend(GRUBB, wounds="light", race="Orc")
    entry = rifles.correct(GRUBB, {"agility": 1, "read:Ferach": 1})
    grubb = figure(rifles, GRUBB)
    assert (grubb.skills, grubb.points) == ({"agility": 1, "read:Ferach": 1}, 1)
    assert (grubb.wounds, grubb.race) == ("light", "Orc")
    assert "He had Agility 3." in entry.text
    with pytest.raises(Refused, match="cost 4 points"):
        rifles.correct(GRUBB, {"agility": 4})


def test_a_removed_figure_frees_his_name_and_his_place(rifles, monkeypatch):
    monkeypatch.setattr(limits, "FIGURES", 3)
    removal = rifles.remove(GRUBB)
    rifles.add(GRUBB)
    with pytest.raises(Conflict, match="already has a figure called"):
        rifles.undo(removal.number)
    rifles.amend(GRUBB, name="Another")
    with pytest.raises(Refused, match="at most 3 figures"):
        rifles.undo(removal.number)


def test_a_figure_stays_while_his_question_waits(rifles):
    rifles.ask(GRUBB, "listen")
    with pytest.raises(Conflict, match="is waiting"):
        rifles.remove(GRUBB)
    rifles.remove(TOBB)


def test_a_question_that_waits_is_not_asked_again(rifles):
    question = rifles.ask(GRUBB, "listen", again=False)
    with pytest.raises(Conflict, match="asked that already"):
        rifles.ask(GRUBB, "listen", again=False)
    rifles.ask(GRUBB, "spot", again=False)
    rifles.answer(question.number, present=True)
    rifles.ask(GRUBB, "listen", again=False)


@pytest.mark.parametrize(
    ("first", "played", "second", "same"),
    [
        ("The mill", True, "the  MILL", True),
        ("The mill", False, "The mill, again", False),
        ("The mill, again", False, "The mill", False),
        ("The mill", False, "", True),
        ("", False, "The mill", True),
        ("", False, "", True),
        ("", True, "", False),
    ],
)
def test_a_scenario_is_known_again_by_its_name_or_else_by_no_play_since(
    rifles, first, played, second, same
):
    rifles.finish("won", scenario=first, again=False)
    if played:
        rifles.check(GRUBB, "hide")
    if same:
        with pytest.raises(Conflict, match="Entry 2: "):
            rifles.finish("lost", scenario=second, again=False)
    assert rifles.finish("lost", scenario=second, again=same).kind == "finish"


def test_an_undone_scenario_can_be_recorded_afresh(rifles):
    rifles.finish("won", scenario="The mill")
    rifles.undo()
    rifles.finish("lost", scenario="The mill", again=False)
    assert figure(rifles, GRUBB).points == 1


def test_only_what_was_seen_must_still_hold(rifles):
    rifles.amend(GRUBB, notes="Snores.", wounds="light")
    with pytest.raises(Conflict, match=r'has the notes "Snores\."'):
        rifles.once(None, {1: {"notes": ""}}).amend(GRUBB, notes="Brave.")
    rifles.once(None, {1: {"notes": " Snores. "}}).amend(GRUBB, notes="Brave.")
    assert (figure(rifles, GRUBB).notes, figure(rifles, GRUBB).wounds) == ("Brave.", "light")


def test_replacing_the_players_link_ends_his_opponents(database, rifles):
    def opens(link):
        return Links(database).look_up(link.partition("#")[2]) is not None

    theirs, his = rifles.issue_link(opponent=True), rifles.issue_link()
    assert opens(theirs)
    theirs = rifles.issue_link(opponent=True)
    assert opens(his)
    new = rifles.issue_link()
    assert [opens(link) for link in (theirs, his, new)] == [False, False, True]


@pytest.mark.parametrize(("count", "end"), [(20, '"odd 20".'), (23, '"odd 20", …')])
def test_twenty_columns_that_are_kept_are_named(rifles, count, end):
    headings = [f"odd {number}" for number in range(1, count + 1)]
    table = f"name,{','.join(headings)}\nOrc{',x' * count}"
    text = rifles.import_file(Source.from_text(table)).text
    assert text.endswith(end)
    assert all(f'"{heading}"' in text for heading in headings[:20])


def test_a_d10s_0_is_a_10(rifles):
    (check,) = rifles.check(GRUBB, Attempt("other", difficulty="random"), [0, 0]).checks
    assert (check.roll, check.difficulty, check.real) == (10, 10, True)
