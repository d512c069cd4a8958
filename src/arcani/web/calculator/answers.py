"""What a calculator shows. The templates only lay it out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple, Self

from arcani.chance.odds import Chance, Origin
from arcani.intrigue.one_roll.questions import Question
from arcani.intrigue.rules import Rules
from arcani.skirmish.odds import ActionQuestion
from arcani.text.odds import origins_of
from arcani.web.calculator.forms import Form, FormField
from arcani.web.in_force import InForce

_SHADES = 10
_MOST_TICKS = 15


class Line(NamedTuple):
    name: str
    chances: Sequence[Fraction]
    ink: int = 0
    """Lines about the same order share a colour and a marker."""
    dashed: bool = False


class OddsPlot(NamedTuple):
    """Chances against whole numbers, of which `here` is the one that was asked about."""

    title: str
    axis: str
    numbers: Sequence[int]
    here: int
    lines: Sequence[Line]
    origins: Sequence[Origin] = ()

    def x(self, index: int) -> str:
        """Return a column's position in percent, so that the plot fits any width."""
        return f"{100 * (index + 0.5) / len(self.numbers):.2f}%"

    def y(self, chance: Fraction | float) -> str:
        return f"{100 - 100 * float(chance):.2f}%"

    def has_tick(self, index: int) -> bool:
        return index % -(-len(self.numbers) // _MOST_TICKS) == 0


class Axis(NamedTuple):
    """The values of one of the form's fields, with their labels, and the one asked about."""

    field: str
    labels: Mapping[str, str]
    here: str


class HeatMap(NamedTuple):
    title: str
    rows: Axis
    columns: Axis
    cells: Sequence[Sequence[Fraction]]
    origins: Sequence[Origin]
    ink: int = 0
    leaves_out: Sequence[str] = ()
    """The fields that its cells take to be blank, so that picking one clears them."""

    @classmethod
    def of(
        cls,
        title: str,
        rows: Axis,
        columns: Axis,
        chance: Callable[[str, str], Chance],
        ink: int = 0,
        leaves_out: Sequence[str] = (),
    ) -> Self:
        chances = [[chance(row, column) for column in columns.labels] for row in rows.labels]
        cells = [[each.value for each in row] for row in chances]
        return cls(title, rows, columns, cells, origins_of(chain(*chances)), ink, leaves_out)

    def asked(self, form: Form) -> tuple[str, str] | None:
        """Return the row and column that answer the form's question, if any do."""
        if any(form[name] for name in self.leaves_out):
            return None
        return self.rows.here, self.columns.here

    @staticmethod
    def shade(chance: Fraction) -> int:
        return int(chance * _SHADES + Fraction(1, 2))

    @staticmethod
    def figure(chance: Fraction) -> int:
        """Round to whole percent, with 0 and 100 kept for the impossible and the certain."""
        nearest = int(chance * 100 + Fraction(1, 2))
        return min(99, max(1, nearest)) if 0 < chance < 1 else nearest


class Charts(NamedTuple):
    """The charts that go with the odds of what was asked."""

    plot: OddsPlot | None
    heat_maps: Sequence[HeatMap] = ()


class Calculator(NamedTuple):
    path: str
    tab: str
    title: str
    fields: Callable[[InForce], Iterable[FormField]]
    questions: Callable[[InForce, Form], Mapping[str, Question | ActionQuestion]]
    """What the form asks about, side by side, each under the key that its roll's address has."""
    charts: Callable[[InForce, Form], Charts]
    offered: Callable[[Rules], bool] = lambda _: True
    """Whether it has a tab under these rules of Intrigue."""
