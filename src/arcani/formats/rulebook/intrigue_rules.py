"""The rules of Intrigue: an edition's defaults, and a club's changes to them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from arcani import limits
from arcani.chance.odds import Number, Origin, percent
from arcani.errors import Refused
from arcani.formats.rulebook import numbers
from arcani.intrigue.rules import (
    LATER_ROWS,
    LATEST_EDITION,
    Chart,
    ChartOdds,
    OwnMission,
    Rules,
    check_edition,
    rows_of,
)
from arcani.names import keyword

if TYPE_CHECKING:
    from arcani.formats.source import Readable
    from arcani.formats.toml import TomlFile
    from arcani.hexes import HexMap

VICTORY_NUMBERS = (
    *("victory", "winning-share", "winning-cities", "winning-turns"),
    *("first-winning-turn", "last-turn"),
)
"""They are read only when a world is made, so no amendment can change them."""


def intrigue_rules(
    rules: Readable | None = None,
    chart: Readable | None = None,
    *,
    edition: int = LATEST_EDITION,
    spies: bool = False,
) -> Rules:
    """An edition's rules, under a house rules file and an Agent Odds chart where given.

    With `spies`, they are those of a spies-only campaign.
    """
    return amended(_defaults(check_edition(edition), spies), rules, chart)


def rules_for(
    scenario: TomlFile | None,
    rules: Readable | None = None,
    chart: Readable | None = None,
    edition: int | None = None,
    spies: bool = False,
) -> Rules:
    """The rules for a new game: an edition, then the scenario's house rules, then the files'.

    The edition is the one given, or else the scenario's, or else the newest.
    """
    file = None
    if scenario:
        from arcani.formats.scenario.shape import Scenario  # slow to import, and `odds` has none
        from arcani.formats.toml_tables import validated

        file = validated(Scenario, scenario)
    edition = (file and file.edition) or LATEST_EDITION if edition is None else edition
    base = _defaults(check_edition(edition), spies or bool(file and file.spies))
    if scenario and file:
        implied = {
            "treasuries": any(kingdom.gold for kingdom in file.kingdoms),
            "victory": file.victory.model_dump(exclude_none=True) and not file.victory.referee,
            "battles": file.battles == "table",
        }
        switches = {key: 1 for key, wanted in implied.items() if wanted and base.spies}
        base = with_house_rules(base, switches | file.intrigue, scenario)
    return amended(base, rules, chart)


def with_house_rules(base: Rules, table: Mapping[str, Any], file: TomlFile) -> Rules:
    """`base` under the `[intrigue]` table of a house rules file or a scenario."""
    if not table:
        return base
    own = {key: value for key, value in table.items() if keyword(key) != "missions"}
    changed = numbers.club_numbers("intrigue", own, file, usual_numbers(base))
    if not base.treasuries and (changed.get("income") or changed.get("starting-gold")):
        changed.setdefault("treasuries", Number(1))
    missions: dict[str, OwnMission | None] = dict(base.missions)
    for key in table.keys() - own.keys():
        from arcani.formats.rulebook.missions import read_missions  # brings in every order

        missions |= read_missions(table[key], file)
    kept = {verb: mission for verb, mission in sorted(missions.items()) if mission}
    if len(kept) > limits.MISSIONS:
        raise Refused(f"That makes {len(kept)} missions; the limit is {limits.MISSIONS}.")
    in_force = numbers.numbers_in("intrigue", base) | changed
    return assembled(in_force, base.chart, base.edition, base.spies, kept)


def usual_numbers(rules: Rules) -> dict[str, Number]:
    """The numbers that these rules began from, before any house rules."""
    return numbers.default_numbers("intrigue", rules.edition, rules.spies)


def house_rules_of(rules: Rules) -> dict[str, Any]:
    """The numbers that differ from the usual ones, and any missions, as an `[intrigue]` table."""
    usual, in_force = usual_numbers(rules), numbers.numbers_in("intrigue", rules)
    table: dict[str, Any] = {key: int(n) for key, n in in_force.items() if n != usual[key]}
    return table | {"missions": mission_tables(rules.missions)} if rules.missions else table


def mission_tables(missions: Mapping[str, OwnMission]) -> dict[str, dict[str, Any]]:
    """Write a club's missions as the tables of a house rules file."""
    return {
        verb: {key: value for key, value in asdict(own).items() if key != "verb"}
        for verb, own in missions.items()
    }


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
    if edition is not None and check_edition(edition) != base.edition:
        in_force = numbers.numbers_in("intrigue", base)
        own = {key: number for key, number in in_force.items() if number.origin is Origin.CLUB}
        in_force = numbers.default_numbers("intrigue", edition, base.spies) | own
        base = assembled(in_force, base.chart, edition, base.spies, base.missions)
    if rules is not None:
        from arcani.formats.rulebook.house_rules import (
            read_house_rules,  # most runs have no file to read
        )

        base = with_house_rules(base, *read_house_rules(rules, "intrigue"))
    if chart is not None:
        from arcani.formats.rulebook.chart import read_chart  # brings in the spreadsheet readers

        in_force, cells = numbers.numbers_in("intrigue", base), {**base.chart, **read_chart(chart)}
        base = assembled(in_force, cells, base.edition, base.spies, base.missions)
    return base


