"""A raid's site as a plan: zones as patches of ground, and the ways between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import atan2, cos, degrees, dist, pi, sin
from textwrap import wrap

from arcani.drawing import covers
from arcani.drawing.inks import BLOOD, GOLD, INK, LAND, MARGIN, SEPIA, SERIF, VELLUM, inert
from arcani.drawing.shapes import Box, Point, scatter
from arcani.raid.site import Site, Way, WayKind, Zone

RADIUS = 50
_APART = 138
"""The least distance between two zones, if the plan need not grow beyond `_LARGEST` for it."""
_SMALLEST, _LARGEST = 3.6, 30
"""Points of the plan to one of a site's x or y."""
_CORNERS = 11
_NIGHT, _NIGHT_INK, _LIT = "#4a5568", "#2c3442", "#fbeab4"

_BADGE = f'<circle r="12" fill="{VELLUM}" stroke="{INK}"/>'
_STONE = f'fill="#c9b995" stroke="{INK}" stroke-width=".9"'
_ACROSS = {
    WayKind.WALL: f'<path d="M-5-19h10v38H-5z" {_STONE}/>'
    f'<path d="M0-19v38M-5-10h5M0-5h5M-5 0h5M0 5h5M-5 10h5M0-14h5M0 14h5" stroke="{INK}" '
    'stroke-width=".6"/>',
    WayKind.CLIFF: f'<path d="M4-20l-3 8 3 8-3 8 3 8-2 8H-7l3-5-4-5 4-5-4-5 4-5-4-5 4-5-3-5z" '
    f'fill="#8d7a5c" stroke="{INK}" stroke-width=".9"/>',
    WayKind.DROP: f'{_BADGE}<path d="M-6-6l6 6-6 6M0-6l6 6-6 6" fill="none" stroke="{INK}" '
    'stroke-width="2"/>',
    WayKind.GAP: f'<path d="M-4-17l-3 9 3 7-3 9 3 9h8l3-9-3-9 3-7-3-9z" fill="{INK}"/>',
}
"""Drawn across a way that runs to the right."""
_UPRIGHT = {
    WayKind.DOOR: f'{_BADGE}<path d="M-3.5-1v-3a3.5 3.5 0 0 1 7 0v3" fill="none" stroke="{INK}" '
    f'stroke-width="1.6"/><path d="M-6-1H6v8H-6z" fill="{GOLD}" stroke="{INK}"/>',
    WayKind.GATE: f'{_BADGE}<path d="M-8 7V-6h3v2h3v-2h4v2h3v-2h3V7H3V2a3 3 0 0 0-6 0v5z" '
    f"{_STONE}/>",
}
_SIGNS = {
    "goal": f'<path d="M0-10l2.9 6.2 6.7.8-5 4.6 1.4 6.7L0 5l-6 3.3 1.4-6.7-5-4.6 6.7-.8z" '
    f'fill="{BLOOD}" stroke="{VELLUM}"/>',
    "task": f'<path d="M0-7l7 7-7 7-7-7z" fill="{GOLD}" stroke="{INK}"/>',
    "clothes": f'<path d="M-3-7h6l7 4-2 4-3-1v8H-5V0l-3 1-2-4z" fill="#7f9cc0" stroke="{INK}"/>',
    "way in": f'<path d="M-9-3h9v-5l9 8-9 8V3h-9z" fill="#6f9d5c" stroke="{INK}"/>',
    "way out": f'<path d="M9-3H0v-5l-9 8 9 8V3h9z" fill="{VELLUM}" stroke="{INK}"/>',
}
_EYE = (
    f'<path d="M-8 0q8-9 16 0q-8 9-16 0z" fill="{VELLUM}" stroke="{BLOOD}"/>'
    f'<circle r="2.6" fill="{BLOOD}"/>'
)
_PAINTS = (
    '<radialGradient id="site-lit"><stop stop-color="#fffbe6"/>'
    f'<stop offset="1" stop-color="{_LIT}"/></radialGradient>'
    '<pattern id="site-dark" width="6" height="6" patternUnits="userSpaceOnUse" '
    f'patternTransform="rotate(40)"><path d="M0 0h6v6H0z" fill="{_NIGHT}"/>'
    f'<path d="M0 3h6" stroke="{_NIGHT_INK}" opacity=".55"/></pattern>'
    '<pattern id="site-grass" width="74" height="58" patternUnits="userSpaceOnUse">'
    '<path d="M11 14l-1-3M14 14v-4M17 14l1-3M48 43l-1-3M51 43v-4M54 43l1-3" '
    f'stroke="{SEPIA}" stroke-width=".7" opacity=".4"/></pattern>'
)
_BUSH = '<use href="#motif-forest" transform="translate({:.0f} {:.0f}) scale(1.7)"/>'
_SIGHT = f'stroke="{BLOOD}" stroke-width="1.4" stroke-dasharray="2 5" stroke-linecap="round"'


