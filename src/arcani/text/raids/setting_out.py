"""How to lay a site out on a table: where each piece goes, and what to bring."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from arcani.drawing.sites.grounds import LOOKS, Edge
from arcani.drawing.sites.layout import Area, Plot, lay_out
from arcani.drawing.sites.plans import props_of
from arcani.drawing.sites.props import Prop
from arcani.raid.scenery import Scenery, Size, Unit
from arcani.raid.site import Site, WayKind
from arcani.text.layout import columns, counted, listed, section
from arcani.text.rulebook_out import wrapped

PLACE_HEADINGS = ["Zone", "Scenery", "From left", "From top", "Size"]

_PIECES = {
    Scenery.ROAD: "road",
    Scenery.VILLAGE: "road",
    Scenery.YARD: "paving",
    Scenery.GARDEN: "gardens",
    Scenery.FIELD: "fields",
    Scenery.MARSH: "marsh",
    Scenery.WATER: "water",
    Scenery.FORD: "shallow water",
    Scenery.BRIDGE: "a bridge or planking",
    Scenery.BEACH: "sand",
    Scenery.ROCKS: "rocky ground",
    Scenery.CAVE: "a cave",
    Scenery.TERRACE: "a raised floor with a parapet",
    Scenery.TOWER: "a tower",
    Scenery.ROOF: "a building with its roof on",
    **dict.fromkeys(
        (kind for kind, look in LOOKS.items() if look.edge is Edge.WALL),
        "rooms with no roof, or floor tiles",
    ),
}
"""What to lay down for each kind of scenery. The rest need only the table's cloth."""
_PROPS = {
    Prop.BUSH: ("bush", "bushes"),
    Prop.REEDS: ("clump of reeds", "clumps of reeds"),
    Prop.FLOWER_BED: ("flower bed", "flower beds"),
    Prop.FIRE: ("camp fire", "camp fires"),
    Prop.BARRELS: ("stack of barrels", "stacks of barrels"),
    Prop.CRATES: ("stack of crates", "stacks of crates"),
}
_OBSTACLES = {
    WayKind.WALL: "a wall to climb",
    WayKind.CLIFF: "a cliff",
    WayKind.GAP: "a gap to jump",
    WayKind.DOOR: "a door",
    WayKind.GATE: "a gate",
    WayKind.FORD: "a ford",
}


def table_in_words(table: Size, unit: Unit) -> str:
    """Give a table's size, and in inches its feet too if they are whole."""
    sides = [_measured(side, unit) for side in (table.width, table.depth)]
    words = f"{sides[0]:g} × {sides[1]:g} {unit}"
    if unit is Unit.INCHES and not any(side % 12 for side in sides):
        return f"{sides[0] / 12:g} × {sides[1] / 12:g} ft ({words})"
    return words


def how_to_measure(site: Site, unit: Unit) -> str:
    table = table_in_words(lay_out(site).table, unit)
    return f"The table is {table}. Measure from its left edge, and from the edge at the map's top."


def places_table(site: Site, unit: Unit) -> list[list[str]]:
    """Tabulate where each feature and zone lies, in the order in which to lay them."""
    layout = lay_out(site)

    def row(name: str, plot: Plot) -> list[str]:
        left, top, right, bottom = area = Area(*(_measured(edge, unit) for edge in plot.area))
        size = f"{area.width:g} × {area.depth:g} {unit}"
        return [name, plot.scenery, f"{left:g}–{right:g}", f"{top:g}–{bottom:g}", size]

    zones = (row(f"{zone.letter} {zone.name}", layout.zones[zone.letter]) for zone in site.zones)
    return [*(row("–", plot) for plot in layout.features), *zones]


def scenery_needed(site: Site) -> list[str]:
    """List what a club must bring to the table."""
    return [line[0].upper() + line[1:] for line in (*_ground(site), *_on_it(site))]


def setting_out_in_words(site: Site, unit: Unit) -> str:
    places = columns([PLACE_HEADINGS, *places_table(site, unit)], "  ")
    needs = section("You will need", scenery_needed(site))
    return f"THE TABLE\n{wrapped(how_to_measure(site, unit))}\n{places}\n\n{needs}"


def _measured(millimetres: float, unit: Unit) -> float:
    """Convert a length to the nearest centimetre or half inch."""
    marks = 2 if unit is Unit.INCHES else 1
    return round(millimetres / unit.millimetres * marks) / marks


def _ground(site: Site) -> Iterator[str]:
    layout = lay_out(site)
    wanted: dict[str, list[str]] = defaultdict(list)
    features = (("as on the map", plot) for plot in layout.features)
    for where, plot in (*layout.zones.items(), *features):
        if plot.scenery in _PIECES:
            wanted[_PIECES[plot.scenery]].append(where)
    for way in (way for way in site.ways if way.kind in _OBSTACLES):
        wanted[_OBSTACLES[way.kind]].append(f"{way.start}–{way.end}")
    yield from (f"{what}: {listed(dict.fromkeys(where))}" for what, where in wanted.items())


def _on_it(site: Site) -> Iterator[str]:
    props = props_of(site).most_common()
    if props and not site.picture:
        yield listed(counted(count, *_PROPS.get(prop, (prop, None))) for prop, count in props)
    if lit := [zone.letter for zone in site.zones if not zone.dark]:
        yield f"a lantern or a yellow counter for each lit zone: {listed(lit)}"
    for (load, zone), count in Counter((t.load, t.zone) for t in site.tasks if t.load).items():
        yield f"a model of {load}{f' (× {count})' if count > 1 else ''}: {zone}"
    reserves = len(site.posts) - len(manned := site.manned(0))
    more = f", and {reserves} more if guards are added" if reserves else ""
    yield f"figures for the raiders and {counted(len(manned), 'sentry', 'sentries')}{more}"
