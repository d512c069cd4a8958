"""Each kingdom's arms. No two of 64 share a design, so colour is never the only difference."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from arcani.drawing.inks import INK, VELLUM

_COLOURS = {
    "blue": "#27548a",
    "red": "#a02c22",
    "green": "#2f6b3c",
    "purple": "#6b3d85",
    "orange": "#b3610f",
    "teal": "#17696e",
    "black": "#33302e",
    "rose": "#a83a6c",
    "olive": "#6c6a1c",
    "brown": "#7a4a2a",
    "slate": "#4f6273",
    "indigo": "#3d3a94",
}
_DEVICES = {
    "cross": "M-1.5-7h3v4.5H6v3H1.5v7L0 8.5l-1.5-1v-7H-6v-3h4.5z",
    "chevron": "M-6 0l6-5 6 5-.8 3.2L0-1l-5.2 4.2z",
    "roundel": "M0-3.8a3.3 3.3 0 1 0 .01 0z",
    "bend": "M-6-7h2.8L5.6 2.2 3.6 5.6-6-4.2z",
    "quarters": "M-6-7H0v6.5h6Q6 6 0 8.5v-9h-6z",
    "star": "M0-5.5l1.3 3.6h3.7l-3 2.4 1.1 3.7L0 2l-3.1 2.2 1.1-3.7-3-2.4h3.7z",
    "fess": "M-6-2.7H6V1.5H-6z",
    "pale": "M-2-7h4V7.4L0 8.5l-2-1.1z",
    "lozenge": "M0-5.5l4 5.3L0 5.5-4-.2z",
    "saltire": "M-6-7h2L0-2.5 4-7h2v2L1.8-.5l3.2 3.8-1.5 2.2L0 1.5l-3.5 4L-5 3.3-1.8-.5-6-5z",
    "crescent": "M-2.5-4a4.2 4.2 0 1 0 5 0 2.9 2.9 0 1 1-5 0z",
    "pile": "M-4.5-7h9L0 5z",
    "chief": "M-6-7H6v5H-6z",
    "half": "M0-7h6v7Q6 6 0 8.5z",
    "bars": "M-6-4.5H6V-2H-6zM-6 .5H6L5.3 3H-5.3z",
    "billets": "M-4.5-5h3v3h-3zM1.5-5h3v3h-3zM-1.5 1h3v3h-3z",
}
DESIGNS = 4 * len(_DEVICES)
_SHIELD = "M-6-7H6v7Q6 6 0 8.5-6 6-6 0z"
_BANNER = "M-6-7H6V9.5L0 8.5l-6 1z"


class Arms(NamedTuple):
    number: int

    @property
    def id(self) -> str:
        return f"arms-{self.number}"

    @property
    def colour(self) -> str:
        return _COLOURS[self._tincture]

    @property
    def _tincture(self) -> str:
        return list(_COLOURS)[self.number % len(_COLOURS)]

    @property
    def about(self) -> str:
        variant, device = divmod(self.number, len(_DEVICES))
        field, charge = ("white", self._tincture) if variant % 2 else (self._tincture, "white")
        shape = "banner" if variant >= 2 else "shield"
        return f"{charge.title()} {list(_DEVICES)[device]} on {field} {shape}"

    def definition(self) -> str:
        return f'<g id="{self.id}">{self.art()}</g>'

    def art(self) -> str:
        variant, device = divmod(self.number, len(_DEVICES))
        field, charge = (VELLUM, self.colour) if variant % 2 else (self.colour, VELLUM)
        shape = _BANNER if variant >= 2 else _SHIELD
        return (
            f'<path d="{shape}" fill="{field}"/>'
            f'<path d="{list(_DEVICES.values())[device]}" fill="{charge}"/>'
            f'<path d="{shape}" fill="none" stroke="{INK}" stroke-linejoin="round"/>'
        )


def arms_of(kingdoms: Iterable[str], chosen: Mapping[str, int] | None = None) -> dict[str, Arms]:
    """Give each kingdom the shield that it chose, or else the first that is free."""
    chosen = chosen or {}
    free = (number for number in count() if number not in chosen.values())
    return {k: Arms(chosen[k] if k in chosen else next(free)) for k in sorted(kingdoms)}