def with_raids(rules: Rules) -> Rules:
    """The same rules with raids allowed, which no edition does by itself (I64)."""
    return replace(rules, raids=Number(1))


def assembled(
    in_force: numbers.Numbers,
    cells: Chart,
    edition: int,
    spies: bool = False,
    missions: Mapping[str, OwnMission] | None = None,
) -> Rules:
    """Build `Rules` from numbers and chart cells. Any cell that is missing takes its default."""
    rows = {*rows_of(cells), *(row for row, setting in LATER_ROWS.items() if in_force[setting])}
    chart = {key: cells.get(key, cell) for key, cell in _default_chart().items() if key[0] in rows}
    fields = numbers.to_fields(in_force)
    return Rules(chart, **fields, edition=edition, spies=spies, missions=missions or {})


def differences(old: Rules, new: Rules) -> list[str]:
    """Describe each change in a few words. A change of edition counts as one."""
    changes = [f"edition {old.edition} to {new.edition}"] if old.edition != new.edition else []
    old = amended(old, edition=new.edition)
    before, after = (numbers.numbers_in("intrigue", rules) for rules in (old, new))
    changes += [f"{key} {before[key]:,} to {n:,}" for key, n in after.items() if n != before[key]]
    for verb in sorted(old.missions.keys() | new.missions.keys()):
        was, now = old.missions.get(verb), new.missions.get(verb)
        if was != now:
            how = "changed" if was and now else "added" if now else "removed"
            changes.append(f"the mission {verb} {how}")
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


def check_playable(land: HexMap, rules: Rules) -> None:
    """Refuse the rules that need hexes, where there is only a list of places."""
    if not land.listed:
        return
    if rules.battles or rules.march:
        raise Refused("Marches and battles need a map of hexes, and this is a list of places.")
    if not (rules.open_map and rules.range):
        raise Refused(
            "In a list of places, all are known and in range. Leave open-map and range on."
        )


def changed_cells(old: Chart, new: Chart) -> Chart:
    """The cells that `new` changes, as they were."""
    before = {**_default_chart(), **old}
    return {key: before[key] for key, cell in new.items() if before[key][:2] != cell[:2]}


@cache
def _defaults(edition: int, spies: bool) -> Rules:
    return assembled(numbers.default_numbers("intrigue", edition, spies), {}, edition, spies)


@cache
def _default_chart() -> Chart:
    _header, *lines = (numbers.DATA / "agent-odds.csv").read_text("utf-8").split()
    return {
        (row, int(level)): ChartOdds(percent(int(success)), percent(int(corner)), Origin.HOUSE)
        for row, level, success, corner in (line.split(",") for line in lines)
    }
