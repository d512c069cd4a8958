"""A site's plan: its table from above, to scale."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import dist, sqrt
from statistics import median

from arcani.drawing.inks import INK, SEPIA, SERIF, VELLUM, inert
from arcani.drawing.shapes import Box, Point
from arcani.drawing.sites import grounds, labels, ways
from arcani.drawing.sites.layout import Area, Plot, TableLayout, lay_out
from arcani.drawing.sites.props import Prop, draw_prop, prop_definition
from arcani.raid.scenery import Scenery
from arcani.raid.site import Site, Way, WayKind, Zone

_APART = 118
"""The least distance between two zones' middles, in points, which leaves room for their names."""
_USUAL_SIDE = 130
"""The least side of a middling zone, which leaves room for its props."""
_SHORTEST, _LONGEST = 470, 1_500
"""The bounds on the plan's longer side."""
_CLOTH, _LAMPLIGHT = "#c9d6a6", "#ffe873"


@dataclass(frozen=True)
class SitePlan:
    box: Box
    svg: str
    """What goes inside an `svg` element."""
    centres: dict[str, Point]
    corners: dict[str, Point]
    """Each zone's bottom right."""
    outlines: dict[str, str]
    """A path just inside each zone's edge."""
    key: list[tuple[str, str]]
    """Each sign that the plan has, drawn about the origin, and its meaning."""


def site_plan(site: Site, picture: str = "") -> SitePlan:
    """Draw a site's plan. The photograph at the address `picture` replaces its scenery."""
    drawing = _Drawing(site)
    layers = [
        *(drawing.photograph(picture) if picture else drawing.scenery()),
        *drawing.markings(),
    ]
    areas = {letter: plot.area for letter, plot in drawing.zones.items()}
    return SitePlan(
        Box(0, 0, round(drawing.table.width), round(drawing.table.depth)),
        f'<g font-family="{SERIF}" text-anchor="middle">{"".join(layers)}</g>',
        {letter: (round(one.middle[0]), round(one.middle[1])) for letter, one in areas.items()},
        {letter: (round(one.right), round(one.bottom)) for letter, one in areas.items()},
        {letter: _ring(plot) for letter, plot in drawing.zones.items()},
        list(_key(site)),
    )


def props_of(site: Site) -> Counter[Prop]:
    """Count the props that a site's plan shows."""
    return Counter(prop for prop, _ in _Drawing(site).props())


def _ring(plot: Plot) -> str:
    """Return an outline that is clear of the zone's walls, its neighbours and the table's edge."""
    return grounds.outline(plot._replace(area=plot.area.grown(-5)))


def _scale(layout: TableLayout) -> float:
    """Return the points of a plan to a millimetre. The fewer, the larger its lettering looks."""
    longer = max(layout.table.width, layout.table.depth)
    areas = [plot.area for plot in layout.zones.values()]
    nearest = min((dist(a.middle, b.middle) for a, b in combinations(areas, 2)), default=longer)
    side = median([sqrt(area.width * area.depth) for area in areas] or [longer])
    needed = max(_APART / max(nearest, 1), _USUAL_SIDE / max(side, 1), _SHORTEST / longer)
    return min(needed, _LONGEST / longer)


