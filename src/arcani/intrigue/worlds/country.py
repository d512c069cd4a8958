"""A country grown around its cities: coasts, ranges, rivers, forests and fens.

Every quantity is a whole number, so that no platform's rounding can move a coastline.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from math import isqrt

from arcani.chance.lots import Lots
from arcani.hexes import Hex, HexMap
from arcani.hexes.hexmap import PLAIN
from arcani.intrigue.worlds.cities import APART, mainland, middle, outward, pack

IMPASSABLE = frozenset({"sea", "lake", "mountain"})

_MARGIN = 6
_FULL = 1000
"""The top of the scale of every field."""

_Field = dict[Hex, int]


def countries(cities: int, seed: str) -> Iterator[tuple[HexMap, list[Hex]]]:
    """Map after map, each with the sites of its cities, which a legion can walk between."""
    drafts = (_draft(cities, Lots(seed, "country", attempt)) for attempt in count())
    return ((land, sites) for land, sites in drafts if set(sites) <= set(mainland(land)))


def _draft(cities: int, lots: Lots) -> tuple[HexMap, list[Hex]]:
    blank, sites = _frame(cities, lots)
    remoteness = _steps_from(blank, sites)
    terrain = dict.fromkeys(blank.terrain, PLAIN)
    sea = _sea(blank, remoteness, lots)
    terrain |= dict.fromkeys(sea, "sea")
    inland = _steps_from(blank, sea)
    dry = [at for at in terrain if inland[at]]

    damp = _noise(blank, 4, lots)
    dampest = sorted(dry, key=lambda at: -damp[at])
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
    highest = sorted(dry, key=lambda at: -height[at])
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
    side = 12 * (isqrt(cities) + 1)
    sheet = HexMap.plain(side, side)
    hexes = list(sheet.terrain)
    nearest = outward(sheet, hexes, middle(sheet, hexes), 0, lots)
    # Leaving hexes out at random breaks up what would be a perfect lattice.
    sites = pack(sheet, [at for at in nearest if not lots.below(2)], [], APART + 1, cities)
    columns, rows = zip(*sites, strict=True)
    left = (min(columns) - _MARGIN - 1) // 2 * 2  # an even shift keeps the stagger
    top = min(rows) - _MARGIN
    blank = HexMap.plain(max(columns) - left + _MARGIN, max(rows) - top + _MARGIN - 1)
    return blank, [Hex(column - left, row - top) for column, row in sites]


def _sea(blank: HexMap, remoteness: _Field, lots: Lots) -> list[Hex]:
    """Whatever is far from every city, but on one side the land runs on off the map."""
    columns, rows = blank.corners[1]
    east, south = lots.pick(((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)))
    bays = _noise(blank, 5, lots)

    def depth(at: Hex) -> int:
        seaward = east * (2 * at.column - columns) * 300 // columns
        seaward += south * (2 * at.row - rows) * 300 // rows
        return 130 * remoteness[at] + bays[at] + seaward

    deepest = sorted((at for at in blank.terrain if remoteness[at] > 2), key=lambda at: -depth(at))
    return deepest[: len(blank.terrain) * 3 // 10]


def _course(blank: HexMap, spring: Hex, inland: _Field, lots: Lots) -> Iterator[Hex]:
    at = spring
    while inland[at]:
        yield at
        at = lots.pick([to for to in blank.neighbours(at) if inland[to] < inland[at]])


def _steps_from(blank: HexMap, sources: Iterable[Hex]) -> _Field:
    """How far each hex is from the nearest source."""
    steps = dict.fromkeys(sources, 0)
    edge = list(steps)
    for at in edge:
        for onward in blank.within(at, 1):
            if onward not in steps:
                steps[onward] = steps[at] + 1
                edge.append(onward)
    return steps


def _noise(blank: HexMap, span: int, lots: Lots) -> Mapping[Hex, int]:
    """A smooth field with features about `span` hexes across, and a little grain."""
    columns, rows = blank.corners[1]
    knots = [
        [lots.below(_FULL) for _ in range(rows // span + 3)] for _ in range(columns // span + 2)
    ]
    field = {}
    for at in blank.terrain:
        x, across = divmod(at.column, span)
        y, down = divmod(2 * at.row + 1 - at.column % 2, 2 * span)  # in half hexes
        west, east = (side[y] * (2 * span - down) + side[y + 1] * down for side in knots[x : x + 2])
        smooth = (west * (span - across) + east * across) // (2 * span * span)
        field[at] = smooth + lots.below(_FULL // 12)
    return field
