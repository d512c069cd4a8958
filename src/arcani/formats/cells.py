"""The cells of a table, and how to read one as a whole number or a percentage."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from arcani.errors import Refused
from arcani.names import quote, tidy

SHIELDED = re.compile(r"'+[=+\-@]")
"""The start of a formula, behind the apostrophe that makes a spreadsheet take it as text."""

_LONGEST = 32_767  # as in Excel
_SHORT = 200
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]{1,15})?e[+-]?[0-9]{1,2}")
_GROUP = "[ '’,.]"
_WHOLE = re.compile(
    rf"([+-]?[0-9]{{1,15}})(?:[.,]0{{1,2}}|\.0{{4,}})?|[1-9][0-9]{{0,2}}({_GROUP})[0-9]{{3}}"
)
_DECIMAL = re.compile(r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:e[+-]?[0-9]{1,2})?")
_PERCENT_SIGN = re.compile(r"^% ?| ?(?:%|per ?cent|pct)$")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"(?:{_MONTHS})[ -][0-9]+|[0-9]+[ -](?:{_MONTHS})|[0-9]+([/.-])[0-9]+\1[0-9]+")


class CellKind(Enum):
    """What a spreadsheet says that a cell holds. In a text file every cell is `TEXT`."""

    TEXT = auto()
    NUMBER = auto()
    DATE = auto()


class Cell(NamedTuple):
    """One cell. Its `text` is tidied, and a percentage has its sign: `40%`."""

    text: str = ""
    kind: CellKind = CellKind.TEXT
    copied: bool = False
    """Whether it has its value from a merged cell that covers it."""

    def __bool__(self) -> bool:
        return bool(self.text)

    @property
    def is_date(self) -> bool:
        return self.kind is CellKind.DATE or bool(_DATE.fullmatch(self.plain))

    def whole(self, what: str = "This") -> int:
        """Read a whole number, like `3`, `+3`, `3.0` or `3,00`. `what` names it in a refusal."""
        figures = self.plain
        if self.kind is CellKind.DATE or not (match := _WHOLE.fullmatch(figures)):
            raise self.wrong(what, "a whole number")
        if match[2] in (",", "."):
            raise Refused(
                f"{what} is ambiguous: {quote(self.text)} may hold thousands or decimals. "
                "Write it in digits alone."
            )
        return int(match[1] or figures.replace(match[2], ""))

    def percentage(self, what: str = "This", *, in_points: bool = False) -> Fraction:
        """Read a percentage, like `40`, `40 %` or `43,75`, as a chance from 0 to 1.

        A bare `0.4` is refused, unless the caller knows that its column is `in_points`.
        """
        points = self._points()
        if points is None or not 0 <= points <= 100:
            raise self.wrong(what, "a percentage from 0 to 100")
        if 0 < points < 1 and not (in_points or _PERCENT_SIGN.search(self.plain)):
            raise Refused(
                f"{what} is ambiguous: is {self.text} {float(points * 100):g}% or "
                f"{float(points):g}%? Write a percent sign, or format the cell as a percentage."
            )
        if (points * 100).denominator != 1:
            raise self.wrong(what, "a percentage with at most two decimals")
        return points / 100

    @property
    def shows_points(self) -> bool:
        """Whether this is a bare number above 1, so that its column must count in percent."""
        return not _PERCENT_SIGN.search(self.plain) and (self._points() or 0) > 1

    def wrong(self, what: str, wanted: str) -> Refused:
        """Make the refusal "`what` must be `wanted`", which says what the cell holds instead."""
        if self.is_date:
            return Refused(
                f"{what} must be {wanted}, but the spreadsheet has turned it into a date. "
                "Format the cells as text and type it again."
            )
        return Refused(f"{what} must be {wanted}, not {quote(self.text) if self else 'empty'}.")

    @property
    def plain(self) -> str:
        """The start of the text in lower case, without wide letters or a chat's bold marks."""
        text = unicodedata.normalize("NFKC", self.text[:_SHORT]).lower().replace("−", "-")
        text = text.strip("*_`")
        return f"{float(text):.15g}" if _SCIENTIFIC.fullmatch(text) else text

    def _points(self) -> Fraction | None:
        """Return the cell's number without any percent sign, or None if it holds no number."""
        figures = _PERCENT_SIGN.sub("", self.plain, count=1).replace(",", ".")
        if self.kind is CellKind.DATE or not _DECIMAL.fullmatch(figures):
            return None
        return Fraction(figures)


EMPTY = Cell()


def text_cell(text: str) -> Cell:
    """Make a cell from text, tidied and without the apostrophe that escapes a formula."""
    text = tidy(text[:_LONGEST])
    return Cell(text[1:] if SHIELDED.match(text) else text) if text else EMPTY


def number_cell(number: float, as_percentage: bool) -> Cell:
    """Make a cell from a number, rounded as a spreadsheet shows it: 0.35, not 0.34999…."""
    return Cell(f"{number * 100:.13g}%" if as_percentage else f"{number:.15g}", CellKind.NUMBER)


def column_letters(column: int) -> str:
    """Return a column's letters as a spreadsheet shows them: column 26 is AA."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class SheetLine(NamedTuple):
    """A row of a sheet that is not empty, with its number."""

    number: int
    cells: tuple[Cell, ...]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else EMPTY


class Worksheet(NamedTuple):
    """A sheet of a workbook, or a text file split at one separator. `lines` can be read again."""

    name: str
    lines: Iterable[SheetLine]
    separator: str = ""
    title: str = ""
    """The name on its tab, in a workbook."""
    hidden_lines: Sequence[SheetLine] = ()
    """The filled rows that are hidden, which `lines` leaves out."""
    hidden_columns: Sequence[int] = ()
