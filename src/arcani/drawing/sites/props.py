"""The small pieces of scenery, seen from above. Each is drawn about the origin."""

from enum import StrEnum

from arcani.drawing.inks import INK


class Prop(StrEnum):
    TREE = "tree"
    BUSH = "bush"
    REEDS = "reeds"
    BOULDER = "boulder"
    HAYSTACK = "haystack"
    BOAT = "boat"
    TENT = "tent"
    FIRE = "fire"
    WAGON = "wagon"
    BARRELS = "barrels"
    CRATES = "crates"
    TABLE = "table"
    DESK = "desk"
    CHEST = "chest"
    BED = "bed"
    CHIMNEY = "chimney"
    WELL = "well"
    HEARTH = "hearth"
    COTTAGE = "cottage"
    FLOWER_BED = "flower-bed"


_SIDE = 32
"""The side of the square that each prop's art fits in."""
_OBLONG = (Prop.WAGON, Prop.TENT, Prop.COTTAGE, Prop.TABLE, Prop.DESK, Prop.CHEST, Prop.CRATES)
_ENLARGED = {Prop.TREE: 1.2, Prop.TENT: 1.25, Prop.WAGON: 1.4, Prop.BED: 1.15, Prop.COTTAGE: 1.3}

_WOOD, _DARK_WOOD, _STONE = 'fill="#c0915a"', 'fill="#8a5f36"', 'fill="#b9b4a6"'
_CROWN = (
    '<path d="M-9-9a7 7 0 0 1 12-4a7 7 0 0 1 10 8a7 7 0 0 1-1 12a7 7 0 0 1-11 6a7 7 0 0 1-12-5'
    'a9 9 0 0 1 2-17z" fill="#6f9a4e" stroke="#2f4a22"/>'
    '<path d="M-7-2a5 5 0 0 1 6-5M2 7a5 5 0 0 0 6-6M-6 5l2 2" fill="none" stroke="#c2d98f"/>'
)
_BARREL = (
    f'<g transform="translate({{}} {{}})"><circle r="6.5" {_WOOD}/>'
    '<path d="M0-4.5a4.5 4.5 0 1 0 .1 0zM-1.6-4v8M1.6-4v8" fill="none" stroke-width=".6"/></g>'
)
_ART = {
    Prop.TREE: _CROWN,
    Prop.BUSH: f'<g transform="translate(-5 3) scale(.62)">{_CROWN}</g>'
    f'<g transform="translate(6 -3) scale(.55)">{_CROWN}</g>',
    Prop.REEDS: '<path d="M-2 11q-2-9-10-14M-1 11q0-12-4-19M1 11V-10M2 11q1-10 6-17M3 11q3-7 10-9" '
    'fill="none" stroke="#8fae4a" stroke-width="2"/>'
    '<path d="M1-8v-5M-5-7l-1.5-4M8-5l2-4" stroke="#6b3f1c" stroke-width="3"/>',
    Prop.BOULDER: f'<path d="M-13 3l3-11 10-4 8 6-1 11-11 4z" {_STONE}/>'
    f'<path d="M4 7l4-5 6 2-1 7-6 1z" {_STONE}/><path d="M-10-8l7 6 11-4M-3-2l-1 11" '
    'fill="none" stroke-width=".6"/>',
    Prop.HAYSTACK: '<circle r="11" fill="#dfc064"/><path d="M0-9v6M0 9V3M-9 0h6M9 0H3M-6-6l4 4'
    'M6 6l-4-4M6-6l-4 4M-6 6l4-4" stroke="#8a6a1f"/>',
    Prop.BOAT: f'<path d="M-14-6H2q9 1 13 6q-4 5-13 6h-16z" {_WOOD}/><path d="M-7-6V6M3-6V6"/>',
    Prop.TENT: '<path d="M-15 11L-6-7l13-4 9 16-12 6z" fill="#e2d9c0"/>'
    '<path d="M-15 11L-6-7 4 11z" fill="#fffdf4"/><path d="M-9 11l3-11 3 11z" fill="#4a3a28"/>',
    Prop.FIRE: '<circle r="8" fill="#5a4634" stroke="#b9b4a6" stroke-width="3.5" '
    'stroke-dasharray="1 4"/><path d="M0-8q7 7 4 11t-8 0q-2-3 1-6l1 2z" fill="#f08a24" '
    'stroke="#ffe08a"/>',
    Prop.WAGON: '<path d="M-14-10h8M0-10h7M-14 10h8M0 10h7" stroke-width="3"/>'
    f'<path d="M9-3h8M9 3h8" stroke-width="1.5"/><path d="M-16-7.5h26v15h-26z" {_WOOD}/>'
    '<path d="M-15-8H5q2 8 0 16h-20q-2-8 0-16z" fill="#fbf5e2"/>'
    '<path d="M-10-8q-1 8 0 16M-5-8V8M0-8q1 8 0 16" fill="none" stroke-width=".6"/>',
    Prop.BARRELS: "".join(_BARREL.format(*at) for at in ((-7, 6), (7, 6), (0, -6))),
    Prop.CRATES: f'<path d="M-13-11H2V4h-15zM2-1h11v12H2z" {_WOOD}/>'
    '<path d="M-13-11L2 4M2-11L-13 4M2 3h11M2 7h11" stroke-width=".7"/>',
    Prop.TABLE: f'<path d="M-11-12h22v3.5h-22zM-11 8.5h22V12h-22z" {_DARK_WOOD}/>'
    f'<path d="M-15-6h30V6h-30z" {_WOOD}/>'
    '<path d="M-8-2.5a2.5 2.5 0 1 0 .1 0zM8-2.5a2.5 2.5 0 1 0 .1 0z" fill="#fff" '
    'stroke-width=".5"/>',
    Prop.DESK: f'<path d="M-4 4h9v8h-9z" {_DARK_WOOD}/><path d="M-13-10h26V4h-26z" {_WOOD}/>'
    '<path d="M-5-7l8-1 1 8-8 1z" fill="#fff" stroke-width=".5"/>',
    Prop.CHEST: f'<path d="M-11-7h22V7h-22z" {_DARK_WOOD}/>'
    '<path d="M-6-7V7M6-7V7M0 3v4" stroke="#e2bb5e" stroke-width="1.6"/>',
    Prop.BED: f'<path d="M-12-16h24v32h-24z" {_DARK_WOOD}/><path d="M-10-13h20v27h-20z" '
    'fill="#fffdf4"/><path d="M-10-3h20v17h-20z" fill="#b8453a"/>'
    '<path d="M-7-11H7v5H-7z" fill="#fff" stroke-width=".6"/>',
    Prop.CHIMNEY: f'<path d="M-11-7h22V7h-22z" {_STONE}/>'
    f'<path d="M-5-3a3 3 0 1 0 .1 0zM5-3a3 3 0 1 0 .1 0z" fill="{INK}"/>',
    Prop.HEARTH: f'<path d="M-14-10h28V9h-28z" {_STONE}/><path d="M-9-5H9V9H-9z" fill="{INK}"/>'
    '<path d="M0-4q6 6 3 10t-7 0q-1-3 1-5l1 2z" fill="#f08a24" stroke="#ffe08a"/>',
    Prop.COTTAGE: '<path d="M-15-10h30v20h-30z" fill="#c97b57"/>'
    '<path d="M-15 10l8-10H7l8 10z" fill="#a8503a"/><path d="M-15-10l8 10M15-10L7 0"/>'
    f'<path d="M2-7h5v5H2z" {_STONE}/>',
    Prop.FLOWER_BED: '<circle r="12" fill="#6b4a2b" stroke="#6f9a4e" stroke-width="4"/>'
    '<path d="M-5-3h0M1-6h0M5 3h0M-2 5h0" stroke="#f3a6b8" stroke-width="4"/>'
    '<path d="M0 0h0M6-2h0M-6 3h0" stroke="#ffe08a" stroke-width="3"/>',
    Prop.WELL: f'<circle r="10" {_STONE}/><circle r="6" fill="#5d8fa8"/>'
    '<path d="M-13 0h26" stroke="#6b3f1c" stroke-width="2.5"/>',
}


def footprint(prop: Prop) -> tuple[float, float]:
    """Return a prop's width and depth."""
    width = _SIDE * _ENLARGED.get(prop, 1)
    return width, width * (0.72 if prop in _OBLONG else 1)


def prop_definition(prop: Prop) -> str:
    """Define a prop, for a plan's `defs`."""
    pen = f'stroke="{INK}" stroke-linejoin="round" stroke-linecap="round"'
    return f'<g id="site-{prop}" transform="scale({_ENLARGED.get(prop, 1)})" {pen}>{_ART[prop]}</g>'


def draw_prop(prop: Prop, x: float, y: float) -> str:
    return f'<use href="#site-{prop}" x="{x:.0f}" y="{y:.0f}"/>'
