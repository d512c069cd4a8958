"""A world as a scenario file to edit."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import tomli_w
from pydantic import BaseModel

from arcani.declared import to_json
from arcani.formats.pictures import Backdrop, Picture
from arcani.formats.scenario import shape
from arcani.formats.scenario.state import State
from arcani.formats.themes import bundled_themes
from arcani.intrigue.terms import Rank
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.world import Character, World

_LINE_WIDTH = 100
_TABLES: dict[str, type[BaseModel]] = {
    "kingdoms": shape.KingdomEntry,
    "places": shape.PlaceEntry,
    "legions": shape.LegionEntry,
    "characters": shape.CharacterEntry,
    "sightings": shape.SightingEntry,
}


def write_scenario(world: World, edition: int, house_rules: Mapping[str, int] | None = None) -> str:
    """A scenario that starts from where this world stands. The dead and the fallen are left out."""
    playing = {name: kingdom for name, kingdom in world.kingdoms.items() if not kingdom.out}
    characters = {one.id: one for one in _still_matter(world)}
    state = to_json(replace(world, kingdoms=playing, characters=characters), State)
    living = {str(name) for name, character in characters.items() if character.alive}
    state["sightings"] = [
        s for s in state["sightings"] if s["character"] in living and s["kingdom"] in playing
    ]
    terrain = state["map"].pop("terrain")
    head = {"name": state["name"], "edition": edition, "battles": state["battles"]}
    theme = None if world.theme == ROME else theme_entry(world.theme)
    blocks = [
        _keys(head | {"theme": theme, "intrigue": house_rules or None}),
        f"[map]\n{_keys(state['map'])}",
        f"[map.terrain]\n{_keys(terrain)}",
        f"[victory]\n{_keys(state['victory'])}",
        *(
            f"[[{table}]]\n{_keys({key: row.get(key) for key in entry.model_fields})}"
            for table, entry in _TABLES.items()
            for row in state[table]
        ),
    ]
    return "\n".join(blocks)


def theme_entry(theme: Theme) -> str | dict[str, Any]:
    """A bundled one goes by its name, and any other whole."""
    named = (name for name, bundled in bundled_themes().items() if bundled == theme)
    return next(named, None) or dict(to_json(theme))


def picture_table(backdrop: Backdrop, picture: Picture) -> str:
    """It goes last in the file, since it is one very long line."""
    place = {key: value for key, value in vars(backdrop).items() if key != "digest"}
    return f"\n[picture]\n{_keys(place)}data = '{picture.text}'\n"


def _still_matter(world: World) -> Iterator[Character]:
    """The living, and a dead King whose throne is yet to be filled."""
    kings = [one for one in world.characters.values() if one.rank is Rank.KING]
    crowned = {king.kingdom for king in kings if king.alive}
    for one in world.characters.values():
        kingdom = world.kingdoms[one.kingdom]
        if one.alive:
            yield one
        elif one.rank is Rank.KING and one.kingdom not in crowned and not kingdom.out:
            yield replace(one, base=kingdom.capital)


def _keys(table: Mapping[str, Any]) -> str:
    """tomli-w gives each item of a list a line, which suits no list of hexes; so pack them."""
    lines: list[str] = []
    given = {key: value for key, value in table.items() if value is not None}
    for line in tomli_w.dumps(given, indent=2).splitlines():
        packable = line.startswith("  ") and lines[-1].startswith("  ")
        if packable and len(lines[-1]) + len(line) <= _LINE_WIDTH:
            lines[-1] += line[1:]
        else:
            lines.append(line)
    return "".join(f"{line}\n" for line in lines)
