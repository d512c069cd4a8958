"""Keeping a roster: the log, undo, keyed dice, and several people at once."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa

from arcani import limits
from arcani.chance import Number, ScriptedDice
from arcani.errors import Conflict, NotFound, Refused
from arcani.formats import skirmish_rules
from arcani.formats.source import Source
from arcani.referee.links import Links
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_raid
from arcani.skirmish import Attempt, Wounds
from arcani.skirmish.rolling import Belief
from arcani.store.roster_log import log, parts
from arcani.store.rosters import figures
from tests.conftest import EXAMPLES
from tests.skirmish.conftest import GRUBB, SNAGG, TOBB, figure

DEEDS = {
    "add": lambda roster: roster.add("Recruit", {"evade": 1}, count=3),
    "copy": lambda roster: roster.copy(SNAGG),
    "rename": lambda roster: roster.amend(GRUBB, name="Grubb", retired=True),
    "correct": lambda roster: roster.correct(SNAGG, {"read:Ferach": 1}),
    "remove": lambda roster: roster.remove(SNAGG),
    "learn": lambda roster: roster.learn(SNAGG, "evade"),
    "fall": lambda roster: roster.check(GRUBB, "climb", [1]),
    "finish": lambda roster: roster.finish("won", heal=True),
    "heal": lambda roster: roster.heal(),
    "import": lambda roster: roster.import_file(Source.from_text(f"name,points\n{TOBB},4\nNew,1")),
}
each_deed = pytest.mark.parametrize("deed", DEEDS.values(), ids=DEEDS)


def faces(roster, count=12, who=GRUBB):
    return [roster.check(who, "track").checks[0].roll for _ in range(count)]


def at_once(task, count=6):
    """Each result, or the refusal in its place."""
    with ThreadPoolExecutor(count) as pool:
        futures = [pool.submit(task, index) for index in range(count)]
    failures = [f.exception() for f in futures if not isinstance(f.exception(), Refused | None)]
    assert not failures
    return [future.exception() or future.result() for future in futures]


@each_deed
def test_undo_puts_the_figures_back_and_the_log_shows_it(rifles, deed):
    before, history = rifles.sheet().figures, rifles.card(SNAGG).history
    done = deed(rifles)
    assert rifles.sheet().figures != before
    undoing = rifles.undo()
    assert (rifles.sheet().figures, rifles.card(SNAGG).history) == (before, history)
    assert rifles.log(2) == [undoing, replace(done, undone=True)]
    assert undoing.about == done.number


@pytest.mark.both_databases
def test_undo_goes_back_step_by_step_to_the_start(rifles):
    for name in ("learn", "fall", "finish"):
        DEEDS[name](rifles)
    assert [rifles.undo().about for _ in range(4)] == [4, 3, 2, 1]
    assert not rifles.sheet().figures
    with pytest.raises(Conflict, match="nothing to undo"):
        rifles.undo()


@pytest.mark.both_databases
def test_an_earlier_entry_can_be_undone_unless_a_later_one_builds_on_it(rifles):
    fall, purchase = DEEDS["fall"](rifles), DEEDS["learn"](rifles)
    check = rifles.check(SNAGG, "hide")
    rifles.undo(fall.number)
    assert (figure(rifles, GRUBB).shaken, figure(rifles, SNAGG).level("evade")) == (False, 2)
    with pytest.raises(Conflict, match=f"Entry {check.number} came later"):
        rifles.undo(purchase.number)
    with pytest.raises(Conflict, match="undone already"):
        rifles.undo(fall.number)
    with pytest.raises(NotFound):
        rifles.undo(10**30)


def test_undo_will_not_give_two_figures_one_name(rifles):
    renaming = rifles.amend(GRUBB, name="Old Grubb")
    rifles.add(GRUBB)
    with pytest.raises(Conflict, match="already has a figure called"):
        rifles.undo(renaming.number)


@pytest.mark.both_databases
def test_undoing_a_check_does_not_reroll_it(rifles):
    first = faces(rifles)
    for _ in first:
        rifles.undo()
    rifles.amend(GRUBB, name="Alias")
    faces(rifles, 1, TOBB)
    assert faces(rifles, who="Alias") == first


def test_the_same_seed_gives_the_same_dice_and_no_seed_gives_others(rosters):
    seeds = {"A": "x", "B": "x", "C": None, "D": None}
    a, b, c, d = (
        faces(rosters.create(name, file=EXAMPLES / "rifles.csv", seed=seed))
        for name, seed in seeds.items()
    )
    assert a == b
    assert c != d


@pytest.mark.parametrize("blind", [False, True])
def test_undoing_a_blind_check_and_trying_again_does_not_betray_its_die(rifles, blind):
    def hears(blind):
        if blind:
            return rifles.check_blind(GRUBB, "listen", present=True).belief is Belief.SOMEONE
        return rifles.check(GRUBB, "listen").success

    agreed = []
    for _ in range(12):
        heard = hears(blind=True)
        rifles.undo()
        agreed.append(heard == hears(blind))
    assert not all(agreed)


def test_twins_nobody_there_and_somebody_missed_leave_the_same_rows(database):
    def rows(name, present, face):
        rosters = Rosters(database, ScriptedDice({"spot": face}))
        roster = rosters.create(name, file=EXAMPLES / "rifles.csv")
        roster.check_blind(GRUBB, "spot", present=present)
        roster.answer(roster.ask(TOBB, "spot").number, present=present)
        with database.reading() as connection:
            found = [
                connection.execute(sa.select(*told).order_by(*table.primary_key)).all()
                for table in (figures, log, parts)
                for told in [[c for c in table.c if c.name not in ("roster", "uid", "at")]]
            ]
        rosters.delete(name)
        return found

    nobody = rows("A", False, 10)
    assert nobody == rows("B", True, 2)
    assert nobody != rows("C", True, 10)


@pytest.mark.both_databases
@pytest.mark.both_databases
def test_a_question_waits_until_it_is_answered_or_withdrawn(rifles):
    question = rifles.ask(GRUBB, Attempt("listen", difficulty=3))
    assert rifles.sheet().questions == [question]
    answer = rifles.answer(question.number, present=True, rolls=[3])
    assert (answer.belief, rifles.sheet().questions) == (Belief.SOMEONE, [])
    with pytest.raises(Conflict, match="not waiting"):
        rifles.answer(question.number, present=False)
    with pytest.raises(Conflict, match="came later"):
        rifles.undo(question.number)
    rifles.undo()
    assert rifles.sheet().questions == []  # undoing the check does not ask again
    question = rifles.ask(GRUBB, "spot")
    rifles.amend(GRUBB, wounds="dead")
    rifles.undo(question.number)
    assert (rifles.sheet().questions, figure(rifles, GRUBB).wounds) == ([], Wounds.DEAD)


@each_deed
@pytest.mark.both_databases
@pytest.mark.both_databases
def test_a_repeated_request_is_done_once(rifles, deed):
    entries = at_once(lambda _: deed(rifles.once("key")), 3)
    assert entries == rifles.log(1) * 3
    assert len(rifles.log()) == 2


@pytest.mark.both_databases
@pytest.mark.both_databases
def test_one_point_is_spent_once_however_many_try(rifles):
    results = at_once(lambda _: rifles.learn(SNAGG, "evade"))
    assert sum(not isinstance(result, Refused) for result in results) == 1
    assert (figure(rifles, SNAGG).points, figure(rifles, SNAGG).level("evade")) == (0, 2)


@pytest.mark.both_databases
@pytest.mark.both_databases
def test_changes_made_at_once_are_all_kept(rifles):
    fields = ["race", "weapon", "grade", "notes"]
    at_once(lambda i: rifles.amend(TOBB, **{fields[i]: "x"}) if i < 4 else rifles.finish("won"))
    tobb = figure(rifles, TOBB)
    assert ([getattr(tobb, field) for field in fields], tobb.points) == (["x"] * 4, 4)


@pytest.mark.both_databases
@pytest.mark.both_databases
def test_one_name_is_created_once_however_many_try(rosters):
    results = at_once(lambda _: rosters.create("Rifles"))
    assert sum(isinstance(result, Conflict) for result in results) == len(results) - 1


def test_a_stale_page_cannot_buy_a_level_that_it_did_not_show(rifles):
    rifles.finish("won")
    rifles.learn(GRUBB, "agility", 4)
    with pytest.raises(Conflict, match="Nothing was spent"):
        rifles.learn(GRUBB, "agility", 4)


def test_a_roster_keeps_the_rules_that_it_began_with(rosters, rifles, monkeypatch):
    newer = replace(skirmish_rules(), starting_points=Number(9))
    monkeypatch.setattr(sys.modules[skirmish_rules.__module__], "_defaults", lambda: newer)
    for roster, points in [(rifles, 3), (rosters.create("New"), 9)]:
        roster.add("Recruit")
        assert figure(roster, "Recruit").points == points


def test_like_figures_take_the_free_numbers(rifles):
    rifles.add("Orc 2")
    rifles.add("Orc", count=2, weapon="Musket")
    rifles.amend("Orc 3", wounds="dead")
    rifles.copy("Orc 3")
    added = list(rifles.sheet().figures.values())[3:]
    assert [figure.name for figure in added] == ["Orc 2", "Orc 1", "Orc 3", "Orc 4"]
    assert (added[-1].weapon, added[-1].wounds) == ("Musket", Wounds.NONE)


@pytest.mark.both_databases
def test_names_match_whatever_their_case_accents_or_quotes(rifles):
    rifles.add("Jean-Luc d'Été")
    assert figure(rifles, "JEAN-LUC D’E\u0301TE\u0301").name == "Jean-Luc d'Été"
    with pytest.raises(Conflict):
        rifles.add("jean-luc d’été")


@pytest.mark.parametrize("name", ["", "a\0b", "\ud800", "x" * 81])
@pytest.mark.both_databases
@pytest.mark.both_databases
def test_an_impossible_name_is_refused(rosters, rifles, name):
    for use in (rosters.create, rosters.open, rifles.add, rifles.card):
        with pytest.raises(Refused):
            use(name)


def test_a_roster_has_a_limit(rifles):
    rifles.add("Orc", count=limits.FIGURES - 3)
    for count in (1, 10**12):
        with pytest.raises(Refused, match="at most 2,000 figures"):
            rifles.add("One more", count=count)


@pytest.mark.both_databases
def test_a_figure_has_a_history_of_scenarios_and_advances(rifles):
    rifles.finish("won", scenario="The mill")
    rifles.check(GRUBB, "climb")
    rifles.learn(GRUBB, "evade")
    rifles.amend(GRUBB, wounds="dead")
    rifles.finish("lost", [GRUBB, TOBB], scenario="The bridge")
    assert [milestone.text for milestone in rifles.card(GRUBB).history] == [
        "Came in with Agility 3.",
        "The mill, won: 2 points.",
        "Learned Evade 1.",
        "Sergeant Grubb is dead.",
        "The bridge, lost: fell.",
    ]


def test_the_retired_sit_a_scenario_out(rifles):
    rifles.amend(GRUBB, retired=True)
    rifles.finish("won")
    assert figure(rifles, GRUBB).points == 0
    with pytest.raises(Refused, match="retired and cannot take part"):
        rifles.finish("won", [GRUBB])


@pytest.mark.both_databases
@pytest.mark.both_databases
def test_deleting_a_roster_ends_its_links(database, rosters, rifles):
    tokens = [rifles.issue_link(opponent=x).partition("#")[2] for x in (False, True)]
    assert all(map(Links(database).look_up, tokens))
    rosters.delete("RIFLES")
    assert not rosters.create("Rifles").log()
    assert not any(map(Links(database).look_up, tokens))


@pytest.mark.parametrize("seed", "abcdef")
def test_the_sample_raid_tells_what_its_log_holds_however_the_dice_fall(database, rosters, seed):
    lines = sample_raid(database, "Sample", seed)
    assert lines[1:] == [entry.text for entry in reversed(rosters.open("Sample").log()[:-1])]
