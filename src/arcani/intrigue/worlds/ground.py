"""Flood fills over a whole map: how far each hex is from something, and which land is joined."""

from collections.abc import Iterable

from arcani.errors import Refused
from arcani.hexes import Hex, HexMap, Layout
from arcani.hexes.hexmap import offsets


def steps_from(land: HexMap, sources: Iterable[Hex]) -> dict[Hex, int]:
    """How far each hex is from the nearest source, whatever the terrain."""
    return _flood(land.layout, sources, {at: at for at in land.terrain})


def mainland(land: HexMap) -> list[Hex]:
    """The largest stretch that a legion can walk."""
    hexes = sorted(at for at, word in land.terrain.items() if word not in land.impassable)
    dry: dict[tuple[int, int], Hex] = {at: at for at in hexes}
    stretches = (_flood(land.layout, [at], dry) for at in hexes if at in dry)
    return list(filter(max(stretches, key=len, default={}).__contains__, hexes))


def too_small(land: HexMap) -> Refused:
    return Refused(
        f"The map is too small. Its largest stretch of land has {len(mainland(land)):,} of its "
        f"{len(land.terrain):,} hexes. Each kingdom needs room there for two towns and two "
        "villages, besides the cities. Use a larger map, fewer kingdoms or less impassable terrain."
    )


def _flood(
    layout: Layout, sources: Iterable[Hex], dry: dict[tuple[int, int], Hex]
) -> dict[Hex, int]:
    """Breadth first. Each hex that it reaches is taken out of `dry`."""
    around = [[offsets(layout, column, row, 1) for row in (0, 1)] for column in (0, 1)]
    steps = {dry.pop(at): 0 for at in sources}
    edge = list(steps)
    for at in edge:
        column, row = at
        for across, down in around[column % 2][row % 2]:
            if onward := dry.pop((column + across, row + down), None):
                steps[onward] = steps[at] + 1
                edge.append(onward)
    return steps
