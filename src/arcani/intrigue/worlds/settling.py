"""I7. Towns and villages: each kingdom's own, neutral ones to find, and a way to everywhere."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from arcani.chance.lots import Lots
from arcani.errors import Refused
from arcani.hexes import Hex, HexMap
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.world import Place
from arcani.intrigue.worlds import names
from arcani.intrigue.worlds.cities import APART, mainland
from arcani.names import fold

_OWNED = (PlaceKind.TOWN, PlaceKind.VILLAGE, PlaceKind.VILLAGE)
_NEUTRAL = (PlaceKind.TOWN, PlaceKind.TOWN, PlaceKind.VILLAGE)
_NAMES = {
    PlaceKind.CITY: names.CITIES,
    PlaceKind.TOWN: names.TOWNS,
    PlaceKind.VILLAGE: names.VILLAGES,
}


class Settlers:
    """The places so far, by hex, and the ground that is left for more."""

    def __init__(self, land: HexMap, places: Sequence[Place], seed: str) -> None:
        self.land = land
        self.ground = frozenset(mainland(land))
        self.places: dict[Hex, Place] = {}
        self._outskirts: set[Hex] = set()
        self._lots = Lots(seed, "places")
        taken: set[str] = set()
        for place in places:
            if place.at not in land:
                raise Refused(f"{place.name} is at {place.at}, which is not on the map.")
            if other := self.places.get(place.at):
                raise Refused(f"{other.name} and {place.name} are both at {place.at}. Move one.")
            if fold(place.name) in taken:
                raise Refused(f"Two places are called {place.name}. Rename one.")
            taken.add(fold(place.name))
            self._add(replace(place, owner=None))
        self._names = {
            kind: names.unused(Lots(seed, "names", kind).shuffled(pool), taken)
            for kind, pool in _NAMES.items()
        }

    def can_hold(self, kind: PlaceKind, at: Hex) -> bool:
        """Open ground clear of other places, or a place of that kind that nobody holds."""
        if place := self.places.get(at):
            return place.kind is kind and place.owner is None and at in self.ground
        return at in self.ground and at not in self._outskirts

    def found(self, kind: PlaceKind, at: Hex, owner: str | None = None) -> Place:
        name = self.places[at].name if at in self.places else next(self._names[kind])
        return self._add(Place(name, kind, at, owner))

    def settle(self, capitals: Mapping[str, Hex]) -> dict[str, list[Place]]:
        """Each kingdom's places, the capital first and then its other town."""
        holdings = {name: [self.found(PlaceKind.TOWN, at, name)] for name, at in capitals.items()}
        for kind in _OWNED:
            for name in self._lots.shuffled(capitals):
                if (at := self._site(kind, capitals[name], 3)) is None:
                    raise self.too_small()
                holdings[name].append(self.found(kind, at, name))
        claimed: set[Hex] = set()
        for kind in _NEUTRAL:
            for capital in self._lots.shuffled(capitals.values()):
                if at := self._site(kind, capital, 5, claimed):
                    claimed.add(self.found(kind, at).at)
        self._link_up(min(capitals.values()))
        return holdings

    def too_small(self) -> Refused:
        return Refused(
            "The map is too small. Each kingdom needs room for two towns and two villages within "
            f"{APART} hexes of a city, on connected land. Use a larger map or fewer kingdoms."
        )

    def _add(self, place: Place) -> Place:
        self.places[place.at] = place
        self._outskirts |= self.land.within(place.at, 1 + (place.kind is PlaceKind.CITY))
        return place

    def _site(
        self, kind: PlaceKind, capital: Hex, near: int, but: Set[Hex] = frozenset()
    ) -> Hex | None:
        """Within `near` of the capital or as little beyond as may be, the club's places first."""
        for radius in range(near, APART + 1):
            circle = sorted(self.land.within(capital, radius) - but)
            if sites := [at for at in circle if self.can_hold(kind, at)]:
                return self._lots.pick([at for at in sites if at in self.places] or sites)
        return None

    def _link_up(self, start: Hex) -> None:
        """Add villages until a noble can relocate his way to every place on the mainland."""
        linked: set[Hex] = set()
        in_reach: set[Hex] = set()
        edge = [start]
        while edge:
            for at in edge:
                linked.add(at)
                in_reach |= self.land.within(at, APART)
            edge = sorted(in_reach.intersection(self.places) - linked)
            if not edge and (apart := self.ground.intersection(self.places) - linked):
                edge = [self.found(PlaceKind.VILLAGE, self._toward(min(apart), in_reach)).at]

    def _toward(self, goal: Hex, in_reach: set[Hex]) -> Hex:
        """The hex in reach that is the shortest walk from the goal."""
        steps = self.land.walk(goal)
        return min(in_reach & self.ground, key=lambda at: (steps[at], at))
