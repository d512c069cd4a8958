"""Tables with a header, in and out: CSV in its many dialects, xlsx and ods."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TypeAlias

from arcani.errors import Problem, Refused, located
from arcani.formats.cells import EMPTY, SHIELDED, Cell, Line, Sheet
from arcani.formats.sheets import read_sheets, top_lines
from arcani.formats.source import Readable, load
from arcani.names import keyword, quote, tidy

Columns: TypeAlias = Mapping[str, Iterable[str]]
"""Each column's name, and the other headings that people give it."""

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[%*:.#?]")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?(?: [-0-9.,%]+)*", re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@]")
_GARBLED_MARK = "\ufeff".encode().decode("cp1252")
_NEEDS_QUOTES = re.compile(r'[",;|“]')


@dataclass(frozen=True, slots=True)
class Row:
    """`row["points"]` is a `Cell`: an empty one if the file lacks that optional column."""

    source: str
    line: int
    cells: Mapping[str, Cell]
    others: Mapping[str, Cell]
    """The filled cells of any other columns, by their headings as written."""

    def __getitem__(self, column: str) -> Cell:
        return self.cells.get(column, EMPTY)

    def located(self) -> AbstractContextManager[None]:
        """Give this row's file and line to any refusal raised inside."""
        return located(self.source, self.line)


class _Header(NamedTuple):
    line: Line
    columns: dict[int, str]
    sheet: Sheet

    @property
    def fit(self) -> int:
        return len(set(self.columns.values()))


def read_table(file: Readable, required: Columns, optional: Columns | None = None) -> Iterator[Row]:
    """The rows under the header, one at a time, so that a caller can stop at its limit."""
    source = load(file)
    rows = find_table(read_sheets(source), required, optional or {})
    if rows is None:
        may = f"; it may also have: {', '.join(optional)}" if optional else ""
        raise source.refuse(
            f"There is no header row. It needs the columns: {', '.join(required)}{may}."
        )
    return rows


def find_table(
    sheets: Iterable[Sheet], required: Columns, optional: Columns
) -> Iterator[Row] | None:
    """As `read_table`, but None if there is no such header."""
    headings = {
        heading(spelling): name
        for name, others in chain(required.items(), optional.items())
        for spelling in (name, *others)
    }
    headers = [
        header
        for sheet in sheets
        for header in _headers(sheet, headings)
        if set(required) <= set(header.columns.values())
    ]
    if not headers:
        return None
    best = max(headers, key=lambda header: header.fit)
    for rival in headers:
        if rival.fit == best.fit and rival.sheet.name != best.sheet.name:
            raise rival_sheets(best.sheet, rival.sheet)
    return _rows(best, _one_each(best))


def rival_sheets(one: Sheet, other: Sheet) -> Refused:
    return Refused(
        f"Both {one.name} and {other.name} could be the table. "
        "Hide one sheet, or save the other by itself."
    )


def heading(text: str) -> str:
    """What spellings of a heading share: `Success (%)` is `success`."""
    return keyword(_ASIDE.sub(" ", text[:200])).replace("-", "")


def _headers(sheet: Sheet, headings: Mapping[str, str]) -> Iterator[_Header]:
    for line in top_lines(sheet):
        if line.cells[0].text.startswith(_GARBLED_MARK):
            fault = (
                "A spreadsheet opened this in the wrong encoding, which garbles accents. "
                "Open the first file again as UTF-8."
            )
            raise Refused(Problem(fault, sheet.name, line.number))
        columns = {
            column: name
            for column, cell in enumerate(line.cells)
            if cell and (name := headings.get(heading(cell.text)))
        }
        yield _Header(line, columns, sheet)


def _one_each(header: _Header) -> dict[str, int]:
    """Where each column is. One under its own name wins over one under another heading."""
    columns = {}
    for name in dict.fromkeys(header.columns.values()):
        found = [column for column, its_name in header.columns.items() if its_name == name]
        exact = [c for c in found if heading(header.line.cells[c].text) == heading(name)]
        columns[name], *rivals = exact or found
        if rivals:
            fault = f"Two columns could be {quote(name)}. Rename or remove one."
            raise Refused(Problem(fault, header.sheet.name, header.line.number))
    return columns


def _rows(header: _Header, columns: Mapping[str, int]) -> Iterator[Row]:
    sheet, titles = header.sheet, header.line.cells
    others = {
        c: title.text for c, title in enumerate(titles) if title and c not in columns.values()
    }
    for line in sheet.lines:
        if line.number <= header.line.number or _is_aside(line, titles):
            continue
        if sheet.separator and any(line.cells[len(titles) :]):
            fault = (
                "This row has more cells than the header. Put quotation marks around "
                f"any cell that holds {quote(sheet.separator)}."
            )
            raise Refused(Problem(fault, sheet.name, line.number))
        cells = {name: line.cell(column) for name, column in columns.items()}
        if any(cells.values()):
            rest = {others[c]: cell for c, cell in enumerate(line.cells) if cell and c in others}
            yield Row(sheet.name, line.number, cells, rest)


def _is_aside(line: Line, titles: tuple[Cell, ...]) -> bool:
    """The header again where two files were joined, a comment, or a row of totals."""
    if len(titles) == 1:
        return False
    first = next(filter(None, line.cells)).text
    if first.startswith("# "):
        return len(line.cells) < len(titles)
    if _TOTAL.fullmatch(first):
        return bool(_TOTAL.fullmatch(" ".join(cell.text[:30] for cell in line.cells if cell)))
    return line.cells == titles


def write_table(
    header: Sequence[str], rows: Iterable[Sequence[str | float]], name: str = ""
) -> bytes:
    """The table as a file of that `name` should hold it: xlsx, ods, or else CSV."""
    table = chain([header], rows)
    if name.lower().endswith((".xlsx", ".ods")):
        from arcani.formats.workbooks import ods, xlsx

        # A workbook knows text from formulas, so only what reading would change needs a shield.
        write = ods.write if name.lower().endswith(".ods") else xlsx.write
        return write([_shielded(value, SHIELDED) for value in row] for row in table)
    lines = (",".join(map(_csv_cell, row)) + "\r\n" for row in table)
    return "".join(lines).encode("utf-8-sig")  # without the mark, Excel garbles accents


def _shielded(value: str | float, danger: re.Pattern[str]) -> str | float:
    if isinstance(value, int | float):
        return value
    text = tidy(value)
    return f"'{text}" if danger.match(text) else text


def _csv_cell(value: str | float) -> str:
    text = str(_shielded(value, _FORMULA))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
