"""TOML, with the line of each key so that a refusal can point at it."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from arcani.errors import Problem, Refused
from arcani.formats.source import Readable, Source, load, unfenced

KeyPath: TypeAlias = tuple[str | int, ...]

_HEADER = re.compile(r"\s*(\[\[?)([^\[\]=]+)\]\]?\s*(?:#.*)?$")
_KEY = re.compile(r"([^=#\[\]{}]+)=")
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_CURLY = re.compile(r"(?<=[=\[,])(\s*+)(?:[“„]([^“”\n]*+)[”“]|‘([^‘\n]*?)’(?!\w))")

# tomllib's cost grows with the square of a key's parts, and is high for each table and digit.
_DOTTED = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+)++""")
_ENDLESS_NUMBER = re.compile(r"[=\[,\n][ \t]*+[+-]?[0-9][\w.+-]{200}")
_MOST_PARTS = 100
_MOST_TABLES = 400_000
_MOST_VALUES = 500_000
_COMMENT = re.compile(r"^[ \t]*+#.*", re.MULTILINE)


@dataclass(frozen=True)
class TomlFile:
    """A parsed TOML file, with its name and text so that a problem can be given its line."""

    data: dict[str, Any]
    name: str = ""
    text: str = ""

    def problem(self, message: str, *path: str | int) -> Problem:
        """Make a problem on the line of that key, or of the nearest table around it."""
        path = tuple(part.lower() if isinstance(part, str) else part for part in path)
        while path and path not in self._lines:
            path = path[:-1]
        return Problem(message, self.name, self._lines.get(path))

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Give the line of that key to any refusal raised inside."""
        try:
            yield
        except Refused as refusal:
            raise Refused(*refusal.at(self.name, self.problem("", *path).line)) from None

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        """The line of each key and table, found by scanning, since tomllib keeps no positions."""
        lines: dict[KeyPath, int] = {}
        entries: Counter[KeyPath] = Counter()
        table: KeyPath = ()
        for number, line in enumerate(self.text.split("\n"), 1):
            if header := _HEADER.match(line):
                table = _dotted(header[2])
                if header[1] == "[[":
                    entries[table] += 1
                    lines.setdefault(table, number)
                    table = (*table, entries[table] - 1)
                lines.setdefault(table, number)
            elif key := _KEY.match(line):
                lines.setdefault(table + _dotted(key[1]), number)
        return lines


def _dotted(key: str) -> KeyPath:
    """Split a dotted key into its parts, unquoted and in lower case."""
    return tuple(part.strip().strip("\"'").lower() for part in key.split("."))


def read_toml(file: Readable) -> TomlFile:
    """Parse a TOML file, or refuse it with the line of the fault."""
    source = load(file)
    text = source.text()
    _check_cost(source, text)
    try:
        return TomlFile(_parse(text), source.name, text)
    except RecursionError:
        raise source.refuse("The brackets are nested too deeply.") from None
    except ValueError as error:
        position = _POSITION.search(str(error))
        line = int(position[1]) if position and position[1] else text.count("\n") + 1
        fault = _POSITION.sub("", str(error))
        raise source.refuse(
            f'This is not valid TOML: {fault}. A line looks like name = "text" or gold = 500.', line
        ) from None


def _parse(text: str) -> dict[str, Any]:
    """Parse TOML. If that fails, try again without curly quotation marks and a chat's fences."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        mended = _CURLY.sub(r'\1"\2\3"', unfenced(text))
        if mended == text:
            raise
    return tomllib.loads(mended)


def _check_cost(source: Source, text: str) -> None:
    """Refuse text that would take tomllib too long, or too much memory, to parse."""

    def refuse(fault: str, at: re.Match[str]) -> Refused:
        return source.refuse(fault, text.count("\n", 0, at.end()) + 1)

    if number := _ENDLESS_NUMBER.search(text):
        raise refuse("A number is far too long.", number)
    text = _COMMENT.sub("", text)
    if text.count(",") + text.count("=") > _MOST_VALUES:
        raise source.refuse(f"The file is over the limit of {_MOST_VALUES:,} values.")
    tables = text.count("[") + text.count("{")
    for key in _DOTTED.finditer(text):
        tables += (parts := key[0].count("."))
        if parts > _MOST_PARTS:
            raise refuse(f"A key is nested too deeply: the limit is {_MOST_PARTS} parts.", key)
        if tables > _MOST_TABLES:
            break
    if tables > _MOST_TABLES:
        raise source.refuse(f"The file is over the limit of {_MOST_TABLES:,} tables and lists.")
