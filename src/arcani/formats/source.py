"""The one way in for people's files, from a path, standard input or an upload."""

import codecs
import sys
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self, TypeAlias

from arcani import limits
from arcani.errors import Problem, Refused


@dataclass(frozen=True, slots=True)
class Source:
    """A file's bytes, and the name that refusals call it by."""

    name: str
    data: bytes
    path: Path | None = None
    """Where it lies on this machine. An upload has none, so it can never lead to another file."""

    @classmethod
    def from_text(cls, text: str, name: str = "") -> Self:
        return cls(name, text.encode(errors="replace"))

    def refuse(self, message: str, line: int | None = None) -> Refused:
        return Refused(Problem(message, self.name, line))

    def text(self) -> str:
        """The text in whichever usual encoding it came, with plain line ends and spaces."""
        if self.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            text = self.data.decode("utf-16", errors="replace")
        else:
            try:
                text = self.data.decode()
            except UnicodeDecodeError:
                text = self.data.decode("cp1252", errors="replace")
        text = text.replace("\ufeff", "").replace("\u00a0", " ")
        return text.replace("\r\n", "\n").replace("\r", "\n")


Readable: TypeAlias = Source | str | PathLike[str]
"""A `Source`, or the path of a file; `-` is standard input."""


def load(file: Readable, most: int = limits.FILE_BYTES) -> Source:
    source = file if isinstance(file, Source) else _read(file, most + 1)
    if len(source.data) > most:
        raise source.refuse(f"The file is over the limit of {most // limits.MEGABYTE} MB.")
    return source


def _read(file: str | PathLike[str], most: int) -> Source:
    if str(file) == "-":
        return Source("standard input", sys.stdin.buffer.read(most))
    path = Path(file)
    try:
        with path.open("rb") as stream:
            return Source(str(file), stream.read(most), path)
    except OSError as error:
        raise Refused(Problem(f"Cannot read the file: {error.strerror}.", str(file))) from None
