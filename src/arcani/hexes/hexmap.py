"""A map: which hexes exist, what covers them, and what can be walked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import Any, Self

from arcani import limits
from arcani.errors import Refused
from arcani.hexes.geometry import Hex, Layout

PLAIN = "plain"
_CIRCLES_KEPT = 2048
_WALKS_KEPT = 512
_LIST_COLUMNS = 4
_COLUMN = 1 << 16
"""Hexes are numbered down each column, so that a circle is a list of numbers to add."""


@dataclass(frozen=True)
class HexMap:
    """`terrain` has every hex, so a map may have holes and need not start at 0101."""

    layout: Layout
    terrain: Mapping[Hex, str]
    impassable: frozenset[str] = frozenset()
    listed: bool = False
    """It stands for a bare list of places. Each hex is next to every other, and none is shown."""

    @classmethod
    def plain(cls, columns: int, rows: int, layout: Layout = Layout.EVEN_Q) -> Self:
        check_size(columns, rows)
        hexes = (Hex(c, r) for c in range(1, columns + 1) for r in range(1, rows + 1))
        return cls(layout, dict.fromkeys(hexes, PLAIN))

    @classmethod
    def for_a_list(cls) -> Self:
        """Make the map that holds a bare list of places, one to a hex."""
        grid = cls.plain(_LIST_COLUMNS, limits.LISTED_PLACES // _LIST_COLUMNS)
        return cls(grid.layout, grid.terrain, listed=True)

    def __contains__(self, at: object) -> bool:
        return at in self.terrain

    def __reduce__(self) -> tuple[Any, ...]:
        # This leaves the caches behind.
        return HexMap, (self.layout, self.terrain, self.impassable, self.listed)

    @cached_property
    def corners(self) -> tuple[Hex, Hex]:
        """The top left and bottom right of the smallest rectangle that holds the map."""
        columns, rows = zip(*self.terrain, strict=True)
        return Hex(min(columns), min(rows)), Hex(max(columns), max(rows))

    def distance(self, a: Hex, b: Hex) -> int:
        """Hexes as the crow flies."""
        return int(a != b) if self.listed else self.layout.distance(a, b)

    def passable(self, at: Hex) -> bool:
        return at in self.terrain and self.terrain[at] not in self.impassable

    def within(self, centre: Hex, radius: int) -> frozenset[Hex]:
        """The centre and every hex of the map up to `radius` from it, whatever the terrain."""
        return self._within(centre, radius)

    def circle(self, centre: Hex, radius: int) -> tuple[Hex, ...]:
        """The hexes of `within`, in order."""
        return self._circle(centre, radius)

    def neighbours(self, at: Hex) -> list[Hex]:
        return sorted(self.within(at, 1) - {at})

    def exits(self, at: Hex) -> tuple[Hex, ...]:
        """The neighbours that can be entered, in order."""
        return self._exits(at)

    def walk(self, start: Hex, most: int | None = None) -> dict[Hex, int]:
        """The steps to each hex that can be reached around impassable terrain."""
        return _walk(self._exits, start, most)

    def reach(self, start: Hex, most: int) -> frozenset[Hex]:
        """The hexes that a walk of at most that many steps gets to."""
        return self._reach(start, most)

    def toward(self, start: Hex, goal: Hex, steps: int, most: int) -> Hex | None:
        """Where so many steps along the shortest walk end, or None if it is longer than `most`."""
        reach = self._reach(start, steps)
        if goal in reach:
            return goal
        if self.passable(start):
            rings = self._rings(goal)
            for left in range(max(1, self.layout.distance(start, goal) - steps), most - steps + 1):
                if ends := rings[left] & reach:
                    return min(ends)
        return None

    # No cache refers to the map itself, so it is freed as soon as its game is.

    @cached_property
    def _rings(self) -> Callable[[Hex], "_Rings"]:
        return lru_cache(_WALKS_KEPT)(partial(_Rings, self._exits))

    @cached_property
    def _reach(self) -> Callable[[Hex, int], frozenset[Hex]]:
        walk = partial(_walk, self._exits)
        return lru_cache(_CIRCLES_KEPT)(lambda start, most: frozenset(walk(start, most)))

    @cached_property
    def _hexes(self) -> dict[int, Hex]:
        """Each hex by its number, so that remembered circles share the map's own objects."""
        return {at.column * _COLUMN + at.row: at for at in self.terrain}

    @cached_property
    def _circle(self) -> Callable[[Hex, int], tuple[Hex, ...]]:
        return lru_cache(_CIRCLES_KEPT)(self._around)

    @cached_property
    def _within(self) -> Callable[[Hex, int], frozenset[Hex]]:
        around = self._around
        return lru_cache(_CIRCLES_KEPT)(lambda centre, radius: frozenset(around(centre, radius)))

    @property
    def _around(self) -> Callable[[Hex, int], tuple[Hex, ...]]:
        if self.listed:
            everywhere = tuple(sorted(self.terrain))
            return lambda centre, radius: everywhere if radius else (centre,)
        return partial(_around, self.layout, self._hexes, 0)

    @cached_property
    def _exits(self) -> Callable[[Hex], tuple[Hex, ...]]:
        terrain, impassable = self.terrain, self.impassable
        land = {number: at for number, at in self._hexes.items() if terrain[at] not in impassable}
        around = partial(_around, self.layout, land, 1)
        return cache(lambda at: around(at, 1))


