"""The rulers and grid that make a plan a set-up map."""

from arcani.drawing.inks import INK, SERIF, VELLUM
from arcani.drawing.shapes import Box
from arcani.raid.scenery import Size, Unit

_SQUARES = {Unit.INCHES: (3, 6, 12, 24), Unit.CENTIMETRES: (10, 20, 50, 100)}
_TICKS = {Unit.INCHES: 6, Unit.CENTIMETRES: 5}
"""How many parts the side of a square is marked in, or as near as whole units allow."""
_MOST_SQUARES = 10


def grid_square(table: Size, unit: Unit) -> int:
    """Return the side of the grid's squares, in that unit."""
    longer = max(table.width, table.depth) / unit.millimetres
    sides = _SQUARES[unit]
    return next((side for side in sides if longer / side <= _MOST_SQUARES), sides[-1])


def ruled_box(plan: Box) -> Box:
    """Return a plan's box, with room for its rulers."""
    size = _lettering(plan)
    return Box(-3 * size, -2 * size, plan.width + 4 * size, plan.height + 5 * size // 2)


def draw_rulers(plan: Box, table: Size, unit: Unit) -> str:
    """Draw a grid over a plan, and a ruler along its top and down its left."""
    size, square = _lettering(plan), grid_square(table, unit)
    points = plan.width / table.width * unit.millimetres
    tick = max(square // _TICKS[unit], 1)
    across, down = (
        range(0, int(side / unit.millimetres + 0.1) + 1, tick)
        for side in (table.width, table.depth)
    )
    ticks = [f"M{n * points:.1f} 0v-{size / (4 if n % square else 2)}" for n in across]
    ticks += [f"M0 {n * points:.1f}h-{size / (4 if n % square else 2)}" for n in down]
    columns, rows = ([n for n in marks if not n % square] for marks in (across, down))
    grid = [f"M{n * points:.1f} 0V{plan.height}" for n in columns]
    grid += [f"M0 {n * points:.1f}H{plan.width}" for n in rows]
    numbers = [
        f'<text x="{n * points:.0f}" y="{-0.75 * size}" text-anchor="middle">{n or unit}</text>'
        for n in columns
    ]
    numbers += [
        f'<text x="{-0.7 * size:.0f}" y="{n * points + size / 3:.0f}" text-anchor="end">{n}</text>'
        for n in rows
    ]
    return (
        f'<path d="{"".join(grid)}" stroke="{VELLUM}" stroke-width="1.8" opacity=".25"/>'
        f'<path d="{"".join(grid)}" stroke="{INK}" stroke-width=".6" opacity=".45"/>'
        f'<path d="{"".join(ticks)}" stroke="{INK}"/>'
        f'<g font-family="{SERIF}" font-size="{size}" fill="{INK}">{"".join(numbers)}</g>'
    )


def _lettering(plan: Box) -> int:
    return max(plan.width, plan.height) // 32
