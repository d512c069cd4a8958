"""A file as rows of cells, before anyone knows where its header is."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from arcani.errors import Refused
from arcani.formats.cells import SheetLine, Worksheet, text_cell
from arcani.formats.source import OLD_OFFICE, PASSWORD, ZIP, Source

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'\s*"?sep=([^\w"\n])"?[,;\t]*\n', re.IGNORECASE)
_RULED = re.compile(r"[:+ ]*+(?:[-=_]{3}[-=_:+ ]*|```\w*)|(?::--?:?|--?:) *")
_END = "\0"  # a sentinel: it comes back as its own row unless a quotation is left open
_MOST_COLUMNS = 16_384  # as in Excel
_TITLE_ROWS = 50


def read_sheets(source: Source) -> list[Worksheet]:
    """Return a workbook's sheets, or a text file as one sheet for each separator that it may use.

    The caller picks the right one by its header.
    """
    if source.data.startswith(ZIP):
        from arcani.formats.workbooks import read_workbook  # brings in zip and XML

        return read_workbook(source)
    if source.data.startswith(OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in source.data:
            raise source.refuse(PASSWORD)
        raise source.refuse("This is an old Excel file (xls). Save it as xlsx, ods or CSV.")
    source = source.identified(table=True)
    text = source.text()
    if declared := _DECLARED.match(text):
        text, separators = "\n" * declared[0].count("\n") + text[declared.end() :], declared[1]
    else:
        separators = "".join(mark for mark in _SEPARATORS if mark in text) or ","
    return [Worksheet(source.name, _CsvLines(source, text, mark), mark) for mark in separators]


def top_lines(sheet: Worksheet) -> Iterator[SheetLine]:
    """Yield the first lines, where a header could be. Errors wait, as the separator is a guess."""
    with suppress(Refused):
        yield from islice(sheet.lines, _TITLE_ROWS)


@dataclass(frozen=True)
class _CsvLines:
    """The rows of a text file, split at one separator afresh on each iteration."""

    source: Source
    text: str
    separator: str

    def __iter__(self) -> Iterator[SheetLine]:
        lines = chain(io.StringIO(self._straightened() + "\n"), [_END])
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        number = 1
        with suppress(csv.Error):
            for row in reader:
                if row == [_END]:
                    return
                if row and row[-1].endswith(_END):
                    break
                if len(row) > _MOST_COLUMNS:
                    raise self.source.refuse(
                        f"A row is over the limit of {_MOST_COLUMNS:,} cells.", number
                    )
                if any(row) and not all(map(_RULED.fullmatch, filter(None, row))):
                    cells = tuple(map(text_cell, row))
                    if any(cells):
                        yield SheetLine(number, cells)
                number = reader.line_num + 1
        raise self.source.refuse("A quotation mark is not closed, or a cell is too long.", number)

    def _straightened(self) -> str:
        """Return the text with the curly quotation marks around cells made straight."""
        if '"' in self.text or "“" not in self.text:
            return self.text
        mark = re.escape(self.separator)
        curled = rf"(?<![^{mark}\n]) *+“([^“”\n{mark}]*+{mark}[^“”\n]*+)” *+(?![^{mark}\n])"
        return re.sub(curled, r'"\1"', self.text)
