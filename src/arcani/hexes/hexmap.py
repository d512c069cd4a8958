"""A map: which hexes exist, what covers them, and what can be walked."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import Any, Self

from arcani import limits
from arcani.errors import Refused
from arcani.hexes.geometry import Hex, Layout

PLAIN = "plain"
_CIRCLES_KEPT = 2048
_WALKS_KEPT = 512


@dataclass(frozen=True)
class HexMap:
    """`terrain` has every hex, so a map may have holes and need not start at 0101."""

    layout: Layout
    terrain: Mapping[Hex, str]
    impassable: frozenset[str] = frozenset()

    @classmethod
    def plain(cls, columns: int, rows: int, layout: Layout = Layout.EVEN_Q) -> Self:
        check_size(columns, rows)
        hexes = (Hex(c, r) for c in range(1, columns + 1) for r in range(1, rows + 1))
        return cls(layout, dict.fromkeys(hexes, PLAIN))

    def __contains__(self, at: object) -> bool:
        return at in self.terrain

    def __reduce__(self) -> tuple[Any, ...]:
        return HexMap, (self.layout, self.terrain, self.impassable)  # leaves the caches behind

    @cached_property
    def corners(self) -> tuple[Hex, Hex]:
        """The top left and bottom right of the smallest rectangle that holds the map."""
        columns, rows = zip(*self.terrain, strict=True)
        return Hex(min(columns), min(rows)), Hex(max(columns), max(rows))

    def distance(self, a: Hex, b: Hex) -> int:
        """Hexes as the crow flies."""
        return self.layout.distance(a, b)

    def passable(self, at: Hex) -> bool:
        return at in self.terrain and self.terrain[at] not in self.impassable

    def within(self, centre: Hex, radius: int) -> frozenset[Hex]:
        """The centre and every hex of the map up to `radius` from it, whatever the terrain."""
        return self._circle(centre, radius)

    def neighbours(self, at: Hex) -> list[Hex]:
        return sorted(self.within(at, 1) - {at})

    def exits(self, at: Hex) -> tuple[Hex, ...]:
        """The neighbours that can be entered, in order."""
        return self._exits(at)

    def walk(self, start: Hex, most: int | None = None) -> dict[Hex, int]:
        """The steps to each hex that can be reached around impassable terrain."""
        steps = {start: 0}
        edge = [start]
        for at in edge:
            if (taken := steps[at]) == most:
                break
            for onward in self._exits(at):
                if onward not in steps:
                    steps[onward] = taken + 1
                    edge.append(onward)
        return steps

    def reach(self, start: Hex, most: int) -> frozenset[Hex]:
        """The hexes that a walk of at most that many steps gets to."""
        return self._reach(start, most)

    def steps_to(self, goal: Hex, most: int) -> Mapping[Hex, int]:
        """A walk from the goal, remembered for those who head there turn after turn."""
        return self._steps_to(goal, most)

    @cached_property
    def _steps_to(self) -> Callable[[Hex, int], Mapping[Hex, int]]:
        return lru_cache(_WALKS_KEPT)(self.walk)

    @cached_property
    def _reach(self) -> Callable[[Hex, int], frozenset[Hex]]:
        return lru_cache(_CIRCLES_KEPT)(lambda start, most: frozenset(self.walk(start, most)))

    @cached_property
    def _hexes(self) -> dict[tuple[int, int], Hex]:
        """Each hex mapped to itself, so that remembered circles share the map's own objects."""
        return {at: at for at in self.terrain}

    @cached_property
    def _circle(self) -> Callable[[Hex, int], frozenset[Hex]]:
        around = partial(_around, self.layout, self._hexes)
        return lru_cache(_CIRCLES_KEPT)(lambda centre, radius: frozenset(around(centre, radius)))

    @cached_property
    def _exits(self) -> Callable[[Hex], tuple[Hex, ...]]:
        land = {key: at for key, at in self._hexes.items() if self.passable(at)}
        around = partial(_around, self.layout, land)
        return cache(lambda at: tuple(sorted([to for to in around(at, 1) if to != at])))


def _around(
    layout: Layout, hexes: Mapping[tuple[int, int], Hex], centre: Hex, radius: int
) -> Iterator[Hex]:
    """Those of the hexes that are up to `radius` from the centre."""
    column, row = centre
    offsets = _offsets(layout, column % 2, row % 2, radius)
    return filter(None, [hexes.get((column + across, row + down)) for across, down in offsets])


@lru_cache(256)
def _offsets(layout: Layout, column: int, row: int, radius: int) -> list[tuple[int, int]]:
    """A circle has the same shape around every hex whose column and row have these parities."""
    return [(c - column, r - row) for c, r in layout.within(Hex(column, row), radius)]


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
