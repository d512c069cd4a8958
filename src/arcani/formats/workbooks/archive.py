"""The zip archive around a workbook, and the limits on what comes out of it."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from arcani import limits
from arcani.formats.source import Source
from arcani.formats.xml import XmlReader

_MOST_CELLS = 2_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
# Python unpacks the other methods all at once, whatever size is asked for.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Archive:
    """Damage of any kind raises `ValueError` or `LookupError`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._xml = XmlReader(source)
        self._unpacked = self._cells = 0
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(source.data))
        except _DAMAGE as error:
            raise ValueError from error
        self._check_size(sum(part.file_size for part in self._zip.infolist()))

    def __contains__(self, name: str) -> bool:
        return name in self._zip.NameToInfo

    def part(self, name: str) -> Element:
        entry = self._zip.getinfo(name)
        if entry.compress_type not in _METHODS:
            raise ValueError
        self._unpacked += entry.file_size  # again, as many sheets can name one part
        self._check_size(self._unpacked)
        try:
            with self._zip.open(entry) as stream:
                data = stream.read(entry.file_size)
        except _DAMAGE as error:
            raise ValueError from error
        root = self._xml.parse(data)
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
        return root

    def count_cells(self, more: int) -> None:
        """Call before making them. Empty cells count if a filled one lies to their right."""
        self._cells += more
        if self._cells > _MOST_CELLS:
            raise self._source.refuse(f"The workbook is over the limit of {_MOST_CELLS:,} cells.")

    def sheet_name(self, title: str) -> str:
        return f"{self._source.name} [{title[: limits.NAME_LENGTH]}]"

    def _check_size(self, size: int) -> None:
        if size > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // limits.MEGABYTE
            raise self._source.refuse(f"Unpacked, the file is over the limit of {most} MB.")


def pack(parts: Mapping[str, str]) -> bytes:
    """The same bytes for the same parts. An ods must open with its `mimetype`, uncompressed."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in parts.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), text, method)
    return data.getvalue()
