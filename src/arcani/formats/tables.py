"""Tables with a header, in and out: CSV in its many dialects, xlsx and ods."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import NamedTuple, TypeAlias

from arcani.errors import Problem, Refused
from arcani.formats.cells import EMPTY, SHIELDED, Cell, SheetLine, Worksheet
from arcani.formats.sheets import read_sheets, top_lines
from arcani.formats.source import Readable, load
from arcani.names import keyword, quote, tidy

Columns: TypeAlias = Mapping[str, Iterable[str]]
"""Each column's name, and the other headings that people give it."""

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[%*:.#?]")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?(?: [-0-9.,%]+)*", re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@]")
_GARBLED_MARK = "\ufeff".encode().decode("cp1252")
_MOST_NAMED = 20
_NEEDS_QUOTES = re.compile(r'[",;|“]')


@dataclass(frozen=True, slots=True)
class TableRow:
    """`row["points"]` is a `Cell`: an empty one if the file lacks that optional column."""

    source: str
    line: int
    cells: Mapping[str, Cell]
    others: Sequence[tuple[str, Cell]]
    """The filled cells of any other columns, with their headings as written."""

    def __getitem__(self, column: str) -> Cell:
        return self.cells.get(column, EMPTY)


class _Header(NamedTuple):
    line: SheetLine
    columns: dict[int, str]
    sheet: Worksheet

    @property
    def fit(self) -> int:
        return len(set(self.columns.values()))


class Rows:
    """The rows under a header, one at a time, so that a caller can stop at its limit."""

    def __init__(self, header: _Header, sheets: Sequence[Worksheet]) -> None:
        self._header, self._columns = header, _one_each(header)
        self._sheets = sheets
        self._headless: set[int] = set()
        self._lines: list[int] = []
        self.others = {
            column: title
            for column, title in _titles(header.line).items()
            if column not in self._columns.values()
        }
        """The headings of the columns that were not asked for."""

    def __iter__(self) -> Iterator[TableRow]:
        top, _, sheet = self._header
        titles = _titles(top)
        for line in sheet.lines:
            cells = {name: line.cell(column) for name, column in self._columns.items()}
            own = {c: cell for c, cell in enumerate(line.cells) if cell and not cell.copied}
            if line.number < top.number:
                # Too full for a title, and not the upper half of merged headings.
                if len(own) >= len(titles) > 1 and not any(cell.copied for cell in top.cells):
                    self._lines.append(line.number)
            elif line.cells == top.cells or (len(top.cells) > 1 and _is_total(own.values())):
                continue
            elif _is_remark(line, [*own.values()], self._header):
                self._lines.append(line.number)
            elif sheet.separator and any(line.cells[len(top.cells) :]):
                fault = (
                    "This row has more cells than the header. Put quotation marks around "
                    f"any cell that holds {quote(sheet.separator)}."
                )
                raise Refused(Problem(fault, sheet.name, line.number))
            elif any(cell and not cell.copied for cell in cells.values()):
                self._headless |= own.keys() - titles.keys()
                rest = [
                    (self.others[c], x) for c, x in enumerate(line.cells) if x and c in self.others
                ]
                yield TableRow(sheet.name, line.number, cells, rest)
            else:
                self._lines.append(line.number)

    def notes(self) -> list[str]:
        """Once the rows are read: sentences on what no row holds, and on a doubtful encoding."""
        notes = [
            *sheets_left_out(self._sheets, self._header.sheet),
            *left_out("Columns with no heading", map(_letters, sorted(self._headless))),
            *left_out("Lines", map(str, self._lines)),
        ]
        encoding = self._header.sheet.encoding
        if encoding.startswith("Windows") and encoding != "Windows-1252":
            notes.append(f"Read as {encoding}: if a name looks wrong, save the file as UTF-8.")
        return notes


def read_table(
    file: Readable,
    required: Columns,
    optional: Columns | None = None,
    unlike: re.Pattern[str] | None = None,
) -> Rows:
    """A heading that matches `unlike` is none of the columns, however like one it looks."""
    source = load(file)
    rows = find_table(read_sheets(source), required, optional or {}, unlike)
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
) -> Rows | None:
    """As `read_table`, but None if there is no such header."""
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
    return Rows(best, sheets)


def sheets_left_out(sheets: Iterable[Worksheet], read: Worksheet) -> list[str]:
    return left_out("Sheets", (quote(sheet.title) for sheet in sheets if sheet.name != read.name))


def left_out(kind: str, names: Iterator[str]) -> list[str]:
    named = ", ".join(islice(names, _MOST_NAMED))
    return [f"{kind} left out: {named}{', …' if next(names, '') else '.'}"] if named else []


def rival_sheets(one: Worksheet, other: Worksheet) -> Refused:
    return Refused(
        f"Both {one.name} and {other.name} could be the table. "
        "Hide one sheet, or save the other by itself."
    )


def heading(text: str) -> str:
    """What spellings of a heading share: `Success (%)` is `success`."""
    return keyword(_ASIDE.sub(" ", text[:200])).replace("-", "")


def _headers(
    sheet: Worksheet, headings: Mapping[str, str], unlike: re.Pattern[str] | None
) -> Iterator[_Header]:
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
    """A heading that is merged over several columns heads the first."""
    return {
        column: cell.text
        for column, (left, cell) in enumerate(pairwise((EMPTY, *line.cells)))
        if cell and not (cell.copied and cell.text == left.text)
    }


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


def _is_total(cells: Iterable[Cell]) -> bool:
    return bool(_TOTAL.fullmatch(" ".join(cell.text[:30] for cell in cells)))


def _is_remark(line: SheetLine, own: Sequence[Cell], header: _Header) -> bool:
    """A comment, or a banner that is merged across the table."""
    if header.sheet.separator:
        return own[0].text.startswith("# ") and len(line.cells) < len(header.line.cells)
    if len(own) != 1 or len(header.line.cells) == 1:
        return False
    across = sum(line.cell(column).text == own[0].text for column in header.columns)
    return own[0].text.startswith("# ") or across > 1


def _letters(column: int) -> str:
    """As a spreadsheet shows it: column 26 is AA."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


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
