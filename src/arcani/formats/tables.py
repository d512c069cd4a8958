"""Tables with a header, in and out: CSV in its many dialects, xlsx and ods."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile, islice, pairwise, takewhile
from typing import NamedTuple, TypeAlias

from arcani.errors import Problem, Refused
from arcani.formats.cells import EMPTY, SHIELDED, Cell, SheetLine, Worksheet, column_letters
from arcani.formats.sheets import read_sheets, top_lines
from arcani.formats.source import Readable, load
from arcani.formats.table_edges import (
    check_one_table_across,
    is_all_words,
    is_header,
    is_table,
    is_total,
    two_tables,
)
from arcani.names import fold, keyword, quote, tidy

Columns: TypeAlias = Mapping[str, Iterable[str]]
"""Each column's name, and the other headings that people give it."""

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[%*:.#?]")
_FORMULA = re.compile(r"'*[=+\-@]")
_GARBLED_MARK = "\ufeff".encode().decode("cp1252")
_MOST_NAMED = 20
_NEEDS_QUOTES = re.compile(r'[",;|“]')


@dataclass(frozen=True, slots=True)
class TableRow:
    """One row under a header. `row["points"]` is a `Cell`, empty if the column is absent."""

    source: str
    line: int
    cells: Mapping[str, Cell]
    filled: Mapping[int, Cell]
    """The filled cells that have a heading, by the index of its column."""

    def __getitem__(self, column: str) -> Cell:
        return self.cells.get(column, EMPTY)


class _Header(NamedTuple):
    """A line that may be the header, with the column's name for each heading that is recognised."""

    line: SheetLine
    columns: dict[int, str]
    sheet: Worksheet

    @property
    def fit(self) -> int:
        """How many of the wanted columns it has."""
        return len(set(self.columns.values()))


class Rows:
    """The rows under a header, one at a time, so that a caller can stop at its limit."""

    def __init__(
        self,
        header: _Header,
        sheets: Sequence[Worksheet],
        headings: Mapping[str, str],
        repeatable: Container[str],
    ) -> None:
        self._header, self._sheets, self._headings = header, sheets, headings
        self._last_lines: dict[int, int] = {}
        self._headless: set[int] = set()
        self._lines: list[int] = []
        self._totals: list[SheetLine] = []
        self.columns = _column_indexes(header, repeatable)
        """The index of each column that was asked for and found."""
        self.titles = _titles(header.line)
        """Every heading as it is written, by its index."""
        self.others = {
            c: title for c, title in self.titles.items() if c not in self.columns.values()
        }
        """The headings of the columns that were not asked for."""
        self._known = {*headings, *map(heading, self.titles.values())}

    def __iter__(self) -> Iterator[TableRow]:
        top, _, sheet = self._header
        self._pass_titles()
        for line in self._body():
            cells = {name: line.cell(column) for name, column in self.columns.items()}
            own = {c: cell for c, cell in enumerate(line.cells) if cell and not cell.copied}
            if not own:
                continue
            if len(top.cells) > 1 and is_total([*own.values()]):
                self._totals.append(line)
            elif _is_remark(line, [*own.values()], self._header):
                self._lines.append(line.number)
            elif sheet.separator and any(line.cells[len(top.cells) :]):
                fault = (
                    "This row has more cells than the header. Put quotation marks around "
                    f"any cell that holds {quote(sheet.separator)}."
                )
                raise Refused(Problem(fault, sheet.name, line.number))
            else:
                self._last_lines |= {c: line.number for c, cell in enumerate(line.cells) if cell}
                if any(cell and not cell.copied for cell in cells.values()):
                    self._headless |= own.keys() - self.titles.keys()
                    filled = {c: x for c, x in enumerate(line.cells) if x and c in self.titles}
                    yield TableRow(sheet.name, line.number, cells, filled)
                else:
                    self._lines.append(line.number)
        check_one_table_across(sheet, self.titles, self._last_lines)

    def _pass_titles(self) -> None:
        """Note the lines above the header that are too full for titles, or refuse a table there."""
        top, _, sheet = self._header
        above = list(takewhile(lambda line: line.number < top.number, sheet.lines))
        if above and any(cell.copied for cell in top.cells):
            above.pop()  # the upper half of merged headings
        full = [line for line in above if sum(not c.copied for c in line.cells if c) > 1]
        if is_table(above, self._is_heading):
            raise two_tables(sheet, full[0].number, top.number)
        self._lines += [line.number for line in full]

    def _body(self) -> Iterator[SheetLine]:
        """Yield the lines under the header, without its repeats, or refuse a second table."""
        top, _, sheet = self._header
        key = next(iter(self._headings.values()))  # the first column that is required
        lines = dropwhile(lambda line: line.number <= top.number, sheet.lines)
        repeat, last_full = [*map(fold, self.titles.values())], top.number
        for line, below in pairwise(chain(lines, [SheetLine(0, ())])):
            if not is_all_words(line):
                yield line
            elif [*map(fold, _titles(line).values())] == repeat:
                pass
            elif self._headings.get(heading(line.cell(self.columns[key]).text)) == key or (
                line.number > last_full + 1 and is_header(line, below, self._is_heading)
            ):
                raise two_tables(sheet, top.number, line.number)
            else:
                yield line
            if sum(map(bool, line.cells)) > 1:
                last_full = line.number

    def _is_heading(self, cell: Cell) -> bool:
        return bool(word := heading(cell.text)) and word in self._known

    def notes(self) -> list[str]:
        """Return notes on what was left out. Read the rows first."""
        return [
            *unseen_parts(self._sheets, self._header.sheet),
            *left_out("Columns with no heading", map(column_letters, sorted(self._headless))),
            *left_out("Lines", map(str, self._lines)),
            *left_out("Totals", map(_line_in_brief, self._totals)),
        ]


def read_table(
    file: Readable,
    required: Columns,
    optional: Columns | None = None,
    unlike: re.Pattern[str] | None = None,
    repeatable: Container[str] = (),
) -> Rows:
    """Find the header with the `required` columns and return the rows under it, or refuse the file.

    A heading that matches `unlike` is never taken for one of the columns. Of several columns
    with a `repeatable` name, the first is taken.
    """
    source = load(file)
    rows = find_table(read_sheets(source), required, optional or {}, unlike, repeatable)
    if rows is None:
        may = f"; it may also have: {', '.join(optional)}" if optional else ""
        raise source.refuse(
            f"There is no header row. It needs the columns: {', '.join(required)}{may}."
        )
    return rows


def find_table(
    sheets: Sequence[Worksheet],
    required: Columns,
    optional: Columns,
    unlike: re.Pattern[str] | None = None,
    repeatable: Container[str] = (),
) -> Rows | None:
    """Return the rows under the header that has the most of these columns, or None if none fits."""
    headings = {
        heading(spelling): name
        for name, others in chain(required.items(), optional.items())
        for spelling in (name, *others)
    }
    headers = [
        header
        for sheet in sheets
        for header in _headers(sheet, headings, unlike)
        if set(required) <= set(header.columns.values())
    ]
    if not headers:
        return None
    best = max(headers, key=lambda header: header.fit)
    for rival in headers:
        if rival.fit == best.fit and rival.sheet.name != best.sheet.name:
            raise rival_sheets(best.sheet, rival.sheet)
    return Rows(best, sheets, headings, repeatable)


def unseen_parts(sheets: Iterable[Worksheet], read: Worksheet) -> list[str]:
    """Return notes that name the sheets that were not read, and any hidden rows and columns."""
    return [
        *left_out("Sheets", (quote(sheet.title) for sheet in sheets if sheet.name != read.name)),
        *left_out("Hidden rows", map(_line_in_brief, read.hidden_lines)),
        *left_out("Hidden columns", map(column_letters, read.hidden_columns)),
    ]


def left_out(kind: str, names: Iterator[str]) -> list[str]:
    """Return a list of one note, like `Lines left out: 3, 7.`, or an empty list for no names."""
    return naming(f"{kind} left out", names)


def naming(caption: str, names: Iterator[str]) -> list[str]:
    """Return a list of one note with the first few names, or an empty list for no names."""
    named = ", ".join(islice(names, _MOST_NAMED))
    return [f"{caption}: {named}{', …' if next(names, '') else '.'}"] if named else []


def _line_in_brief(line: SheetLine) -> str:
    return f"{quote(next(filter(None, line.cells)).text)} on line {line.number}"


def rival_sheets(one: Worksheet, other: Worksheet) -> Refused:
    """Make the refusal for a workbook in which either of two sheets could be the table."""
    return Refused(
        f"Both {one.name} and {other.name} could be the table. "
        "Hide one sheet, or save the other by itself."
    )


def heading(text: str) -> str:
    """Return the form in which headings are compared: `Success (%)` is `success`."""
    return keyword(_ASIDE.sub(" ", text[:200])).replace("-", "")


def _headers(
    sheet: Worksheet, headings: Mapping[str, str], unlike: re.Pattern[str] | None
) -> Iterator[_Header]:
    """Yield each line near the top of a sheet as a possible header."""
    for line, below in pairwise([*top_lines(sheet), SheetLine(0, ())]):
        if line.cells[0].text.startswith(_GARBLED_MARK):
            fault = (
                "A spreadsheet opened this in the wrong encoding, which garbles accents. "
                "Open the first file again as UTF-8."
            )
            raise Refused(Problem(fault, sheet.name, line.number))
        columns = {
            column: name
            for column, title in _titles(line).items()
            if (name := headings.get(heading(title)))
            and not (unlike and unlike.search(title[:200]))
        }
        # Where headings are merged over two rows, the lower row has them all.
        merged = any(below.cell(c) == line.cells[c]._replace(copied=True) for c in columns)
        if not (merged and all(map(below.cell, columns))):
            yield _Header(line, columns, sheet)


def _titles(line: SheetLine) -> dict[int, str]:
    """Return a line's headings by column. One merged over several columns heads the first."""
    return {
        column: cell.text
        for column, (left, cell) in enumerate(pairwise((EMPTY, *line.cells)))
        if cell and not (cell.copied and cell.text == left.text)
    }


def _column_indexes(header: _Header, repeatable: Container[str]) -> dict[str, int]:
    """Return the index of each named column. A heading with the exact name beats a synonym."""
    columns, titles = {}, _titles(header.line)
    for name in dict.fromkeys(header.columns.values()):
        found = [column for column, its_name in header.columns.items() if its_name == name]
        exact = [c for c in found if heading(titles[c]) == heading(name)]
        plain = [c for c in exact if fold(titles[c]) == name]
        columns[name], *rivals = plain or exact or found
        if rivals and name not in repeatable:
            fault = f"Two columns could be {quote(name)}. Rename or remove one."
            raise Refused(Problem(fault, header.sheet.name, header.line.number))
    return columns


def _is_remark(line: SheetLine, own: Sequence[Cell], header: _Header) -> bool:
    """Whether a line is a comment, or a banner that is merged across the table."""
    if header.sheet.separator:
        return own[0].text.startswith("# ") and len(line.cells) < len(header.line.cells)
    if len(own) != 1 or len(header.line.cells) == 1:
        return False
    across = sum(line.cell(column).text == own[0].text for column in header.columns)
    return own[0].text.startswith("# ") or across > 1


def write_table(
    header: Sequence[str], rows: Iterable[Sequence[str | float]], name: str = ""
) -> bytes:
    """Return a table as bytes: xlsx or ods if the file's `name` ends so, and otherwise CSV."""
    table = chain([header], rows)
    if name.lower().endswith((".xlsx", ".ods")):
        from arcani.formats.workbooks import ods, xlsx

        # A workbook tells text from formulas, so escape only what our own reader would unescape.
        write = ods.write if name.lower().endswith(".ods") else xlsx.write
        return write([_escape_formula(value, SHIELDED) for value in row] for row in table)
    lines = (",".join(map(_csv_cell, row)) + "\r\n" for row in table)
    return "".join(lines).encode("utf-8-sig")  # without the mark, Excel garbles accents


def _escape_formula(value: str | float, danger: re.Pattern[str]) -> str | float:
    """Put an apostrophe before text that matches `danger`, so that it is not run as a formula."""
    if isinstance(value, int | float):
        return value
    text = tidy(value)
    return f"'{text}" if danger.match(text) else text


def _csv_cell(value: str | float) -> str:
    """Format a value for CSV, with quotation marks and a formula's escape where needed."""
    text = str(_escape_formula(value, _FORMULA))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
