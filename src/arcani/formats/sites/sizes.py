"""The size of a table or of a piece of scenery, as wargamers write it: `4 x 3 ft`."""

import re
import unicodedata

from arcani import limits
from arcani.errors import Refused
from arcani.names import quote
from arcani.raid.scenery import Size, Unit

_UNITS = {
    r"mm|millimet(?:re|er)s?": (1, Unit.CENTIMETRES),
    r"cms?|centimet(?:re|er)s?": (10, Unit.CENTIMETRES),
    r"m|met(?:re|er)s?": (1000, Unit.CENTIMETRES),
    r"""ins?|inch(?:es)?|["”“]|['’′]{2}""": (25.4, Unit.INCHES),
    r"ft|foot|feet|['’‘′]": (304.8, Unit.INCHES),
}
_BY = re.compile(r"[x×*]|by")
_NUMBER = r"[0-9]{1,5}(?:[.,][0-9]{1,2})?"
_LENGTH = re.compile(
    rf"""(?:(?P<feet>[0-9]{{1,2}}) ?(?:ft|foot|feet|['’′]) ?(?=[0-9]))?"""
    rf"(?P<number>{_NUMBER}) ?(?P<unit>[^0-9.]*)\.?"
)
_FOOT, _SMALLEST_PIECE, _SMALLEST_TABLE = 304.8, 25, 300


def parse_table(text: str) -> Size:
    """Read a table's size, or refuse one that no club has."""
    size = _parse(text)
    sides = (size.width, size.depth)
    if min(sides) < _SMALLEST_TABLE or max(sides) > limits.TABLE_MILLIMETRES:
        most = limits.TABLE_MILLIMETRES // 1000
        raise Refused(f"A table's sides are from 30 cm (1 ft) to {most} m, not {quote(text)}.")
    return size


def parse_piece(text: str) -> Size:
    """Read the size of a zone or a feature."""
    size = _parse(text)
    if min(size.width, size.depth) < _SMALLEST_PIECE:
        raise Refused(f"Scenery is at least 2.5 cm (1 in) each way, not {quote(text)}.")
    return size


def size_as_text(size: Size) -> str:
    """Write a size as a file has it, in whole centimetres or inches."""
    width, depth = (round(side / size.unit.millimetres) for side in (size.width, size.depth))
    return f"{width} x {depth} {size.unit}"


def _parse(text: str) -> Size:
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    sides = [_LENGTH.fullmatch(side.strip()) for side in _BY.split(plain)]
    if len(sides) == 2 and sides[0] and sides[1]:
        spelled = [side["unit"] or ("in" if side["feet"] else "") for side in sides if side]
        across, down = _unit(spelled[0] or spelled[1]), _unit(spelled[1] or spelled[0])
        if across and down:
            return Size(_length(sides[0], across[0]), _length(sides[1], down[0]), across[1])
    raise Refused(
        f"{quote(text)} is not a size. Give the width, the depth and a unit, like "
        '"4 x 3 ft", "12 x 9 in" or "120 x 90 cm".'
    )


def _unit(spelled: str) -> tuple[float, Unit] | None:
    """Return a unit's length in millimetres, and what those who use it measure in."""
    return next((unit for names, unit in _UNITS.items() if re.fullmatch(names, spelled)), None)


def _length(side: re.Match[str], unit: float) -> int:
    return round(int(side["feet"] or 0) * _FOOT + float(side["number"].replace(",", ".")) * unit)
