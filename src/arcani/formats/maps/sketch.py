"""What a map file shows, in one form for every format, before the legend gives it meaning."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from arcani import limits
from arcani.errors import Refused
from arcani.hexes import Layout

_EXAMPLES = 24


class Mark(NamedTuple):
    """One thing drawn on a hex: a line's words, or a tile with its name in the tileset."""

    words: tuple[str, ...]
    tile: int = 0


class Pin(NamedTuple):
    """A name on the map, with the mark of the thing that it names."""

    name: str
    mark: Mark
    is_label: bool = False
    """Whether it is a text label, which can name a place that another mark has drawn."""


UNCLASSED = Mark(("object",))
"""An object that does not say what it is."""

Stack: TypeAlias = tuple[Mark, ...]
"""All the marks on one hex, from the bottom up."""


class MapNotes:
    """Remarks for the referee about a map. Each is made once, with its first few cases."""

    def __init__(self) -> None:
        self._cases: dict[str, list[str]] = {}
        self._counts: Counter[str] = Counter()

    def add(self, remark: str, case: object = "") -> None:
        """Add one case of a remark. `{}` in the remark stands for the list of its cases."""
        self._counts[remark] += 1
        if self._counts[remark] <= _EXAMPLES:
            self._cases.setdefault(remark, []).append(str(case))

    def written(self) -> tuple[str, ...]:
        """Return each remark as a sentence, with its cases filled in."""
        return tuple(remark.replace("{}", self._listed(remark)) for remark in self._cases)

    def _listed(self, remark: str) -> str:
        more = self._counts[remark] - _EXAMPLES
        return ", ".join(self._cases[remark]) + (f" and {more:,} more" if more > 0 else "")


class Sketch:
    """The marks and names on a map, by the file's own columns and rows, which may be below 0."""

    def __init__(self, format: str, layout: Layout) -> None:
        self.format, self.layout = format, layout
        self.columns: dict[int, dict[int, Mark]] = defaultdict(dict)
        """The lowest mark on each hex, by column and row. Most have no other."""
        self.pins: dict[tuple[int, int], list[Pin]] = defaultdict(list)
        self.notes = MapNotes()
        self._overlays: dict[tuple[int, int], list[Mark]] = defaultdict(list)

    def draw(self, column: int, row: int, mark: Mark) -> None:
        """Put a mark on a hex, on top of any that are there."""
        rows = self.columns[column]
        if row in rows:
            self._overlays[column, row].append(mark)
            return
        rows[row] = mark
        if len(rows) > (side := limits.MAP_SIDE) or len(self.columns) > side:
            raise Refused(f"The map is over the limit of {side} × {side} hexes.")

    def stacks(self) -> Iterator[tuple[int, int, Stack]]:
        """Yield each hex's column, row and marks, in order."""
        for column, rows in sorted(self.columns.items()):
            for row in sorted(rows):
                yield column, row, (rows[row], *self._overlays.get((column, row), ()))
