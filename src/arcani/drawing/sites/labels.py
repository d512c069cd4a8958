"""What is written on a zone: its name above the figures, and its signs in the bottom corner."""

from collections.abc import Iterator
from textwrap import wrap

from arcani.drawing.inks import BLOOD, GOLD, INK, VELLUM, inert
from arcani.drawing.sites.layout import Area
from arcani.raid.alarm import Alarm
from arcani.raid.site import Site, Zone

NIGHT = "#12205c"
_LETTER, _LINE, _SIGN = 8.4, 16, 20
"""The width of a letter, the height of a line, and the side of a sign."""
_FIGURES = 12
"""How far above a zone's middle its figures reach."""

_SIGNS = {
    "goal": f'<path d="M0-10l2.9 6.2 6.7.8-5 4.6 1.4 6.7L0 5l-6 3.3 1.4-6.7-5-4.6 6.7-.8z" '
    f'fill="{BLOOD}" stroke="{VELLUM}"/>',
    "task": f'<path d="M0-7l7 7-7 7-7-7z" fill="{GOLD}" stroke="{INK}"/>',
    "clothes": f'<path d="M-3-7h6l7 4-2 4-3-1v8H-5V0l-3 1-2-4z" fill="#7f9cc0" stroke="{INK}"/>',
    "way in": f'<path d="M-9-3h9v-5l9 8-9 8V3h-9z" fill="#6f9d5c" stroke="{INK}"/>',
    "way out": f'<path d="M9-3H0v-5l-9 8 9 8V3h9z" fill="{VELLUM}" stroke="{INK}"/>',
    "way in and out": f'<path d="M-10 0l7-8v5h6v-5l7 8-7 8V3h-6v5z" fill="#8fd07a" '
    f'stroke="{INK}"/>',
    "cover": f'<path d="M-7-8H7v8q0 6-7 9q-7-3-7-9z" fill="#d9d4c5" stroke="{INK}"/>'
    f'<path d="M0-8h7v8q0 6-7 9z" fill="#6d7d49" stroke="{INK}"/>',
    "sleepers": f'<circle r="9" fill="{VELLUM}" stroke="{INK}"/>'
    f'<path d="M-5-4h6l-6 8h6M2.5-3h3l-3 4h3" fill="none" stroke="{INK}" stroke-width="1.2"/>',
    "load": f'<path d="M-4-9h8L2-4q7 4 6 10q-8 4-16 0q-1-6 6-10z" fill="#c0915a" stroke="{INK}"/>',
}


def draw_label(site: Site, zone: Zone, area: Area) -> str:
    ink, halo = (VELLUM, NIGHT) if zone.dark else (INK, VELLUM)
    lines, box = _lines(zone, area), name_box(zone, area)
    words = [inert(line) for line in lines]
    words[0] = f'<tspan font-weight="700">{zone.letter}</tspan>{words[0][len(zone.letter) :]}'
    name = "".join(
        f'<text x="{area.middle[0]:.0f}" y="{box.top + _LINE * n + 12:.0f}">{line}</text>'
        for n, line in enumerate(words)
    )
    row = signs_box(site, zone, area)
    signs = "".join(
        f'<g transform="translate({row.left + _SIGN * (n + 0.5):.0f} {row.middle[1]:.0f})">'
        f"{_SIGNS[sign]}</g>"
        for n, sign in enumerate(_signs(site, zone))
    )
    return (
        f'{signs}<g font-size="17" fill="{ink}" stroke="{halo}" stroke-width="3.5" '
        f'stroke-linejoin="round" paint-order="stroke">{name}</g>'
    )


def name_box(zone: Zone, area: Area) -> Area:
    """Return the ground that a zone's name covers."""
    lines, (x, y) = _lines(zone, area), area.middle
    depth = _LINE * len(lines)
    return Area.around(x, y - _FIGURES - depth / 2, _LETTER * max(map(len, lines)), depth)


def signs_box(site: Site, zone: Zone, area: Area) -> Area:
    """Return the ground that a zone's signs cover."""
    left, bottom = area.left + 6, area.bottom - 6
    return Area(left, bottom - _SIGN, left + _SIGN * len(_signs(site, zone)), bottom)


def key_to_signs(site: Site) -> Iterator[tuple[str, str]]:
    """Yield each sign that the site's zones have, and its meaning."""
    used = {sign for zone in site.zones for sign in _signs(site, zone)}
    yield from ((art, sign) for sign, art in _SIGNS.items() if sign in used)


def _lines(zone: Zone, area: Area) -> list[str]:
    letters = min(max(round(area.width / _LETTER), 13), 20)
    return wrap(f"{zone.letter} {zone.name}", letters, max_lines=2, placeholder="…")


def _signs(site: Site, zone: Zone) -> list[str]:
    tasks = [task for task in site.tasks if task.zone == zone.letter]
    posts = [post for post in site.manned(0) if post.round[0] == zone.letter]
    standing = [post for post in posts if set(post.round) == {zone.letter}]
    has = {
        "way in and out": zone.entry and zone.exit,
        "way in": zone.entry and not zone.exit,
        "way out": zone.exit and not zone.entry,
        "goal": any(task.goal for task in tasks) or any(post.goal for post in standing),
        "task": any(not task.goal for task in tasks),
        "load": any(task.load for task in tasks),
        "clothes": zone.clothes,
        "cover": zone.cover,
        "sleepers": any(post.sleeps_until is not Alarm.CALM for post in posts),
    }
    return [sign for sign, there in has.items() if there]
