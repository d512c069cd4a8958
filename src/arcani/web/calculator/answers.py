"""What a calculator shows. The templates only lay it out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from arcani.chance.odds import Chance, Odds, Origin
from arcani.web.calculator.forms import Field, Form
from arcani.web.in_force import InForce

_SHADES = 10
_MOST_TICKS = 15


def origins_of(chances: Iterable[Chance]) -> list[Origin]:
    used = {step.origin for chance in chances for step in chance.steps}
    return [origin for origin in Origin if origin in used]


class Line(NamedTuple):
    name: str
    chances: Sequence[Fraction]
    ink: int = 0
    """Lines about the same order share a colour and a marker."""
    dashed: bool = False


class Plot(NamedTuple):
    """Chances against whole numbers, of which `here` is the one that was asked about."""

    title: str
    axis: str
    numbers: Sequence[int]
    here: int
    lines: Sequence[Line]
    origins: Sequence[Origin] = ()

    def x(self, index: int) -> str:
        """In percent, so that the plot fits any width while its text keeps its size."""
        return f"{100 * (index + 0.5) / len(self.numbers):.2f}%"

    def y(self, chance: Fraction | float) -> str:
        return f"{100 - 100 * float(chance):.2f}%"

    def has_tick(self, index: int) -> bool:
        return index % -(-len(self.numbers) // _MOST_TICKS) == 0


class HeatRow(NamedTuple):
    value: str
    label: str
    chances: Sequence[Chance]


class HeatMap(NamedTuple):
    """Each row and column stands for a value of the form's field of that name."""

    title: str
    row_field: str
    column_field: str
    columns: Mapping[str, str]
    rows: Sequence[HeatRow]
    here: tuple[str, str]
    ink: int = 0

    @property
    def origins(self) -> list[Origin]:
        return origins_of(chance for row in self.rows for chance in row.chances)

    @staticmethod
    def shade(chance: Fraction) -> int:
        return round(chance * _SHADES)

    @staticmethod
    def figure(chance: Fraction) -> int:
        """Whole percent, with 0 and 100 kept for the impossible and the certain."""
        nearest = int(chance * 100 + Fraction(1, 2))
        return min(99, max(1, nearest)) if 0 < chance < 1 else nearest


class Answer(NamedTuple):
    odds: Mapping[str, Odds]
    """Shown side by side, under these names."""
    plot: Plot | None
    heat_maps: Sequence[HeatMap] = ()


class Calculator(NamedTuple):
    path: str
    tab: str
    title: str
    fields: Callable[[InForce], Sequence[Field]]
    answer: Callable[[InForce, Form], Answer]
