"""How each kind of scenery looks: its colour, texture and edge, and the props that stand on it.

Textures are plain paths. A browser paints no pattern whose id a hidden plan on the page also has.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import cycle, islice, product
from math import dist
from typing import NamedTuple, TypeAlias

from arcani.drawing.inks import INK, SEPIA, SHORE
from arcani.drawing.shapes import Point, curve, nudged
from arcani.drawing.sites.layout import Area, Plot
from arcani.drawing.sites.props import Prop, footprint
from arcani.raid.scenery import Scenery

Texture: TypeAlias = Callable[[Area], str]
"""Gives the path of the marks on an area."""

_MOST_ACROSS = 16
"""The most marks in a row, which keeps a vast zone's drawing small."""
_PLACES = 7


def _steps(start: float, end: float, apart: float) -> list[int]:
    """Divide a span into equal parts of about that length, and return the middle of each."""
    count = min(max(round((end - start) / apart), 1), _MOST_ACROSS)
    return [round(start + (end - start) * (n + 0.5) / count) for n in range(count)]


def _marks(start: float, end: float) -> list[int]:
    """Return evenly spaced places for a prop, from one end of a span to the other."""
    return [round(start + (end - start) * n / (_PLACES - 1)) for n in range(_PLACES)]


def _strewn(mark: str, apart: int) -> Texture:
    def texture(area: Area) -> str:
        left, top, right, bottom = area.grown(-8)
        grid = product(_steps(left, right, apart), _steps(top, bottom, apart))
        return "".join("M{} {}{}".format(*nudged(spot, apart // 4), mark) for spot in grid)

    return texture


def _ruled(across: int = 0, down: int = 0, inset: int = 0) -> Texture:
    """Rule lines across an area and down it, that far apart."""

    def texture(area: Area) -> str:
        left, top, right, bottom = map(round, area.grown(-inset))
        rows = [f"M{left} {y}H{right}" for y in _steps(top, bottom, across)] if across else []
        columns = [f"M{x} {top}V{bottom}" for x in _steps(left, right, down)] if down else []
        return "".join(rows + columns)

    return texture


def _ruts(area: Area) -> str:
    x, y = area.middle
    if area.width > area.depth:
        return "".join(f"M{area.left + 6:.0f} {y + n:.0f}h{area.width - 12:.0f}" for n in _RUTS)
    return "".join(f"M{x + n:.0f} {area.top + 6:.0f}v{area.depth - 12:.0f}" for n in _RUTS)


def _hipped(area: Area) -> str:
    ridge = area.grown(-min(area.width, area.depth) / 2)
    corners = zip(product(area[::2], area[1::2]), product(ridge[::2], ridge[1::2]), strict=True)
    hips = "".join(f"M{x:.0f} {y:.0f}L{to_x:.0f} {to_y:.0f}" for (x, y), (to_x, to_y) in corners)
    courses = (area.grown(-inset).path for inset in _steps(0, min(area.width, area.depth) / 2, 9))
    return hips + ridge.path + "".join(courses)


_RUTS = (-6, 22)
_TUFTS = _strewn("m-3 0l-1-3m4 3v-4m3 4l1-3", 34)
_PEBBLES = _strewn("h2m4 4h1", 26)
_COBBLES = _strewn("m-4 0q4-5 8 0q-4 4-8 0", 19)
_RIPPLES = _strewn("m-8 0q2-3 4 0t4 0t4 0t4 0", 30)
_CRACKS = _strewn("m-6 2l4-5 4 3 4-3", 30)
_BOARDS, _FLAGS = _ruled(across=11), _ruled(across=20, down=20)


class Edge(Enum):
    SOFT = auto()
    KERB = auto()
    PARAPET = auto()
    WALL = auto()


class Look(NamedTuple):
    colour: str
    texture: Texture
    edge: Edge
    cover: tuple[Prop, ...]
    """What a raider hides behind, if the zone has cover."""
    fittings: tuple[Prop, ...] = ()
    """What stands there in any case."""
    pen: str = f'stroke="{SEPIA}"'
    """What its texture is drawn with."""


_CROPS = 'stroke="#3f7a22" stroke-width="6" stroke-dasharray="1 7" stroke-linecap="round"'
_RUTTED = f'stroke="{SEPIA}" stroke-width="2.5" stroke-dasharray="34 5 9 4"'
_WAVES = 'stroke="#2f6283"'
_STORES = (Prop.BARRELS, Prop.CRATES)
LOOKS = {
    Scenery.GROUND: Look("#e3d5ac", _PEBBLES, Edge.SOFT, _STORES),
    Scenery.GRASS: Look("#c3d492", _TUFTS, Edge.SOFT, (Prop.BUSH,)),
    Scenery.ROAD: Look("#dcc49a", _ruts, Edge.SOFT, _STORES, pen=_RUTTED),
    Scenery.YARD: Look("#dbd0b8", _COBBLES, Edge.KERB, _STORES, (Prop.WELL,)),
    Scenery.GARDEN: Look("#b9d48e", _TUFTS, Edge.KERB, (Prop.BUSH,), (Prop.FLOWER_BED,) * 3),
    Scenery.FIELD: Look("#d3cd84", _ruled(down=13, inset=9), Edge.SOFT, (Prop.BUSH,), pen=_CROPS),
    Scenery.WOOD: Look("#9cc46c", _TUFTS, Edge.SOFT, (Prop.TREE,), (Prop.TREE,) * 4),
    Scenery.MARSH: Look("#a9c4a4", _RIPPLES, Edge.SOFT, (Prop.REEDS,), (Prop.REEDS,) * 2),
    Scenery.WATER: Look("#9cc6dc", _RIPPLES, Edge.SOFT, (Prop.REEDS,), pen=_WAVES),
    Scenery.FORD: Look("#c2dde2", _COBBLES, Edge.SOFT, (Prop.REEDS, Prop.BOULDER), pen=_WAVES),
    Scenery.BRIDGE: Look("#d2b184", _ruled(down=9), Edge.KERB, _STORES),
    Scenery.BEACH: Look("#f0dfae", _PEBBLES, Edge.SOFT, (Prop.BOULDER,), (Prop.BOAT,)),
    Scenery.ROCKS: Look("#cbc3b0", _CRACKS, Edge.SOFT, (Prop.BOULDER,), (Prop.BOULDER,) * 2),
    Scenery.CAVE: Look("#b0a794", _CRACKS, Edge.SOFT, (Prop.BOULDER,), (Prop.BOULDER,)),
    Scenery.CAMP: Look("#d5cd9c", _TUFTS, Edge.SOFT, _STORES, (*(Prop.TENT,) * 4, Prop.FIRE)),
    Scenery.WAGONS: Look("#dcc9a0", _PEBBLES, Edge.SOFT, (Prop.HAYSTACK,), (Prop.WAGON,) * 3),
    Scenery.VILLAGE: Look("#dcc49a", _ruts, Edge.SOFT, _STORES, (Prop.COTTAGE,) * 3),
    Scenery.ROOM: Look("#e2c79a", _BOARDS, Edge.WALL, (Prop.CHEST, Prop.BARRELS), (Prop.TABLE,)),
    Scenery.PASSAGE: Look("#ddd5c2", _FLAGS, Edge.WALL, (Prop.CHEST,)),
    Scenery.OFFICE: Look("#e2c79a", _BOARDS, Edge.WALL, (Prop.DESK, Prop.CHEST), (Prop.DESK,) * 2),
    Scenery.KITCHEN: Look("#dcc3ab", _FLAGS, Edge.WALL, _STORES, (Prop.HEARTH, Prop.TABLE)),
    Scenery.BEDROOM: Look("#e2c79a", _BOARDS, Edge.WALL, (Prop.CHEST, Prop.DESK), (Prop.BED,)),
    Scenery.HALL: Look("#e8dcc2", _FLAGS, Edge.WALL, (Prop.TABLE,), (Prop.TABLE,) * 2),
    Scenery.STORE: Look("#d3b98e", _BOARDS, Edge.WALL, _STORES, (Prop.BARRELS,)),
    Scenery.CELLS: Look("#c6c2b6", _FLAGS, Edge.WALL, (Prop.CRATES,), (Prop.CHEST,)),
    Scenery.STAIRS: Look("#ddd5c2", _ruled(across=8, inset=14), Edge.WALL, (Prop.CHEST,)),
    Scenery.TERRACE: Look("#ddd5c2", _FLAGS, Edge.PARAPET, _STORES),
    Scenery.TOWER: Look("#d2b184", _BOARDS, Edge.PARAPET, _STORES),
    Scenery.ROOF: Look("#cf8a6a", _hipped, Edge.KERB, (Prop.CHIMNEY,), (Prop.CHIMNEY,)),
}
WET = (Scenery.WATER, Scenery.FORD)
_COVER_PROPS = 3
_EDGES = {
    Edge.SOFT: [f'stroke="{SEPIA}" stroke-opacity=".6"'],
    Edge.KERB: [f'stroke="{SEPIA}" stroke-width="2.5"'],
    Edge.PARAPET: [
        f'stroke="{INK}" stroke-width="6"',
        'stroke="#cfc8b6" stroke-width="4" stroke-dasharray="8 4"',
    ],
    Edge.WALL: [f'stroke="{INK}" stroke-width="7"', 'stroke="#8d8270" stroke-width="2.5"'],
}


def is_built(plot: Plot) -> bool:
    return LOOKS[plot.scenery].edge is not Edge.SOFT


def outline(plot: Plot) -> str:
    """Return a plot's edge as a path. What nobody built has an uneven one."""
    if is_built(plot):
        return plot.area.path
    left, top, right, bottom = map(round, plot.area.grown(-1))
    across, down = _steps(left, right, 34), _steps(top, bottom, 34)
    rim = [
        *((x, top) for x in (left, *across, right)),
        *((right, y) for y in down),
        *((x, bottom) for x in (right, *reversed(across), left)),
        *((left, y) for y in reversed(down)),
    ]
    return curve([nudged(point, 1 if plot.scenery is Scenery.ROAD else 4) for point in rim])


def draw_water(plot: Plot, table: Area) -> str:
    """Draw a river or a sea, with uneven banks except where it runs off the table."""
    left, top, right, bottom = plot.area
    across, down = _steps(left, right, 26), _steps(top, bottom, 26)

    def bank(points: Iterable[Point], *, off_table: bool) -> list[Point]:
        return [] if off_table else [nudged(point, 5) for point in points]

    first, second, third, fourth = (
        [(round(x), round(y))] * 2  # a doubled point is a sharp corner
        for x, y in ((left, top), (right, top), (right, bottom), (left, bottom))
    )
    rim = [
        *first,
        *bank(((x, first[0][1]) for x in across), off_table=top <= table.top),
        *second,
        *bank(((second[0][0], y) for y in down), off_table=right >= table.right),
        *third,
        *bank(((x, third[0][1]) for x in reversed(across)), off_table=bottom >= table.bottom),
        *fourth,
        *bank(((fourth[0][0], y) for y in reversed(down)), off_table=left <= table.left),
    ]
    path = curve(rim)
    return f'{draw_ground(plot, path)}<path d="{path}" fill="none" stroke="{SHORE}"/>'


def draw_ground(plot: Plot, path: str, colour: str = "") -> str:
    """Fill a plot's outline with its texture, on its own colour or on that one."""
    look = LOOKS[plot.scenery]
    marks = f'<path d="{look.texture(plot.area)}" fill="none" {look.pen} opacity=".5"/>'
    return f'<path d="{path}" fill="{colour or look.colour}"/>{marks}'


def draw_edge(plot: Plot) -> str:
    pens = _EDGES[LOOKS[plot.scenery].edge]
    return "".join(f'<path d="{outline(plot)}" fill="none" {pen}/>' for pen in pens)


def furnish(plot: Plot, taken: Sequence[Area], *, cover: bool) -> Iterator[tuple[Prop, Point]]:
    """Stand a plot's props well apart and off the ground that is `taken`, where there is room."""
    look, placed = LOOKS[plot.scenery], [plot.area.middle]
    taken = [area for area in taken if area.meets(plot.area)]
    for prop in (*look.fittings, *islice(cycle(look.cover), _COVER_PROPS if cover else 0)):
        width, depth = footprint(prop)
        left, top, right, bottom = plot.area.widened(-width - 8, -depth - 8)
        near = [area.widened(width - 6, depth - 6) for area in taken]
        grid = product(_marks(left, right), _marks(top, bottom))
        if free := [(x, y) for x, y in grid if not any(area.holds(x, y) for area in near)]:
            spot = max(free, key=lambda one: min(dist(one, other) for other in placed))
            placed.append(spot)
            taken.append(Area.around(*spot, width + 6, depth + 6))
            yield prop, spot
