"""The stored form of a world. The map never changes, so it is stored once, apart from this."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import PlainSerializer

from arcani.declared import Key, Keys, Listed
from arcani.formats.scenario.state import WORLD_KEYS
from arcani.hexes import Hex
from arcani.intrigue.knowledge import Knowledge, SeenLegion, SeenPlace, Sighting
from arcani.intrigue.terms import Name
from arcani.intrigue.world import World

# Sightings are written as arrays and not as objects, since they are most of a stored turn.
_Knowledge = Annotated[
    Knowledge,
    Keys(
        "Knowledge",
        places=Key(kind=Annotated[Mapping[str, SeenPlace], Listed("name")]),
        legions=Key(kind=Annotated[Mapping[Name, SeenLegion], Listed("id")]),
        characters=Key(kind=Annotated[Mapping[Name, Sighting], Listed("id")]),
        sabotaged=Key(kind=Annotated[frozenset[Hex], PlainSerializer(sorted, list[Hex])]),
        prices=Key(unless=()),
        findings=Key(unless=()),
    ),
]

StoredWorld = Annotated[
    World, Keys("World", **WORLD_KEYS, knowledge=Key(kind=dict[str, _Knowledge]), map=None)
]
