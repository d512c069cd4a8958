"""Write a world in a scenario's shape: as data for the editor, and as a file."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

import tomli_w

from arcani.declared import to_json
from arcani.formats.pictures import Backdrop, Picture
from arcani.formats.scenario import shape
from arcani.formats.scenario.land import map_table
from arcani.formats.scenario.state import targets
from arcani.formats.themes import bundled_themes
from arcani.intrigue.orders.dossiers import without_lapsed_dossiers
from arcani.intrigue.terms import Rank
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.world import Character, World

_LINE_WIDTH = 100


def entries_of(world: World) -> shape.Changes:
    """List the kingdoms in play, the places, legions, characters (dead too) and sightings."""
    playing = {name: one for name, one in world.kingdoms.items() if not one.out}
    listed = world.map.listed
    captors = {one.id: one.captor for one in world.captives}
    living = {name for name, one in world.characters.items() if one.alive}
    places = list(world.places.items())
    if listed:  # in the order that they were given, from which their hexes follow
        places.sort(key=lambda item: (item[1].at.row, item[1].at.column))
    return shape.Changes(
        battles="table" if world.table_battles else "dice",
        kingdoms=[
            shape.KingdomEntry(name=name, gold=min(one.gold, shape.MOST_GOLD), capital=one.capital)
            for name, one in playing.items()
        ],
        places=[
            shape.PlaceEntry(
                name=name, kind=one.kind.value, at=None if listed else str(one.at), owner=one.owner
            )
            for name, one in places
        ],
        legions=[
            shape.LegionEntry(
                name=name,
                kingdom=kingdom,
                at=world.place_at[one.at].name if listed else str(one.at),
            )
            for (kingdom, name), one in world.legions.items()
        ],
        characters=[
            shape.CharacterEntry.model_construct(
                name=one.name,
                kingdom=one.kingdom,
                rank=one.rank.value,
                level=one.level or None,
                base=one.base,
                health=one.health.value,
                held_by=captors.get(one.id),
            )
            for one in world.everyone.values()
        ],
        sightings=[
            shape.SightingEntry(kingdom=kingdom, character=str(name))
            for kingdom, name in targets(world)
            if kingdom in playing and name in living
        ],
        dossiers=[shape.DossierEntry(**asdict(one)) for one in world.dossiers],
    )


def scenario_of(
    world: World, edition: int, house_rules: Mapping[str, Any], *, spies: bool = False
) -> shape.Scenario:
    """Describe a world as a scenario, with no picture."""
    return shape.Scenario.model_construct(
        name=world.title,
        edition=edition,
        spies=spies,
        theme=None if world.theme == ROME and not spies else theme_entry(world.theme),
        intrigue=dict(house_rules),
        map=None if world.map.listed else map_table(world.map),
        victory=shape.VictoryTable.model_construct(**asdict(world.victory)),
        **dict(entries_of(world)),
    )


def write_scenario(
    world: World, edition: int, house_rules: Mapping[str, Any] | None = None, *, spies: bool = False
) -> str:
    """Write a scenario file that starts where this world stands, less the dead and the fallen."""
    saved = replace(world, characters={one.id: one for one in _characters_to_save(world)})
    saved = without_lapsed_dossiers(world, saved)
    house_rules = house_rules or {}
    if not house_rules.get("dossiers", spies):  # an amendment has switched them off
        saved = replace(saved, dossiers=())
    data = to_json(scenario_of(saved, edition, house_rules, spies=spies))
    keys = ("name", "edition", "spies", "battles", "theme", "intrigue")
    blocks = [_toml_lines({key: data.get(key) or None for key in keys})]
    if land := data["map"]:
        terrain = land.pop("terrain")
        blocks += [f"[map]\n{_toml_lines(land)}", f"[map.terrain]\n{_toml_lines(terrain)}"]
    blocks.append(f"[victory]\n{_toml_lines(data['victory'])}")
    for table in shape.LISTS:
        blocks += (f"[[{table}]]\n{_toml_lines(entry)}" for entry in data[table])
    return "\n".join(blocks)


def theme_entry(theme: Theme) -> str | Theme:
    """Return a bundled theme's name, or any other theme whole."""
    named = (name for name, bundled in bundled_themes().items() if bundled == theme)
    return next(named, theme)


def picture_table(backdrop: Backdrop, picture: Picture) -> str:
    """Write the `[picture]` table. Put it last in the file, since it has one very long line."""
    place = {key: value for key, value in vars(backdrop).items() if key != "digest"}
    return f"\n[picture]\n{_toml_lines(place)}data = '{picture.text}'\n"


def _characters_to_save(world: World) -> Iterator[Character]:
    """Yield the living, and a dead King whose throne is yet to be filled."""
    kings = [one for one in world.everyone.values() if one.rank is Rank.KING]
    crowned = {king.kingdom for king in kings if king.alive}
    for one in world.characters.values():
        kingdom = world.kingdoms[one.kingdom]
        if one.alive:
            yield one
        elif (
            one.rank is Rank.KING
            and one.kingdom not in crowned
            and kingdom.capital
            and not kingdom.out
        ):
            yield replace(one, base=kingdom.capital)


def _toml_lines(table: Mapping[str, Any]) -> str:
    """Write a table's keys as TOML, with lists packed: tomli-w would give each hex a line."""
    lines: list[str] = []
    given = {key: value for key, value in table.items() if value is not None}
    for line in tomli_w.dumps(given, indent=2).splitlines():
        packable = line.startswith("  ") and lines[-1].startswith("  ")
        if packable and len(lines[-1]) + len(line) <= _LINE_WIDTH:
            lines[-1] += line[1:]
        else:
            lines.append(line)
    return "".join(f"{line}\n" for line in lines)
