"""Where counters stand in a hex. They keep inside its incircle, and so inside any layout's hex."""

from math import cos, radians, sin
from typing import NamedTuple

MOST = 6
COUNTER = 13
"""The radius of a counter with its rim and badges, at a scale of 1."""

_INCIRCLE = 26
# By their number: the scale, and the degrees between neighbours. They overlap only at the badges.
_RING = {1: (1.1, 0), 2: (1, 104), 3: (0.9, 80), 4: (0.82, 68), 5: (0.76, 62), 6: (0.76, 60)}
_ALONE = 1.4


class Slot(NamedTuple):
    x: float
    y: float
    scale: float


def slots(count: int, *, around: bool) -> list[Slot]:
    """Place counters from left to right along a hex's foot. `around` leaves the middle free."""
    if count == 1 and not around:
        return [Slot(0, 0, _ALONE)]
    scale, apart = _RING[count]
    ring = _INCIRCLE - COUNTER * scale
    angles = (radians(apart * (n - (count - 1) / 2)) for n in range(count))
    return [Slot(ring * sin(angle), ring * cos(angle), scale) for angle in angles]