@dataclass(frozen=True)
class SitePlan:
    box: Box
    svg: str
    """What goes inside an `svg` element."""
    centres: dict[str, Point]
    outlines: dict[str, str]
    """Each zone's, as a path."""
    key: list[tuple[str, str]]
    """Each sign that the plan has, drawn about the origin, and its meaning."""


def site_plan(site: Site) -> SitePlan:
    nearest = min((dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(site.zones, 2)), default=1)
    scale = min(max(_APART / nearest, _SMALLEST), _LARGEST)
    centres = {zone.letter: (round(zone.x * scale), round(zone.y * scale)) for zone in site.zones}
    outlines = {letter: _patch(centre) for letter, centre in centres.items()}
    box = Box.around(centres.values(), RADIUS + 18)
    layers = [
        f"<defs>{covers.motif(covers.FOREST)}{_PAINTS}</defs>",
        f'<path d="{box.path}" fill="{MARGIN}"/><path d="{box.path}" fill="url(#site-grass)"/>',
        f'<path d="{box.grown(-5).path}" fill="none" stroke="{SEPIA}"/>',
        *(_track(way, centres) for way in site.ways),
        *(_ground(zone, centres[zone.letter], outlines[zone.letter]) for zone in site.zones),
        *(_sight(centres[z.letter], centres[to]) for z in site.zones for to in z.overlooks),
        *(_obstacle(way, centres) for way in site.ways),
        *(_label(site, zone, centres[zone.letter]) for zone in site.zones),
    ]
    svg = f'<g font-family="{SERIF}" text-anchor="middle">{"".join(layers)}</g>'
    return SitePlan(box, svg, centres, outlines, list(_key(site)))


