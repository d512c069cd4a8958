import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.errors import Refused
from arcani.formats.cells import Cell
from arcani.formats.source import Source
from arcani.formats.tables import read_table, write_table
from arcani.names import tidy
from tests.formats.workbooks import Merged, ods, xlsx

ROWS = [("Été, Jean", 3), ("Ann", 12)]
FORMULAS = ["=1+1", "+44", "-x", "@a", "'=kept", '=A1&"x"']


def rows(source):
    return list(read_table(source, {"name": ["figure"]}, {"points": ["pts"]}))


def read(source):
    return [(row["name"].text, row["points"].whole()) for row in rows(source)]


@pytest.mark.parametrize(
    "text",
    [
        'name,points\n"Été, Jean",3\nAnn,12',
        "name;points\nÉté, Jean;3,0\nAnn;12,00\n",
        "name\tpoints\nÉté, Jean\t3\nAnn\t+12",
        "sep=:\nname:points\nÉté, Jean:3\nAnn:12",
        'Our company, 1810;\n;\n PTS ; Figure ;Age\n3; "Été,  Jean";40\n;;\n12;Ann\n',
        ',,\n,"Name","Points (unspent)",\n,"Été,\nJean","3",\n,"Ann","12",\n,Total,15,',
        'name,points\n"Été, Jean",3\n\ufeffname,points\n# joined\nAnn,12',
        "name,points\n“Été, Jean”,3\nAnn,12",
        "| Name | Points |\n|:-:|--:|\n| Été, Jean | 3 |\n| Ann | 12 |",
    ],
)
def test_every_dialect_gives_the_same_rows(text):
    assert read(Source.from_text(text)) == ROWS


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_workbook_gives_the_same_rows(workbook):
    sheet = [["Our company"], [], [None, "Points", "Name"], *([None, p, n] for n, p in ROWS)]
    source = workbook([["Read me"]], sheet)
    assert read(source) == ROWS
    assert [row.line for row in rows(source)] == [4, 5]


def test_a_hidden_sheet_is_no_rival():
    old, new = [["name", "points"], ["Old", 1]], [["name", "points"], *ROWS]
    assert read(xlsx(new, old, hidden=[1])) == ROWS
    with pytest.raises(Refused, match="Hide one sheet"):
        read(xlsx(new, old))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (Source.from_text("who,points\nAnn,1"), "no header row"),
        (Source.from_text("name,points\nÉté, Jean,3"), "line 2.*more cells"),
        (Source.from_text('name,points\nAnn,1\n"Bob,2\nCy,3'), "line 3.*not closed"),
        (Source.from_text("name,pts,PTS\nAnn,1,2"), "Two columns"),
        (Source.from_text("name;points\nAnn;1,000"), "thousands or decimals"),
        (Source.from_text("name;points\nAnn;2,5"), "whole number"),
        (xlsx([["name", "points"], ["Ann", "=1+1"]]), 'not "=1\\+1"'),
        (Source("a", xlsx([["name"]]).data[:-40]), "damaged"),
        (xlsx([["ï»¿name", "points"], ["Ã‰tÃ©", 1]]), "wrong encoding"),
        (Source("a", b"\xd0\xcf\x11\xe0"), "old Excel file"),
    ],
    ids=range(10),
)
def test_what_is_ambiguous_or_broken_is_refused_with_its_cause(source, words):
    with pytest.raises(Refused, match=words):
        read(source)


def changed(source, part, old, new):
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(source.data)) as before, zipfile.ZipFile(data, "w") as after:
        for name in before.namelist():
            text = before.read(name)
            after.writestr(name, text.replace(old, new) if name == part else text)
    return Source(source.name, data.getvalue())


def test_a_file_with_a_password_is_called_that():
    excel = Source("a", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"))
    end = b"</manifest:manifest>"
    libre = changed(ods([]), "META-INF/manifest.xml", end, b"<manifest:encryption-data/>" + end)
    for source in (excel, libre):
        with pytest.raises(Refused, match="has a password"):
            read(source)


def test_a_strict_xlsx_gives_the_same_rows():
    usual, strict = b"schemas.openxmlformats.org/%s/2006/", b"purl.oclc.org/ooxml/%s/"
    source = xlsx([["name", "points"], *ROWS])
    for part in ("xl/workbook.xml", "xl/worksheets/sheet1.xml"):
        for space in (b"spreadsheetml", b"officeDocument"):
            source = changed(source, part, usual % space, strict % space)
    assert read(source) == ROWS


def test_an_ods_that_breaks_off_is_refused_and_not_half_read(capsys):
    with pytest.raises(Refused, match="damaged"):
        read(changed(ods([["name", "points"], *ROWS]), "content.xml", b"Ann", b"<"))
    assert not capsys.readouterr().out


def test_nothing_of_an_ods_that_was_read_reaches_one_that_is_written():
    strange = b'<x:y xmlns:x="urn:secret" x:name="a">Ann</x:y>'
    assert read(changed(ods([["name", "points"], *ROWS]), "content.xml", b"Ann", strange)) == ROWS
    written = zipfile.ZipFile(io.BytesIO(write_table(["name"], [], "a.ods")))
    assert b"urn:secret" not in written.read("content.xml")


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_merged_titles_headings_and_banners_are_no_rows(workbook):
    sheet = [
        [Merged("Figure", across=3)],
        [Merged("Name", down=2, across=2), None, "Unspent"],
        [None, None, "Points"],
        [Merged("First Platoon", across=3)],
        [Merged("Été, Jean", across=2), None, 3],
        [Merged("Ann", down=2, across=2), None, Merged(12, down=2)],
        [],
        [Merged("Total", across=2), None, 15],
    ]
    table = read_table(workbook(sheet), {"name": ["figure"]}, {"points": []})
    assert [(row["name"].text, row["points"].whole()) for row in table] == ROWS
    assert table.notes() == ["Lines left out: 4.", 'Totals left out: "Total" on line 8.']


def test_spaces_may_group_thousands():
    assert Cell("12 000").whole() == 12_000


def test_a_csv_has_the_mark_that_excel_needs_and_shields_formulas():
    data = write_table(["name", "points"], [["=1+1", 3], ["Été, Jean", -1]])
    assert data.decode() == '\ufeffname,points\r\n\'=1+1,3\r\n"Été, Jean",-1\r\n'


def test_in_a_workbook_a_name_like_a_formula_is_a_text_cell():
    data = write_table(["name"], [[name] for name in FORMULAS[:4]], "a.xlsx")
    _, *cells = openpyxl.load_workbook(io.BytesIO(data)).active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(n, "s") for n in FORMULAS[:4]]


awkward = st.text("=+-@'\"“”,;|:_x0A#é <&")
names = (st.sampled_from(FORMULAS) | awkward | st.text()).map(tidy).filter(str.isprintable)


@given(
    st.lists(st.tuples(names, st.integers(-999, 999))), st.sampled_from([".csv", ".xlsx", ".ods"])
)
def test_a_written_table_comes_back_unchanged(written, name):
    assert read(Source(name, write_table(["name", "points"], written, name))) == written
