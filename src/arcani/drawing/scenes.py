"""What a map shows. A kingdom's scene is made from its view, so a drawing cannot leak."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

from arcani.drawing.inks import inert
from arcani.formats.pictures import Backdrop
from arcani.hexes import Hex, HexMap
from arcani.intrigue.knowledge import SeenLegion, SeenPlace, Sighting
from arcani.intrigue.rules import Rules
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.threats import Threat, threats_to
from arcani.intrigue.view import View
from arcani.intrigue.world import Character, Legion, Place, World

Piece: TypeAlias = Character | Sighting | Legion | SeenLegion


class MapStyle(NamedTuple):
    """What a club has chosen for its map, apart from the theme. Everyone may know all of it."""

    shields: Mapping[str, int] = {}
    backdrop: Backdrop | None = None
    address: str = ""
    """Of the backdrop's picture, as a path on the server."""

    def picture(self) -> str:
        if not (one := self.backdrop):
            return ""
        return (
            f'<image class="backdrop" href="{inert(self.address)}" x="{one.x}" y="{one.y}" '
            f'width="{one.width}" height="{one.height}" preserveAspectRatio="none"/>'
        )


USUAL_LOOK = MapStyle()


@dataclass(frozen=True, kw_only=True)
class Scene:
    title: str
    subtitle: str = ""
    turn: int = 1
    map: HexMap
    kingdoms: Sequence[str] = ()
    reader: str | None = None
    """The kingdom whose map it is."""
    places: Sequence[Place | SeenPlace] = ()
    capitals: Collection[str] = ()
    present: Sequence[Piece] = ()
    last_seen: Sequence[Sighting | SeenLegion] = ()
    battles: Sequence[Hex] = ()
    threats: Sequence[Threat] = ()
    watched: Collection[Hex] | None = None
    """The hexes clear of fog, or None for a map without any."""
    theme: Theme = ROME
    look: MapStyle = USUAL_LOOK

    @classmethod
    def bare(cls, hexmap: HexMap, places: Iterable[Place], title: str) -> Self:
        places = list(places)
        owners = {place.owner for place in places if place.owner}
        return cls(title=title, map=hexmap, places=places, kingdoms=sorted(owners))

    @classmethod
    def of_view(cls, view: View, look: MapStyle = USUAL_LOOK) -> Self:
        return cls(
            title=view.title,
            subtitle=f"As known to {view.kingdom}, turn {view.turn}",
            turn=view.turn,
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
            threats=threats_to(view),
            watched=view.watched,
            theme=view.theme,
            look=look,
        )

    @classmethod
    def of_hearsay(cls, world: World, rules: Rules, look: MapStyle) -> Self:
        """Make the scene that everyone knows: the terrain and the cities, or every place (I8)."""
        return cls(
            title=world.title,
            map=world.map,
            kingdoms=sorted(world.kingdoms),
            places=list(world.places.values()) if rules.open_map else world.cities,
            theme=world.theme,
            look=look,
        )

    @classmethod
    def of_world(cls, world: World, look: MapStyle = USUAL_LOOK) -> Self:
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
            theme=world.theme,
            look=look,
        )
