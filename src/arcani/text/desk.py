"""The referee's own papers, in words."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from arcani.formats.scenario.state import targets
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.world import Kingdom, Outcome, World
from arcani.text.document import Document, Section, as_text
from arcani.text.gazette import TurnTold, told
from arcani.text.layout import columns, listed


def state_in_words(world: World) -> str:
    winners = world.outcome and f" It is over, {outcome_in_brief(world.outcome)}."
    blocks = [f"{world.title}, turn {world.turn}: the referee's view.{winners or ''}"]
    blocks += [_kingdom(kingdom, world) for kingdom in world.kingdoms.values()]
    if neutral := _places(world, None):
        blocks.append(f"NEUTRAL\n{columns(neutral, '  ')}")
    return "\n\n".join(blocks)


def _kingdom(kingdom: Kingdom, world: World) -> str:
    name = kingdom.name
    if kingdom.out:
        return f"{name.upper()}: out of the game"
    legions = (legion for legion in world.legions.values() if legion.id.kingdom == name)
    rows = _places(world, name)
    rows += [[legion.id.name, "legion", str(legion.at), "", ""] for legion in legions]
    rows += [
        [one.name, f"{one.rank} {one.level or ''}", str(one.at), one.base, one.health]
        for one in world.subjects[name]
    ]
    sighted = ", ".join(str(one.character) for one in targets(world) if one.kingdom == name)
    heading = f"{name.upper()}: {kingdom.gold:,} gold, capital {kingdom.capital}"
    return f"{heading}\n{columns(rows, '  ')}" + (f"\n  In sight: {sighted}" if sighted else "")


def _places(world: World, owner: str | None) -> list[list[str]]:
    return [[p.name, p.kind, str(p.at), "", ""] for p in world.places.values() if p.owner == owner]


def edit_in_words(changes: Mapping[str, Any], theme: Theme = ROME) -> list[str]:
    """Return a line for each thing that an edit named, such as `Scottas (Huns): level 9`."""
    settings = [f"{key}: {value}" for key, value in changes.items() if not isinstance(value, list)]
    tables = (table for table in changes.values() if isinstance(table, list))
    return [*settings, *(_change_in_words(entry, theme) for table in tables for entry in table)]


def _change_in_words(entry: Mapping[str, Any], theme: Theme) -> str:
    values = dict(entry)
    name = values.pop("name", None) or f"Sighting of {values.pop('character', '')}"
    whose = f" ({values.pop('kingdom')})" if "kingdom" in values else ""
    said = ", ".join(_setting(key, value, theme) for key, value in values.items())
    return f"{name}{whose}" + (f": {said}" if said else "")


def _setting(key: str, value: object, theme: Theme) -> str:
    if value is True:
        return key
    if key in ("rank", "kind") and str(value) in theme.words:
        value = theme.word(str(value))
    return f"{theme.gold if key == 'gold' else key} {value}"


def result_in_words(result: BattleResult) -> str:
    """Describe a result: `the battle at 0906 won by Franks (Grubb of rifles dead)`."""
    hurt = ", ".join(fates_in_words(result))
    return f"the battle at {result.at} won by {result.winner}" + (f" ({hurt})" if hurt else "")


def fates_in_words(result: BattleResult) -> Iterator[str]:
    yield from (f"{name} {health}" for name, health in result.casualties.items())
    for roster, fates in result.figures.items():
        yield from (f"{name} of {roster} {fate}" for name, fate in fates.items())


def log_in_words(turns: Iterable[TurnTold]) -> str:
    return as_text(Document("", list(_log_sections(turns)))) or "Nothing has happened yet."


def _log_sections(turns: Iterable[TurnTold]) -> Iterator[Section]:
    for turn in turns:
        heading = f"Turn {turn['turn']}"
        edits = (json.dumps(edit, ensure_ascii=False) for edit in turn["edits"])
        orders = (
            f"{kingdom}/{line}" for kingdom, lines in turn["orders"].items() for line in lines
        )
        yield Section(f"{heading}: edits", list(edits))
        yield Section(f"{heading}: set aside by a rewind or an import", turn.get("dropped", ()))
        yield Section(f"{heading}: orders", list(orders))
        yield Section(f"{heading}: who was told what", list(map(told, turn["events"])))


def outcome_in_brief(outcome: Outcome) -> str:
    """Say how a game ended: `won by Franks`, or `drawn between Franks and Huns`."""
    how = "drawn between" if outcome.by == "draw" else "won by"
    return f"{how} {listed(outcome.winners) or 'nobody'}"
