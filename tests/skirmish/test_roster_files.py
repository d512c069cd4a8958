"""Rosters in and out as tables."""

import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.errors import Refused
from arcani.formats.roster import read_roster, write_roster
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.source import Source
from arcani.names import fold, is_control, tidy
from arcani.skirmish import Figure, Wounds
from tests.formats.workbooks import Merged, ods, xlsx
from tests.skirmish.conftest import GRUBB, SNAGG, figure

RULES = skirmish_rules()
LANGUAGES = ["Albion", "Al-Garvey", "Old High Elvish", "Língua d'Orc", "Language"]
SKILLS = [key for key, skill in RULES.skills.items() if not skill.by_language]
SKILLS += [f"{kind}:{language}" for kind in ("read", "speak") for language in LANGUAGES]

letters = st.sampled_from("=+-@'\",;|#% 01é") | st.characters().filter(lambda c: not is_control(c))
texts = st.text(letters, max_size=20).map(tidy).map(tidy) | st.sampled_from(["007", "1/2", "TRUE"])
figures = st.builds(
    Figure,
    name=texts.filter(bool),
    language=st.sampled_from(LANGUAGES),
    points=st.integers(0, 1_000_000),
    skills=st.dictionaries(st.sampled_from(SKILLS), st.integers(1, 5)),
    wounds=st.sampled_from(Wounds),
    shaken=st.booleans(),
    retired=st.booleans(),
    **dict.fromkeys(["race", "weapon", "grade", "notes"], texts),
)


def read(text):
    return read_roster(Source.from_text(text, "orcs.csv"), RULES)


@pytest.mark.parametrize("name", ["orcs.csv", "orcs.xlsx", "orcs.ods"])
@given(roster=st.lists(figures, max_size=4, unique_by=lambda figure: fold(figure.name)))
def test_a_roster_comes_back_as_it_went_out(name, roster):
    assert read_roster(Source(name, write_roster(roster, name)), RULES) == (roster, [])


@pytest.mark.parametrize("mark", "=+-@")
def test_a_spreadsheet_finds_no_formula(mark):
    data = write_roster([Figure(f"{mark}SUM(A1)", "Albion", notes=f"{mark}1")])
    _, row = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert (row[0], row[-1]) == (f"'{mark}SUM(A1)", f"'{mark}1")


@pytest.mark.parametrize(
    "skills",
    [
        "pick-locks 2, speak:Ferach 1",
        "Pick Locks=2; Speak Ferach=1",
        "PICK LOCKS: 2\nSpeak Language (ferach) 1",
        "Pick Locks +2 / speak: Ferach +1",
        "Pick Locks (2), Speak (Ferach) level 1, evade 0,",
    ],
)
def test_skills_are_read_as_people_write_them(skills):
    (orc,) = read(f'Name,Skills\nOrc,"{skills}"').figures
    assert orc.skills == {"pick-locks": 2, "speak:Ferach": 1}


def test_a_skill_may_have_a_column_and_other_columns_are_kept():
    table = read("Figure;Agility;Speak Ferach;Paint;Wounds\nOrc;3;-;green;Heavily Wounded")
    orc = Figure("Orc", "Albion", 0, {"agility": 3}, Wounds.HEAVY, profile={"Paint": "green"})
    assert table == ([orc], ['Kept in the profile: "Paint".'])


