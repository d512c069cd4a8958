"""The pictures of places and people, each centred on the origin."""

from collections.abc import Mapping

from arcani.drawing.inks import BLOOD, GOLD, INK, ROOF, VELLUM, inert
from arcani.intrigue.terms import LEADERS, NOBLES, Rank

_SHADED = "#d9c9a3"


def _building(walls: str, shaded: str, roofs: str, openings: str, width: int) -> str:
    return (
        f'<ellipse cy="2" rx="{width + 4}" ry="5" fill="{INK}" opacity=".16"/>'
        f'<g stroke="{INK}" stroke-width=".9" stroke-linejoin="round">'
        f'<path d="{walls}" fill="{VELLUM}"/><path d="{shaded}" fill="{_SHADED}"/>'
        f'<path d="{roofs}" fill="{ROOF}"/></g><path d="{openings}" fill="{INK}"/>'
    )


_PLACES = {
    "village": _building(
        "M-11 3v-7l4.5-5 4.5 5v7zM1 3v-5h10v5z",
        "M-2 3v-5h3v5z",
        "M-12.5-3.5l6-7 6 7-1.3 1-4.7-5.3-4.7 5.3zM-.5-2l3-5h7l3 5z",
        "M-7.7 3v-4h2.4v4zM5-.7h2v2H5z",
        11,
    ),
    "town": _building(
        "M-4 3v-18h8V3zM-15 3v-9h11v9z",
        "M4 3v-10h11V3z",
        "M-5.5-15L0-23l5.5 8zM-16.5-6l3-6H-4v6zM4-7v-6h9.5l3 6z",
        "M-2 3v-4a2 2 0 0 1 4 0v4zM-1-12h2v3.5h-2zM-12.5-3h2v2.5h-2zM-8.5-3h2v2.5h-2z"
        "M6.5-4h2v2.5h-2zM10.5-4h2v2.5h-2z",
        15,
    ),
    "city": _building(
        "M-7-7v-10H7v10zM-22 3v-16h8V3zM14 3v-16h8V3z",
        "M-14 3V-9h3v2h3v-2h3v2h3.5v-2h3v2H5v-2h3v2h3v-2h3V3z",
        "M-8-17a8 7.5 0 0 1 16 0zM-23.5-13l5.5-8 5.5 8zM12.5-13l5.5-8 5.5 8z",
        "M-3 3v-4a3 3 0 0 1 6 0v4zM-19-9h2v4h-2zM17-9h2v4h-2z"
        "M-4.5-15h1.5v4h-1.5zM-.75-15h1.5v4h-1.5zM3-15h1.5v4H3z",
        21,
    ),
}

GLYPHS = {
    "king": "M-5 2.2L-6-3.5l3.3 2.7L0-5.5l2.7 4.7L6-3.5 5 2.2zM-5 3.2H5v1.5H-5z",
    "noble": "M0-5.8a2.7 2.9 0 1 0 .01 0zM-5.2 5q0-4 3.4-4.4L0 3 1.8.6Q5.2 1 5.2 5z",
    "priestess": "M0-6.5q3 3 2.3 5T0 .3-2.4-1.5 0-6.5zM-5 1H5Q4 3.6 1 4v1h2v1h-6V5h2V4q-3-.4-4-3z",
    "leader": "M-5.8-1.5a6 5.5 0 0 1 11.6 0L4.2-1a4.4 3.8 0 0 0-8.4 0z"
    "M-3.5 0a3.5 3 0 0 1 7 0v4L1.2 6V2.4l1.4-.6V.8H.5v2h-1v-2h-2.1v1l1.4.6V6L-3.5 4z",
    "agent": "M0-8.3Q3.4-3.5 1.5 1.4h-3Q-3.4-3.5 0-8.3z"
    "M-3.6 1.3Q0 3 3.6 1.3q-.4 2-2.8 2.3v2.2a1.3 1.3 0 1 1-1.6 0V3.6q-2.4-.3-2.8-2.3z",
    "legion": "M-.6-5H.6V7.5H-.6zM-5-4.4H5v1.1H-5zM0-7.8L1.4-6 0-4.5-1.4-6z"
    "M-4.2-2.7h8.4V4L2.1 2.6 0 4l-2.1-1.4L-4.2 4z",
}
# A square for a legion, a diamond for an agent and a disc for anyone else.
_COUNTERS = dict.fromkeys(GLYPHS, "M0-9a9 9 0 1 0 .01 0z")
_COUNTERS |= {"legion": "M-8-8.5H8v17H-8z", "agent": "M0-11l10 11L0 11-10 0z"}
_SWORD = f'd="M0-11l1.6 3V4H5v1.8H1V10h-2V5.8h-4V4h3.4V-8z" fill="{VELLUM}"'
_MARKS = {
    "capital": f'<path d="{GLYPHS["king"]}" fill="{GOLD}" stroke="{INK}" stroke-width=".8"/>',
    "wound": f'<path d="M0-4.5Q3 0 3 1a3 3 0 0 1-6 0q0-1 3-5.5z" fill="{BLOOD}" '
    f'stroke="{VELLUM}" stroke-width=".9"/>',
    "battle": f'<circle r="11" fill="{BLOOD}" stroke="{INK}"/><g stroke="{INK}" stroke-width=".6">'
    f'<path {_SWORD} transform="rotate(45)"/><path {_SWORD} transform="rotate(-45)"/></g>',
}


def definitions(signs: Mapping[str, str]) -> str:
    """Define the SVG icons and counters, with a theme's `signs` in place of the usual ones."""
    icons = (f'<g id="icon-{name}">{art}</g>' for name, art in (_PLACES | _MARKS).items())
    counters = (
        f'<g id="counter-{glyph}"><path d="{shape}" stroke-linejoin="round"/>'
        f'<path d="{inert(signs.get(glyph, GLYPHS[glyph]))}" fill="{VELLUM}" stroke="none"/></g>'
        for glyph, shape in _COUNTERS.items()
    )
    return "".join([*icons, *counters])


def counter(glyph: str, colour: str, *, own: bool = False) -> str:
    """Draw a counter. The reader's own have a gold rim."""
    face = f'<use href="#counter-{glyph}" fill="{colour}"'
    if not own:
        return f'{face} stroke="{INK}"/>'
    return f'{face} stroke="{INK}" stroke-width="3.2"/>{face} stroke="{GOLD}" stroke-width="1.4"/>'


def icon(name: str, x: float = 0, y: float = 0, more: str = "") -> str:
    return f'<use href="#icon-{name}" x="{x:g}" y="{y:g}"{more and " " + more}/>'


def glyph_of(rank: Rank) -> str:
    if rank in NOBLES:
        return "noble"
    return "leader" if rank in LEADERS else rank.removeprefix("high-")
