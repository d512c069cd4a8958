"""Spreadsheets' own files: xlsx by openpyxl, and ods by odfpy."""

import re

from arcani.errors import Refused
from arcani.formats.cells import Worksheet
from arcani.formats.source import PASSWORD, Source
from arcani.formats.workbooks.archive import Archive

_TYPES = "[Content_Types].xml"
# An xlsx says which part is its workbook, and that need not be in the folder xl.
_WORKBOOK = re.compile(
    rb"(?:spreadsheetml|ms-excel)\.(?:sheet|template)(?:\.macroEnabled)?\.main\+xml"
)


def read_workbook(source: Source) -> list[Worksheet]:
    """Read the sheets of an xlsx or ods file that are not blank. A hidden one gets no lines."""
    try:
        archive = Archive(source)
        if _TYPES in archive and _WORKBOOK.search(archive.read(_TYPES)):
            from arcani.formats.workbooks import xlsx

            return list(xlsx.read(archive))
        if "META-INF/manifest.xml" in archive:
            from arcani.formats.workbooks import ods

            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise source.refuse(PASSWORD)
            return list(ods.read(archive))
    except (Refused, MemoryError):
        raise
    except Exception as error:  # the libraries meet damage with errors of any type
        raise source.refuse("The workbook is damaged. Open it and save it again.") from error
    raise source.refuse("This archive is no spreadsheet. Save the table as xlsx, ods or CSV.")
