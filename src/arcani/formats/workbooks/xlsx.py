"""Excel's workbook."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from xml.etree.ElementTree import Element

from arcani.formats.cells import EMPTY, Cell, Kind, Line, Sheet, number_cell, text_cell
from arcani.formats.workbooks.archive import Archive, pack

WORKBOOK = "xl/workbook.xml"
_RELATIONS = "xl/_rels/workbook.xml.rels"

# Of the built-in formats, only whether they show a percentage or a date matters.
_BUILT_IN = {"9": "%", "10": "%"} | {str(n): "d" for n in (*range(14, 23), 45, 46, 47)}
_LITERAL = re.compile(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].')
_DATE_CODE = re.compile("[dmyhs]", re.IGNORECASE)
_ESCAPED = re.compile("_x(00[0-9A-Fa-f]{2})_")


def read(archive: Archive) -> Iterator[Sheet]:
    parts, by_type = {}, {}
    for relation in archive.part(_RELATIONS):
        path = posixpath.normpath(posixpath.join("/xl", relation.attrib["Target"])).lstrip("/")
        parts[relation.attrib["Id"]] = by_type[posixpath.basename(relation.attrib["Type"])] = path
    strings, styles = (
        archive.part(by_type[name]) if by_type.get(name, "") in archive else Element(name)
        for name in ("sharedStrings", "styles")
    )
    book = _Book(archive, strings, styles)
    for sheet in archive.part(WORKBOOK).iterfind("sheets/sheet"):
        if sheet.get("state", "visible") == "visible":
            lines = book.lines(archive.part(parts[sheet.attrib["id"]]))
            yield Sheet(archive.sheet_name(sheet.get("name", "")), list(lines))


class _Book:
    """What the sheets share."""

    def __init__(self, archive: Archive, strings: Element, styles: Element) -> None:
        self._archive = archive
        self._strings = [text_cell(_text(item)) for item in strings]
        codes = _BUILT_IN | {
            entry.attrib["numFmtId"]: _LITERAL.sub("", entry.get("formatCode", "")[:255])
            for entry in styles.iterfind("numFmts/numFmt")
        }
        self._codes = {
            str(index): codes.get(style.get("numFmtId", ""), "")
            for index, style in enumerate(styles.iterfind("cellXfs/xf"))
        }

    def lines(self, sheet: Element) -> Iterator[Line]:
        number = 0
        for row in sheet.iterfind("sheetData/row"):
            number = int(row.get("r", number + 1))
            filled, column = {}, -1
            for entry in row.iterfind("c"):
                column = _column(entry.attrib["r"]) if "r" in entry.attrib else column + 1
                if cell := self._cell(entry):
                    filled[column] = cell
            if filled:
                self._archive.count_cells(width := max(filled) + 1)
                yield Line(number, tuple(filled.get(column, EMPTY) for column in range(width)))

    def _cell(self, entry: Element) -> Cell:
        kind, value = entry.get("t", "n"), entry.findtext("v", "")
        if (inline := entry.find("is")) is not None:
            return text_cell(_text(inline))
        if not value:  # a formula that no spreadsheet has worked out must not pass for a blank
            formula = entry.findtext("f")
            return text_cell(f"={formula}") if formula and kind != "str" else EMPTY
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return Cell("TRUE" if value == "1" else "FALSE")
        code = self._codes.get(entry.get("s", "0"), "")
        if kind == "d" or (kind == "n" and _DATE_CODE.search(code)):
            return Cell(text_cell(value).text, Kind.DATE)
        return number_cell(value, "%" in code) if kind == "n" else text_cell(value)


def _text(item: Element) -> str:
    """Plain text, or runs in several fonts. Phonetic guides are left out."""
    text = "".join(run.text or "" for run in (*item.iterfind("t"), *item.iterfind("r/t")))
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text)


def _column(reference: str) -> int:
    """`AA7` is in column 26."""
    letters = reference.rstrip("0123456789")
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[::-1])) - 1


_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_OFFICE = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"


def write(rows: Iterable[Sequence[str | float]]) -> bytes:
    data = "".join(f"<row>{''.join(map(_written, row))}</row>" for row in rows)
    return pack(
        {
            "[Content_Types].xml": (
                f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
                f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
                f'<Override PartName="/{WORKBOOK}" '
                f'ContentType="{_TYPE}officedocument.spreadsheetml.sheet.main+xml"/>'
                '<Override PartName="/xl/worksheets/sheet1.xml" '
                f'ContentType="{_TYPE}officedocument.spreadsheetml.worksheet+xml"/></Types>'
            ),
            "_rels/.rels": _relation("officeDocument", WORKBOOK),
            _RELATIONS: _relation("worksheet", "worksheets/sheet1.xml"),
            WORKBOOK: (
                f'<workbook {_MAIN} xmlns:r="{_OFFICE}"><sheets>'
                '<sheet name="Arcani" sheetId="1" r:id="rId1"/></sheets></workbook>'
            ),
            "xl/worksheets/sheet1.xml": (
                f"<worksheet {_MAIN}><sheetData>{data}</sheetData></worksheet>"
            ),
        }
    )


def _relation(kind: str, target: str) -> str:
    return (
        f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{_OFFICE}/{kind}" Target="{target}"/></Relationships>'
    )


def _written(value: str | float) -> str:
    if isinstance(value, int | float):
        return f"<c><v>{value}</v></c>"
    text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", escape(value))
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>'
