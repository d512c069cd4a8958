"""A world in mid-game as JSON: what `campaign state` prints, and the stored form builds on."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from arcani.declared import Key, Keys, Listed
from arcani.formats.scenario.land import map_table
from arcani.formats.scenario.shape import MapTable
from arcani.intrigue.terms import Name
from arcani.intrigue.theme import ROME
from arcani.intrigue.world import Character, Kingdom, Legion, Place, Victory, World

_Character = Annotated[Character, Keys("Character", level=Key(unless=0))]
_Kingdom = Annotated[Kingdom, Keys("Kingdom", exiled=Key(unless=False))]
_Legion = Annotated[Legion, Keys("Legion")]
_Victory = Annotated[
    Victory, Keys("Victory", first_turn=Key("first-turn"), last_turn=Key("last-turn"))
]
_OnTheTable = Annotated[
    bool,
    PlainValidator(lambda word: word == "table"),
    PlainSerializer(lambda table: "table" if table else "dice", Literal["dice", "table"]),
]

WORLD_KEYS = {
    "title": Key("name"),
    "table_battles": Key("battles", _OnTheTable),
    "victory": Key(kind=_Victory),
    "kingdoms": Key(kind=Annotated[Mapping[str, _Kingdom], Listed("name")]),
    "places": Key(kind=Annotated[Mapping[str, Place], Listed("name")]),
    "legions": Key(kind=Annotated[Mapping[Name, _Legion], Listed("id")]),
    "characters": Key(kind=Annotated[Mapping[Name, _Character], Listed("id")]),
    "sabotaged": Key(kind=Annotated[frozenset[str], PlainSerializer(sorted, list[str])]),
    "pledges": Key(unless=()),
    "seals": Key(unless=()),
    "taps": Key(unless=()),
    "plots": Key(unless=()),
    "theme": Key(unless=ROME),
    "peace": Key(unless=False),
    "dossiers": Key(unless=()),
    "captives": Key(unless=()),
    "rulings": Key(unless=()),
    "awaited": Key(unless=()),
}


class Target(NamedTuple):
    kingdom: str
    character: Name


def targets(world: World) -> list[Target]:
    """List each kingdom's legal targets: the foreigners whom it has sighted this turn."""
    return [
        Target(kingdom, name)
        for kingdom, knows in sorted(world.knowledge.items())
        for name, seen in sorted(knows.characters.items())
        if seen.turn == world.turn
    ]


State = Annotated[
    World,
    Keys(
        "State",
        **WORLD_KEYS | {"theme": None},
        map=Key(kind=MapTable, of=lambda world: map_table(world.map)),
        sightings=Key(kind=list[Annotated[Target, Keys("Target")]], of=targets),
        knowledge=None,
    ),
]
