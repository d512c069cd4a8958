"""What is not part of a table: totals, hidden rows and columns, and a second table."""

import io
import zipfile

import pytest

from arcani.errors import Refused
from arcani.formats.rulebook.chart import read_chart_with_notes
from arcani.formats.source import Source
from arcani.formats.tables import read_table
from tests.formats.workbooks import Hidden, Merged, Percent, ods, xlsx

LIST = [["target", "level", "success", "corner"], ["baron", 5, Percent(0.4), 35]]


def read(source):
    """Return the names in a table, and its notes."""
    source = Source.from_text(source) if isinstance(source, str) else source
    table = read_table(source, {"name": []}, {"points": [], "race": [], "weapon": []})
    return [row["name"].text for row in table], table.notes()


@pytest.mark.parametrize(
    "row",
    [
        "Total points,3",
        "TOTAL:,3 pts",
        "1st Section total,3",
        "Sum,3,-",
        "3,Total",
        "Points limit,300",
        "Remaining,247",
        "Total,3,of 9 allowed",
        "Total (2 figures),=SUM(B2:B3)",
    ],
)
def test_a_row_of_totals_is_named_as_left_out(row):
    names, (note,) = read(f"name,points,notes\nFen,3\n{row}")
    assert names == ["Fen"]
    assert note.startswith("Totals left out")
    assert note.endswith("on line 3.")


@pytest.mark.parametrize("row", ["Total Terror,3", "Sumner,3", "Marl,3,a total", "Teetotal,3"])
def test_a_figure_is_not_taken_for_a_total(row):
    assert read(f"name,points,notes\n{row}") == ([row.split(",")[0]], [])


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_hidden_rows_and_columns_are_named_as_left_out(workbook):
    sheet = [["name", "name"], ["Fen", "Old"], Hidden(["Gone", "Old"]), ["Marl"]]
    notes = ['Hidden rows left out: "Gone" on line 3.', "Hidden columns left out: B."]
    assert read(workbook(sheet, hidden_column="B")) == (["Fen", "Marl"], notes)


@pytest.mark.parametrize(
    "sheet",
    [[*LIST, Hidden(["king", 5, 9, 9])], [[None, 5], ["baron", "40/35"], Hidden(["king", "9/9"])]],
    ids=["list", "grid"],
)
def test_a_charts_hidden_row_is_named_as_left_out(sheet):
    cells, notes = read_chart_with_notes(xlsx(sheet))
    assert ([*cells], notes) == ([("baron", 5)], ['Hidden rows left out: "king" on line 3.'])


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("Soldier,Race\nFen,Orc\n\nName,Range\nGun,30", "lines 1 to 2 and 4 to 5"),
        ("Soldier,Move,Cost\nFen,4,9\nName,Range\nGun,30", "lines 1 to 2 and 3 to 4"),
        ("Name,Race\nFen,Orc\nName,Range,Cost\nGun,30,5", "lines 1 to 2 and 3 to 4"),
        ("Name,Race\nFen,Orc\n\nArms\nWeapon,Range\nGun,long", "lines 1 to 4 and 5 to 6"),
        ("Name,Race,Cost\nFen,Orc,9\n\nItem,Range,Hits\nGun,30,2", "lines 1 to 2 and 4 to 5"),
        ("Name,Race,,Arm,Range\nFen,Orc,,Gun,30\nMarl,Orc", "side by side, down to lines 3 and 2"),
    ],
)
def test_two_tables_on_one_sheet_are_refused(text, where):
    with pytest.raises(Refused, match=f"two tables.*{where}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Player,Ann\nPoints,300\n\nName,Race\nFen,Orc\nMarl,Orc", ["Lines left out: 1, 2."]),
        ("Name,Race\nFen,Orc\n\nNAME,RACE\nMarl,Ogre", []),
        ("Name,Race,Cost\nFen,Orc,9\n\nMarl,Ogre,free", []),
        ("Name,,Race,Cost\nFen,,Orc,9\nMarl,,Ogre", []),
    ],
)
def test_titles_gaps_and_a_repeated_header_are_no_second_table(text, notes):
    assert read(text) == (["Fen", "Marl"], notes)


def test_a_last_cell_that_is_merged_down_makes_no_second_table():
    sheet = [["Name", None, "Race", "Cost"], ["Fen", None, Merged("Orc", down=2)], ["Marl"]]
    assert read(xlsx(sheet)) == (["Fen", "Marl"], [])


def repacked(source, rename, old=b"", new=b""):
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(source.data)) as before, zipfile.ZipFile(data, "w") as after:
        for name in before.namelist():
            after.writestr(rename(name), before.read(name).replace(old, new))
    return Source(source.name, data.getvalue())


@pytest.mark.parametrize(
    "source",
    [
        repacked(xlsx(LIST), lambda name: name.replace("/", "\\").lower()),
        repacked(ods(LIST), lambda name: name.replace("/", "\\")),
        repacked(xlsx(LIST), lambda name: name.removeprefix("xl/"), b"xl/", b""),
    ],
    ids=["backslashes", "ods", "no xl"],
)
def test_a_workbook_is_read_wherever_its_zip_keeps_the_parts(source):
    assert read_chart_with_notes(source) == read_chart_with_notes(xlsx(LIST))
