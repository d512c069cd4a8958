"""Read and write Excel's workbook, xlsx.

openpyxl's parts are called one by one. Its `load_workbook` either omits merged cells or makes an
object for every cell that they cover, and a few bytes can merge billions.
"""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import range_boundaries
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import ARC_STYLE, STYLES_TYPE

from arcani.formats.cells import EMPTY, Cell, CellKind, Worksheet, number_cell, text_cell
from arcani.formats.workbooks.archive import Archive, Filled

_LITERAL = re.compile(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].')


def read(archive: Archive) -> Iterator[Worksheet]:
    """Yield the workbook's sheets that are not blank. A hidden one gets no lines."""
    book: Any = ExcelReader(archive.fp, keep_links=False)  # type: ignore[arg-type]
    book.archive = archive
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    strings: Any = [text_cell(unescape(text)) for text in book.shared_strings]
    styles = book.package.find(STYLES_TYPE)
    parser, formats = (
        WorkSheetParser(io.BytesIO(), strings, data_only=True),
        _formats(archive, styles.PartName if styles else ARC_STYLE),
    )
    for sheet, relation in book.parser.find_sheets():
        if sheet.state != "visible":
            yield archive.worksheet(sheet.name, {}, ())
            continue
        part = archive.tree(relation.target)
        rows: Filled = {}
        hidden = set()
        parser.row_counter = 0
        for row in part.iterfind("{*}sheetData/{*}row"):
            number, entries = parser.parse_row(row)  # type: ignore[arg-type]
            if _is_hidden(row):
                hidden.add(number)
            for element, entry in zip(row, entries, strict=True):
                shows = formats.get(entry["style_id"], "")
                if cell := _cell(entry["value"], shows, element, book.wb.epoch):
                    rows.setdefault(number, {})[entry["column"] - 1] = cell
        if rows:
            merged = map(_area, part.iterfind("{*}mergeCells/{*}mergeCell"))
            columns = map(_span, filter(_is_hidden, part.iterfind("{*}cols/{*}col")))
            yield archive.worksheet(sheet.name, rows, merged, hidden, columns)


def _is_hidden(row_or_column: Element) -> bool:
    return row_or_column.get("hidden") in ("1", "true")


def _span(columns: Element) -> range:
    """Return the columns that a `col` element describes."""
    return range(int(columns.attrib["min"]) - 1, int(columns.attrib["max"]))


def _formats(archive: Archive, part: str) -> dict[int, str]:
    """Return what each cell style shows, as `_shows` gives it, by the style's index."""
    if part not in archive:
        return {}
    styles = archive.tree(part)
    codes = BUILTIN_FORMATS | {
        int(entry.attrib["numFmtId"]): _LITERAL.sub("", entry.get("formatCode", "")[:255])
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    shows = {number: _shows(code) for number, code in codes.items()}
    used = styles.iterfind("{*}cellXfs/{*}xf")
    return {index: shows.get(int(xf.get("numFmtId", 0)), "") for index, xf in enumerate(used)}


def _shows(format_code: str) -> str:
    """Return `d` for a date's format, `%` for a percentage's, and otherwise an empty string."""
    if is_date_format(format_code):
        return "d"
    return "%" if "%" in format_code else ""


def _cell(value: object, shows: str, element: Element, epoch: datetime) -> Cell:
    """Convert openpyxl's value to a cell. `shows` is `d` for a date and `%` for a percentage."""
    match value:
        case Cell():
            return value
        case str():
            return text_cell(unescape(value))
        case bool():
            return Cell(str(value).upper())
        case int() | float() if shows != "d":
            return number_cell(value, shows == "%")
        case int() | float():
            with suppress(OverflowError, ValueError):
                return Cell(str(from_excel(value, epoch)).removesuffix(" 00:00:00"), CellKind.DATE)
        case None:  # a formula that no spreadsheet has worked out must not pass for a blank
            formula = element.findtext("{*}f")
            return text_cell(f"={formula}") if formula and element.get("t") != "str" else EMPTY
    return Cell(text_cell(element.findtext("{*}v", "")).text, CellKind.DATE)


def _area(merged: Element) -> tuple[range, range]:
    """Return the rows and the columns that a merged cell covers."""
    left, top, right, bottom = range_boundaries(merged.attrib["ref"])
    return range(top or 1, (bottom or 2**20) + 1), range((left or 1) - 1, right or 2**14)


def write(rows: Iterable[Sequence[str | float]]) -> bytes:
    """Return the bytes of a workbook with these rows on one sheet."""
    book, data = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("Arcani")
    for row in rows:
        sheet.append([_text(sheet, value) if isinstance(value, str) else value for value in row])
    book.save(data)
    return data.getvalue()


def _text(sheet: Any, text: str) -> object:
    """Make a cell that Excel shows as this very text, and never runs as a formula."""
    cell = WriteOnlyCell(sheet, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text))
    cell.data_type = "s"  # or openpyxl would take =1+1 for a formula
    return cell