def draw_site(site: Site) -> str:
    """Draw a site's plan with a title and a key, to save or print."""
    plan = site_plan(site)
    x, y, width, height = plan.box
    across = max(width // 130, 1)
    key = "".join(
        f'<g transform="translate({x + 26 + 130 * (n % across)} '
        f'{y + height + 22 + 40 * (n // across)})">{art}<text x="20" y="5">{words}</text></g>'
        for n, (art, words) in enumerate(plan.key)
    )
    page = Box(x, y - 50, width, height + 56 + 40 * -(-len(plan.key) // across))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{page}" role="img" fill="{INK}" '
        f'font-family="{SERIF}"><title>{inert(site.name)}</title>'
        f'<path d="{page.path}" fill="{MARGIN}"/><text x="{x + width // 2}" y="{y - 14}" '
        f'font-size="28" text-anchor="middle">{inert(site.name)}</text>{plan.svg}'
        f'<g font-size="14">{key}</g></svg>\n'
    )


def _around(centre: Point, angle: float, radius: float) -> tuple[float, float]:
    return centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)


def _patch(centre: Point) -> str:
    """Make a zone's rounded outline, which is never quite the same twice."""
    rim = [
        _around(centre, 2 * pi * n / _CORNERS, RADIUS - 1 + scatter((centre[0] + n, centre[1])) % 9)
        for n in range(_CORNERS)
    ]
    sides = [
        ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in zip(rim, rim[1:] + rim, strict=False)
    ]
    curves = (
        f"Q{corner[0]:.0f} {corner[1]:.0f} {side[0]:.0f} {side[1]:.0f}"
        for corner, side in zip(rim, sides, strict=True)
    )
    return f"M{sides[-1][0]:.0f} {sides[-1][1]:.0f}{''.join(curves)}z"


def _ground(zone: Zone, centre: Point, outline: str) -> str:
    fill = "dark" if zone.dark else "lit"
    glow = (
        ""
        if zone.dark
        else f'<path d="{outline}" stroke="{GOLD}" stroke-width="12" opacity=".35"/>'
    )
    spots = (_around(centre, pi * turn, RADIUS - 3) for turn in (0.93, 0.76, 0.1, 0.27))
    bushes = "".join(_BUSH.format(x, y + 8) for x, y in spots) * zone.cover
    patch = f'<path d="{outline}" fill="url(#site-{fill})" stroke="{INK}" stroke-width="1.3"/>'
    return glow + patch + bushes


def _track(way: Way, centres: dict[str, Point]) -> str:
    (x1, y1), (x2, y2) = centres[way.start], centres[way.end]
    line = f'<path d="M{x1} {y1}L{x2} {y2}" fill="none" stroke-linecap="round"'
    if way.kind is WayKind.PATH:
        return f'{line} stroke="{SEPIA}" stroke-width="4" stroke-dasharray="0 8"/>'
    if way.kind in _ACROSS:
        return f'{line} stroke="{SEPIA}" stroke-width="2" stroke-dasharray="6 4"/>'
    return f'{line} stroke="{SEPIA}" stroke-width="12"/>{line} stroke="{LAND}" stroke-width="9.5"/>'


def _obstacle(way: Way, centres: dict[str, Point]) -> str:
    """Draw a way's obstacle, in the longest stretch of the way that no other zone covers."""
    (x1, y1), (x2, y2) = centres[way.start], centres[way.end]
    along = ((x1 + (x2 - x1) * n / 20, y1 + (y2 - y1) * n / 20) for n in range(1, 20))
    x, y = max(along, key=lambda spot: min(dist(spot, centre) for centre in centres.values()))
    turned = degrees(atan2(y2 - y1, x2 - x1)) if way.kind in _ACROSS else 0
    art = _ACROSS.get(way.kind) or _UPRIGHT.get(way.kind)
    return (
        f'<g transform="translate({x:.0f} {y:.0f}) rotate({turned:.0f})">{art}</g>' if art else ""
    )


def _sight(start: Point, end: Point) -> str:
    """Draw a line of sight between two zones, a little aside from any way between them."""
    angle = atan2(end[1] - start[1], end[0] - start[0])
    (x1, y1), (x2, y2) = (
        _around(start, angle + 0.42, RADIUS),
        _around(end, angle + pi - 0.42, RADIUS),
    )
    return (
        f'<path d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" {_SIGHT}/>'
        f'<g transform="translate({x1:.0f} {y1:.0f})">{_EYE}</g>'
    )


def _signs(site: Site, zone: Zone) -> list[str]:
    tasks = [task for task in site.tasks if task.zone == zone.letter]
    has = {
        "way in": zone.entry,
        "way out": zone.exit,
        "goal": any(task.goal for task in tasks),
        "task": any(not task.goal for task in tasks),
        "clothes": zone.clothes,
    }
    return [sign for sign, there in has.items() if there]


def _label(site: Site, zone: Zone, centre: Point) -> str:
    """Draw a zone's name at the top and its signs at the foot, leaving the middle for figures."""
    ink, halo = (VELLUM, _NIGHT_INK) if zone.dark else (INK, VELLUM)
    lines = wrap(f"{zone.letter} {zone.name}", 13, max_lines=2, placeholder="…")
    top = -17 - 16 * (len(lines) - 1)
    words = [inert(line) for line in lines]
    words[0] = f'<tspan font-weight="700">{zone.letter}</tspan>{words[0][len(zone.letter) :]}'
    name = "".join(f'<text y="{top + 16 * n}">{line}</text>' for n, line in enumerate(words))
    signs = _signs(site, zone)
    row = "".join(
        f'<g transform="translate({21 * n - 10.5 * (len(signs) - 1):g} 38)">{_SIGNS[sign]}</g>'
        for n, sign in enumerate(signs)
    )
    return (
        f'<g transform="translate({centre[0]} {centre[1]})">{row}<g font-size="17" fill="{ink}" '
        f'stroke="{halo}" stroke-width="3.5" stroke-linejoin="round" paint-order="stroke">'
        f"{name}</g></g>"
    )


def _key(site: Site) -> Iterator[tuple[str, str]]:
    yield f'<circle r="11" fill="{_LIT}" stroke="{INK}"/>', "lit"
    yield f'<circle r="11" fill="{_NIGHT}" stroke="{INK}"/>', "dark"
    if any(zone.cover for zone in site.zones):
        yield _BUSH.format(0, 10), "cover"
    if any(zone.overlooks for zone in site.zones):
        yield _EYE, "overlooks"
    used = {sign for zone in site.zones for sign in _signs(site, zone)}
    yield from ((art, sign) for sign, art in _SIGNS.items() if sign in used)
    kinds = {way.kind for way in site.ways}
    yield from ((art, kind.value) for kind, art in (_ACROSS | _UPRIGHT).items() if kind in kinds)
    if WayKind.PATH in kinds:
        yield _track(Way("a", "b", WayKind.PATH), {"a": (-12, 0), "b": (13, 0)}), "faint path"
