"""The ways between zones, and the lines of sight."""

from collections.abc import Collection, Iterator
from math import atan2, degrees, dist
from typing import NamedTuple, TypeAlias

from arcani.drawing.inks import BLOOD, GOLD, INK, SEPIA, VELLUM
from arcani.drawing.sites.layout import Area
from arcani.raid.site import WayKind

Spot: TypeAlias = tuple[float, float]

_DOORWAY = 18
_INSIDE = 8
"""How far a way reaches into each of its zones."""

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
EYE = (
    f'<path d="M-8 0q8-9 16 0q-8 9-16 0z" fill="{VELLUM}" stroke="{BLOOD}"/>'
    f'<circle r="2.6" fill="{BLOOD}"/>'
)
_SIGHT = f'stroke="{BLOOD}" stroke-width="2" stroke-dasharray="2 5" stroke-linecap="round"'


class Line(NamedTuple):
    start: Spot
    end: Spot

    @property
    def path(self) -> str:
        return "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*self.start, *self.end)

    def at(self, share: float) -> Spot:
        (x1, y1), (x2, y2) = self
        return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share


def line_between(one: Area, other: Area, along: Spot = (0.5, 0.5), inside: float = _INSIDE) -> Line:
    """Join two areas squarely, or else corner to corner.

    `along` is how far across or down the sides that face each other the line runs.
    """

    def ends(axis: int) -> tuple[float, float]:
        (low, high), (other_low, other_high) = one[axis::2], other[axis::2]
        first, last = max(low, other_low), min(high, other_high)
        if last - first >= _DOORWAY:
            return (first + (last - first) * along[axis],) * 2
        if low + high < other_low + other_high:
            return high - inside, other_low + inside
        return low + inside, other_high - inside

    (x1, x2), (y1, y2) = ends(0), ends(1)
    if (x1, y1) == (x2, y2):  # the areas overlap
        between = Line(one.middle, other.middle)
        return Line(between.at(0.35), between.at(0.65))
    return Line((x1, y1), (x2, y2))


def draw_track(kind: WayKind, line: Line) -> str:
    """Draw the ground that a way covers. Through a wall, that makes a doorway."""

    def pen(colour: str, width: float, more: str = "") -> str:
        return f'<path d="{line.path}" stroke="{colour}" stroke-width="{width}" {more}/>'

    if kind is WayKind.PATH:
        dots = 'stroke-linecap="round" stroke-dasharray="0 8"'
        return pen(VELLUM, 7, dots) + pen(SEPIA, 4.5, dots)
    if kind is WayKind.FORD:
        stones = 'stroke-linecap="round" stroke-dasharray="1 11"'
        return pen("#d5e9ec", 20) + pen(INK, 8.5, stones) + pen("#c9b995", 7, stones)
    if kind in _ACROSS:
        return pen(VELLUM, 5) + pen(SEPIA, 2.5, 'stroke-dasharray="6 4"')
    return pen(SEPIA, _DOORWAY + 3) + pen("#f6ecd0", _DOORWAY)


def draw_footpath(line: Line) -> str:
    """Draw an open way that passes through no wall."""
    path = f'<path d="{line.path}" stroke-linecap="round"'
    return (
        f'{path} stroke="{SEPIA}" stroke-width="17" opacity=".6"/>'
        f'{path} stroke="#f0e2bb" stroke-width="15"/>'
    )


def draw_bridge(line: Line) -> str:
    """Draw the planks on either side of a gap that is over water."""
    path = f'<path d="{Line(line.start, line.at(0.42)).path}{Line(line.end, line.at(0.58)).path}"'
    return (
        f'{path} stroke="{INK}" stroke-width="21"/>'
        f'{path} stroke="#c0915a" stroke-width="18" stroke-dasharray="6 1"/>'
    )


def draw_obstacle(kind: WayKind, line: Line, zones: Collection[Area]) -> str:
    """Draw what bars a way, as near to its middle as is outside every zone."""
    art = _ACROSS.get(kind) or _UPRIGHT.get(kind)
    if not art:
        return ""
    spots = sorted(
        map(line.at, (n / 10 for n in range(1, 10))), key=lambda s: dist(s, line.at(0.5))
    )
    clear = (one for one in spots if not any(zone.holds(*one) for zone in zones))
    x, y = next(clear, spots[0])
    (x1, y1), (x2, y2) = line
    turned = degrees(atan2(y2 - y1, x2 - x1)) if kind in _ACROSS else 0
    return f'<g transform="translate({x:.0f} {y:.0f}) rotate({turned:.0f})">{art}</g>'


def draw_sight(line: Line) -> str:
    x, y = line.start
    return (
        f'<path d="{line.path}" stroke="{VELLUM}" stroke-width="4" opacity=".6"/>'
        f'<path d="{line.path}" {_SIGHT}/>'
        f'<g transform="translate({x:.0f} {y:.0f}) scale(1.3)">{EYE}</g>'
    )


def key_to_ways(kinds: Collection[WayKind]) -> Iterator[tuple[str, str]]:
    """Yield the sign and the name of each of these kinds of way."""
    sample = Line((-12, 0), (13, 0))
    if WayKind.OPEN in kinds:
        yield draw_track(WayKind.OPEN, sample), "open way"
    yield from ((art, kind.value) for kind, art in (_ACROSS | _UPRIGHT).items() if kind in kinds)
    if WayKind.PATH in kinds:
        yield draw_track(WayKind.PATH, sample), "faint path"
    if WayKind.FORD in kinds:
        yield draw_track(WayKind.FORD, sample), "ford"
