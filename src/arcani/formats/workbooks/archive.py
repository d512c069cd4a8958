"""The zip archive around a workbook, and the limits on what comes out of it."""

import io
import zipfile
from bisect import bisect_left
from collections.abc import Container, Iterable
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element

from arcani import limits
from arcani.formats.cells import EMPTY, Cell, SheetLine, Worksheet
from arcani.formats.source import PASSWORD, Source
from arcani.formats.xml import XmlReader

Filled: TypeAlias = dict[int, dict[int, Cell]]
"""A sheet's filled cells, by row from 1 and then by column from 0."""

_MOST_CELLS = 2_000_000
_MOST_MARKUP = 400_000
_MOST_ITEMS = 100_000
# Python unpacks the other methods all at once, whatever size is asked for.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# Excel's "Strict Open XML" differs in its namespaces, which openpyxl does not know.
_STRICT_SHEETS = (
    b"purl.oclc.org/ooxml/spreadsheetml/main",
    b"schemas.openxmlformats.org/spreadsheetml/2006/main",
)
_STRICT_RELATIONS = (
    b"purl.oclc.org/ooxml/officeDocument/relationships",
    b"schemas.openxmlformats.org/officeDocument/2006/relationships",
)


class Archive(zipfile.ZipFile):
    """A workbook's zip file, which counts each part towards the limits as a library opens it."""

    def __init__(self, source: Source) -> None:
        super().__init__(io.BytesIO(source.data))
        self.xml = XmlReader(source, _MOST_MARKUP)
        self._source = source
        self._unpacked = self._cells = self._items = 0
        source.check_unpacked_size(sum(part.file_size for part in self.infolist()))
        self._parts = {_part_name(part.filename): part for part in self.infolist()}

    def __contains__(self, name: str) -> bool:
        return _part_name(name) in self._parts

    def open(self, name: Any, *args: Any, **options: Any) -> io.BytesIO:
        """Unpack a part for a library, and count its tags towards the limits."""
        data = self._unpack(name)
        self.xml.count(data)
        self.count_items(data.count(b"<") - data.count(b"</"))
        return io.BytesIO(data)

    def tree(self, name: str) -> Element:
        """Unpack a part and parse it as XML."""
        return self.xml.parse(self._unpack(name))

    def _unpack(self, name: str) -> bytes:
        """Return a part's bytes, with Strict Open XML's namespaces changed to the usual ones."""
        entry = self._parts[_part_name(name)]
        if entry.flag_bits & 1:
            raise self._source.refuse(PASSWORD)
        if entry.compress_type not in _METHODS:
            raise zipfile.BadZipFile
        self._unpacked += entry.file_size
        self._source.check_unpacked_size(self._unpacked)
        with super().open(entry) as stream:
            return stream.read(entry.file_size).replace(*_STRICT_RELATIONS).replace(*_STRICT_SHEETS)

    def count_items(self, more: int) -> None:
        """Count rows, merged cells or tags, and refuse the file if they are over the limit."""
        self._items += more
        if self._items > _MOST_ITEMS:
            raise self._source.refuse(f"The workbook is over the limit of {_MOST_ITEMS:,} items.")

    def count_cells(self, more: int) -> None:
        """Count cells towards their limit before making them, and refuse the file if it is over."""
        self._cells += more
        if self._cells > _MOST_CELLS:
            raise self._source.refuse(f"The workbook is over the limit of {_MOST_CELLS:,} cells.")

    def worksheet(
        self,
        title: str,
        rows: Filled,
        merged: Iterable[tuple[range, range]],
        hidden_rows: Container[int] = (),
        hidden_columns: Iterable[range] = (),
    ) -> Worksheet:
        """Build a sheet from its filled cells, copying each merged cell to those that it covers."""
        numbers = sorted(rows)
        width = max((max(row) + 1 for row in rows.values()), default=0)
        for down, across in merged:
            self.count_items(1)
            if cell := rows.get(down.start, {}).get(across.start):
                covered = numbers[
                    bisect_left(numbers, down.start) : bisect_left(numbers, down.stop)
                ]
                columns = range(across.start, min(across.stop, width))
                self.count_cells(len(covered) * max(len(columns), 1))
                copies = dict.fromkeys(columns, cell._replace(copied=True))
                for number in covered:
                    rows[number].update(copies)
                rows[down.start][across.start] = cell
        hidden = self._filled_among(hidden_columns, rows)
        lines: list[SheetLine] = []
        hidden_lines: list[SheetLine] = []
        for number in numbers:
            if row := {c: cell for c, cell in rows.pop(number).items() if c not in hidden}:
                self.count_cells(max(row) + 1 - len(row))
                line = SheetLine(number, tuple(row.get(c, EMPTY) for c in range(max(row) + 1)))
                (hidden_lines if number in hidden_rows else lines).append(line)
        title = title[: limits.NAME_LENGTH]
        return Worksheet(
            f"{self._source.name} [{title}]",
            lines,
            title=title,
            hidden_lines=hidden_lines,
            hidden_columns=sorted(hidden),
        )

    def _filled_among(self, spans: Iterable[range], rows: Filled) -> set[int]:
        """Return the columns in these spans that have a filled cell."""
        filled, found = sorted({column for row in rows.values() for column in row}), set()
        for span in spans:
            within = filled[bisect_left(filled, span.start) : bisect_left(filled, span.stop)]
            self.count_cells(len(within))
            found.update(within)
        return found


def _part_name(name: str) -> str:
    """Return the form in which parts' names are compared. Excel takes either slash, in any case."""
    return name.replace("\\", "/").lstrip("/").lower()
