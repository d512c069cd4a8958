"""Read and write LibreOffice's workbook, ods."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from defusedxml.sax import make_parser
from odf import style, table, teletype, text
from odf.element import Element
from odf.load import LoadParser
from odf.namespaces import OFFICENS, TEXTNS, nsdict
from odf.opendocument import OpenDocumentSpreadsheet

from arcani.formats.cells import Cell, CellKind, Worksheet, number_cell, text_cell
from arcani.formats.workbooks.archive import Archive, Filled

_ATTRIBUTES = ("name", "style-name", "display", "visibility", "value", "value-type", "string-value")


class _Loader(LoadParser):  # type: ignore[misc]
    """Passes odfpy only the tags and attributes that are read here.

    Otherwise odfpy would keep an unknown namespace for good and write it into every later file, and
    make as many spaces as a `text:c` asks for.
    """

    def startElementNS(self, tag: Any, qname: Any, attrs: Any) -> None:  # noqa: N802
        kept = {
            (space, name): value
            for (space, name), value in attrs.items()
            if space in nsdict and (name in _ATTRIBUTES or name.startswith("number-"))
        }
        super().startElementNS(tag if tag[0] in nsdict else (TEXTNS, "span"), qname, kept)


def read(archive: Archive) -> Iterator[Worksheet]:
    """Yield the workbook's sheets that are not blank. A hidden one gets no lines."""
    # odfpy's own `load` prints damaged XML and returns whatever came before the damage.
    content = archive.read("content.xml")
    archive.xml.parse(content, counted=True)
    book, parser = OpenDocumentSpreadsheet(), make_parser()
    book._parsing = "content.xml"
    parser.setFeature("http://xml.org/sax/features/namespaces", True)
    parser.setContentHandler(_Loader(book))
    parser.parse(io.BytesIO(content))
    hidden = {
        properties.parentNode.getAttribute("name")
        for properties in book.automaticstyles.getElementsByType(style.TableProperties)
        if properties.getAttribute("display") == "false"
    }
    for spreadsheet in _children(book.body, "office:spreadsheet"):
        for sheet in _children(spreadsheet, "table:table"):
            title = sheet.getAttribute("name") or ""
            if sheet.getAttribute("stylename") in hidden:
                yield archive.worksheet(title, {}, ())
            elif (worksheet := _worksheet(archive, title, sheet)).lines or worksheet.hidden_lines:
                yield worksheet


def _worksheet(archive: Archive, title: str, sheet: Element) -> Worksheet:
    """Read one sheet, expanding its repeated rows and cells."""
    rows: Filled = {}
    merged = []
    hidden: set[int] = set()
    number = 1
    for row in sheet.getElementsByType(table.TableRow):
        cells: dict[int, Cell] = {}
        column, height = 0, _count(row, "rows-repeated")
        for entry in _children(row, "table:table-cell", "table:covered-table-cell"):
            width = _count(entry, "columns-repeated")
            if entry.tagName == "table:table-cell" and (cell := _cell(entry)):
                archive.count_cells(width * height)
                cells |= dict.fromkeys(range(column, column + width), cell)
                down, across = _count(entry, "rows-spanned"), _count(entry, "columns-spanned")
                if down * across > 1:
                    archive.count_items(height - 1)
                    tops = range(number, number + height)
                    merged += [(range(t, t + down), range(column, column + across)) for t in tops]
            column += width
        if cells:
            archive.count_items(height - 1)
            rows |= {repeat: dict(cells) for repeat in range(number, number + height)}
            if _is_hidden(row):
                hidden.update(range(number, number + height))
        number += height
    return archive.worksheet(title, rows, merged, hidden, _hidden_columns(sheet))


def _hidden_columns(sheet: Element) -> Iterator[range]:
    """Yield each run of hidden columns."""
    start = 0
    for columns in sheet.getElementsByType(table.TableColumn):
        stop = start + _count(columns, "columns-repeated")
        if _is_hidden(columns):
            yield range(start, stop)
        start = stop


def _is_hidden(row_or_column: Element) -> bool:
    return row_or_column.getAttribute("visibility") in ("collapse", "filter")


def _children(parent: Element, *tags: str) -> Iterator[Element]:
    return (child for child in parent.childNodes if child.tagName in tags)


def _count(element: Element, what: str) -> int:
    """Read an attribute such as `number-rows-repeated`, which is at least 1."""
    return max(1, int((element.getAttrNS(element.qname[0], f"number-{what}") or "1")[:12]))


def _cell(entry: Element) -> Cell:
    """Convert an ods cell to a number, a date or text."""
    given = {name: value for (space, name), value in entry.attributes.items() if space == OFFICENS}
    kind = given.get("value-type")
    if kind in ("float", "currency", "percentage"):
        return number_cell(float(given["value"]), kind == "percentage")
    words = " ".join(map(teletype.extractText, _children(entry, "text:p")))
    shown = text_cell(words or given.get("string-value", ""))
    return Cell(shown.text or kind, CellKind.DATE) if kind in ("date", "time") else shown


def write(rows: Iterable[Sequence[str | float]]) -> bytes:
    """Return the bytes of a workbook with these rows on one sheet."""
    book, sheet, data = OpenDocumentSpreadsheet(), table.Table(name="Arcani"), io.BytesIO()
    sheet.addElement(table.TableColumn())
    for values in rows:
        sheet.addElement(row := table.TableRow())
        for value in values:
            number = {} if isinstance(value, str) else {"value": value}
            row.addElement(
                cell := table.TableCell(valuetype="float" if number else "string", **number)
            )
            cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.save(data)
    return data.getvalue()
