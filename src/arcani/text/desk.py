"""The referee's own papers, in words."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from arcani.formats.scenario.state import targets
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.rules import Rules
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.world import Character, Dossier, Kingdom, Outcome, World
from arcani.text.document import Document, Section, as_text
from arcani.text.gazette import TurnTold, told
from arcani.text.layout import columns, listed, section

_SUBJECTS = {
    "sightings": ("character", "Sighting of {}"),
    "dossiers": ("about", "Dossier on {}"),
    "rulings": ("character", "Ruling on {}"),
    "answers": ("character", "Answer to {}"),
}
"""For each table whose entries have no name, the key and the title that stand for one."""


def state_in_words(world: World, rules: Rules) -> str:
    winners = world.outcome and f" It is over, {outcome_in_brief(world.outcome)}."
    blocks = [f"{world.title}, turn {world.turn}: the referee's view.{winners or ''}"]
    blocks += [_kingdom(kingdom, world, rules) for kingdom in world.kingdoms.values()]
    if neutral := _places(world, None):
        blocks.append(f"NEUTRAL\n{_table(neutral, world)}")
    blocks.append(section("Dossiers", map(dossier_in_words, world.dossiers)))
    return "\n\n".join(filter(None, blocks))


def _kingdom(kingdom: Kingdom, world: World, rules: Rules) -> str:
    name = kingdom.name
    if kingdom.out:
        return f"{name.upper()}: out of the game"
    rows = _places(world, name)
    for legion in (one for one in world.legions.values() if one.id.kingdom == name):
        place = world.place_at[legion.at].name if world.map.listed else ""
        rows.append([legion.id.name, world.theme.legion, str(legion.at), place, ""])
    rows += [
        [one.name, _style(one, world), str(one.at), one.base, one.health]
        for one in world.subjects[name]
    ]
    rows += [
        [held.id.name, _style(held.character, world), "", f"held by {held.captor}", ""]
        for held in world.captives
        if held.id.kingdom == name
    ]
    sighted = ", ".join(str(one.character) for one in targets(world) if one.kingdom == name)
    facts = [f"{kingdom.gold:,} {world.theme.gold}"] if rules.treasuries or kingdom.gold else []
    facts += [f"capital {kingdom.capital}"] if kingdom.capital else []
    heading = f"{name.upper()}: {', '.join(facts)}" if facts else name.upper()
    lines = heading, _table(rows, world), f"  In sight: {sighted}" if sighted else ""
    return "\n".join(filter(None, lines))


def _style(one: Character, world: World) -> str:
    return f"{_themed(one.rank, world.theme)} {one.level or ''}"


def _themed(word: str, theme: Theme) -> str:
    """Return the theme's own word for a rank or a kind of place, if it has one."""
    return theme.word(word) if word in theme.words else word


def _places(world: World, owner: str | None) -> list[list[str]]:
    places = (place for place in world.places.values() if place.owner == owner)
    return [[p.name, _themed(p.kind, world.theme), str(p.at), "", ""] for p in places]


def _table(rows: list[list[str]], world: World) -> str:
    """Line up rows whose third cell is a hex, which a bare list of places leaves out."""
    return columns(([*row[:2], *row[3:]] for row in rows) if world.map.listed else rows, "  ")


def dossier_in_words(dossier: Dossier) -> str:
    return f"{dossier.about}{' (false)' if dossier.false else ''}: {dossier.text}"


def edit_in_words(changes: Mapping[str, Any], theme: Theme = ROME) -> list[str]:
    """Return a line for each thing that an edit named, such as `Scottas (Huns): level 9`."""
    lines = [f"{key}: {value}" for key, value in changes.items() if isinstance(value, str)]
    lines += [f"New words for {', '.join(changes['words'])}"] if changes.get("words") else []
    for table, entries in changes.items():
        if isinstance(entries, list):
            lines += (_change_in_words(table, entry, theme) for entry in entries)
    return lines


def _change_in_words(table: str, entry: Mapping[str, Any], theme: Theme) -> str:
    values = {key: value for key, value in entry.items() if value != "" or key == "capital"}
    key, title = _SUBJECTS.get(table, ("name", "{}"))
    name = title.format(values.pop(key, ""))
    whose = f" ({values.pop('kingdom')})" if "kingdom" in values else ""
    said = ", ".join(_setting(key, value, theme) for key, value in values.items())
    return f"{name}{whose}" + (f": {said}" if said else "")


def _setting(key: str, value: object, theme: Theme) -> str:
    if value is True:
        return key
    if key in ("text", "task", "answer"):
        return f"“{value}”"
    if key in ("success", "corner"):
        return f"{key} {value}%"
    if key in ("rank", "kind"):
        value = _themed(str(value), theme)
    return f"{theme.gold if key == 'gold' else key} {'none' if value == '' else value}"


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