def test_figures_come_in_without_the_limits_of_creation():
    (orc,) = read('name,points,skills\nOrc,40,"agility 5, read:Krautian 5"').figures
    assert (orc.points, sum(orc.skills.values())) == (40, 10)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("B,1,none,agilty 1", "Did you mean agility?"),
        ("B,1,none,agility 6", "from 0 to 5"),
        ("B,1,none,agility -1", "with its level"),
        ("B,1,none,agility 1.5", "with its level"),
        ("B,1,none,agility", "with its level"),
        ("B,1,none,speak 1", "a skill for each language"),
        ("B,1,none,speak:Ferach 1 2", "no digits"),
        ("B,1,none,evade 1; Evade 2", "given twice"),
        ("B,-1,none,", "from 0 to"),
        ("B,lots,none,", "a whole number"),
        ("B,1,grazed,", "none, light, heavy, dead"),
        (",1,none,", "cannot be empty"),
        ("a,1,none,", "already on line 2"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(row, words):
    with pytest.raises(Refused, match=f"^orcs.csv, line 3: .*{words}"):
        read(f"name,points,wounds,skills\nA,0,none,\n{row}")


def test_every_bad_row_is_listed_and_nothing_is_stored(rosters, rifles):
    bad, before = Source.from_text("name,points\nA,x\nB,1\nC,y"), rifles.sheet().figures
    for bring_in in (rifles.import_file, lambda file: rosters.create("New", file=file)):
        with pytest.raises(Refused) as refusal:
            bring_in(bad)
        assert [problem.line for problem in refusal.value.problems] == [2, 4]
    assert (rosters.sizes(), rifles.sheet().figures) == ({"Rifles": 3}, before)


def test_too_many_figures_are_refused():
    with pytest.raises(Refused, match="line 2002: A roster has at most 2,000 figures"):
        read("name\n" + "\n".join(f"Orc {number}" for number in range(2001)))


def test_importing_again_updates_by_name_and_keeps_what_the_file_lacks(rifles):
    rifles.amend(SNAGG, notes="Owes Grubb a shilling")
    snagg, grubb = figure(rifles, SNAGG), figure(rifles, GRUBB)
    entry = rifles.import_file(Source.from_text(f"name,points\n{SNAGG},7\nNew,0"))
    assert entry.text == "Imported 2 figures: 1 new, 1 changed."
    assert (figure(rifles, SNAGG), figure(rifles, GRUBB)) == (replace(snagg, points=7), grubb)


def test_a_skills_column_updates_his_language_however_it_is_spelled(rifles):
    rifles.add("Snik", {"speak:Orcish": 1, "read:Orcish": 2})
    rifles.import_file(Source.from_text("name,Speak orcish\nSnik,3"))
    assert figure(rifles, "Snik").skills == {"speak:Orcish": 3, "read:Orcish": 2}


def test_a_skills_column_cannot_take_a_figure_past_the_limit():
    polyglot = Figure("Orc", "Albion", skills={f"read:L{number}": 1 for number in range(200)})
    with pytest.raises(Refused, match="line 2: A figure has room for 200 skills"):
        read_roster(Source.from_text("name,agility\nOrc,1"), RULES, [polyglot])


@pytest.mark.parametrize("spelled", ["albion", "Albion.", "Ａｌｂｉｏｎ"])
def test_a_known_language_is_not_taken_for_a_new_one(spelled):
    assert read(f"name,language\nOrc,{spelled}").figures[0].language == "Albion"


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_merged_cell_gives_its_value_to_every_figure_that_it_covers(workbook):
    shared = [Merged(value, down=2) for value in ("Ferach", 2, "heavy")]
    sheet = [["name", "language", "points", "wounds"], ["Tusk", *shared], ["Grub"]]
    tusk, grub = read_roster(workbook(sheet), RULES).figures
    assert grub == replace(tusk, name="Grub") == Figure("Grub", "Ferach", 2, {}, Wounds.HEAVY)


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_an_import_names_all_that_it_leaves_out(rifles, workbook):
    sheet = [["name", None, "wounds", "Points (spent)"], ["Orc", "x", "light", 4], ["# to do"]]
    entry = rifles.import_file(workbook(sheet, [["name"], ["Reserve"]], []))
    assert entry.text == (
        'Imported 1 figure. Kept in the profile: "Points (spent)". Sheets left out: "Sheet2". '
        "Columns with no heading left out: B. Lines left out: 3."
    )
    assert figure(rifles, "Orc").points == 0


@pytest.mark.parametrize("title", ["Points (spent)", "XP [total]", "Pts (cost)", "Wounds (max)"])
def test_brackets_can_make_a_heading_another_column(title):
    table = read(f"name,{title},Points (unspent),Wounds (light/heavy)\nOrc,9,2,light")
    assert table.figures == [Figure("Orc", "Albion", 2, {}, Wounds.LIGHT, profile={title: "9"})]


def test_a_figure_above_the_header_is_named_as_left_out():
    assert read("Our orcs\nAnn,1\nname,points\nOrc,2").notes == ["Lines left out: 2."]


@pytest.mark.parametrize("name", ["orcs.csv", "orcs.xlsx", "orcs.ods"])
def test_a_name_like_a_comment_comes_back(name):
    roster = [Figure("# 1 Gunner", "Albion")]
    assert read_roster(Source(name, write_roster(roster, name)), RULES).figures == roster


def test_an_emptied_column_takes_its_skill_away_and_no_other(rifles):
    rifles.add("Snik", {"speak:Orcish": 1, "agility": 1, "evade": 1})
    rifles.import_file(Source.from_text("name,Speak orcish,Agility\nSnik,,"))
    assert figure(rifles, "Snik").skills == {"evade": 1}


def test_a_central_european_roster_is_read_and_its_encoding_named():
    text = "name,language,points\nJiří Dvořák,Albion,0"
    with pytest.warns(UnicodeWarning, match="Read as Windows-1250"):
        (orc,) = read_roster(Source("a", text.encode("cp1250")), RULES).figures
    assert orc.name == "Jiří Dvořák"
