"""An Agent Odds chart as the book prints it: a grid, with the levels along either side."""

import io
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple, TypeAlias

from arcani.errors import Problem, Refused
from arcani.formats.cells import Cell, SheetLine, Worksheet
from arcani.formats.rulebook.chart_labels import (
    LEVEL,
    PAIR,
    TARGETS,
    is_blank,
    is_pair,
    levels_in,
    rows_in,
)
from arcani.formats.sheets import top_lines
from arcani.names import keyword, quote, tidy

_Side: TypeAlias = Callable[[Cell], Collection[object]]

SPACE = " "
_WIDEST = 200
_LONGEST_LINE = 10_000
MOST_CELLS = 50_000
_PHRASES = "|".join(name.replace("-", SPACE) for name in TARGETS if "-" in name)
_WORD = re.compile(rf"(?:{PAIR}|{LEVEL}|{_PHRASES}|agent levels?|[\d.,]++ %)(?!\S)|\S+", re.I)


@dataclass(frozen=True)
class Spaced:
    """Text copied from a page, with only spaces between its cells."""

    text: str

    def __iter__(self) -> Iterator[SheetLine]:
        for number, line in enumerate(io.StringIO(self.text), 1):
            words = islice(_WORD.finditer(tidy(line[:_LONGEST_LINE])), _WIDEST + 2)
            if cells := tuple(Cell(word[0]) for word in words):
                yield SheetLine(number, cells)


class ChartGrid(NamedTuple):
    """A chart laid out as a grid. `down` reads the labels at the side, and `across` the top."""

    sheet: Worksheet
    down: _Side
    across: _Side

    @classmethod
    def find(cls, sheet: Worksheet) -> "ChartGrid | None":
        for line in top_lines(sheet):
            if len(labels := _before_pairs(line)) < len(line.cells):
                if any(map(rows_in, labels)):
                    return cls(sheet, rows_in, levels_in)
                if any(map(levels_in, labels)):
                    return cls(sheet, levels_in, rows_in)
        return None

    def cells(self) -> Iterator[tuple[int, Cell, Cell, Cell]]:
        """Yield each cell's line, target, level and contents. A grid may go on under new labels."""
        top: SheetLine | None = None
        seen = 0
        for line in self.sheet.lines:
            if (seen := seen + len(line.cells)) > MOST_CELLS:
                raise self._refuse(f"The chart is over the limit of {MOST_CELLS:,} cells.", line)
            if any(map(is_pair, line.cells)) or (top and self._is_spoilt_row(line)):
                for side, above, cell in self._row(line, top):
                    labels = (side, above) if self.down is rows_in else (above, side)
                    yield line.number, *labels, cell
            elif any(map(self.across, line.cells)):
                top = line

    def _is_spoilt_row(self, line: SheetLine) -> bool:
        """Whether a line has a label and then figures that are not pairs, and so is no title."""
        label, *rest = filter(None, line.cells)
        if _is_corner(label) and all(map(self.across, rest)):
            return False
        return bool(self.down(label)) and any(cell.text[0].isdigit() for cell in rest[:1])

    def _row(self, line: SheetLine, top: SheetLine | None) -> Iterator[tuple[Cell, Cell, Cell]]:
        if top is None:
            side = "levels" if self.across is levels_in else "targets"
            raise self._refuse(f"The grid needs a row of {side} above this one.", line)
        labels = _before_pairs(line)
        known = (column for column, cell in enumerate(labels) if self.down(cell))
        start = next(known, max(len(labels) - 1, 0)) + 1
        cells, headings = line.cells[start:], self._headings(top, start)
        if self.sheet.separator == SPACE and len(cells) != len(headings):
            raise self._refuse(
                f"This row has {len(cells)} cells and line {top.number} has {len(headings)} "
                "labels. Write a dash for each cell that is left out.",
                line,
            )
        for column, cell in enumerate(cells):
            above = headings[column] if column < len(headings) else Cell()
            if not above and (is_pair(cell) or cell.text.rstrip("%").isdigit()):
                raise self._refuse(f"{quote(cell.text)} has no label above it.", line)
            if is_pair(cell) or (not is_blank(cell) and self.across(above)):
                yield line.cells[start - 1], above, cell

    def _headings(self, top: SheetLine, start: int) -> tuple[Cell, ...]:
        """The labels over a row's cells. Copying often loses the empty corner before them."""
        cells = top.cells[:_WIDEST]
        corner = cells[start - 1 : start]
        if self.sheet.separator != SPACE and not any(map(self._is_heading, corner)):
            return cells[start:]
        return tuple(dropwhile(lambda cell: not self._is_heading(cell), cells))

    def _is_heading(self, cell: Cell) -> bool:
        return bool(self.across(cell)) and not _is_corner(cell)

    def _refuse(self, fault: str, line: SheetLine) -> Refused:
        return Refused(Problem(fault, self.sheet.name, line.number))


def _before_pairs(line: SheetLine) -> list[Cell]:
    return list(takewhile(lambda cell: not is_pair(cell), line.cells))


def _is_corner(cell: Cell) -> bool:
    """Whether the cell says `Agent`, which before the other labels is only the levels' title."""
    return keyword(cell.text[:20]) == "agent"
