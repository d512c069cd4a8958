from arcani.formats.source import Source
from arcani.formats.tables import read_table, write_table


def test_a_name_like_a_formula_comes_back_unchanged():
    data = write_table(["name", "points"], [["=1+1", 3], ["Été, Jean", -1]])
    assert data.decode() == '\ufeffname,points\r\n\'=1+1,3\r\n"Été, Jean",-1\r\n'
    rows = read_table(Source("t.csv", data), {"name": ()}, {"points": ["pts"]})
    assert [(row.line, row["name"].text, row["points"].whole()) for row in rows] == [
        (2, "=1+1", 3),
        (3, "Été, Jean", -1),
    ]
