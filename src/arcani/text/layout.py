"""Plain text that survives being pasted into a mail or a chat."""

import unicodedata
from collections.abc import Iterable, Sequence


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """Join words as a sentence would: `a, b and c`."""
    *first, last = [*words] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(count: int, one: str, many: str | None = None) -> str:
    """Write a number with its noun: `1 turn`, `2 turns`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def section(heading: str, lines: Iterable[str]) -> str:
    """Write a heading over a list, or nothing if the list is empty."""
    items = [f"- {line}" for line in lines]
    return "\n".join([heading.upper(), *items]) if items else ""


def columns(rows: Iterable[Sequence[object]], indent: str = "") -> str:
    """Write rows with their cells lined up."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return "\n".join(indent + "  ".join(map(_padded, row, widths)).rstrip() for row in cells)


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(c) in "WF" for c in text)


def left_aside(passed_over: Iterable[str], dropped: Iterable[str]) -> list[str]:
    """Return a section for an order sheet's unread lines, and one for the orders that it drops."""
    sections = section("Passed over", passed_over), section("Saved orders that it drops", dropped)
    return list(filter(None, sections))
