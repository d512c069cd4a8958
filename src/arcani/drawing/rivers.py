"""A river's hexes joined into a winding line."""

from collections.abc import Collection

from arcani.drawing.shapes import Grid, Point, midpoint, nudged


def courses(grid: Grid, river: set[Point], sea: set[Point], on_map: Collection[Point]) -> str:
    """Trace a path through every hex of a river, with no loops, out to any sea or edge."""
    joined = _tree(grid, river)
    bends = []
    for centre, others in joined.items():
        bend = nudged(centre, 9)
        ends = [nudged(midpoint(centre, other), 5) for other in others]
        if len(ends) < 2:
            beside = grid.beside(centre)
            mouths = [to for to in beside if to in sea and to in on_map]
            mouths += [to for to in beside if to not in on_map]
            ends += mouths[:1] or [nudged(centre, 3)]
        if len(ends) < 2:
            ends.append((2 * centre[0] - ends[0][0] - 14, 2 * centre[1] - ends[0][1]))
        (x, y), *rest = ends
        bends += [f"M{x} {y}Q{bend[0]} {bend[1]} {to_x} {to_y}" for to_x, to_y in rest]
    return "".join(bends)


def _tree(grid: Grid, river: set[Point]) -> dict[Point, list[Point]]:
    joined: dict[Point, list[Point]] = {}
    for source in sorted(river):
        reached = [] if source in joined else [source]
        joined.setdefault(source, [])
        for centre in reached:
            for onward in grid.beside(centre):
                if onward in river and onward not in joined:
                    joined[onward] = [centre]
                    joined[centre].append(onward)
                    reached.append(onward)
    return joined
