"""What a map shows. A kingdom's scene is made from its view, so a drawing cannot leak."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

from arcani.hexes import Hex, HexMap
from arcani.intrigue.knowledge import SeenLegion, SeenPlace, Sighting
from arcani.intrigue.view import View
from arcani.intrigue.world import Character, Legion, Place, World

Piece: TypeAlias = Character | Sighting | Legion | SeenLegion


@dataclass(frozen=True, kw_only=True)
class Scene:
    title: str
    subtitle: str = ""
    map: HexMap
    kingdoms: Sequence[str] = ()
    reader: str | None = None
    """The kingdom whose map it is."""
    places: Sequence[Place | SeenPlace] = ()
    capitals: Collection[str] = ()
    present: Sequence[Piece] = ()
    last_seen: Sequence[Sighting | SeenLegion] = ()
    battles: Sequence[Hex] = ()
    watched: Collection[Hex] | None = None
    """The hexes clear of fog, or None for a map without any."""

    @classmethod
    def bare(cls, hexmap: HexMap, places: Iterable[Place], title: str) -> Self:
        places = list(places)
        owners = {place.owner for place in places if place.owner}
        return cls(title=title, map=hexmap, places=places, kingdoms=sorted(owners))

    @classmethod
    def of_view(cls, view: View) -> Self:
        return cls(
            title=view.title,
            subtitle=f"As known to {view.kingdom}, turn {view.turn}",
            map=view.map,
            kingdoms=sorted(standing.kingdom for standing in view.standings),
            reader=view.kingdom,
            places=list(view.places.values()),
            capitals={place.name for place in view.places.values() if place.capital},
            present=[
                *view.characters.values(),
                *view.legions.values(),
                *view.sighted.values(),
                *view.sighted_legions,
            ],
            last_seen=[*view.last_seen, *view.last_seen_legions],
            battles=[battle.at for battle in view.battles],
            watched=view.watched,
        )

    @classmethod
    def of_world(cls, world: World) -> Self:
        living = (character for character in world.characters.values() if character.alive)
        return cls(
            title=world.title,
            subtitle=f"The referee's map, turn {world.turn}",
            map=world.map,
            kingdoms=sorted(world.kingdoms),
            places=list(world.places.values()),
            capitals={place.name for place in world.places.values() if world.is_capital(place)},
            present=[*living, *world.legions.values()],
            battles=[battle.at for battle in world.battles],
        )
