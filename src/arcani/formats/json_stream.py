"""A JSON document read a part at a time, for one that is too large to hold.

The caller walks the outer objects and lists, and the standard parser reads each value within them.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from arcani import limits

_CHUNK = limits.MEGABYTE
_MOST_KEYS = 100
_LONGEST_TOKEN = 12
"""A value that a chunk's end cuts through fails, or seems whole, within so many characters."""
_SPACE = re.compile(r"[ \t\r\n]*")
_parse = json.JSONDecoder().raw_decode


class Broken(Exception):
    """The text stops being JSON at this line."""

    def __init__(self, line: int, *, cut_off: bool = False) -> None:
        self.line, self.cut_off = line, cut_off


class TooLarge(Exception):
    """A part is over its `Allowance`."""


class Allowance:
    """How much more may be held of one part. Parsed, it takes some 100 bytes for each value."""

    def __init__(self) -> None:
        self.characters, self.values = limits.EXPORT_PART_BYTES, limits.EXPORT_PART_VALUES

    def covers(self, characters: int, values: int) -> bool:
        return characters <= self.characters and values <= self.values

    def spend(self, text: str) -> None:
        self.characters -= len(text)
        self.values -= _values_in(text)
        if not self.covers(0, 0):
            raise TooLarge


def _values_in(text: str) -> int:
    """At most. Each key or value follows one of these marks."""
    return sum(map(text.count, "[{,:"))


class JsonStream:
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._chunks = _decoded(read)
        self._text, self._at = "", 0
        self._lines_dropped = 0

    def peek(self) -> str:
        """The next character but for white space, or nothing at the end."""
        skipped = Allowance()
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space
            self._at = space.end()
            if self._at < len(self._text):
                return self._text[self._at]
            skipped.spend(space[0])
            if not self._read_on(skipped):
                return ""

    def value(self, allowance: Allowance) -> Any:
        self.peek()
        while True:
            try:
                value, end = _parse(self._text, self._at)
            except json.JSONDecodeError as error:
                cut = self._near_end(error.pos) or error.msg.startswith("Unterminated string")
                if cut and self._read_on(allowance):
                    continue
                raise self._broken(error.pos, cut_off=cut) from None
            except (RecursionError, ValueError):
                raise self._broken(self._at) from None
            text = self._text[self._at : end]
            if text[-1].isdigit() and self._near_end(end) and self._read_on(allowance):
                continue
            allowance.spend(text)
            self._at += len(text)
            return value

    def keys(self) -> Iterator[str]:
        """Of the object that comes next. Read each one's value before asking for another."""
        seen: set[str] = set()
        allowance = Allowance()
        for _ in self._members("{", "}"):
            self._expect('"')
            key = self.value(allowance)
            if key in seen or len(seen) == _MOST_KEYS:
                raise ValueError("a key comes twice" if key in seen else "too many keys")
            seen.add(key)
            self._take(":")
            yield key

    def items(self) -> Iterator[None]:
        """Stops before each item of the list that comes next, for the caller to read it."""
        return self._members("[", "]")

    def end(self) -> None:
        if self.peek():
            raise self._broken(self._at)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._take(",")
                yield
        self._take(closing)

    def _take(self, mark: str) -> None:
        self._expect(mark)
        self._at += 1

    def _expect(self, mark: str) -> None:
        if (found := self.peek()) != mark:
            raise self._broken(self._at, cut_off=not found)

    def _near_end(self, position: int) -> bool:
        return len(self._text) - position < _LONGEST_TOKEN

    def _read_on(self, allowance: Allowance) -> bool:
        """Several times what is unread, since a value that is cut short is parsed over again."""
        unread = self._text[self._at :]
        parts, characters, values = [unread], len(unread), _values_in(unread)
        if not allowance.covers(characters, values):
            raise TooLarge
        for chunk in self._chunks:
            parts.append(chunk)
            characters += len(chunk)
            values += _values_in(chunk)
            if characters >= 8 * len(unread) or not allowance.covers(characters, values):
                break
        if len(parts) == 1:
            return False
        self._lines_dropped += self._text.count("\n", 0, self._at)
        self._text, self._at = "".join(parts), 0
        return True

    def _broken(self, position: int, *, cut_off: bool = False) -> Broken:
        line = self._lines_dropped + self._text.count("\n", 0, position) + 1
        return Broken(line, cut_off=cut_off)


def _decoded(read: Callable[[int], bytes]) -> Iterator[str]:
    """Without the marks that editors and mail programs add, as `Source.text` is."""
    data = read(4)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(data))()
    while data:
        yield decoder.decode(data).replace("\ufeff", "").replace("\u00a0", " ").rstrip("\0\x1a")
        data = read(_CHUNK)
