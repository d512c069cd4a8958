"""A file as rows of cells, before anyone knows where its header is."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from arcani.formats.cells import EMPTY, Cell
from arcani.formats.source import Source
from arcani.names import tidy

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SHIELDED = re.compile(r"'+[=+\-@]")


class Line(NamedTuple):
    """A row that is not empty."""

    number: int
    cells: tuple[Cell, ...]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else EMPTY


class Sheet(NamedTuple):
    """A sheet of a workbook, or a text file split at one separator."""

    name: str
    lines: Iterator[Line]
    separator: str = ""


def read_sheets(source: Source) -> list[Sheet]:
    """Each way to see the file as a table. The caller knows the right one by its header."""
    text = source.text()
    if declared := _DECLARED.match(text):
        text, separators = "\n" * declared[0].count("\n") + text[declared.end() :], declared[1]
    else:
        separators = "".join(mark for mark in _SEPARATORS if mark in text) or ","
    return [Sheet(source.name, _split(source, text, mark), mark) for mark in separators]


def text_cell(text: str) -> Cell:
    """Without the apostrophe that `write_table` puts before what looks like a formula."""
    text = tidy(text)
    return Cell(text[1:] if _SHIELDED.match(text) else text) if text else EMPTY


def _split(source: Source, text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for row in reader:
            if any(cells := tuple(map(text_cell, row))):
                yield Line(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        raise source.refuse("A cell is too long. Is a quotation mark not closed?", number) from None
