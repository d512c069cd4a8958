"""Spreadsheets' own files, xlsx and ods.

They are read here, and not by a library, because a cell's format decides its meaning (0.4 shown
as 40%), and because a few bytes can describe a sheet of billions of cells.
"""

from arcani.errors import Refused
from arcani.formats.cells import Sheet
from arcani.formats.source import Source
from arcani.formats.workbooks import ods, xlsx
from arcani.formats.workbooks.archive import Archive


def read_workbook(source: Source) -> list[Sheet]:
    """The sheets that are not hidden."""
    try:
        archive = Archive(source)
        if xlsx.WORKBOOK in archive:
            return list(xlsx.read(archive))
        if ods.CONTENT in archive:
            return list(ods.read(archive))
    except Refused:
        raise
    except (ArithmeticError, LookupError, ValueError):
        raise source.refuse("The workbook is damaged. Open it and save it again.") from None
    raise source.refuse("This archive is no spreadsheet. Save the table as xlsx, ods or CSV.")
