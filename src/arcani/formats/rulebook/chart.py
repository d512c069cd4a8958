"""An Agent Odds chart, as a list of cells or as a grid."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeAlias

from arcani.chance.odds import in_percent
from arcani.errors import Problem, Refused, located
from arcani.formats.cells import Cell, Worksheet
from arcani.formats.omissions import tell_omissions
from arcani.formats.rulebook.chart_grid import MOST_CELLS, SPACE, ChartGrid, Spaced
from arcani.formats.rulebook.chart_labels import WrittenOdds, cells_named, halves, is_blank
from arcani.formats.sheets import read_sheets
from arcani.formats.source import Readable, Source, load
from arcani.formats.tables import (
    Rows,
    find_table,
    left_out,
    rival_sheets,
    unseen_parts,
    write_table,
)
from arcani.intrigue.rules import Chart, ChartOdds
from arcani.names import quote

_Placed: TypeAlias = tuple[WrittenOdds, str, int]
"""With its sheet and line."""

_Found: TypeAlias = tuple[Iterator[_Placed], Callable[[], list[str]]]
"""And, once they are read, sentences on what was left out."""

_LABELS = {
    "target": ["target class", "target rank", "target type", "class", "rank", "victim"],
    "level": ["agent level", "agent's level", "agent", "lvl", "lv"],
}
_CHANCES = {
    "success": ["success chance", "chance of success", "succeed", "succeeds", "kill"],
    "corner": ["cornered", "cornering", "corner chance", "chance of being cornered"],
}
_BOTH = {"odds": ["chances", "success/corner", "success/cornered", "success / cornered"]}
_MOST_PROBLEMS = 50


def read_chart(file: Readable) -> Chart:
    """Read the cells that an Agent Odds chart file has. Its faults are listed together."""
    source = load(file)
    chart, notes = read_chart_with_notes(source)
    tell_omissions(source.name, notes)
    return chart


def read_chart_with_notes(file: Readable) -> tuple[Chart, list[str]]:
    """Read a chart, and return its cells with notes on what was left out of the file."""
    source = load(file)
    entries, notes = _entries(source)
    places: dict[WrittenOdds, tuple[str, int]] = {}
    for count, (entry, sheet, line) in enumerate(entries, 1):
        if count > MOST_CELLS:
            raise source.refuse(f"The chart is over the limit of {MOST_CELLS:,} cells.", line)
        places.setdefault(entry, (sheet, line))
    if not places:
        raise source.refuse("The chart has labels but no odds.")
    # Beside a 40 in the same column, 0.4 cannot be a fraction of one.
    in_points = (
        any(entry.success.shows_points for entry in places),
        any(entry.corner.shows_points for entry in places),
    )
    chart: dict[tuple[str, int], ChartOdds] = {}
    lines: dict[tuple[str, int], int] = {}
    problems: dict[Problem, None] = {}
    for entry, (sheet, line) in places.items():
        try:
            keys, cell = cells_named(entry), _cell(entry, *in_points)
            for key in keys:
                if chart.setdefault(key, cell) != cell:
                    raise _clash(*key, lines[key])
                lines.setdefault(key, line)
        except Refused as refusal:
            problems |= dict.fromkeys(refusal.at(sheet, line))
            if len(problems) >= _MOST_PROBLEMS:
                break
    if problems:
        raise Refused(*problems)
    return chart, notes()


def write_chart(chart: Chart, name: str = "") -> bytes:
    """Write a chart as a list, in the format of `name`. A grid's 1/72 would become a date."""
    rows: Iterator[list[int | str]] = (
        [row, level, _figure(cell.success), _figure(cell.corner)]
        for (row, level), cell in chart.items()
    )
    return write_table([*_LABELS, *_CHANCES], rows, name)


def _figure(chance: Fraction) -> int | str:
    points = chance * 100
    return int(points) if points.denominator == 1 else in_percent(chance)


def _cell(entry: WrittenOdds, success_in_points: bool, corner_in_points: bool) -> ChartOdds:
    return ChartOdds(
        entry.success.percentage("Success", in_points=success_in_points),
        entry.corner.percentage("Corner", in_points=corner_in_points),
    )


def _clash(row: str, level: int, line: int) -> Refused:
    return Refused(
        f"Line {line} gives other odds for the {row} row at level {level}. Keep one of the two."
    )


def _entries(source: Source) -> _Found:
    sheets = read_sheets(source)
    if found := _list(sheets) or _grid(sheets):
        return found
    if any(sheet.separator for sheet in sheets):  # text, which may have only spaces in it
        sheets = [Worksheet(source.name, Spaced(source.text()), SPACE)]
        if found := _list(sheets) or _grid(sheets):
            return found
    raise source.refuse(
        "This is not an Agent Odds chart. Give a list under the header target, level, success, "
        "corner; or a grid of cells like 40/35, with targets along one side and levels along "
        "the other."
    )


def _list(sheets: list[Worksheet]) -> _Found | None:
    rows = find_table(sheets, _LABELS | _CHANCES, {}) or find_table(sheets, _LABELS | _BOTH, {})
    if not rows:
        return None
    unread = left_out("Columns", map(quote, rows.others.values()))
    return _listed(rows), lambda: unread + rows.notes()


def _listed(rows: Rows) -> Iterator[_Placed]:
    for row in rows:
        target, level, success, corner = (row[column] for column in WrittenOdds._fields)
        if not is_blank(row["odds"]):
            yield _paired(row.source, row.line, target, level, row["odds"])
        elif not (is_blank(success) and is_blank(corner)):
            yield WrittenOdds(target, level, success, corner), row.source, row.line


def _grid(sheets: list[Worksheet]) -> _Found | None:
    if not (grids := [grid for grid in map(ChartGrid.find, sheets) if grid]):
        return None
    name = grids[0].sheet.name
    if grids[-1].sheet.name != name:
        raise rival_sheets(grids[0].sheet, grids[-1].sheet)
    entries = (_paired(name, *cell) for cell in grids[0].cells())
    return entries, lambda: unseen_parts(sheets, grids[0].sheet)


def _paired(sheet: str, line: int, target: Cell, level: Cell, pair: Cell) -> _Placed:
    with located(sheet, line):
        return WrittenOdds(target, level, *halves(pair)), sheet, line
