"""The rules of Intrigue: the defaults, a club's changes, and the copy that a campaign keeps."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from arcani.chance.odds import Origin, percent
from arcani.intrigue.rules import Chart, ChartOdds, Rules
from arcani.rulebook import numbers

if TYPE_CHECKING:
    from arcani.formats.source import Readable


def intrigue_rules(rules: Readable | None = None, chart: Readable | None = None) -> Rules:
    """The default rules, under a house rules file and an Agent Odds chart where given."""
    return amended(_defaults(), rules, chart)


def amended(base: Rules, rules: Readable | None = None, chart: Readable | None = None) -> Rules:
    if rules is None and chart is None:
        return base
    in_force, cells = numbers.numbers_in("intrigue", base), dict(base.chart)
    if rules is not None:
        from arcani.rulebook.house_rules import read_house_rules  # most runs have no file to read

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


@cache
def _defaults() -> Rules:
    return Rules(_default_chart(), **numbers.to_fields(numbers.default_numbers("intrigue")))


def _default_chart() -> Chart:
    _header, *lines = (numbers.DATA / "agent-odds.csv").read_text("utf-8").split()
    return {
        (row, int(level)): ChartOdds(percent(int(success)), percent(int(corner)), Origin.HOUSE)
        for row, level, success, corner in (line.split(",") for line in lines)
    }
