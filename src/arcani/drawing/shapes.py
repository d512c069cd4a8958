"""Where hexes lie on the page, and the outlines of groups of them.

A hex is 60 across its corners and 52 across its sides, so that every point is a whole number.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, Self, TypeAlias

from arcani.hexes import Hex, Layout

Point: TypeAlias = tuple[int, int]

_CORNERS = ((30, 0), (15, 26), (-15, 26), (-30, 0), (-15, -26), (15, -26))
_STEPS = ((45, 26), (0, 52), (-45, 26), (-45, -26), (0, -52), (45, -26))  # across each side
_PATCH = 600


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, points: Iterable[Point], margin: int) -> Self:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).grown(margin)

    def grown(self, by: int) -> Self:
        return type(self)(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    @property
    def path(self) -> str:
        return f"M{self.x} {self.y}h{self.width}v{self.height}h{-self.width}z"

    def __str__(self) -> str:
        return " ".join(map(str, self))


class Grid:
    """One layout's hexes, each known by the point at its centre."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._corners = [self.oriented(*corner) for corner in _CORNERS]
        self._steps = [self.oriented(*step) for step in _STEPS]
        ends = self._corners[1:] + self._corners[:1]
        self._sides = list(zip(self._steps, self._corners, ends, strict=True))

    def oriented(self, x: int, y: int) -> Point:
        """Swap x and y if the hexes have pointed tops, so that all can be drawn as flat-topped."""
        return (x, y) if self.layout.flat_topped else (y, x)

    def centre(self, at: Hex) -> Point:
        q, r = self.layout.axial(at)
        return (45 * q, 52 * r + 26 * q) if self.layout.flat_topped else (52 * q + 26 * r, 45 * r)

    def corners(self, centre: Point) -> list[Point]:
        return [(centre[0] + x, centre[1] + y) for x, y in self._corners]

    def beside(self, centre: Point) -> list[Point]:
        return [(centre[0] + x, centre[1] + y) for x, y in self._steps]

    def rims(self, region: Collection[Point]) -> Iterator[list[Point]]:
        """Find each closed line of corners between the region and what is outside it."""
        onward: dict[Point, Point] = {}
        for x, y in sorted(region):
            for (across, down), first, last in self._sides:
                if (x + across, y + down) not in region:
                    onward[x + first[0], y + first[1]] = x + last[0], y + last[1]
        while onward:
            start, corner = onward.popitem()
            rim = [start]
            while corner != start:
                rim.append(corner)
                corner = onward.pop(corner)
            yield rim

    def outline(self, region: Collection[Point]) -> str:
        """Return an SVG path around a region, along the hexes' own sides."""
        return "".join(map(polygon, self.rims(region)))

    def contour(self, region: Collection[Point], ragged: bool = False) -> str:
        """Return an SVG path near a region's sides, as a pen would draw it."""
        rims = map(_rounded, self.rims(region))
        return "".join(curve(_roughened(rim) if ragged else rim) for rim in rims)

    def patches(self, region: Collection[Point]) -> list[set[Point]]:
        """Split a region into parts that do not touch, so that a browser can skip unseen ones."""
        left = set(region)
        patches: dict[Point, set[Point]] = defaultdict(set)
        for seed in sorted(region):
            reached = [seed] if seed in left else []
            left.discard(seed)
            for centre in reached:
                joined = left.intersection(self.beside(centre))
                left -= joined
                reached += joined
            patches[seed[0] // _PATCH, seed[1] // _PATCH].update(reached)
        return [patch for patch in patches.values() if patch]


def in_squares(region: Iterable[Point]) -> list[set[Point]]:
    """Cut a region into squares, for a fill that shows no seam."""
    squares: dict[Point, set[Point]] = defaultdict(set)
    for x, y in sorted(region):
        squares[x // _PATCH, y // _PATCH].add((x, y))
    return list(squares.values())


def polygon(points: list[Point]) -> str:
    moves = " ".join(f"{x - px} {y - py}" for (px, py), (x, y) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{moves}z".replace(" -", "-")


def midpoint(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) // 2, (a[1] + b[1]) // 2


def scatter(point: Point) -> int:
    """Return a number that looks random and depends only on the point."""
    mixed = (point[0] * 374_761_393 + point[1] * 668_265_263) & 0xFFFFFFFF
    return ((mixed ^ mixed >> 13) * 1_274_126_177 & 0xFFFFFFFF) >> 8


def nudged(point: Point, most: int) -> Point:
    dx, dy = divmod(scatter(point) % (2 * most + 1) ** 2, 2 * most + 1)
    return point[0] + dx - most, point[1] + dy - most


def _rounded(rim: list[Point]) -> list[Point]:
    triples = zip(rim[-1:] + rim[:-1], rim, rim[1:] + rim[:1], strict=True)
    return [
        nudged(((a[0] + 5 * b[0] + c[0]) // 7, (a[1] + 5 * b[1] + c[1]) // 7), 4)
        for a, b, c in triples
    ]


def _roughened(rim: list[Point]) -> list[Point]:
    return [p for a, b in pairwise(rim + rim[:1]) for p in (a, nudged(midpoint(a, b), 4))]


def curve(rim: list[Point]) -> str:
    """Return a smooth closed path that passes near these points."""
    x, y = start = midpoint(rim[-1], rim[0])
    bends = []
    for corner, after in pairwise(rim + rim[:1]):
        to_x, to_y = midpoint(corner, after)
        bends.append(f"{corner[0] - x} {corner[1] - y} {to_x - x} {to_y - y}")
        x, y = to_x, to_y
    return f"M{start[0]} {start[1]}q{' '.join(bends)}z".replace(" -", "-")
