"""Names for recruits, built the Germanic way from two halves."""

from collections.abc import Container, Sequence
from itertools import count

from arcani.names import fold

_FIRST = (
    *("Adal", "Agi", "Ala", "Ans", "Arn", "Balde", "Chlodo", "Dago", "Eber", "Erman", "Frithi"),
    *("Gaise", "Gunde", "Hilde", "Ingo", "Leude", "Mero", "Rade", "Ragna", "Sigi", "Theode"),
)
_LAST = ("bald", "bert", "gar", "gast", "gis", "hard", "mer", "mund", "ric", "ulf", "vin", "wald")

NAMES = tuple(
    first.rstrip("aeio") + last if last[0] == "u" else first + last
    for last in _LAST
    for first in _FIRST
)


def unused_name(start: int, taken: Container[str], among: Sequence[str] = NAMES) -> str:
    """The first name from `among[start]` on whose folded form is not `taken`."""
    names = [*among[start:], *among[:start]]
    candidates = (f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in names)
    return next(name for name in candidates if fold(name) not in taken)
