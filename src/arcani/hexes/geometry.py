"""Hexes by their printed numbers, and the four ways of staggering them."""

import re
from enum import StrEnum
from functools import lru_cache
from math import sqrt
from typing import NamedTuple, Self

from arcani.errors import Refused
from arcani.names import quote

_LABEL = re.compile(r"([0-9]{2})([0-9]{2})|([0-9]{1,3}) ?[.,] ?([0-9]{1,3})")


def check_not_a_hex(name: str) -> str:
    """Return a name, or refuse one that an order would read as a hex."""
    if looks_like_a_hex(name):
        raise Refused(f"{quote(name)} would be read as a hex. Give the name a letter.")
    return name


def looks_like_a_hex(text: str) -> bool:
    """Whether it is meant as a label, be it a good one or not. No base may have such a name."""
    return re.fullmatch(r"[0-9][0-9., ]*", text.strip()) is not None


_LABELS_KEPT = 4096


class Hex(NamedTuple):
    column: int
    row: int

    @classmethod
    def parse(cls, label: str) -> Self:
        """Read `0304`, `03.04` or `3,4`."""
        label = label.strip()
        if match := _LABEL.fullmatch(label):
            return cls(*(int(part) for part in match.groups() if part))
        fault = "is ambiguous" if label.isdigit() else "is not a hex"
        raise Refused(
            f"{quote(label)} {fault}. Write the column and then the row, two digits each "
            "(0304), or with a dot between them (3.4, 101.07)."
        )

    def __str__(self) -> str:
        return _label(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> object:
        from arcani.declared import as_text  # Pydantic is too slow to load for every command

        return as_text(lru_cache(_LABELS_KEPT)(cls.parse))


@lru_cache(_LABELS_KEPT)
def _label(at: Hex) -> str:
    column, row = at
    return f"{column:02}.{row:02}" if column > 99 or row > 99 else f"{column:02}{row:02}"


class Layout(StrEnum):
    """`q` has flat tops and staggered columns, `r` pointed tops and staggered rows.

    The columns (or rows) whose printed number has the named parity sit half a hex lower (or
    further right).
    """

    EVEN_Q = "even-q"
    ODD_Q = "odd-q"
    EVEN_R = "even-r"
    ODD_R = "odd-r"

    def __init__(self, name: str) -> None:
        self.flat_topped = name.endswith("q")
        self._even = int(name.startswith("even"))

    def axial(self, at: Hex) -> tuple[int, int]:
        """Coordinates on two straight axes, in which a step is the same everywhere."""
        column, row = at
        if self.flat_topped:
            return column, row - (column + self._even) // 2
        return column - (row + self._even) // 2, row

    def from_axial(self, q: int, r: int) -> Hex:
        if self.flat_topped:
            return Hex(q, r + (q + self._even) // 2)
        return Hex(q + (r + self._even) // 2, r)

    def distance(self, a: Hex, b: Hex) -> int:
        """The difference along the axes of `axial`, worked out in place since it is much used."""
        if self.flat_topped:
            (a_line, a_along), (b_line, b_along) = a, b
        else:
            (a_along, a_line), (b_along, b_line) = a, b
        lines = a_line - b_line
        along = a_along - b_along - (a_line + self._even) // 2 + (b_line + self._even) // 2
        return (abs(lines) + abs(along) + abs(lines + along)) // 2

    def within(self, centre: Hex, radius: int) -> list[Hex]:
        """The centre and every hex up to `radius` from it, as if the map had no edge."""
        q, r = self.axial(centre)
        return [
            self.from_axial(q + dq, r + dr)
            for dq in range(-radius, radius + 1)
            for dr in range(max(-radius, -radius - dq), min(radius, radius - dq) + 1)
        ]

    def centre(self, at: Hex) -> tuple[float, float]:
        """Where to draw a hex whose sides are 1 long, with y growing downward."""
        q, r = self.axial(at)
        if self.flat_topped:
            return 1.5 * q, sqrt(3) * (r + q / 2)
        return sqrt(3) * (q + r / 2), 1.5 * r
