import datetime
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.errors import Refused
from arcani.formats.rulebook.chart import read_chart, read_chart_with_notes, write_chart
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.rulebook.numbers import DATA
from arcani.formats.source import Source
from arcani.intrigue.rules import CHART_ROWS, LEVELS, ChartOdds
from arcani.text.chart import chart_as_read
from tests.formats.workbooks import Merged, Percent, ods, xlsx

HEADER = "target,level,success,corner\n"
CHART = {
    ("baron", 4): ChartOdds(Fraction(35, 100), Fraction(38, 100)),
    ("baron", 5): ChartOdds(Fraction(7, 16), Fraction(35, 100)),
    ("priestess", 5): ChartOdds(Fraction(30, 100), Fraction(5, 100)),
}


def read(text):
    return read_chart(Source.from_text(text, "chart.csv"))


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "baron,4,35,38\nbaron,5,43.75,35\npriestess,5,30,5\npriestess,6,,\n",
        "Our chart\n\nCornered (%);Notes;Agent Level;Rank;Success %\n38%;;4;Baron;35%\n"
        "35;the example;L5;BARON;43,75 %\n5;;Level 5;High Priestess;30\n",
        "target,level,odds\nbaron,4,35/38\nbaron,5,43.75/35\npriestess,5,30/5",
        "target level success corner\nbaron 4 35 38\nbaron 5 43.75 35\nhigh priestess 5 30 5",
        HEADER + "**Baron**,4.0E+00,35,38\nbaron.,５,43.75,35\npriestess,5,3E1,5",
        ",4,5\nBaron,35/38,43.75/35\nPriestess,,30/5",
        "4\t5\nBaron\t35/38\t43.75/35\nPriestess\t\t30/5",
        "Agent Odds, page 20\n,Agent level\nTarget,Level 4,Level 5,Notes\nNobles\n"
        "Barons,35% / 38%,43.75%/35%,hard\nHigh Priestess,-,30/5\nFrom the Charts",
        ",,4,5\nNobles,Baron,35/38,43.75/35\nOthers,Priestess,n/a,30/5",
        "Agent,4\nBaron,35/38\n\nAgent,5\nBaron,43.75/35\nPriestess,30/5",
        "Level;Baron;High Priestess\n4;35/38\n5;43,75/35;30/5",
        "Agent,Baron,Priestess\n4,35/38,\n5,43.75/35,30/5",
        "| Target | 4 | 5 |\n|:--|--:|---|\n| Baron | 35/38 | 43.75/35 |\n| Priestess | | 30/5 |",
        "Agent Odds\nAgent level 4 5\nBaron 35/38 43,75 / 35\nHigh Priestess — 30 % / 5 %",
        "Agent Baron High Priestess\nLevel 4 35/38 -\nLevel 5 43.75/35 30/5",
    ],
)
def test_every_way_of_copying_a_chart_gives_the_same_cells(text):
    assert read(text) == CHART


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_workbook_holds_a_list_or_a_grid(workbook):
    rows = [
        ["Target", "Level", "Success", "Corner"],
        ["Baron", 4, Percent(0.35), Percent(0.38)],
        ["Baron", 5.0, Percent(0.4375), 35],
        ["Priestess", "5", "30%", Percent(0.05)],
    ]
    grid = [[None, 4, 5], ["Baron", "35/38", "43.75/35"], ["Priestess", None, "30/5"]]
    assert read_chart(workbook([["Read me"]], rows)) == CHART
    assert read_chart(workbook(grid)) == CHART
    with pytest.raises(Refused, match=r"Sheet1.*Sheet2"):
        read_chart(workbook(grid, grid))
    with pytest.raises(Refused, match=r"line 2.*turned it into a date"):
        read_chart(workbook([[None, 1], ["King", datetime.date(1972, 1, 1)]]))


def test_a_label_can_stand_for_several_cells():
    chart = read(",1-2,14+\nPrince / Duke,1/2,3/4\nTribune,5/6,7/8")
    rows = ("prince", "duke", "general")
    assert set(chart) == {(row, level) for row in rows for level in (1, 2, 14, 15)}
    assert chart["duke", 15] == ChartOdds(Fraction(3, 100), Fraction(4, 100))


def test_a_small_number_is_a_percentage_only_where_the_file_shows_it():
    assert read(HEADER + "king,1,0.5,72\nking,2,2,69")["king", 1].success == Fraction(1, 200)
    assert read(HEADER + "king,1,0.4%,0")["king", 1].success == Fraction(1, 250)
    with pytest.raises(Refused, match=r"line 2.*is 0\.4 40% or 0\.4%"):
        read(HEADER + "baron,5,0.4,0.35\nbaron,15,1,0")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not an Agent Odds chart"),
        ("target,level,success\nbaron,5,40", "not an Agent Odds chart"),
        (HEADER, "no odds"),
        (HEADER + "barn,5,40,35", "line 2.*Did you mean baron"),
        (HEADER + "baron,16,40,35", "from 1 to 15"),
        (HEADER + "baron,5,140,35", "Success must be a percentage"),
        (HEADER + "baron,5,40,", "Corner must be .* not empty"),
        (HEADER + "baron,5,40.125,35", "two decimals"),
        (HEADER + "baron,5,43,75,35", "more cells than the header"),
        (HEADER + "captain,5,40,35\ncenturion,5,45,35", "line 3: Line 2 .* captain row"),
        (",4,5\nBaron,35/38,40/35\nKing,5,10", "line 3.*like 40/35"),
        (",4,5\nKing,5,10\nBaron,35/38,40/35", "line 2.*like 40/35"),
        (",4,5\nBaron,35/38,40/35\nKng,5/63,10/60", "Did you mean king"),
        (",4,50\nBaron,35/38,40/35", 'from 1 to 15, not "50"'),
        (",4\nBaron,35/38,40/35", "no label above"),
        (",4\nBaron,35/38,5", '"5" has no label above'),
        ("Baron,35/38,40/35", "needs a row of levels"),
        (",Baron,Kng\n4,35/38,5/63", "Did you mean king"),
        (",1,2\nKing,Jan-72,Feb-69", "turned it into a date"),
        ("Level 4 5 6\nBaron 35/38 45/32", "Write a dash"),
    ],
)
def test_a_fault_is_named(text, words):
    with pytest.raises(Refused, match=words):
        read(text)


