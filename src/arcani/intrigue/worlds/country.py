"""A country grown around its cities: coasts, ranges, rivers, forests and fens.

Every quantity is a whole number, so that no platform's rounding can move a coastline.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import isqrt

from arcani.chance.lots import Lots
from arcani.hexes import Hex, HexMap
from arcani.hexes.hexmap import PLAIN
from arcani.intrigue.worlds.cities import APART, middle, pack
from arcani.intrigue.worlds.ground import FloodFill

IMPASSABLE = frozenset({"sea", "lake", "mountain"})

_MARGIN = 6
_FULL = 1000
"""The top of the scale of every field."""

_Field = dict[Hex, int]


def draw_country(cities: int, lots: Lots) -> tuple[HexMap, list[Hex]]:
    """A map with the sites of its cities. Sea or mountains may cut some of them off."""
    blank, sites = _frame(cities, lots)
    fill = FloodFill(blank, blank.terrain)
    remoteness = fill.steps_from(sites)
    terrain = dict.fromkeys(blank.terrain, PLAIN)
    sea = _sea(blank, remoteness, lots)
    terrain |= dict.fromkeys(sea, "sea")
    inland = fill.steps_from(sea)
    dry = [at for at in terrain if inland[at]]

    damp = _noise(blank, 4, lots)
    dampest = sorted(dry, key=damp.__getitem__, reverse=True)
    terrain |= dict.fromkeys(dampest[: len(dry) // 4], "forest")
    terrain |= {at: "marsh" for at in dampest[: len(dry) // 9] if inland[at] <= 2}
    terrain |= {
        at: "lake" for at in dampest[: len(dry) // 40] if min(inland[at], remoteness[at]) > 2
    }
    south = blank.corners[1].row * 3 // 5
    terrain |= {at: "desert" for at in dampest[-len(dry) // 7 :] if at.row > south}

    # Ranges follow a contour of one field, which makes them long, and rise with another.
    fold, lift = _noise(blank, 9, lots), _noise(blank, 5, lots)
    height = {
        at: lift[at] // 4 - abs(fold[at] - _FULL // 2) + 15 * min(inland[at], 4) for at in dry
    }
    highest = sorted(dry, key=height.__getitem__, reverse=True)
    terrain |= dict.fromkeys(highest[: len(dry) // 5], "hills")
    terrain |= {at: "mountain" for at in highest[: len(dry) // 13] if remoteness[at] > 1}

    uplands = [at for at in highest[: len(dry) // 3] if remoteness[at] < _MARGIN and inland[at] > 3]
    springs = sorted(uplands, key=lambda at: lots.below(4) - inland[at])
    for spring in pack(blank, springs, [], APART - 1, cities // 2 + 1):
        for at in _course(blank, spring, inland, lots):
            if terrain[at] == "river":
                break
            if terrain[at] != "lake":
                terrain[at] = "river"
    return HexMap(blank.layout, terrain, IMPASSABLE), sites


def _frame(cities: int, lots: Lots) -> tuple[HexMap, list[Hex]]:
    """A cluster of cities, and a blank map with a margin around them."""
    sheet, nearest = _sheet(12 * (isqrt(cities) + 1))
    for _ in nearest:  # a seed's world depends on these draws being spent
        lots.below(1)
    # Leaving hexes out at random breaks up what would be a perfect lattice.
    sites = pack(sheet, [at for at in nearest if not lots.below(2)], [], APART + 1, cities)
    columns, rows = zip(*sites, strict=True)
    left = (min(columns) - _MARGIN - 1) // 2 * 2  # an even shift keeps the stagger
    top = min(rows) - _MARGIN
    blank = HexMap.plain(max(columns) - left + _MARGIN, max(rows) - top + _MARGIN - 1)
    return blank, [Hex(column - left, row - top) for column, row in sites]


@lru_cache(1)
def _sheet(side: int) -> tuple[HexMap, list[Hex]]:
    """A blank square, and its hexes from the middle outward."""
    sheet = HexMap.plain(side, side)
    heart = middle(sheet, list(sheet.terrain))
    return sheet, sorted(sheet.terrain, key=lambda at: sheet.distance(at, heart))


def _sea(blank: HexMap, remoteness: _Field, lots: Lots) -> list[Hex]:
    """Whatever is far from every city, but on one side the land runs on off the map."""
    columns, rows = blank.corners[1]
    east, south = lots.pick(((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)))
    bays = _noise(blank, 5, lots)
    eastward = [east * (2 * column - columns) * 300 // columns for column in range(columns + 1)]
    southward = [south * (2 * row - rows) * 300 // rows for row in range(rows + 1)]
    depth = {
        at: 130 * far + bay + eastward[at.column] + southward[at.row]
        for at, bay in bays.items()
        if (far := remoteness[at]) > 2
    }
    deepest = sorted(depth, key=depth.__getitem__, reverse=True)
    return deepest[: len(blank.terrain) * 3 // 10]


def _course(blank: HexMap, spring: Hex, inland: _Field, lots: Lots) -> Iterator[Hex]:
    at = spring
    while inland[at]:
        yield at
        at = lots.pick([to for to in blank.neighbours(at) if inland[to] < inland[at]])


def _noise(blank: HexMap, span: int, lots: Lots) -> _Field:
    """A smooth field with features about `span` hexes across, and a little grain."""
    columns, rows = blank.corners[1]
    knots = [
        [lots.below(_FULL) for _ in range(rows // span + 3)] for _ in range(columns // span + 2)
    ]
    # Down a column the measure is half hexes, since every other column sits half a hex lower.
    downs = [[divmod(2 * row + low, 2 * span) for row in range(1, rows + 1)] for low in (1, 0)]
    whole, grain = 2 * span * span, _FULL // 12
    values = []
    for column in range(1, columns + 1):
        x, across = divmod(column, span)
        blend = [w * (span - across) + e * across for w, e in zip(*knots[x : x + 2], strict=True)]
        values += [
            (blend[y] * (2 * span - down) + blend[y + 1] * down) // whole + lots.below(grain)
            for y, down in downs[column % 2]
        ]
    return dict(zip(blank.terrain, values, strict=True))
