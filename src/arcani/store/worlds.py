"""The stored form of a world. Its map never changes, and so is kept once, apart."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import PlainSerializer

from arcani.declared import Key, Keys, Listed
from arcani.formats.scenario.state import WORLD_KEYS
from arcani.hexes import Hex
from arcani.intrigue.knowledge import Knowledge, SeenLegion, SeenPlace, Sighting
from arcani.intrigue.terms import Name
from arcani.intrigue.world import World

# What was seen goes as rows and not as objects, since it is most of a stored turn.
_Knowledge = Annotated[
    Knowledge,
    Keys(
        "Knowledge",
        places=Key(kind=Annotated[Mapping[str, SeenPlace], Listed("name")]),
        legions=Key(kind=Annotated[Mapping[Name, SeenLegion], Listed("id")]),
        characters=Key(kind=Annotated[Mapping[Name, Sighting], Listed("id")]),
        sabotaged=Key(kind=Annotated[frozenset[Hex], PlainSerializer(sorted, list[Hex])]),
        prices=Key(unless=()),
    ),
]

StoredWorld = Annotated[
    World, Keys("World", **WORLD_KEYS, knowledge=Key(kind=dict[str, _Knowledge]), map=None)
]
