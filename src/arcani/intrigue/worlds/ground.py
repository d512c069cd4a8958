"""Flood fills over a whole map: how far each hex is from something, and which land is joined."""

from collections.abc import Iterable, Iterator

from arcani.errors import Refused
from arcani.hexes import Hex, HexMap

# A hex is numbered along its two straight axes, so that a step in any direction is one addition.
_LINE = 1 << 16
_STEPS = (1, -1, _LINE, -_LINE, _LINE - 1, 1 - _LINE)


class FloodFill:
    """Breadth-first search over some hexes of a map, which are numbered once for all searches."""

    def __init__(self, land: HexMap, hexes: Iterable[Hex]) -> None:
        axial = land.layout.axial
        self._numbers = {at: q * _LINE + r for at in hexes for q, r in [axial(at)]}
        self._hexes = dict(zip(self._numbers.values(), self._numbers, strict=True))

    def steps_from(self, sources: Iterable[Hex]) -> dict[Hex, int]:
        """How far each hex is from the nearest source."""
        rings = _rings({self._numbers[at] for at in sources}, set(self._hexes))
        return {self._hexes[n]: steps for steps, ring in enumerate(rings) for n in ring}

    def largest_stretch(self) -> list[Hex]:
        """The largest connected group of the hexes. Of equals, the one with the earliest hex."""
        left = set(self._hexes)
        stretches = (set[int]().union(*_rings({n}, left)) for n in self._hexes if n in left)
        largest = max(stretches, key=len, default=set())
        return [at for n, at in self._hexes.items() if n in largest]


def _rings(ring: set[int], left: set[int]) -> Iterator[set[int]]:
    """Yield the hexes at each distance in turn, taking each ring out of what is left."""
    while ring:
        yield ring
        left -= ring
        ring = left.intersection([number + step for step in _STEPS for number in ring])


def mainland(land: HexMap) -> list[Hex]:
    """The largest stretch that a legion can walk, in order."""
    dry = sorted(at for at, word in land.terrain.items() if word not in land.impassable)
    return FloodFill(land, dry).largest_stretch()


def too_small(land: HexMap) -> Refused:
    return Refused(
        f"The map is too small. Its largest stretch of land has {len(mainland(land)):,} of its "
        f"{len(land.terrain):,} hexes. Each kingdom needs room there for two towns and two "
        "villages, besides the cities. Use a larger map, fewer kingdoms or less impassable terrain."
    )
