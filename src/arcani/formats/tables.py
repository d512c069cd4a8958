"""Tables with a header, in and out: CSV in its many dialects, xlsx and ods."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from arcani.errors import Problem, Refused, located
from arcani.formats.cells import EMPTY, Cell
from arcani.formats.sheets import Line, Sheet, read_sheets
from arcani.formats.source import Readable, Source, load
from arcani.names import keyword, quote

Columns: TypeAlias = Mapping[str, Iterable[str]]
"""Each column's name, and the other headings that people give it."""

_TITLE_ROWS = 50
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[%*:.#?]")
_FORMULA = re.compile(r"'*[=+\-@]")
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]')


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
    """What lies below it."""


def read_table(file: Readable, required: Columns, optional: Columns | None = None) -> Iterator[Row]:
    """The rows under the header, one at a time, so that a caller can stop at its limit."""
    source = load(file)
    rows = find_table(source, required, optional or {})
    if rows is None:
        names = ", ".join(chain(required, optional or ()))
        raise source.refuse(
            f"No header row has {' and '.join(map(quote, required))}. The columns are: {names}."
        )
    return rows


def find_table(source: Source, required: Columns, optional: Columns) -> Iterator[Row] | None:
    """As `read_table`, but None if there is no such header."""
    headings = {
        heading(spelling): name
        for name, others in chain(required.items(), optional.items())
        for spelling in (name, *others)
    }
    headers = [
        header
        for sheet in read_sheets(source)
        for header in _headers(sheet, headings)
        if set(required) <= set(header.columns.values())
    ]
    best = max(headers, key=lambda header: len(set(header.columns.values())), default=None)
    return best and _rows(best, _one_each(best))


def heading(text: str) -> str:
    """What spellings of a heading share: `Success (%)` is `success`."""
    return keyword(_ASIDE.sub(" ", text[:200])).replace("-", "")


def _headers(sheet: Sheet, headings: Mapping[str, str]) -> Iterator[_Header]:
    top = list(islice(sheet.lines, _TITLE_ROWS))
    for index, line in enumerate(top, 1):
        columns = {
            column: name
            for column, cell in enumerate(line.cells)
            if cell and (name := headings.get(heading(cell.text)))
        }
        yield _Header(line, columns, sheet._replace(lines=chain(top[index:], sheet.lines)))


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
        if len(titles) > 1 and line.cells == titles:
            continue  # two files joined, or a header on each printed page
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


def write_table(
    header: Sequence[str], rows: Iterable[Sequence[str | int]], name: str = ""
) -> bytes:
    """A table for a file of that `name`. The byte-order mark makes Excel show accents."""
    lines = (",".join(map(_csv_cell, row)) + "\r\n" for row in chain([header], rows))
    return "".join(lines).encode("utf-8-sig")


def _csv_cell(value: str | int) -> str:
    if isinstance(value, int):
        return str(value)
    text = f"'{value}" if _FORMULA.match(value.lstrip()) else value
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
