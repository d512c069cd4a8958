"""How each kind of ground looks: a wash of colour, and a motif repeated over its hexes."""

from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple

from arcani.drawing.inks import LAND, SEPIA, SHORE, WATER
from arcani.drawing.shapes import Grid, Point, nudged, polygon, scatter
from arcani.names import keyword


class Cover(NamedTuple):
    name: str
    wash: str
    motif: str = ""
    """Drawn standing on the origin."""
    spots: tuple[tuple[Point, ...], ...] = ()
    """Ways to arrange the motif in a hex, each from back to front."""


_FEW = (((-7, -3), (9, 11)), ((7, -6), (-8, 11)), ((-10, 5), (10, 0)))
_SPARSE = (((-6, 8),), (), ((8, -4),), (), ((2, 14),))
_SEVERAL = (((-6, -11), (12, -1), (-13, 4), (3, 15)), ((6, -11), (-12, -2), (13, 6), (-3, 14)))

SEA = Cover(
    "sea",
    WATER,
    f'<path d="M-9 0q3 0 4.5-3q1.5 3 4.5 3t4.5-3q1.5 3 4.5 3" stroke="{SHORE}" opacity=".5"/>',
    _SPARSE,
)
RIVER = Cover("river", LAND)
PLAIN = Cover("plain", LAND, '<path d="M-3 0l-1-2.5M0 0v-3.5M3 0l1-2.5" opacity=".35"/>', _SPARSE)
FOREST = Cover(
    "forest",
    "#ccd09f",
    '<path d="M0 0v-4" stroke="#4a4426" stroke-width="1.2"/>'
    '<path d="M-3-3a3.2 3.2 0 0 1-1.4-5.8a4.5 4.5 0 0 1 8.8 0A3.2 3.2 0 0 1 3-3z" '
    'fill="#9fae74" stroke="#4f5730"/>'
    '<path d="M.5-4.6q3.5.2 3.2-2.8" stroke="#6d7d49" stroke-width="1.4"/>',
    (
        ((-7, -9), (7, -10), (-16, 4), (0, 3), (16, 3), (-8, 17), (8, 18)),
        ((0, -10), (-12, -3), (12, -3), (0, 7), (-12, 14), (12, 15)),
        ((-8, -8), (8, -8), (-3, 4), (15, 6), (-15, 10), (4, 19)),
    ),
)
HILLS = Cover(
    "hills",
    "#e6d2a1",
    '<path d="M-13 0q5-2 8-7t8-2t10 9" fill="#ecdbae" stroke-width="1"/>'
    '<path d="M2-7.5l-1.5 3M4.5-5.5l-2 4M7-3.5l-1.5 3M9.2-1.7l-.8 1.7" stroke-width=".6"/>',
    (((-4, -7), (9, 4), (-6, 15)), ((5, -6), (-9, 5), (6, 16)), ((-6, -1), (6, 12))),
)
MOUNTAINS = Cover(
    "mountains",
    "#d9c7a4",
    '<path d="M-14 0l6-9 2-1 6-12 5 9 2 1 7 12" fill="#f3ead3" stroke="none"/>'
    '<path d="M0-22l5 9 2 1 7 12H2l2-5-4-5 1.5-4z" fill="#a08b69" stroke="none"/>'
    '<path d="M-14 0l6-9 2-1 6-12 5 9 2 1 7 12M0-22l1.5 8-1.5 4 4 5M-6-10l1 4-2 3" '
    'stroke="#54422a" stroke-width=".9"/>',
    (((-2, 1), (9, 11), (-5, 18)), ((3, 1), (-9, 11), (5, 18)), ((-6, 6), (6, 15))),
)
MARSH = Cover(
    "marsh",
    "#cbd4b4",
    '<path d="M0 0v-7M-2 0q0-3-2.5-5M2 0q0-3 2.5-5" stroke="#566238"/>'
    f'<path d="M-7 .5H7M-4 3h7" stroke="{SHORE}"/>',
    _SEVERAL,
)
DESERT = Cover(
    "desert",
    "#f0d9a0",
    '<path d="M-11 0q6-1 10-5q3 4 11 5M-1-5q1 3-1 5" stroke="#a9803f"/>'
    '<path d="M-7 4h.1M-1 5h.1M4 3h.1M8 5h.1M7-5h.1" stroke="#a9803f" stroke-width="1.2"/>',
    _FEW,
)
STEPPE = Cover(
    "steppe",
    "#e5ddab",
    '<path d="M-4 0q0-3 2-4.5M-1 0q0-4 3-6.5M2 0q0-3 3-4.5" stroke="#87803f"/>',
    _SEVERAL,
)
SNOW = Cover(
    "snow", "#f5f3ea", '<path d="M0-3v6M-2.6-1.5l5.2 3M-2.6 1.5l5.2-3" stroke="#8298a0"/>', _FEW
)
FIELDS = Cover(
    "fields", "#e9dc9f", '<path d="M-8 0l4-6M-4 0l4-6M0 0l4-6M4 0l4-6" stroke="#9a8440"/>', _SEVERAL
)
BARRED = Cover(
    "barred",
    LAND,
    '<path d="M-3-3l6 6M3-3l-6 6" stroke="#7d2620" stroke-width="1.1" opacity=".7"/>',
    (((0, 20),),),
)

