"""A world as JSON: the referee's `state`, and the fuller form that is stored and exported."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from arcani.formats.scenario.land import build_map, dump_map
from arcani.formats.scenario.shape import MapTable, validated
from arcani.formats.scenario.writing import pieces, sightings
from arcani.formats.toml import Document
from arcani.hexes import Hex, HexMap
from arcani.intrigue.knowledge import Knowledge, SeenLegion, SeenPlace, Sighting
from arcani.intrigue.terms import Health, Name, PlaceKind, Rank
from arcani.intrigue.world import (
    Character,
    Escort,
    Kingdom,
    Legion,
    Outcome,
    Place,
    Victory,
    World,
)

_hex = lru_cache(16_384)(Hex.parse)


def state_json(world: World) -> dict[str, Any]:
    """The scenario's shape, with the open turn and where each character is."""
    return {**_position(world), "map": dump_map(world.map), "sightings": sightings(world)}


def dump_world(world: World) -> dict[str, Any]:
    """All but the map, which never changes and so is kept once."""
    knowledge = {kingdom: _dump_knowledge(k) for kingdom, k in sorted(world.knowledge.items())}
    return {**_position(world), "knowledge": knowledge}


def load_map(table: dict[str, Any]) -> HexMap:
    document = Document(table)
    return build_map(validated(MapTable, document), document)


def load_world(data: Mapping[str, Any], land: HexMap) -> World:
    victory, outcome = data["victory"], data["outcome"]
    kingdoms = (
        Kingdom(k["name"], k["gold"], k["capital"], k["out"], k["mourning"], k["held"])
        for k in data["kingdoms"]
    )
    places = (
        Place(p["name"], PlaceKind(p["kind"]), _hex(p["at"]), p["owner"]) for p in data["places"]
    )
    legions = (Legion(Name(g["kingdom"], g["name"]), _hex(g["at"])) for g in data["legions"])
    return World(
        title=data["name"],
        turn=data["turn"],
        map=land,
        victory=Victory(**{key.replace("-", "_"): value for key, value in victory.items()}),
        table_battles=data["battles"] == "table",
        kingdoms={kingdom.name: kingdom for kingdom in kingdoms},
        places={place.name: place for place in places},
        legions={legion.id: legion for legion in legions},
        characters={one.id: one for one in map(_load_character, data["characters"])},
        knowledge={kingdom: _load_knowledge(k) for kingdom, k in data["knowledge"].items()},
        escorts=tuple(
            Escort(Name.parse(escort["agent"]), tuple(map(Name.parse, escort["wards"])))
            for escort in data["escorts"]
        ),
        sabotaged=frozenset(data["sabotaged"]),
        outcome=outcome and Outcome(tuple(outcome["winners"]), outcome["by"]),
    )


def _position(world: World) -> dict[str, Any]:
    data = {"turn": world.turn, **pieces(world)}
    for entry, kingdom in zip(data["kingdoms"], world.kingdoms.values(), strict=True):
        entry |= {"out": kingdom.out, "mourning": kingdom.mourning, "held": kingdom.held}
    for entry, character in zip(data["characters"], world.characters.values(), strict=True):
        entry["at"] = str(character.at)
    outcome = world.outcome
    return data | {
        "escorts": [
            {"agent": str(escort.agent), "wards": list(map(str, escort.wards))}
            for escort in world.escorts
        ],
        "sabotaged": sorted(world.sabotaged),
        "outcome": outcome and {"winners": list(outcome.winners), "by": outcome.by},
    }


def _load_character(c: Mapping[str, Any]) -> Character:
    name, level = Name(c["kingdom"], c["name"]), c.get("level", 0)
    return Character(name, Rank(c["rank"]), c["base"], _hex(c["at"]), level, Health(c["health"]))


def _dump_knowledge(knows: Knowledge) -> dict[str, Any]:
    """Rows, not objects: this is most of a stored turn."""
    return {
        "places": [
            [p.name, p.kind.value, str(p.at), p.owner, p.capital, p.turn]
            for p in knows.places.values()
        ],
        "legions": [[str(name), str(g.at), g.turn] for name, g in sorted(knows.legions.items())],
        "characters": [
            [str(name), c.rank.value, c.base, str(c.at), c.health.value, c.turn]
            for name, c in sorted(knows.characters.items())
        ],
        "recons": list(map(str, knows.recons)),
        "sabotaged": list(map(str, sorted(knows.sabotaged))),
    }


def _load_knowledge(data: Mapping[str, Any]) -> Knowledge:
    places = {
        name: SeenPlace(name, PlaceKind(kind), _hex(at), owner, capital, turn)
        for name, kind, at, owner, capital, turn in data["places"]
    }
    legions = (SeenLegion(Name.parse(name), _hex(at), turn) for name, at, turn in data["legions"])
    characters = (
        Sighting(Name.parse(name), Rank(rank), base, _hex(at), Health(health), turn)
        for name, rank, base, at, health, turn in data["characters"]
    )
    return Knowledge(
        places,
        {legion.id: legion for legion in legions},
        {seen.id: seen for seen in characters},
        tuple(map(_hex, data["recons"])),
        frozenset(map(_hex, data["sabotaged"])),
    )
