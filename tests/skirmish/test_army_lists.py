"""An army list's own columns, told from Arcani's and kept as each figure's profile."""

import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.errors import Refused, Unclear
from arcani.formats.roster import read_roster, write_roster
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.source import Source
from arcani.skirmish import Figure, Wounds
from tests.formats.workbooks import xlsx

RULES = skirmish_rules()
ARMY = """\
Name,Race,Troop Type,Melee,Wounds,Points,Traits,Skills
Ensign Fen,Orc,Line,+1,3,57,,evade 1
Old Marl,Ogre,Light,-,6,38,Slow,
"""
FEN = {"Troop Type": "Line", "Melee": "+1", "Wounds": "3", "Points": "57"}


def read(text, known=(), **options):
    return read_roster(Source.from_text(text, "orcs.csv"), RULES, known, **options)


def test_every_other_column_is_kept_and_the_wounds_that_he_can_take_do_not_hurt_him():
    fen, marl = read(ARMY, points_are="cost").figures
    assert fen == Figure("Ensign Fen", "Albion", skills={"evade": 1}, race="Orc", profile=FEN)
    assert list(marl.profile) == [*FEN, "Traits"]


def test_many_points_beside_an_armys_columns_are_unclear():
    with pytest.raises(Unclear, match=r'(?s)line 2: .*has 57.*Head it "cost" or "skill points"'):
        read(ARMY)
    with pytest.raises(Unclear):
        read("name,wounds,points\nFen,3,57")
    fen, _ = read(ARMY, points_are="skill").figures
    assert (fen.points, "Points" in fen.profile) == (57, False)


@pytest.mark.parametrize(
    "table", ["Name,Points\nFen,57", "Name,Qty,Points,Cost\nFen,1,57,57\nLine,8,11,88"]
)
def test_many_points_alone_or_beside_their_multiples_are_unclear(table):
    with pytest.raises(Unclear):
        read(table)


@pytest.mark.parametrize("again", [ARMY.replace("57", "60"), "Name,Points\nEnsign Fen,60"])
def test_a_list_whose_points_were_costs_is_not_asked_about_again(again):
    fen = read(again, read(ARMY, points_are="cost").figures).figures[0]
    assert (fen.points, fen.profile["Points"]) == (0, "60")


@pytest.mark.parametrize(
    ("header", "row", "points", "profile"),
    [
        ("race,Pts", "Orc,42", 0, {"Pts": "42"}),
        ("race,Pts.", "Orc,4", 0, {"Pts.": "4"}),
        ("pts", "42", 0, {"pts": "42"}),
        ("pts", "2", 2, {}),
        ("race,points", "Orc,2", 2, {}),
        ("race,Points (unspent)", "Orc,42", 42, {}),
        ("race,skill points", "Orc,42", 42, {}),
        ("points,skill points", "42,1", 1, {"points": "42"}),
        ("cost,points", "42,9", 9, {"cost": "42"}),
        ("Pts,XP", "42,3", 3, {"Pts": "42"}),
        ("Skill,Wounds", "4+,4 (5)", 0, {"Skill": "4+", "Wounds": "4 (5)"}),
        ("wounds,wounded", "4,no", 0, {"wounds": "4"}),
        (
            "Weapon,Range,Weapon,Range",
            "Gun,30,Bow,9",
            0,
            {"Range": "30", "Weapon (2)": "Bow", "Range (2)": "9"},
        ),
    ],
)
def test_a_cost_is_never_skill_points(header, row, points, profile):
    (orc,) = read(f"name,{header}\nOrc,{row}").figures
    assert (orc.points, orc.profile) == (points, profile)


def test_a_number_among_states_of_wounds_is_a_slip():
    with pytest.raises(Refused, match=r"line 3: .*not a state of wounds"):
        read("name,wounds\nFen,light\nMarl,2")


@pytest.mark.parametrize("blank", ["-", "—", "n/a", "none"])
def test_a_dash_is_no_language(blank):
    assert read(f"name,language\nOrc,{blank}").figures[0].language == "Albion"


def test_a_date_is_kept_as_a_date():
    book = xlsx([["name", "Painted"], ["Orc", datetime.date(2024, 3, 9)]])
    assert read_roster(book, RULES).figures[0].profile == {"Painted": "2024-03-09"}


def test_an_empty_cell_takes_a_column_away_and_a_missing_column_stays():
    known = [Figure("Orc", "Albion", profile={"Cost": "9", "Move": "12", "Traits": "Slow"})]
    orc, notes = read("name,COST,traits\nOrc,11,", known)
    assert orc[0].profile == {"Cost": "11", "Move": "12"}
    assert notes == ['Kept in the profile: "COST".', 'Empty columns left out: "traits".']


def test_a_profile_has_at_most_40_columns():
    def wide(count):
        return read(f"name{''.join(f',c{n}' for n in range(count))}\nOrc{',x' * count}")

    assert len(wide(40).figures[0].profile) == 40
    with pytest.raises(Refused, match="line 2: A profile has at most 40 columns"):
        wide(41)
    with pytest.raises(Refused, match="at most 500 headings"):
        wide(500)


def test_an_export_has_the_columns_in_their_order_and_no_formula():
    figures = read("name,A,=B,C\nFen,1,,@x\nMarl,,=1+1,y").figures
    rows = csv.reader(io.StringIO(write_roster(figures).decode("utf-8-sig")))
    assert [row[-3:] for row in rows] == [["A", "'=B", "C"], ["1", "", "'@x"], ["", "'=1+1", "y"]]
    sheet = openpyxl.load_workbook(io.BytesIO(write_roster(figures, "a.xlsx"))).active
    assert (sheet["L2"].value, sheet["M3"].value, sheet["M3"].data_type) == (1, "=1+1", "s")


HEADINGS = ["points", "Wounds", "Pts", "xp", "wounded", "unspent points", "Figure", "Weapon (2)"]
TEXTS = ["62", "0", "007", "-3", "+3", "-", "light", "=A1", "'=A1", "1,5", "Total"]


@given(
    st.lists(
        st.dictionaries(st.sampled_from(HEADINGS), st.sampled_from(TEXTS)), min_size=1, max_size=2
    ),
    st.sampled_from(["a.csv", "a.csv", "a.xlsx", "a.ods"]),
)
def test_no_profile_passes_for_arcanis_own_columns_when_it_comes_back(profiles, name):
    figures = [
        Figure(f"Orc {n}", "Albion", 40, wounds=Wounds.LIGHT, race="Orc", profile=profile)
        for n, profile in enumerate(profiles)
    ]
    assert read_roster(Source(name, write_roster(figures, name)), RULES).figures == figures
