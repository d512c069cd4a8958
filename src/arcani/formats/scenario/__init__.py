"""Scenarios: a world as a TOML file. The referee's edits take the same shape."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from arcani.errors import Refused
from arcani.formats.pictures import Backdrop, Picture, picture_from_text
from arcani.formats.rulebook.intrigue_rules import check_playable
from arcani.formats.scenario.building import WorldBuilder
from arcani.formats.scenario.land import build_map, check_impassable
from arcani.formats.scenario.secrets import with_answers, with_dossiers, with_rulings
from arcani.formats.scenario.shape import Edit, Scenario
from arcani.formats.scenario.writing import write_scenario
from arcani.formats.source import Readable, Source, load_or_bundled
from arcani.formats.themes import bundled_theme, theme_in, with_words
from arcani.formats.toml import TomlFile, read_toml
from arcani.formats.toml_tables import validated
from arcani.hexes import HexMap
from arcani.intrigue.edits import notice_edit
from arcani.intrigue.events import Event
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.orders.dossiers import without_lapsed_dossiers
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Rank
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.victory import usual_victory
from arcani.intrigue.world import Character, World
from arcani.names import check_name

__all__ = [
    "build_world",
    "bundled_scenarios",
    "edited",
    "empty_world",
    "load_scenario",
    "picture_in",
    "read_scenario",
    "sketch_world",
    "theme_from",
    "usual_theme",
    "write_scenario",
]


def bundled_scenarios() -> dict[str, Path]:
    return {file.stem: file for file in sorted(Path(__file__).with_name("bundled").glob("*.toml"))}


def load_scenario(file: Readable) -> Source:
    """Load a scenario's file, or the bundled scenario of that name if there is no such file."""
    return load_or_bundled(file, bundled_scenarios())


def read_scenario(file: Readable, rules: Rules) -> World:
    """Read the opening world from a file, or from a bundled scenario such as `two-kings`."""
    return build_world(read_toml(load_scenario(file)), rules)


def picture_in(document: TomlFile) -> tuple[Backdrop, Picture] | None:
    """Return a scenario's picture and where it lies under the map, if it has one."""
    if (table := validated(Scenario, document).picture) is None:
        return None
    with document.at("picture", "data"):
        picture = picture_from_text(table.data)
    return Backdrop(picture.digest, **table.model_dump(exclude={"data"})), picture


def usual_theme(rules: Rules) -> Theme:
    """Return the theme of a game that names none."""
    return bundled_theme("factions") if rules.spies else ROME


def theme_from(entry: object, document: TomlFile, rules: Rules) -> Theme:
    """Read a theme's table or bundled name. A stranger's scenario must never open a file."""
    with document.at("theme"):
        if isinstance(entry, dict):
            return theme_in(TomlFile(entry))
        return usual_theme(rules) if entry is None else bundled_theme(str(entry))


def build_world(document: TomlFile, rules: Rules) -> World:
    """Build the opening world of a parsed scenario, or refuse it with its faults."""
    scenario = validated(Scenario, document)
    if scenario.edition not in (None, rules.edition):
        fault = (
            f"The scenario is for edition {scenario.edition}, and these rules are edition "
            f"{rules.edition}. Choose edition {scenario.edition}, or take this line out."
        )
        raise Refused(document.problem(fault, "edition"))
    if scenario.spies and not rules.spies:
        fault = "The scenario is for spies only, and these rules are for a whole game."
        raise Refused(document.problem(fault, "spies"))
    if scenario.map is None and not rules.spies:
        fault = '"map" is missing. Only a campaign with spies = true can do without one.'
        raise Refused(document.problem(fault, "map"))
    with document.at("name"):
        title = check_name(scenario.name, "The scenario's name", forbidden="")
    land, theme = build_map(scenario.map, document), theme_from(scenario.theme, document, rules)
    with document.at("map", "impassable"):
        check_impassable(land)
    with document.at("intrigue"):
        check_playable(land, rules)
    builder = WorldBuilder(empty_world(title, land, theme, rules), rules, document, "scenario")
    world = _with_victory(builder.apply(scenario), scenario, rules)
    world = with_dossiers(world, scenario.dossiers, document, rules)
    return look_around(world, rules, builder.spotted)


def sketch_world(document: TomlFile, rules: Rules) -> World:
    """Build as much of a faulty scenario as can be drawn. No game can be played on the result."""
    scenario, theme = validated(Scenario, document), usual_theme(rules)
    with suppress(Refused):
        theme = theme_from(scenario.theme, document, rules)
    empty = empty_world(scenario.name, build_map(scenario.map, document), theme, rules)
    world = WorldBuilder(empty, rules, document, "sketch").apply(scenario)
    return _with_victory(world, scenario, rules)


def empty_world(title: str, land: HexMap, theme: Theme, rules: Rules) -> World:
    return World(
        title=title,
        map=land,
        kingdoms={},
        places={},
        legions={},
        characters={},
        victory=usual_victory(0, rules),
        theme=theme,
        peace=not rules.battles,
    )


def _with_victory(world: World, scenario: Scenario, rules: Rules) -> World:
    """Set the scenario's terms of victory, and the usual ones where it states none."""
    stated = scenario.victory.model_dump(exclude_none=True)
    return replace(world, victory=replace(usual_victory(len(world.cities), rules), **stated))


def edited(world: World, changes: TomlFile, rules: Rules) -> tuple[World, tuple[Event, ...]]:
    """Apply the referee's changes, all or none. Return the new world and the news of them."""
    builder = WorldBuilder(world, rules, changes, "edit")
    edit = validated(Edit, changes)
    after = without_lapsed_dossiers(world, builder.apply(edit))
    if rules.succession:
        _check_thrones(world, after, changes)
    after = with_dossiers(after, edit.dossiers, changes, rules)
    after = with_rulings(after, edit.rulings, changes, rules)
    if edit.words:
        after = replace(after, theme=with_words(after.theme, edit.words, changes))
    after, answers = with_answers(after, edit.answers, changes)
    after, events = notice_edit(world, after, rules, builder.spotted, builder.hidden)
    return after, (*events, *answers)


def _check_thrones(before: World, after: World, changes: TomlFile) -> None:
    """Refuse an edit that takes a King away and leaves nobody for an heir to follow."""
    kings = _kings(after)
    crowned = {king.kingdom for king in kings if king.alive}
    crowned |= {name for name, kingdom in after.kingdoms.items() if kingdom.out}
    for king in _kings(before):
        if king.alive and king.kingdom not in crowned and king.id not in (k.id for k in kings):
            fault = (
                f"{king.kingdom} would have no {before.theme.King} to succeed. "
                "Crown another, or kill him."
            )
            raise Refused(changes.problem(fault, "characters"))


def _kings(world: World) -> list[Character]:
    return [one for one in world.everyone.values() if one.rank is Rank.KING]
