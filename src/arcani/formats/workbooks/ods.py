"""LibreOffice's workbook."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from xml.etree.ElementTree import Element

from arcani.formats.cells import EMPTY, Cell, Kind, Line, Sheet, number_cell, text_cell
from arcani.formats.workbooks.archive import Archive, pack

CONTENT = "content.xml"
_ROW_GROUPS = ("table-header-rows", "table-rows", "table-row-group")
_SPACES = ("s", "tab", "line-break")


def read(archive: Archive) -> Iterator[Sheet]:
    content = archive.part(CONTENT)
    hidden = {
        style.get("name", "")
        for style in content.iterfind("automatic-styles/style")
        if style.find("table-properties[@display='false']") is not None
    }
    for table in content.iterfind("body/spreadsheet/table"):
        if table.get("style-name") not in hidden:
            yield Sheet(archive.sheet_name(table.get("name", "")), list(_lines(archive, table)))


def _lines(archive: Archive, table: Element) -> Iterator[Line]:
    number = 1
    for row in _rows(table):
        repeats = _repeats(row, "number-rows-repeated")
        if cells := _cells(archive, row):
            archive.count_cells((repeats - 1) * len(cells))
            yield from (Line(number + repeat, cells) for repeat in range(repeats))
        number += repeats


def _rows(group: Element) -> Iterator[Element]:
    for child in group:
        if child.tag == "table-row":
            yield child
        elif child.tag in _ROW_GROUPS:
            yield from _rows(child)


def _cells(archive: Archive, row: Element) -> tuple[Cell, ...]:
    cells: list[Cell] = []
    gap = 0
    for entry in row:
        repeats = _repeats(entry, "number-columns-repeated")
        if entry.tag == "table-cell" and (cell := _cell(entry)):
            archive.count_cells(gap + repeats)
            cells += [EMPTY] * gap + [cell] * repeats
            gap = 0
        else:
            gap += repeats
    return tuple(cells)


def _repeats(element: Element, attribute: str) -> int:
    return max(1, int(element.get(attribute, "1")[:12]))


def _cell(entry: Element) -> Cell:
    kind = entry.get("value-type")
    if kind in ("float", "currency", "percentage"):
        return number_cell(entry.attrib["value"], kind == "percentage")
    shown = text_cell(" ".join(map(_text, entry.iterfind("p"))) or entry.get("string-value", ""))
    return Cell(shown.text or kind, Kind.DATE) if kind in ("date", "time") else shown


def _text(element: Element) -> str:
    own = " " if element.tag in _SPACES else element.text or ""
    return own + "".join(_text(child) + (child.tail or "") for child in element)


_MIME_TYPE = "application/vnd.oasis.opendocument.spreadsheet"


def write(rows: Iterable[Sequence[str | float]]) -> bytes:
    data = "".join(
        f"<table:table-row>{''.join(map(_written, row))}</table:table-row>" for row in rows
    )
    return pack(
        {
            "mimetype": _MIME_TYPE,
            "META-INF/manifest.xml": (
                f'<manifest:manifest {_namespaces("manifest")} manifest:version="1.2">'
                f'<manifest:file-entry manifest:full-path="/" manifest:media-type="{_MIME_TYPE}"/>'
                f'<manifest:file-entry manifest:full-path="{CONTENT}" '
                'manifest:media-type="text/xml"/></manifest:manifest>'
            ),
            CONTENT: (
                f"<office:document-content {_namespaces('office', 'table', 'text')} "
                'office:version="1.2"><office:body><office:spreadsheet>'
                f'<table:table table:name="Arcani"><table:table-column/>{data}</table:table>'
                "</office:spreadsheet></office:body></office:document-content>"
            ),
        }
    )


def _namespaces(*names: str) -> str:
    return " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in names)


def _written(value: str | float) -> str:
    kind = f'"float" office:value="{value}"' if isinstance(value, int | float) else '"string"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"
