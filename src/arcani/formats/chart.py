"""An Agent Odds chart."""

import csv
from fractions import Fraction

from arcani.chance.odds import percent
from arcani.formats.source import Readable, load
from arcani.intrigue.rules import Cell, Chart


def read_chart(file: Readable) -> Chart:
    """The cells that the file has."""
    return {
        (row["target"], int(row["level"])): Cell(
            percent(Fraction(row["success"])), percent(Fraction(row["corner"]))
        )
        for row in csv.DictReader(load(file).text().splitlines())
    }
