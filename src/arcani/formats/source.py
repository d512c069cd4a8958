"""The one way in for people's files, from a path, standard input or an upload."""

import codecs
import re
import sys
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self, TypeAlias

from arcani import limits
from arcani.errors import Problem, Refused

_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}
# What another code page looks like when read as Windows-1252: no Western word is spelt so.
_GARBLED = re.compile(r"\ufffd|[À-ÿ]{5}|[a-z][ŽŠŒŸƒˆ˜‡‰¡£¥¹³¿]+[a-z]")

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_PLAIN = r"[^\n\x80-\xff]*+"
_WIDE = r"(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})[\x80-\xbf]"
_UTF8_LINES = re.compile(rf"^({_PLAIN}(?:{_WIDE}{_PLAIN})++)$", re.MULTILINE)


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
        for signature, kind in _NOT_TEXT.items():
            if self.data.startswith(signature):
                raise self.refuse(f"This is {kind}. Save it as plain text.")
        text = self._decoded().replace("\ufeff", "").replace("\u00a0", " ").rstrip("\0\x1a")
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise self.refuse("This is not plain text: it holds a zero byte.", line)
        return text

    def _decoded(self) -> str:
        wide = _wide_encoding(self.data)
        try:
            return self.data.decode(wide or "utf-8")
        except UnicodeDecodeError:
            if wide:
                raise self.refuse(f"The {wide.upper()} text is cut short or damaged.") from None
        text = self.data.replace(codecs.BOM_UTF8, b"").decode("latin-1")
        # A file that has been added to may have lines of UTF-8 among those of Windows-1252.
        pieces = _UTF8_LINES.split(text)
        for index in range(0, len(pieces), 2):
            pieces[index] = pieces[index].encode("latin-1").decode("cp1252", errors="replace")
            if garbled := _GARBLED.search(pieces[index]):
                above = "".join(pieces[:index]) + pieces[index][: garbled.start()]
                fault = "The text is not UTF-8, UTF-16 or Windows-1252. Save the file as UTF-8."
                raise self.refuse(fault, above.count("\n") + 1)
        pieces[1::2] = [line.encode("latin-1").decode(errors="replace") for line in pieces[1::2]]
        return "".join(pieces)


def unfenced(text: str) -> str:
    """With blank lines for the backticks that a chat puts around code."""
    return _FENCE.sub("", text)


def _wide_encoding(data: bytes) -> str | None:
    """Without a mark, UTF-16 shows by the zero half of each plain letter."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    first, second = data[0:400:2], data[1:400:2]
    if abs(lead := first.count(0) - second.count(0)) > len(first) / 3:
        return "utf-16-be" if lead > 0 else "utf-16-le"
    return None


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
    except ValueError:
        raise Refused("No file can have that name.") from None
