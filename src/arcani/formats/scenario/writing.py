"""A world in a scenario's shape, and as a scenario file to edit."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import tomli_w

from arcani.formats.scenario.land import dump_map
from arcani.intrigue.terms import Rank
from arcani.intrigue.world import Character, World

_LINE_WIDTH = 100


def pieces(world: World) -> dict[str, Any]:
    """The scenario's keys, but for the map and the sightings."""
    victory = world.victory
    return {
        "name": world.title,
        "battles": "table" if world.table_battles else "dice",
        "victory": {
            "cities": victory.cities,
            "held": victory.held,
            "first-turn": victory.first_turn,
            "last-turn": victory.last_turn,
            "referee": victory.referee,
        },
        "kingdoms": [
            {"name": k.name, "gold": k.gold, "capital": k.capital} for k in world.kingdoms.values()
        ],
        "places": [
            {"name": p.name, "kind": p.kind.value, "at": str(p.at), "owner": p.owner}
            for p in world.places.values()
        ],
        "legions": [
            {"name": name, "kingdom": kingdom, "at": str(legion.at)}
            for (kingdom, name), legion in world.legions.items()
        ],
        "characters": [character_entry(character) for character in world.characters.values()],
    }


def character_entry(character: Character) -> dict[str, Any]:
    return {
        "name": character.name,
        "kingdom": character.kingdom,
        "rank": character.rank.value,
        **({"level": character.level} if character.rank is Rank.AGENT else {}),
        "base": character.base,
        "health": character.health.value,
    }


def sightings(world: World) -> list[dict[str, str]]:
    """Who is a legal target for whom."""
    return [
        {"kingdom": kingdom, "character": str(name)}
        for kingdom, knows in sorted(world.knowledge.items())
        for name, seen in sorted(knows.characters.items())
        if seen.turn == world.turn
    ]


def write_scenario(world: World) -> str:
    """A scenario that starts from where this world stands. The dead and the fallen are left out."""
    data = pieces(world)
    living = {str(name) for name, character in world.characters.items() if character.alive}
    playing = {name for name, kingdom in world.kingdoms.items() if not kingdom.out}
    land = dump_map(world.map)
    terrain = land.pop("terrain")
    entries = {
        "kingdoms": [k for k in data["kingdoms"] if k["name"] in playing],
        "places": data["places"],
        "legions": data["legions"],
        "characters": [character_entry(one) for one in _still_matter(world)],
        "sightings": [
            s for s in sightings(world) if s["character"] in living and s["kingdom"] in playing
        ],
    }
    blocks = [
        _keys({"name": data["name"], "battles": data["battles"]}),
        f"[map]\n{_keys(land)}",
        f"[map.terrain]\n{_keys(terrain)}",
        f"[victory]\n{_keys(data['victory'])}",
        *(f"[[{table}]]\n{_keys(entry)}" for table, rows in entries.items() for entry in rows),
    ]
    return "\n".join(blocks)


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