def _walk(exits: Callable[[Hex], tuple[Hex, ...]], start: Hex, most: int | None) -> dict[Hex, int]:
    steps = {start: 0}
    edge = [start]
    for at in edge:
        if (taken := steps[at]) == most:
            break
        for onward in exits(at):
            if onward not in steps:
                steps[onward] = taken + 1
                edge.append(onward)
    return steps


class _Rings(dict[int, set[Hex]]):
    """The hexes that are each number of steps from a centre, found as far out as they are asked."""

    def __init__(self, exits: Callable[[Hex], tuple[Hex, ...]], centre: Hex) -> None:
        super().__init__({-1: set(), 0: {centre}})
        self._exits = exits

    def __missing__(self, steps: int) -> set[Hex]:
        for n in range(len(self) - 1, steps + 1):
            self[n] = set[Hex]().union(*map(self._exits, self[n - 1])) - self[n - 1] - self[n - 2]
        return self[steps]


def _around(
    layout: Layout, hexes: Mapping[int, Hex], least: int, centre: Hex, most: int
) -> tuple[Hex, ...]:
    """Those of the hexes that are from `least` to `most` from the centre, in order."""
    column, row = centre
    number, offsets = column * _COLUMN + row, _offsets(layout, column % 2, row % 2, least, most)
    return tuple(filter(None, map(hexes.get, [number + offset for offset in offsets])))


@lru_cache(256)
def _offsets(layout: Layout, column: int, row: int, least: int, most: int) -> list[int]:
    """A circle has the same shape around every hex whose column and row have these parities."""
    centre = Hex(column, row)
    ring = (at for at in layout.within(centre, most) if layout.distance(centre, at) >= least)
    return sorted((at.column - column) * _COLUMN + at.row - row for at in ring)


@lru_cache(_CIRCLES_KEPT)
def in_order(hexes: frozenset[Hex]) -> tuple[Hex, ...]:
    """A circle or a reach, sorted: a set's own order is no ground for a seeded choice."""
    return tuple(sorted(hexes))


def check_size(columns: int, rows: int) -> None:
    side = limits.MAP_SIDE
    if not (1 <= columns <= side and 1 <= rows <= side):
        raise Refused(
            f"The map is {columns:,} × {rows:,} hexes. It must have at least one, "
            f"and the limit is {side} × {side}."
        )
