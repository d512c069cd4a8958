"""The ground that would refuse a legion's march, for a player who has no map."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arcani.hexes import Hex
from arcani.intrigue.view import View
from arcani.text.layout import listed


@dataclass(frozen=True, kw_only=True)
class Obstacles:
    """The hexes that are within a march of the legions `at` a hex, but closed to them."""

    at: Hex
    legions: tuple[str, ...]
    impassable: dict[str, list[Hex]]
    """By terrain."""
    cut_off: list[Hex]
    """Open ground that is too far by the way round."""


def obstacles_of(view: View) -> Iterator[Obstacles]:
    land, march = view.map, view.rules.march
    if view.outcome or not march or land.listed:
        return
    camps: dict[Hex, list[str]] = defaultdict(list)
    for name, legion in sorted(view.legions.items()):
        camps[legion.at].append(name.name)
    for at, legions in camps.items():
        closed = sorted(land.within(at, march) - land.reach(at, march))
        impassable: dict[str, list[Hex]] = defaultdict(list)
        for one in closed:
            if not land.passable(one):
                impassable[land.terrain[one]].append(one)
        if closed:
            cut_off = [one for one in closed if land.passable(one)]
            yield Obstacles(at=at, legions=(*legions,), impassable={**impassable}, cut_off=cut_off)


def obstacles_in_words(obstacles: Obstacles) -> str:
    parts = [f"{terrain} at {_runs(hexes)}" for terrain, hexes in obstacles.impassable.items()]
    if obstacles.cut_off:
        parts.append(f"too far by the way round: {_runs(obstacles.cut_off)}")
    return f"{listed(obstacles.legions)}, from {obstacles.at}: {'; '.join(parts)}"


def _runs(hexes: Sequence[Hex]) -> str:
    """List sorted hexes, with three or more down one column as `0304 to 0307`."""
    runs: list[list[Hex]] = []
    for at in hexes:
        if runs and runs[-1][-1] == (at.column, at.row - 1):
            runs[-1].append(at)
        else:
            runs.append([at])
    return ", ".join(
        f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs
    )