def test_faults_are_listed_together():
    with pytest.raises(Refused) as refusal:
        read(HEADER + "barn,5,40,35\nbaron,5,40,35\nking,0,1,1")
    assert [problem.line for problem in refusal.value.problems] == [2, 4]


def test_cells_that_a_chart_lacks_keep_their_defaults():
    chart = intrigue_rules(chart=Source.from_text(",5\nBaron,50/20")).chart
    assert chart == {
        **intrigue_rules().chart,
        ("baron", 5): ChartOdds(Fraction(1, 2), Fraction(1, 5)),
    }


def test_the_shipped_chart_reads_as_the_default():
    chart = read_chart(DATA / "agent-odds.csv")
    assert {key: cell[:2] for key, cell in intrigue_rules(edition=2).chart.items()} == {
        key: cell[:2] for key, cell in chart.items()
    }


chances = st.integers(0, 10_000).map(lambda hundredths: Fraction(hundredths, 10_000))
keys = st.tuples(st.sampled_from(CHART_ROWS), st.sampled_from(LEVELS))
charts = st.dictionaries(
    keys, st.tuples(chances, chances).map(lambda both: ChartOdds(*both)), min_size=1
)


@given(charts, st.sampled_from(["a.csv", "a.xlsx", "a.ods"]))
def test_a_written_chart_reads_back(chart, name):
    assert read_chart(Source(name, write_chart(chart, name))) == chart


@given(charts)
def test_the_grid_that_is_shown_reads_back(chart):
    assert read(chart_as_read(chart)) == chart


def test_the_command_shows_what_was_read_and_what_keeps_its_default(arcani, tmp_path):
    (tmp_path / "ours.csv").write_text(",4,5\nBaron,35/38,43.75/35")
    shown = arcani("rules chart ours.csv --out whole.xlsx").out
    assert "43.75/35" in shown
    assert "At levels 1 to 3 and 6 to 15: baron." in shown
    read_back = arcani("rules chart whole.xlsx --json").json
    assert (len(read_back["cells"]), read_back["defaults"]) == (240, {})
    cell = {"target": "baron", "level": 5, "success": "7/16", "corner": "7/20", "origin": "club"}
    assert cell in read_back["cells"]


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_merged_cell_gives_its_odds_to_all_that_it_covers(workbook):
    grid = [
        [Merged("Agent Odds", across=3)],
        [None, 4, 5],
        ["King", Merged("9/60", 2, 2)],
        ["Duke"],
    ]
    listed = [
        ["target", "level", "success", "corner"],
        [Merged("king", down=2), 4, Merged(9, down=4), Merged(60, down=4)],
        [None, 5],
        [Merged("duke", down=2), 4],
        [None, 5],
    ]
    odds = ChartOdds(Fraction(9, 100), Fraction(60, 100))
    whole = {(row, level): odds for row in ("king", "duke") for level in (4, 5)}
    for sheet in (grid, listed):
        found = read_chart_with_notes(workbook(sheet, [["Read me"]]))
        assert found == (whole, ['Sheets left out: "Sheet2".'])


@pytest.mark.parametrize("command", ["rules chart", "rules check --chart"])
def test_the_commands_name_what_they_leave_out_of_a_list(arcani, tmp_path, command):
    rows = [["target", "level", "success", "corner", "Guarded"], ["king", 4, 9, 60, 5, "p. 12"]]
    (file := tmp_path / "odds.xlsx").write_bytes(xlsx(rows, [["Read me"]]).data)
    assert arcani(f"{command} {file.as_posix()}").out.splitlines()[-3:] == [
        'Columns left out: "Guarded".',
        'Sheets left out: "Sheet2".',
        "Columns with no heading left out: F.",
    ]


@pytest.mark.parametrize(
    "command",
    [
        "odds assassinate --level 5 --target baron --json",
        "campaign new war --scenario two-kings",
        "simulate --games 1 --kingdoms 2 --bot random --workers 1",
        "rules show",
        "rules diff",
        "rules check",
        "rules check --json",
        "rules chart --json",
    ],
)
def test_every_command_names_once_what_it_leaves_out_of_a_chart(arcani, command):
    run = arcani(f"{command} --chart -", stdin=f"Guarded,{HEADER}9,baron,5,77,11")
    assert (run.out + run.err).count('Columns left out: "Guarded".') == 1
    assert "--json" not in command or run.json
