"""Each kingdom's arms. No two of 64 share a design, so colour is never the only difference."""

from collections.abc import Iterable
from typing import NamedTuple

from arcani.drawing.inks import INK, VELLUM

_COLOURS = (
    *("#27548a", "#a02c22", "#2f6b3c", "#6b3d85", "#b3610f", "#17696e"),
    *("#33302e", "#a83a6c", "#6c6a1c", "#7a4a2a", "#4f6273", "#3d3a94"),
)
_DEVICES = (
    "M-1.5-7h3v4.5H6v3H1.5v7L0 8.5l-1.5-1v-7H-6v-3h4.5z",  # cross
    "M-6 0l6-5 6 5-.8 3.2L0-1l-5.2 4.2z",  # chevron
    "M0-3.8a3.3 3.3 0 1 0 .01 0z",  # roundel
    "M-6-7h2.8L5.6 2.2 3.6 5.6-6-4.2z",  # bend
    "M-6-7H0v6.5h6Q6 6 0 8.5v-9h-6z",  # quarters
    "M0-5.5l1.3 3.6h3.7l-3 2.4 1.1 3.7L0 2l-3.1 2.2 1.1-3.7-3-2.4h3.7z",  # star
    "M-6-2.7H6V1.5H-6z",  # fess
    "M-2-7h4V7.4L0 8.5l-2-1.1z",  # pale
    "M0-5.5l4 5.3L0 5.5-4-.2z",  # lozenge
    "M-6-7h2L0-2.5 4-7h2v2L1.8-.5l3.2 3.8-1.5 2.2L0 1.5l-3.5 4L-5 3.3-1.8-.5-6-5z",
    "M-2.5-4a4.2 4.2 0 1 0 5 0 2.9 2.9 0 1 1-5 0z",  # crescent
    "M-4.5-7h9L0 5z",  # pile
    "M-6-7H6v5H-6z",  # chief
    "M0-7h6v7Q6 6 0 8.5z",  # half
    "M-6-4.5H6V-2H-6zM-6 .5H6L5.3 3H-5.3z",  # bars
    "M-4.5-5h3v3h-3zM1.5-5h3v3h-3zM-1.5 1h3v3h-3z",  # billets
)
_SHIELD = "M-6-7H6v7Q6 6 0 8.5-6 6-6 0z"
_BANNER = "M-6-7H6V9.5L0 8.5l-6 1z"


class Arms(NamedTuple):
    number: int

    @property
    def id(self) -> str:
        return f"arms-{self.number}"

    @property
    def colour(self) -> str:
        return _COLOURS[self.number % len(_COLOURS)]

    def definition(self) -> str:
        return f'<g id="{self.id}">{self.art()}</g>'

    def art(self) -> str:
        variant, device = divmod(self.number, len(_DEVICES))
        field, charge = (VELLUM, self.colour) if variant % 2 else (self.colour, VELLUM)
        shape = _BANNER if variant >= 2 else _SHIELD
        return (
            f'<path d="{shape}" fill="{field}"/>'
            f'<path d="{_DEVICES[device]}" fill="{charge}"/>'
            f'<path d="{shape}" fill="none" stroke="{INK}" stroke-linejoin="round"/>'
        )


def arms_of(kingdoms: Iterable[str]) -> dict[str, Arms]:
    """The same for every reader, since all know which kingdoms there are."""
    return {kingdom: Arms(number) for number, kingdom in enumerate(sorted(kingdoms))}
