"""Where a table ends on its sheet: at a row of totals, or where another table starts."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import filterfalse, islice, pairwise

from arcani.errors import Problem, Refused
from arcani.formats.cells import Cell, SheetLine, Worksheet, column_letters

_TOTAL = r"(?:(?:sub-?)?totals?|sum|remaining|(?:points?|pts) (?:limit|left|spent|used))\b"
_COUNTED = r"(?:points?|pts|xp|costs?|value|spent|figures?|models?|men|army|unit|of|the|all)\b"
_AMOUNTS = rf"(?:[ :=.()-]|{_COUNTED}|[0-9][0-9.,%/]*|sum\(\S+)*+"
_SAYS_TOTAL = re.compile(_TOTAL + _AMOUNTS)
_ENDS_IN_TOTAL = re.compile(rf"(?:\S+ ){{0,4}}{_TOTAL}{_AMOUNTS}")
_AMOUNT = re.compile(_AMOUNTS)
_MOST_GAPS = 10
_NUMBER = re.compile(r"[-+]?[0-9]")


def is_total(cells: Sequence[Cell]) -> bool:
    """Whether a row's filled cells are totals, like `Total points, 12` or `Army total, 40 pts`."""
    texts = (cell.plain for cell in cells)
    words = list(islice(filterfalse(_AMOUNT.fullmatch, texts), 3))
    if len(words) == 1:
        return bool(_ENDS_IN_TOTAL.fullmatch(words[0]))
    return len(words) == 2 and bool(_SAYS_TOTAL.fullmatch(words[0]))  # with a remark beside it


def is_table(lines: Sequence[SheetLine], is_heading: Callable[[Cell], bool]) -> bool:
    """Whether the lines above a header hold a table, and not just titles like `Player: Ann`."""
    for line, below in pairwise(lines):
        labels = _labels(line)
        if len(_own(below)) < 2 or any(cell.text.endswith(":") for cell in labels):
            continue
        if any(map(is_heading, labels[1:])) or (len(labels) > 2 and _over_numbers(line, below)):
            return True
    return False


def is_header(line: SheetLine, below: SheetLine, is_heading: Callable[[Cell], bool]) -> bool:
    """Whether a line that follows a gap in a table is the header of another."""
    labels = _labels(line)
    return bool(labels) and (is_heading(labels[0]) or _over_numbers(line, below) > 1)


def is_all_words(line: SheetLine) -> bool:
    """Whether a line has several cells and no number, as a header has."""
    return bool(_labels(line))


def two_tables(sheet: Worksheet, first: int, second: int) -> Refused:
    """Make the refusal for a sheet with tables that start on these two lines."""
    numbers = [line.number for line in sheet.lines]
    end = max(number for number in numbers if number < second)
    fault = (
        f"This holds two tables, on lines {first} to {end} and {second} to {numbers[-1]}. "
        "Delete one of them, or save the other by itself."
    )
    return Refused(Problem(fault, sheet.name))


def check_one_table_across(
    sheet: Worksheet, titled: Collection[int], last_lines: dict[int, int]
) -> None:
    """Refuse tables side by side: an empty column parts them, and they end on different lines."""
    gaps = [left + 1 for left, right in pairwise(sorted(titled)) if right > left + 1]
    for gap in gaps[:_MOST_GAPS]:
        left, right = [c for c in titled if c < gap], [c for c in titled if c > gap]
        ends = [max(last_lines.get(column, 0) for column in side) for side in (left, right)]
        if gap not in last_lines and len(right) > 1 and all(ends) and ends[0] != ends[1]:
            fault = (
                f"This holds two tables side by side, down to lines {ends[0]} and {ends[1]}. "
                f"Delete one, or if they are one table, the empty column {column_letters(gap)}."
            )
            raise Refused(Problem(fault, sheet.name))


def _own(line: SheetLine) -> list[Cell]:
    return [cell for cell in line.cells if cell and not cell.copied]


def _labels(line: SheetLine) -> list[Cell]:
    """Return a line's cells if they could be headings: several, all different, and no numbers."""
    cells = _own(line)
    words = {cell.text for cell in cells if cell.text != "-" and not _NUMBER.match(cell.text)}
    return cells if len(words) == len(cells) > 1 else []


def _over_numbers(line: SheetLine, below: SheetLine) -> int:
    """Count a line's cells that have a number under them."""
    return sum(
        bool(cell and _NUMBER.match(below.cell(column).text))
        for column, cell in enumerate(line.cells)
    )
