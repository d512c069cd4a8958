"""What the labels and entries of an Agent Odds chart mean, however they are written."""

import re
from typing import NamedTuple

from arcani.errors import Refused
from arcani.formats.cells import Cell
from arcani.intrigue.orders.mission import chart_row
from arcani.intrigue.rules import CHART_ROWS, LEVELS
from arcani.intrigue.terms import Rank
from arcani.names import hint, keyword, quote

TARGETS = (
    {row: row for row in CHART_ROWS}
    | {str(rank): chart_row(rank) for rank in Rank}
    | {"provincial-governor": "governor", "steal-gold": "steal", "theft": "steal"}
)
"""Each name for a target, and its row."""

_FIGURE = r"[0-9.,]++(?: ?%)?"
PAIR = rf"({_FIGURE}) ?[/⁄∕／\\] ?({_FIGURE})\*?"
LEVEL = (
    r"(?:(?:agent )?(?:level|lvl|lv|l)\.?[ -]?)?([0-9]{1,2})(?:[.,]0+|(\+)| ?[-–] ?([0-9]{1,2}))?"
)

_SPELLINGS = {name + end: row for name, row in TARGETS.items() for end in ("", "s", "es")}
_PAIR = re.compile(PAIR)
_LEVEL = re.compile(LEVEL, re.IGNORECASE)
_BLANK = re.compile(r"[-–—·.?]*|n/?a", re.IGNORECASE)
_JOINED = re.compile(r"[/,&]| and | or ")


class WrittenOdds(NamedTuple):
    """One cell of the chart, as the file has it."""

    target: Cell
    level: Cell
    success: Cell
    corner: Cell


def rows_in(label: Cell) -> list[str]:
    """The rows for `Barons`, `Tribune` or `Prince / Duke`. None if any part is unknown."""
    words = map(keyword, _JOINED.split(label.plain.rstrip(":.")))
    rows = [_SPELLINGS.get(word, "") for word in words if word]
    return rows if all(rows) else []


def levels_in(label: Cell) -> range:
    """The levels for `5`, `Level 5`, `1-3` or `11+`. None if any is impossible."""
    if label.is_date or not (match := _LEVEL.fullmatch(label.plain)):
        return range(0)
    first = int(match[1])
    last = LEVELS[-1] if match[2] else int(match[3] or first)
    return range(first, last + 1) if first in LEVELS and last in LEVELS else range(0)


def cells_named(entry: WrittenOdds) -> list[tuple[str, int]]:
    if not (rows := rows_in(entry.target)):
        text = entry.target.text
        fault = f"{quote(text)} is not a target on the chart." if text else "The target is missing."
        raise Refused(fault + hint(text, CHART_ROWS))
    if not (levels := levels_in(entry.level)):
        raise entry.level.wrong("The level", f"from {LEVELS[0]} to {LEVELS[-1]}")
    return [(row, level) for row in rows for level in levels]


def is_blank(cell: Cell) -> bool:
    return bool(_BLANK.fullmatch(cell.text))


def is_pair(cell: Cell) -> bool:
    """Whether a cell holds two chances. A date counts, since a spreadsheet makes one of 1/72."""
    return cell.is_date or bool(_PAIR.fullmatch(cell.text))


def halves(cell: Cell) -> tuple[Cell, Cell]:
    if cell.is_date or not (pair := _PAIR.fullmatch(cell.text)):
        raise cell.wrong("A cell", "success and then cornered, like 40/35")
    return Cell(pair[1]), Cell(pair[2])
