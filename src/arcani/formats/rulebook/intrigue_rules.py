"""The rules of Intrigue: an edition's defaults, and a club's changes to them."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from arcani.chance.odds import Number, Origin, percent
from arcani.errors import Refused
from arcani.formats.rulebook import numbers
from arcani.intrigue.rules import (
    LATER_ROWS,
    LATEST_EDITION,
    Chart,
    ChartOdds,
    Rules,
    check_edition,
    rows_of,
)

if TYPE_CHECKING:
    from arcani.formats.source import Readable
    from arcani.formats.toml import TomlFile

VICTORY_NUMBERS = (
    *("winning-share", "winning-cities", "winning-turns"),
    *("first-winning-turn", "last-turn"),
)
"""They are read only when a world is made, so no amendment can change them."""


def intrigue_rules(
    rules: Readable | None = None, chart: Readable | None = None, *, edition: int = LATEST_EDITION
) -> Rules:
    """An edition's rules, under a house rules file and an Agent Odds chart where given."""
    return amended(_defaults(check_edition(edition)), rules, chart)


def rules_for(
    scenario: TomlFile | None,
    rules: Readable | None = None,
    chart: Readable | None = None,
    edition: int | None = None,
) -> Rules:
    """The rules for a new game: an edition, then the scenario's house rules, then the files'.

    The edition is the one given, or else the scenario's, or else the newest.
    """
    from arcani.formats.scenario.shape import Scenario
    from arcani.formats.toml_tables import validated

    file = scenario and validated(Scenario, scenario)
    edition = (file and file.edition) or LATEST_EDITION if edition is None else edition
    base = _defaults(check_edition(edition))
    if scenario and file and file.intrigue:
        own = numbers.club_numbers("intrigue", file.intrigue, scenario, edition)
        base = assembled(numbers.numbers_in("intrigue", base) | own, base.chart, edition)
    return amended(base, rules, chart)


def house_rules_of(rules: Rules) -> dict[str, int]:
    """The numbers that differ from their edition's."""
    usual = numbers.default_numbers("intrigue", rules.edition)
    in_force = numbers.numbers_in("intrigue", rules)
    return {key: int(number) for key, number in in_force.items() if number != usual[key]}


def has_own_chart(rules: Rules) -> bool:
    """Whether any cell of the Agent Odds chart differs from Arcani's."""
    return bool(changed_cells(_default_chart(), rules.chart))


def amended(
    base: Rules,
    rules: Readable | None = None,
    chart: Readable | None = None,
    edition: int | None = None,
) -> Rules:
    """`base` under a house rules file, a chart or another edition. A club's numbers stay."""
    if rules is None and chart is None and edition is None:
        return base
    in_force, cells = numbers.numbers_in("intrigue", base), dict(base.chart)
    if edition is None:
        edition = base.edition
    elif check_edition(edition) != base.edition:
        own = {key: number for key, number in in_force.items() if number.origin is Origin.CLUB}
        in_force = numbers.default_numbers("intrigue", edition) | own
    if rules is not None:
        from arcani.formats.rulebook.house_rules import (
            read_house_rules,  # most runs have no file to read
        )

        in_force |= numbers.club_numbers("intrigue", *read_house_rules(rules, "intrigue"), edition)
    if chart is not None:
        from arcani.formats.rulebook.chart import read_chart  # brings in the spreadsheet readers

        cells |= read_chart(chart)
    return assembled(in_force, cells, edition)


def with_raids(rules: Rules) -> Rules:
    """The same rules with raids allowed, which no edition does by itself (I64)."""
    return replace(rules, raids=Number(1))


def assembled(in_force: numbers.Numbers, cells: Chart, edition: int) -> Rules:
    """Build `Rules` from numbers and chart cells. Any cell that is missing takes its default."""
    rows = {*rows_of(cells), *(row for row, setting in LATER_ROWS.items() if in_force[setting])}
    chart = {key: cells.get(key, cell) for key, cell in _default_chart().items() if key[0] in rows}
    return Rules(chart, **numbers.to_fields(in_force), edition=edition)


def differences(old: Rules, new: Rules) -> list[str]:
    """Describe each change in a few words. A change of edition counts as one."""
    changes = [f"edition {old.edition} to {new.edition}"] if old.edition != new.edition else []
    old = amended(old, edition=new.edition)
    before, after = (numbers.numbers_in("intrigue", rules) for rules in (old, new))
    changes += [f"{key} {before[key]:,} to {n:,}" for key, n in after.items() if n != before[key]]
    if cells := len(changed_cells(old.chart, new.chart)):
        changes.append(f"{cells} of the Agent Odds chart's cells")
    return changes


def check_amendable(old: Rules, new: Rules) -> None:
    """Refuse an amendment that would be announced, and then not applied."""
    before, after = (numbers.numbers_in("intrigue", rules) for rules in (old, new))
    if fixed := [key for key in VICTORY_NUMBERS if before[key] != after[key]]:
        raise Refused(
            "The terms of victory are fixed when a game begins. "
            f"Leave {', '.join(fixed)} out of the amendment."
        )


def changed_cells(old: Chart, new: Chart) -> Chart:
    """The cells that `new` changes, as they were."""
    before = {**_default_chart(), **old}
    return {key: before[key] for key, cell in new.items() if before[key][:2] != cell[:2]}


@cache
def _defaults(edition: int) -> Rules:
    return assembled(numbers.default_numbers("intrigue", edition), {}, edition)


@cache
def _default_chart() -> Chart:
    _header, *lines = (numbers.DATA / "agent-odds.csv").read_text("utf-8").split()
    return {
        (row, int(level)): ChartOdds(percent(int(success)), percent(int(corner)), Origin.HOUSE)
        for row, level, success, corner in (line.split(",") for line in lines)
    }
