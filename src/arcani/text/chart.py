"""What was read from an Agent Odds chart."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from arcani.chance.odds import Origin
from arcani.intrigue.rules import LEVELS, Chart, rows_of
from arcani.text.layout import listed
from arcani.text.rulebook import chart_tables
from arcani.text.rulebook_out import table_in_text, wrapped


def chart_as_read(cells: Chart) -> str:
    """Write out a chart as it was understood, in a grid that reads back as the same chart."""
    blocks = [table_in_text(table) for table in chart_tables(cells)]
    if any(cell.origin is Origin.CLUB for cell in cells.values()):
        blocks.append(coverage(cells))
    return "\n\n".join(blocks)


def coverage(cells: Chart) -> str:
    every = len(rows_of(cells)) * len(LEVELS)
    if len(cells) == every:
        return f"It gives all {every} cells."
    alike: dict[str, list[str]] = {}
    for row, levels in _kept(cells).items():
        some = f"level{'s' if len(levels) > 1 else ''} {listed(_runs(levels))}"
        spans = "every level" if len(levels) == len(LEVELS) else some
        alike.setdefault(spans, []).append(row)
    lines = [wrapped(f"At {spans}: {', '.join(rows)}.", "  ") for spans, rows in alike.items()]
    return "\n".join(
        [f"It gives {len(cells)} of the {every} cells. These keep the default:", *lines]
    )


def chart_json(cells: Chart) -> dict[str, Any]:
    return {
        "cells": [
            {
                "target": row,
                "level": level,
                "success": str(cell.success),
                "corner": str(cell.corner),
                "origin": cell.origin,
            }
            for row in rows_of(cells)
            for level in LEVELS
            if (cell := cells.get((row, level)))
        ],
        "defaults": _kept(cells),
    }


def _kept(cells: Chart) -> dict[str, list[int]]:
    rows = rows_of(cells)
    lacking = {row: [level for level in LEVELS if (row, level) not in cells] for row in rows}
    return {row: levels for row, levels in lacking.items() if levels}


def _runs(levels: Sequence[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(levels), lambda pair: pair[1] - pair[0]):
        first, *rest = (level for _, level in run)
        yield f"{first} to {rest[-1]}" if rest else str(first)
