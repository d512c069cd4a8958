"""Read and decode people's files, from a path, standard input or an upload."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Self, TypeAlias

from arcani import limits
from arcani.errors import Problem, Refused
from arcani.formats.encodings import identify

PASSWORD = "This file has a password. Save a copy without one."

# The bytes that each kind of file starts with.
PICTURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}
GZIP = b"\x1f\x8b"
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
SQLITE = b"SQLite format 3\0"

_NOT_TEXT = {
    ZIP: "a zip archive or an office document",
    OLD_OFFICE: "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    **dict.fromkeys(PICTURES, "a picture"),
    GZIP: "a compressed file",
}
_BUNDLED = Path(__file__).parent
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Source:
    """A file's bytes, and the name that refusals call it by."""

    name: str
    data: bytes
    path: Path | None = None
    """Where it lies on this machine. An upload has none, so it can never lead to another file."""
    encoding: str = ""
    """The encoding of its text, once that is known."""

    @classmethod
    def from_text(cls, text: str, name: str = "") -> Self:
        """Wrap typed or pasted text as if it were a file."""
        return cls(name, text.encode(errors="replace"), encoding="utf-8")

    def refuse(self, message: str, line: int | None = None) -> Refused:
        """Make a refusal that names this file, and the line if given, for the caller to raise."""
        return Refused(Problem(message, self.name, line))

    def check_unpacked_size(self, size: int) -> None:
        """Refuse a compressed file whose contents, `size` bytes, are over the limit."""
        if size > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // limits.MEGABYTE
            raise self.refuse(f"Unpacked, the file is over the limit of {most} MB.")

    def identified(self, *, table: bool = False) -> Self:
        """Return the file with its encoding known, if it is text. A `table` has more candidates."""
        if self.encoding or self.data.startswith(tuple(_NOT_TEXT)):
            return self
        return replace(self, encoding=identify(self.name, self.data, table=table))

    def text(self) -> str:
        """Decode the file, with plain line ends and spaces."""
        for signature, kind in _NOT_TEXT.items():
            if self.data.startswith(signature):
                raise self.refuse(f"This is {kind}. Save it as plain text.")
        encoding = self.identified().encoding
        try:
            text = self.data.decode(encoding)
        except UnicodeError:
            fault = f"The text is cut short, damaged or not in {encoding}. Save it as UTF-8."
            raise self.refuse(fault) from None
        text = text.replace("\ufeff", "").replace("\u00a0", " ").rstrip("\0\x1a")
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise self.refuse("This is not plain text: it holds a zero byte.", line)
        return text


def unfenced(text: str) -> str:
    """Blank the lines of backticks that a chat puts around code."""
    return _FENCE.sub("", text)


Readable: TypeAlias = Source | str | PathLike[str]
"""A `Source`, or the path of a file; `-` is standard input."""


def load(file: Readable, most: int = limits.FILE_BYTES) -> Source:
    """Read a file into a `Source`, or refuse it if it is over `most` bytes."""
    source = file if isinstance(file, Source) else _read(file, most + 1)
    if len(source.data) > most:
        raise source.refuse(f"The file is over the limit of {most // limits.MEGABYTE} MB.")
    return source


def load_or_bundled(file: Readable, bundled: Mapping[str, Path]) -> Source:
    """Load a file, or the bundled one of that name if there is no such file."""
    ours = None if isinstance(file, Source) else bundled.get(str(file))
    return load(ours if ours and not Path(str(file)).is_file() else file)


def _read(file: str | PathLike[str], most: int) -> Source:
    """Read up to `most` bytes from a path, or from standard input for `-`."""
    if str(file) == "-":
        return Source("standard input", sys.stdin.buffer.read(most))
    path = Path(file)
    encoding = "utf-8" if path.is_relative_to(_BUNDLED) else ""
    try:
        with path.open("rb") as stream:
            return Source(str(file), stream.read(most), path, encoding)
    except OSError as error:
        raise Refused(Problem(f"Cannot read the file: {error.strerror}.", str(file))) from None
    except ValueError:
        raise Refused("No file can have that name.") from None
