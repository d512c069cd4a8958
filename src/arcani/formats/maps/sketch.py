"""What a map file shows, before anyone has said what it means."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from arcani import limits
from arcani.errors import Refused
from arcani.hexes import Hex, Layout

_EXAMPLES = 24


class Mark(NamedTuple):
    """One thing drawn on a hex: a line's words, or a tile with its name in the tileset."""

    words: tuple[str, ...]
    tile: int = 0


class Pin(NamedTuple):
    """A name on the map, and what it is the name of."""

    name: str
    mark: Mark
    is_label: bool = False
    """A label can name a place that something else has drawn."""


UNCLASSED = Mark(("object",))
"""An object that does not say what it is."""

Stack: TypeAlias = list[Mark]
"""From the bottom up."""


class Notes:
    """Remarks for the referee. Each is made once, with its first few cases."""

    def __init__(self) -> None:
        self._cases: dict[str, list[str]] = {}
        self._counts: Counter[str] = Counter()

    def add(self, remark: str, case: object = "") -> None:
        """`{}` in the remark stands for the cases."""
        self._counts[remark] += 1
        if self._counts[remark] <= _EXAMPLES:
            self._cases.setdefault(remark, []).append(str(case))

    def written(self) -> tuple[str, ...]:
        return tuple(remark.replace("{}", self._listed(remark)) for remark in self._cases)

    def _listed(self, remark: str) -> str:
        more = self._counts[remark] - _EXAMPLES
        return ", ".join(self._cases[remark]) + (f" and {more:,} more" if more > 0 else "")


@dataclass
class Sketch:
    """Its hexes are numbered as the file has them, which may be below 0."""

    format: str
    layout: Layout
    hexes: dict[Hex, Stack] = field(default_factory=dict)
    pins: dict[Hex, list[Pin]] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)

    def draw(self, at: Hex, mark: Mark) -> None:
        self.hexes.setdefault(at, []).append(mark)
        if len(self.hexes) > limits.MAP_SIDE**2:
            side = limits.MAP_SIDE
            raise Refused(f"The map is over the limit of {side} × {side} hexes.")

    def pin(self, at: Hex, pin: Pin) -> None:
        self.pins.setdefault(at, []).append(pin)
