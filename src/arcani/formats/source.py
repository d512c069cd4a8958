"""Read and decode people's files, from a path, standard input or an upload."""

import re
import sys
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self, TypeAlias

from arcani import limits
from arcani.errors import Problem, Refused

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
# Left to choose freely, chardet mistakes a few accents for a DOS code page, and ASCII for UTF-7.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251"),
)
_PLAIN = re.compile(rb"[\t\n\r -~]+")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Source:
    """A file's bytes, and the name that refusals call it by."""

    name: str
    data: bytes
    path: Path | None = None
    """Where it lies on this machine. An upload has none, so it can never lead to another file."""

    @classmethod
    def from_text(cls, text: str, name: str = "") -> Self:
        """Wrap typed or pasted text as if it were a file."""
        return cls(name, text.encode(errors="replace"))

    def refuse(self, message: str, line: int | None = None) -> Refused:
        """Make a refusal that names this file, and the line if given, for the caller to raise."""
        return Refused(Problem(message, self.name, line))

    def check_unpacked_size(self, size: int) -> None:
        """Refuse a compressed file whose contents, `size` bytes, are over the limit."""
        if size > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // limits.MEGABYTE
            raise self.refuse(f"Unpacked, the file is over the limit of {most} MB.")

    def text(self) -> str:
        """Decode the file from whichever usual encoding it has, with plain line ends and spaces."""
        return decode(self)[0]


def decode(source: Source, *more_encodings: str) -> tuple[str, str]:
    """Return a file's text, as `Source.text` does, and the name of its encoding."""
    data = source.data
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise source.refuse(f"This is {kind}. Save it as plain text.")
    encoding = (
        "ascii" if _PLAIN.fullmatch(data) else _detect_encoding(data, _ENCODINGS + more_encodings)
    )
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise source.refuse("The text is cut short or damaged. Save it as UTF-8.") from None
    text = text.replace("\ufeff", "").replace("\u00a0", " ").rstrip("\0\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise source.refuse("This is not plain text: it holds a zero byte.", line)
    return text, encoding


def _detect_encoding(data: bytes, among: tuple[str, ...]) -> str:
    import chardet  # slow to load, and most files need no guessing

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among)
    return found["encoding"] or "utf-8"  # text that opens with BM or OTTO is taken for binary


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


def _read(file: str | PathLike[str], most: int) -> Source:
    """Read up to `most` bytes from a path, or from standard input for `-`."""
    if str(file) == "-":
        return Source("standard input", sys.stdin.buffer.read(most))
    path = Path(file)
    try:
        with path.open("rb") as stream:
            return Source(str(file), stream.read(most), path)
    except OSError as error:
        raise Refused(Problem(f"Cannot read the file: {error.strerror}.", str(file))) from None
    except ValueError:
        raise Refused("No file can have that name.") from None
