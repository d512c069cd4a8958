"""The race for cities: a row of bars for each kingdom, and a bar for each turn."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arcani.drawing.heraldry import Arms
from arcani.drawing.inks import GOLD, INK, SEPIA, SERIF, inert

_WIDTH, _NAMES, _ROW, _TALLEST = 480, 112, 38, 22
_NARROWEST = 360
_MOST_NUMBERED = 30
_LONGEST_NAME = 12


class Race(NamedTuple):
    cities: Mapping[str, Sequence[int]]
    """What each kingdom held as each turn ended, the leader first."""
    shields: Mapping[str, int]
    goal: int | None


def race_chart(race: Race) -> str:
    """Draw each kingdom's cities turn by turn, as SVG. A winning number has a gold rim."""
    turns = max(1, *map(len, race.cities.values()))
    step = min(36, (_WIDTH - _NAMES) / turns)
    most = max(1, race.goal or 0, *(n for held in race.cities.values() for n in held))
    parts = []
    for row, (kingdom, held) in enumerate(race.cities.items(), 1):
        arms, y = Arms(race.shields[kingdom]), row * _ROW
        name = kingdom if len(kingdom) <= _LONGEST_NAME else f"{kingdom[: _LONGEST_NAME - 1]}…"
        parts.append(
            f'<g transform="translate(9 {y - 10})">{arms.art()}</g>'
            f'<text x="21" y="{y - 5}" font-size="14" text-anchor="start">{inert(name)}</text>'
            f'<path d="M{_NAMES} {y}h{step * turns:.1f}" stroke="{SEPIA}"/>'
        )
        for turn, count in ((turn, count) for turn, count in enumerate(held) if count):
            x, height = _NAMES + turn * step, _TALLEST * count / most
            rim = f' stroke="{GOLD}" stroke-width="3"' if race.goal and count >= race.goal else ""
            parts.append(
                f'<rect x="{x + step / 10:.1f}" y="{y - height:.1f}" width="{step * 0.8:.1f}" '
                f'height="{height:.1f}" fill="{arms.colour}"{rim}/>'
            )
            if turns <= _MOST_NUMBERED:
                parts.append(
                    f'<text x="{x + step / 2:.1f}" y="{y - height - 3:.1f}">{count}</text>'
                )
    width = max(_NARROWEST, round(_NAMES + step * turns))
    foot = len(race.cities) * _ROW + 16
    parts.append(f'<text x="{_NAMES - 6}" y="{foot}" text-anchor="end" fill="{SEPIA}">Turn</text>')
    parts += [
        f'<text x="{_NAMES + (turn + 0.5) * step:.1f}" y="{foot}" fill="{SEPIA}">{turn + 1}</text>'
        for turn in range(0, turns, -(-turns // 18))
    ]
    said = "; ".join(f"{k}: {' '.join(map(str, held))}" for k, held in race.cities.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {foot + 4}" role="img" '
        f'aria-label="Turn by turn. {inert(said)}" font-family="{SERIF}" font-size="12" '
        f'text-anchor="middle" fill="{INK}">{"".join(parts)}</svg>'
    )