_WORDS = {
    RIVER: "river stream ford",
    MOUNTAINS: "mountain peak volcano alp cliff",
    FOREST: "forest wood tree jungle fir taiga grove",
    HILLS: "hill highland upland down",
    MARSH: "marsh swamp bog fen moor wetland",
    SEA: "sea ocean water lake gulf bay",
    DESERT: "desert sand dune waste dust",
    STEPPE: "steppe savanna savannah heath scrub bush brushland tundra",
    SNOW: "snow ice glacier",
    FIELDS: "field farm farmland",
    PLAIN: "plain clear open grass grassland meadow",
}
_WASHES = ("#dcc8c0", "#cfd3cf", "#e6c9a3", "#d3cbd8", "#d8d2a4")
_MARKS = ("M-3 0h6M0-3v6", "M-3 2l3-5 3 5z", "M-3 0l3-3 3 3-3 3z", "M-4-1h8M-4 2h8")


def covers_for(words: Iterable[str]) -> dict[str, Cover]:
    """Choose a look for each terrain word. An unfamiliar word gets a look of its own."""
    spare = zip(cycle(_WASHES), cycle(_MARKS))
    covers: dict[str, Cover] = {}
    for word in sorted(words):
        if not (cover := _familiar(word)):
            wash, mark = next(spare)
            cover = Cover(f"other-{len(covers)}", wash, f'<path d="{mark}"/>', _SEVERAL)
        covers[word] = cover
    return covers


def _familiar(word: str) -> Cover | None:
    parts = keyword(word).split("-")
    forms = {part.removesuffix(end) for part in parts for end in ("", "s", "es", "land", "lands")}
    return next((cover for cover, names in _WORDS.items() if forms & set(names.split())), None)


def motif(cover: Cover) -> str:
    return (
        f'<g id="motif-{cover.name}" fill="none" stroke="{SEPIA}" stroke-width=".8" '
        f'stroke-linecap="round" stroke-linejoin="round">{cover.motif}</g>'
    )


def in_hex(cover: Cover, centre: Point, variety: Point) -> str:
    """Draw the motifs of one hex. Hexes of the same `variety` look the same."""
    spots = cover.spots[scatter(variety) % len(cover.spots)] if cover.spots else ()
    moved = (nudged((variety[0] + x, variety[1] + y), 1) for x, y in spots)
    dx, dy = centre[0] - variety[0], centre[1] - variety[1]
    return "".join(f'<use href="#motif-{cover.name}" x="{x + dx}" y="{y + dy}"/>' for x, y in moved)


def pattern(grid: Grid, cover: Cover) -> str:
    """Make an SVG fill that repeats every four hexes by three, in step with the grid."""
    width, height = grid.oriented(4 * 45, 3 * 52)
    hexes = [grid.oriented(45 * q, 52 * r + 26 * (q % 2)) for q in range(5) for r in range(4)]
    drawn = "".join(in_hex(cover, (x, y), (x % width, y % height)) for x, y in hexes)
    return _pattern(f"cover-{cover.name}", width, height, drawn)


def hex_lines(grid: Grid) -> str:
    hexes = [grid.oriented(*centre) for centre in ((0, 0), (0, 52), (45, 26), (90, 0), (90, 52))]
    lines = "".join(polygon(grid.corners(centre)) for centre in hexes)
    drawn = f'<path d="{lines}" fill="none" stroke="{SEPIA}" stroke-width=".6" opacity=".26"/>'
    return _pattern("hex-lines", *grid.oriented(90, 52), drawn)


def _pattern(name: str, width: int, height: int, drawn: str) -> str:
    return (
        f'<pattern id="{name}" width="{width}" height="{height}" patternUnits="userSpaceOnUse">'
        f"{drawn}</pattern>"
    )
