"""Where each zone and feature of a site lies on its table, in millimetres from the far left."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from arcani.raid.scenery import Scenery, Size, Unit
from arcani.raid.site import Site, Zone

_USUAL_TABLES = {9: Size(914, 914), 16: Size(1219, 1219)}
"""By the most zones that each suits."""
_LARGE_TABLE = Size(1829, 1219)
_WIDEST = 0.3
"""The most of the table's shorter side that a zone with no size takes."""
_FILLED = 0.9
"""How much of the room between two such zones they take, which leaves the rest for a way."""

_NAMED = {
    Scenery.ROOF: "roof|rooftop|leads",
    Scenery.STAIRS: "stair|staircase|steps",
    Scenery.BEDROOM: "bedchamber|bedroom|dormitory|barrack",
    Scenery.CELLS: "cell|dungeon|strongroom|vault",
    Scenery.STORE: "store|storeroom|cellar|shed|barn|loft|attic|pantry|stack|warehouse",
    Scenery.HALL: "hall|mess|tavern|inn|nave|chapel|church",
    Scenery.GARDEN: "garden|lawn",
    Scenery.KITCHEN: "kitchen|scullery|bakery|forge",
    Scenery.OFFICE: "office|library|study|clerk",
    Scenery.PASSAGE: "passage|corridor|landing",
    Scenery.ROOM: r"\w*room|\w*house|\w*chamber|vestry|hut|cottage",
    Scenery.TOWER: r"\w*tower|turret|belfry",
    Scenery.TERRACE: "terrace|balcony|gallery|rampart|battlement|porch",
    Scenery.FIELD: "vineyard|field|crop",
    Scenery.YARD: r"\w*yard|\w*court|bailey|square|quay|stable",
    Scenery.WOOD: "wood|orchard|forest|copse|grove|thicket|tree",
    Scenery.MARSH: "marsh|reed|bog|swamp|fen",
    Scenery.BRIDGE: "bridge|sluice|jetty|race",
    Scenery.FORD: "ford|shallows",
    Scenery.GRASS: r"\w*bank|meadow|pasture|green|hill",
    Scenery.CAVE: "cave|tunnel|mine",
    Scenery.WATER: "river|stream|lake|pond|moat|sea",
    Scenery.BEACH: "beach|shore|dune",
    Scenery.ROCKS: "rock|ravine|crag|quarry|cliff",
    Scenery.WAGONS: "wagon|waggon|cart|baggage",
    Scenery.CAMP: "camp|tent|bivouac",
    Scenery.ROAD: "road|lane|street|alley|avenue|causeway|track",
    Scenery.VILLAGE: "village|hamlet|town",
}
"""The words of a name that tell a zone's scenery. The first kind that fits is taken."""


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, depth: float) -> Self:
        return cls(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def depth(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def path(self) -> str:
        return (
            f"M{self.left:.0f} {self.top:.0f}H{self.right:.0f}V{self.bottom:.0f}H{self.left:.0f}z"
        )

    def grown(self, by: float) -> Self:
        return self.widened(2 * by, 2 * by)

    def widened(self, across: float, down: float) -> Self:
        return self.around(*self.middle, max(self.width + across, 0), max(self.depth + down, 0))

    def scaled(self, by: float) -> Self:
        return type(self)(*(round(edge * by) for edge in self))

    def holds(self, x: float, y: float) -> bool:
        return self.left < x < self.right and self.top < y < self.bottom

    def meets(self, other: Self) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Plot(NamedTuple):
    """A piece of scenery, and the ground that it covers."""

    scenery: Scenery
    area: Area

    def scaled(self, by: float) -> Self:
        return self._replace(area=self.area.scaled(by))


@dataclass(frozen=True)
class TableLayout:
    table: Size
    zones: dict[str, Plot]
    features: list[Plot]


def lay_out(site: Site) -> TableLayout:
    """Give each zone and feature its ground, with edges that a tape measure can find."""
    table = site.table or next(
        (size for most, size in _USUAL_TABLES.items() if len(site.zones) <= most), _LARGE_TABLE
    )
    spots = {zone: _spot(zone.x, zone.y, table) for zone in site.zones}
    if spots and not (site.table or site.picture or site.features):
        spots = _spread(spots, table)
    zones = {
        zone.letter: Plot(scenery_of(zone), _placed(spot, _size(zone, spots, table), table))
        for zone, spot in spots.items()
    }
    features = [
        Plot(one.scenery, _placed(_spot(one.x, one.y, table), one.size, table))
        for one in site.features
    ]
    return TableLayout(table, zones, features)


def scenery_of(zone: Zone) -> Scenery:
    """Return a zone's own scenery, or else what its name suggests."""
    name = zone.name.lower()
    suggested = (kind for kind, words in _NAMED.items() if re.search(rf"\b({words})s?\b", name))
    return zone.scenery or next(suggested, Scenery.GROUND)


def _spot(x: int, y: int, table: Size) -> tuple[float, float]:
    return x * table.width / 100, y * table.depth / 100


def _spread(spots: dict[Zone, tuple[float, float]], table: Size) -> dict[Zone, tuple[float, float]]:
    """Stretch zones that were placed with no table in mind, so that they fill this one."""
    margin = _WIDEST * min(table.width, table.depth) / 2

    def stretched(places: tuple[float, ...], side: int) -> list[float]:
        least, span = min(places), max(places) - min(places)
        shares = ((place - least) / span if span else 0.5 for place in places)
        return [margin + share * (side - 2 * margin) for share in shares]

    across, down = zip(*spots.values(), strict=True)
    moved = zip(stretched(across, table.width), stretched(down, table.depth), strict=True)
    return dict(zip(spots, moved, strict=True))


def _size(zone: Zone, spots: dict[Zone, tuple[float, float]], table: Size) -> Size:
    """Return a zone's own size, or else as much as keeps it clear of every other zone."""
    if zone.size:
        return zone.size
    sides = [_WIDEST * min(table.width, table.depth)] * 2
    for other in spots.keys() - {zone}:
        apart = [abs(ours - theirs) for ours, theirs in zip(spots[zone], spots[other], strict=True)]
        room = apart
        if other.size:
            room = [2 * apart[0] - other.size.width, 2 * apart[1] - other.size.depth]
        axis = room.index(max(room))
        sides[axis] = min(sides[axis], _FILLED * max(room[axis], apart[axis] / 2))
    return Size(round(sides[0]), round(sides[1]))


def _placed(spot: tuple[float, float], size: Size, table: Size) -> Area:
    """Centre a size on a spot, move it to the tape's nearest marks, and cut it to the table."""

    def span(middle: float, length: int, side: int) -> tuple[float, float]:
        # A spot is in hundredths of the side. Marks no closer than that make neighbours meet.
        mark = table.unit.millimetres / (2 if table.unit is Unit.INCHES else 1)
        while mark < side / 100:
            mark *= 2
        start = round((middle - length / 2) / mark) * mark
        return min(max(start, 0), side - mark), min(max(start + length, mark), side)

    left, right = span(spot[0], size.width, table.width)
    top, bottom = span(spot[1], size.depth, table.depth)
    return Area(left, top, right, bottom)
