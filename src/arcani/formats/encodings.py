"""Tell which encoding a file's text is in, and report it whenever that is only a guess."""

import codecs
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from arcani.errors import Refused
from arcani.names import excerpt, quote

CODE_PAGES = {
    "windows-1252": "Western European",
    "macintosh": "Mac Roman",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
}
"""The code pages that may be guessed, by names that both Python and browsers know."""

# Left to choose freely, chardet mistakes a few accents for a DOS code page, and ASCII for UTF-7.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Western text with a few accents is often taken for one of the others. Only a table, being mostly
# names, is guessed among them all.
_FOR_ANY_TEXT = ("windows-1252", "macintosh", "windows-1251")
_ACCENTED = re.compile(rb"[A-Za-z]{0,20}+[\x80-\xff][A-Za-z\x80-\xff]{0,20}+")
_ACCENT = re.compile(rb"[\x80-\xff]")
_MOST_WORDS = 8
_WORDS_LENGTH = 120


@dataclass(frozen=True)
class Guess:
    """A file that is not in Unicode, and the code page that it was taken to be in."""

    file: str
    encoding: str
    readings: dict[str, str] = field(hash=False)
    """Its first accented words, as each code page that has all its bytes would read them."""

    @property
    def note(self) -> str:
        """The code page and the accented words as they were read, in a sentence."""
        name = "Mac Roman" if self.encoding == "macintosh" else self.encoding.title()
        return f"Read as {name}, which is a guess: {self.readings.get(self.encoding, '')}."

    def __str__(self) -> str:
        return f"{self.file}: {self.note}" if self.file else self.note


def _warn(guess: Guess) -> None:
    warnings.warn(str(guess), UnicodeWarning, stacklevel=2)


class _Decoding(NamedTuple):
    encoding: str = ""
    on_guess: Callable[[Guess], object] = _warn


_DECODING: ContextVar[_Decoding | None] = ContextVar("decoding", default=None)


@contextmanager
def decoding(
    encoding: str | None = None, on_guess: Callable[[Guess], object] = _warn
) -> Iterator[None]:
    """Within this block, read every text file that is not Unicode in `encoding`.

    With no `encoding` it is guessed, and `on_guess` is told. By default that is a `UnicodeWarning`.
    """
    token = _DECODING.set(_Decoding(_codec(encoding) if encoding else "", on_guess))
    try:
        yield
    finally:
        _DECODING.reset(token)


def identify(file: str, data: bytes, *, table: bool) -> str:
    """Return the encoding in which to read a file's bytes. If that is a guess, report it."""
    chosen, on_guess = _DECODING.get() or _Decoding()
    if chosen.startswith("utf"):
        return chosen
    import chardet  # slow to load, and not needed for typed text or bundled files

    among = (*_UNICODE, *(CODE_PAGES if table else _FOR_ANY_TEXT))
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among)["encoding"]
    if found is None:  # text that opens with BM or OTTO is taken for binary
        return chosen or "utf-8"
    if (page := {_codec(name): name for name in CODE_PAGES}.get(_codec(found))) is None:
        return found
    # A file that declares a code page may have no accents, and so nothing to ask about.
    if not chosen and _ACCENT.search(data):
        on_guess(Guess(file, page, _readings(data)))
    return chosen or page


def _codec(name: str) -> str:
    """Return Python's name for a text encoding, or refuse the name."""
    try:
        "a".encode(name)  # also fails for a codec that is not for text, such as zip
    except (LookupError, ValueError):
        raise Refused(
            f"No encoding is called {quote(name)}. The usual ones are {', '.join(CODE_PAGES)}."
        ) from None
    return codecs.lookup(name).name


def _readings(data: bytes) -> dict[str, str]:
    """Return the first accented words as each code page reads them, if it can read the file."""
    words, readings = b", ".join(_accented_words(data)), {}
    for page in CODE_PAGES:
        with suppress(UnicodeDecodeError):
            data.decode(page)
            readings[page] = excerpt(words.decode(page), _WORDS_LENGTH)
    return readings


def _accented_words(data: bytes) -> list[bytes]:
    """Return the first few different words that have a byte outside ASCII."""
    words: dict[bytes, None] = {}
    end = 0
    for _ in range(100 * _MOST_WORDS):
        accent = _ACCENT.search(data, end)
        word = accent and _ACCENTED.search(data, max(end, accent.start() - 20))
        if not word or len(words) == _MOST_WORDS:
            break
        words[word[0]], end = None, word.end()
    return list(words)
