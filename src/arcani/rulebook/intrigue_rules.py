"""The rules of Intrigue: the defaults, a club's changes, and the copy that a campaign keeps."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from arcani.chance.odds import Origin, percent
from arcani.errors import Refused
from arcani.formats.source import Readable
from arcani.intrigue.rules import Chart, ChartOdds, Rules
from arcani.rulebook import numbers
from arcani.rulebook.house_rules import read_house_rules


def intrigue_rules(rules: Readable | None = None, chart: Readable | None = None) -> Rules:
    """The default rules, under a house rules file and an Agent Odds chart where given."""
    return amended(_defaults(), rules, chart)


def amended(base: Rules, rules: Readable | None = None, chart: Readable | None = None) -> Rules:
    if rules is None and chart is None:
        return base
    in_force, cells = numbers.numbers_in("intrigue", base), dict(base.chart)
    if rules is not None:
        in_force |= numbers.club_numbers("intrigue", *read_house_rules(rules, "intrigue"))
    if chart is not None:
        from arcani.rulebook.chart import read_chart  # brings in the spreadsheet readers

        cells |= read_chart(chart)
    return Rules(cells, **numbers.to_fields(in_force))


def differences(old: Rules, new: Rules) -> list[str]:
    """Each change in a few words."""
    before, after = (numbers.numbers_in("intrigue", rules) for rules in (old, new))
    changes = [f"{key} {before[key]:,} to {n:,}" for key, n in after.items() if n != before[key]]
    if cells := sum(old.chart[key][:2] != cell[:2] for key, cell in new.chart.items()):
        changes.append(f"{cells} of the Agent Odds chart's cells")
    return changes


def dump_rules(rules: Rules) -> dict[str, Any]:
    return {
        "numbers": numbers.dump_numbers(numbers.numbers_in("intrigue", rules)),
        "chart": {
            f"{row} {level}": [str(cell.success), str(cell.corner), cell.origin.value]
            for (row, level), cell in rules.chart.items()
        },
    }


def load_rules(stored: Mapping[str, Any]) -> Rules:
    try:
        in_force = numbers.load_numbers("intrigue", stored["numbers"])
        chart = {
            (row, level): _stored_cell(*stored["chart"][f"{row} {level}"])
            for row, level in _defaults().chart
        }
    except (AttributeError, KeyError, TypeError, ValueError, ZeroDivisionError) as error:
        raise Refused(f"The stored rules are damaged: {error}") from None
    return Rules(chart, **numbers.to_fields(in_force))


def _stored_cell(success: str, corner: str, origin: str) -> ChartOdds:
    # Not Fraction(text), which would spend minutes on "1e999999999".
    chances = [Fraction(*map(int, text.split("/"))) for text in (success, corner)]
    if not all(0 <= chance <= 1 for chance in chances):
        raise ValueError("a chance is outside 0 to 100%")
    return ChartOdds(chances[0], chances[1], Origin(origin))


@cache
def _defaults() -> Rules:
    return Rules(_default_chart(), **numbers.to_fields(numbers.default_numbers("intrigue")))


def _default_chart() -> Chart:
    _header, *lines = (numbers.DATA / "agent-odds.csv").read_text("utf-8").split()
    return {
        (row, int(level)): ChartOdds(percent(int(success)), percent(int(corner)), Origin.HOUSE)
        for row, level, success, corner in (line.split(",") for line in lines)
    }
