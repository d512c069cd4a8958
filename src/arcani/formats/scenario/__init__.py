"""Scenarios: a world as a TOML file. The referee's edits take the same shape."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from arcani.errors import Refused
from arcani.formats.pictures import Backdrop, Picture, picture_from_text
from arcani.formats.scenario.building import WorldBuilder
from arcani.formats.scenario.land import build_map, check_impassable
from arcani.formats.scenario.shape import Changes, Scenario
from arcani.formats.scenario.writing import write_scenario
from arcani.formats.source import Readable, Source, load
from arcani.formats.themes import bundled_theme, theme_in
from arcani.formats.toml import TomlFile, read_toml
from arcani.formats.toml_tables import validated
from arcani.hexes import HexMap
from arcani.intrigue.edits import notice_edit
from arcani.intrigue.events import Event
from arcani.intrigue.intelligence import look_around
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
    "write_scenario",
]


def bundled_scenarios() -> dict[str, Path]:
    return {file.stem: file for file in sorted(Path(__file__).with_name("bundled").glob("*.toml"))}


def load_scenario(file: Readable) -> Source:
    """Load a scenario's file, or the bundled scenario of that name if there is no such file."""
    bundled = None if isinstance(file, Source) else bundled_scenarios().get(str(file))
    return load(bundled if bundled and not Path(str(file)).is_file() else file)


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


def _theme(entry: object, document: TomlFile) -> Theme:
    """Read a theme's table or bundled name. A stranger's scenario must never open a file."""
    with document.at("theme"):
        if isinstance(entry, dict):
            return theme_in(TomlFile(entry))
        return ROME if entry is None else bundled_theme(str(entry))


def build_world(document: TomlFile, rules: Rules) -> World:
    """Build the opening world of a parsed scenario, or refuse it with its faults."""
    scenario = validated(Scenario, document)
    if scenario.edition not in (None, rules.edition):
        fault = (
            f"The scenario is for edition {scenario.edition}, and these rules are edition "
            f"{rules.edition}. Choose edition {scenario.edition}, or take this line out."
        )
        raise Refused(document.problem(fault, "edition"))
    with document.at("name"):
        title = check_name(scenario.name, "The scenario's name", forbidden="")
    land, theme = build_map(scenario.map, document), _theme(scenario.theme, document)
    with document.at("map", "impassable"):
        check_impassable(land)
    builder = WorldBuilder(empty_world(title, land, theme, rules), rules, document, "scenario")
    world = _with_victory(builder.apply(scenario), scenario, rules)
    return look_around(world, rules, builder.spotted)


def sketch_world(document: TomlFile, rules: Rules) -> World:
    """Build as much of a faulty scenario as can be drawn. No game can be played on the result."""
    scenario, theme = validated(Scenario, document), ROME
    with suppress(Refused):
        theme = _theme(scenario.theme, document)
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
    )


def _with_victory(world: World, scenario: Scenario, rules: Rules) -> World:
    """Set the scenario's terms of victory, and the usual ones where it states none."""
    stated = scenario.victory.model_dump(exclude_none=True)
    return replace(world, victory=replace(usual_victory(len(world.cities), rules), **stated))


def edited(world: World, changes: TomlFile, rules: Rules) -> tuple[World, tuple[Event, ...]]:
    """Apply the referee's changes, all or none. Return the new world and the news of them."""
    builder = WorldBuilder(world, rules, changes, "edit")
    after = builder.apply(validated(Changes, changes))
    crowned = {king.kingdom for king in _kings(after) if king.alive}
    crowned |= {name for name, kingdom in after.kingdoms.items() if kingdom.out}
    for king in _kings(world):
        now = after.characters.get(king.id)
        if king.alive and king.kingdom not in crowned and not (now and now.rank is Rank.KING):
            fault = (
                f"{king.kingdom} would have no {world.theme.King} to succeed. "
                "Crown another, or kill him."
            )
            raise Refused(changes.problem(fault, "characters"))
    return notice_edit(world, after, rules, builder.spotted, builder.hidden)


def _kings(world: World) -> list[Character]:
    return [one for one in world.characters.values() if one.rank is Rank.KING]