class _Drawing:
    """A site's layout in points, and the layers of its plan."""

    def __init__(self, site: Site) -> None:
        layout = lay_out(site)
        scale = _scale(layout)
        self.table = Area(0, 0, layout.table.width, layout.table.depth).scaled(scale)
        self.zones = {letter: plot.scaled(scale) for letter, plot in layout.zones.items()}
        self._site = site
        self._features = [plot.scaled(scale) for plot in layout.features]
        plots = (*self._features, *self.zones.values())
        self._waters = [plot.area for plot in plots if plot.scenery in grounds.WET]
        self._areas = areas = {letter: plot.area for letter, plot in self.zones.items()}
        self._ways = [
            (way, ways.line_between(areas[way.start], areas[way.end])) for way in site.ways
        ]
        self._sights = [
            ways.line_between(areas[zone.letter], areas[seen], along=(0.82, 0.15), inside=16)
            for zone in site.zones
            for seen in zone.overlooks
        ]

    def scenery(self) -> Iterator[str]:
        props = list(self.props())
        used = dict.fromkeys(prop for prop, _ in props)
        yield f"<defs>{''.join(map(prop_definition, used))}</defs>"
        yield grounds.draw_ground(Plot(Scenery.GRASS, self.table), self.table.path, _CLOTH)
        for plot in self._features:
            if plot.scenery in grounds.WET:
                yield grounds.draw_water(plot, self.table)
            else:
                yield grounds.draw_ground(plot, grounds.outline(plot))
        for plot in (*self._pools(), *self.zones.values()):
            yield grounds.draw_ground(plot, grounds.outline(plot))
        for zone in self._site.zones:
            yield self._light(zone, 0.5) if zone.dark else self._light(zone, 0.3) + self._glow(zone)
        yield from (draw_prop(prop, *spot) for prop, spot in props)
        yield from (self._light(zone, 0.14) for zone in self._site.zones if zone.dark)
        built = (plot for plot in self._features if grounds.is_built(plot))
        yield from map(grounds.draw_edge, (*built, *self.zones.values()))

    def photograph(self, address: str) -> Iterator[str]:
        size = f'width="{self.table.width}" height="{self.table.depth}"'
        yield f'<path d="{self.table.path}" fill="{_CLOTH}"/>'
        yield f'<image href="{inert(address)}" {size} preserveAspectRatio="none"/>'
        for zone in self._site.zones:
            yield self._light(zone, 0.45 if zone.dark else 0.28)
            edge = f'<path d="{grounds.outline(self.zones[zone.letter])}" fill="none"'
            yield f'{edge} stroke="{INK}" stroke-width="4"/>'
            yield f'{edge} stroke="{VELLUM if zone.dark else _LAMPLIGHT}" stroke-width="2"/>'

    def markings(self) -> Iterator[str]:
        areas = self._areas
        yield f'<path d="{self.table.path}" fill="none" stroke="{SEPIA}" stroke-width="2"/>'
        yield from (self._track(way, line) for way, line in self._ways)
        yield from map(ways.draw_sight, self._sights)
        yield from (ways.draw_obstacle(way.kind, line, areas.values()) for way, line in self._ways)
        for zone in self._site.zones:
            yield labels.draw_label(self._site, zone, areas[zone.letter])

    def props(self) -> Iterator[tuple[Prop, Point]]:
        """Place every prop, clear of the names, signs and ways."""
        ends = [Area.around(*end, 18, 18) for _, line in self._ways for end in line]
        ends += [Area.around(*line.start, 16, 10) for line in self._sights]
        for plot in self._features:
            yield from grounds.furnish(plot, [*ends, *self._areas.values()], cover=False)
        for zone in self._site.zones:
            plot = self.zones[zone.letter]
            name = labels.name_box(zone, plot.area)
            signs = labels.signs_box(self._site, zone, plot.area)
            taken = [*ends, name, *([signs] if signs.width else [])]
            yield from grounds.furnish(plot, taken, cover=zone.cover)

    def _track(self, way: Way, line: ways.Line) -> str:
        """Draw a way to suit what it joins and crosses."""
        if way.kind is WayKind.GAP and any(one.holds(*line.at(0.5)) for one in self._waters):
            return ways.draw_bridge(line)
        ends = (self.zones[way.start], self.zones[way.end])
        if way.kind is WayKind.OPEN and not any(map(grounds.is_built, ends)):
            return ways.draw_footpath(line)
        return ways.draw_track(way.kind, line)

    def _pools(self) -> Iterator[Plot]:
        """Yield a stretch of water for each ford that crosses none."""
        for line in (line for way, line in self._ways if way.kind is WayKind.FORD):
            pool = Area.around(*line.at(0.5), *(max(dist(*line), 60),) * 2)
            if not any(map(pool.meets, self._waters)):
                yield Plot(Scenery.WATER, pool)

    def _light(self, zone: Zone, strength: float) -> str:
        """Wash a zone with night or with lamplight."""
        path = grounds.outline(self.zones[zone.letter])
        colour = labels.NIGHT if zone.dark else _LAMPLIGHT
        return f'<path d="{path}" fill="{colour}" opacity="{strength}"/>'

    def _glow(self, zone: Zone) -> str:
        """Draw a pool of lamplight in the middle of a zone."""
        area = self._areas[zone.letter]
        (x, y), reach = area.middle, min(area.width, area.depth)
        ring = f'<circle cx="{x:.0f}" cy="{y:.0f}" fill="#fffbd0" opacity=".22"'
        return "".join(f'{ring} r="{reach * share:.0f}"/>' for share in (0.46, 0.38, 0.3))


def _key(site: Site) -> Iterator[tuple[str, str]]:
    swatch = f'<path d="M-11-11h22v22h-22z" stroke="{INK}"'
    yield f'{swatch} fill="#efdc8e"/>', "lit"
    yield f'{swatch} fill="#626a86"/>', "dark"
    yield from labels.key_to_signs(site)
    if any(zone.overlooks for zone in site.zones):
        yield ways.EYE, "overlooks"
    yield from ways.key_to_ways({way.kind for way in site.ways})
