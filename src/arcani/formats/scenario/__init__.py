"""Scenarios: a world as a TOML file. The referee's edits take the same shape."""

from dataclasses import replace
from pathlib import Path

from arcani.errors import Refused
from arcani.formats.pictures import Backdrop, Picture, picture_from_text
from arcani.formats.scenario.draft import Draft
from arcani.formats.scenario.land import build_map, check_impassable
from arcani.formats.scenario.shape import Changes, Scenario
from arcani.formats.scenario.writing import write_scenario
from arcani.formats.source import Readable, Source, load
from arcani.formats.themes import bundled_theme, theme_in
from arcani.formats.toml import Document, read_toml
from arcani.formats.toml_tables import validated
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
    "load_scenario",
    "picture_in",
    "read_scenario",
    "write_scenario",
]


def bundled_scenarios() -> dict[str, Path]:
    return {file.stem: file for file in sorted(Path(__file__).with_name("bundled").glob("*.toml"))}


def load_scenario(file: Readable) -> Source:
    bundled = None if isinstance(file, Source) else bundled_scenarios().get(str(file))
    return load(bundled if bundled and not Path(str(file)).is_file() else file)


def read_scenario(file: Readable, rules: Rules) -> World:
    """`file` may also be the name of a bundled scenario, such as `two-kings`."""
    return build_world(read_toml(load_scenario(file)), rules)


def picture_in(document: Document) -> tuple[Backdrop, Picture] | None:
    if (table := validated(Scenario, document).picture) is None:
        return None
    with document.at("picture", "data"):
        picture = picture_from_text(table.data)
    return Backdrop(picture.digest, **table.model_dump(exclude={"data"})), picture


def _theme(entry: object, document: Document) -> Theme:
    """A scenario may be a stranger's, so it never names a file to open."""
    with document.at("theme"):
        if isinstance(entry, dict):
            return theme_in(Document(entry))
        return ROME if entry is None else bundled_theme(str(entry))


def build_world(document: Document, rules: Rules) -> World:
    scenario = validated(Scenario, document)
    if scenario.edition not in (None, rules.edition):
        fault = (
            f"The scenario is for edition {scenario.edition}, and these rules are edition "
            f"{rules.edition}. Choose edition {scenario.edition}, or take this line out."
        )
        raise Refused(document.problem(fault, "edition"))
    with document.at("name"):
        title = check_name(scenario.name, "The scenario's name", forbidden="")
    empty = World(
        title=title,
        map=build_map(scenario.map, document),
        kingdoms={},
        places={},
        legions={},
        characters={},
        victory=usual_victory(0, rules),
        theme=_theme(scenario.theme, document),
    )
    with document.at("map", "impassable"):
        check_impassable(empty.map)
    draft = Draft(empty, rules, document, editing=False)
    world = draft.apply(scenario)
    stated = scenario.victory.model_dump(exclude_none=True)
    victory = replace(usual_victory(len(world.cities), rules), **stated)
    return look_around(replace(world, victory=victory), rules, draft.spotted)


def edited(world: World, changes: Document, rules: Rules) -> tuple[World, tuple[Event, ...]]:
    """The world after all of the changes, and the news of them; or a refusal of them all."""
    draft = Draft(world, rules, changes, editing=True)
    after = draft.apply(validated(Changes, changes))
    crowned = {king.kingdom for king in _kings(after) if king.alive}
    crowned |= {name for name, kingdom in after.kingdoms.items() if kingdom.out}
    for king in _kings(world):
        now = after.characters.get(king.id)
        if king.alive and king.kingdom not in crowned and not (now and now.rank is Rank.KING):
            fault = f"{king.kingdom} would have no King to succeed. Crown another, or kill him."
            raise Refused(changes.problem(fault, "characters"))
    return notice_edit(world, after, rules, draft.spotted, draft.hidden)


def _kings(world: World) -> list[Character]:
    return [one for one in world.characters.values() if one.rank is Rank.KING]
