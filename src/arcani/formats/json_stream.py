"""A JSON document that is too large to hold, read one part at a time and within limits."""

import codecs
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import chain
from typing import Any

import ijson

from arcani import limits

_CHUNK = limits.MEGABYTE // 4
_MOST_KEYS = 100
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_TOO_MANY_DIGITS = b"0" * 4_000
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class Broken(Exception):
    """The text is not JSON of the expected shape."""


class CutOff(Exception):
    """The text ends too soon, at this line."""

    def __init__(self, line: int) -> None:
        self.line = line


class TooLarge(Exception):
    """A part is over its `Allowance`."""


class Allowance:
    """How much more of one part may be held. Parsed, each value takes some 100 bytes."""

    def __init__(self) -> None:
        self._characters, self._values = limits.EXPORT_PART_BYTES, limits.EXPORT_PART_VALUES

    def spend(self, characters: int, values: int) -> None:
        self._characters -= characters
        self._values -= values
        if self._characters < 0 or self._values < 0:
            raise TooLarge

    def spend_on(self, text: str) -> None:
        """Spend at least as much as reading this JSON would."""
        self.spend(len(text), 1 + sum(map(text.count, "[{,:")))


class JsonStream:
    """The caller walks the outer objects and lists, and takes each value within them whole."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._events = _events(read)
        self._ahead: list[tuple[str, Any]] = []

    def value(self, allowance: Allowance) -> Any:
        """Read the value that comes next."""
        builder, depth = ijson.ObjectBuilder(), 0
        for kind, value in chain([self._next()], self._events):
            builder.event(kind, float(value) if type(value) is Decimal else value)
            depth += (change := _NESTING.get(kind, 0))
            allowance.spend(len(value) if type(value) is str else 0, change >= 0)
            if not depth:
                break
        return builder.value

    def keys(self) -> Iterator[str]:
        """Yield the keys of the object that comes next. Read each one's value before going on."""
        seen, allowance = set[str](), Allowance()
        self._expect("start_map")
        while (key := self._next()[1]) is not None:
            if key in seen or len(seen) == _MOST_KEYS:
                raise ValueError("a key comes twice" if key in seen else "too many keys")
            allowance.spend(len(key), 1)
            seen.add(key)
            yield key

    def items(self) -> Iterator[None]:
        """Stop before each item of the list that comes next, for the caller to read it."""
        self._expect("start_array")
        while (event := self._next())[0] != "end_array":
            self._ahead.append(event)
            yield

    def end(self) -> None:
        """Check that nothing follows the document."""
        if next(self._events, None):
            raise Broken

    def _next(self) -> tuple[str, Any]:
        return self._ahead.pop() if self._ahead else next(self._events)

    def _expect(self, kind: str) -> None:
        if self._next()[0] != kind:
            raise Broken


def _events(read: Callable[[int], bytes]) -> Iterator[tuple[str, Any]]:
    """Yield the parser's events. Those before a fault come first, so the caller can place it."""
    found, line, unfinished = ijson.sendable_list(), 1, Allowance()
    parser = ijson.basic_parse_coro(found)
    fault: Exception = Broken()
    digits = b""
    try:
        for text in filter(None, _decoded(read)):
            data = text.encode()
            # ijson's C parser crashes on a number with more digits than Python will convert.
            digits = digits[-len(_TOO_MANY_DIGITS) :] + data.translate(_DIGITS_AS_ZEROS)
            if _TOO_MANY_DIGITS in digits:
                raise Broken
            parser.send(data)
            line += text.count("\n")
            if found:
                unfinished = Allowance()
            else:
                unfinished.spend(len(text), 0)
            yield from found
            found.clear()
        fault = CutOff(line)
        parser.close()
    except (ijson.JSONError, ArithmeticError):
        yield from found
        raise fault from None
    finally:
        with suppress(ijson.JSONError):  # left open, it would complain when it is collected
            parser.close()
    yield from found


def _decoded(read: Callable[[int], bytes]) -> Iterator[str]:
    """Yield the text in chunks, without the marks that editors and mail programs add."""
    data = read(4)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(data))()
    while data:
        yield decoder.decode(data).replace("\ufeff", "").replace("\u00a0", " ").rstrip("\0\x1a")
        data = read(_CHUNK)
