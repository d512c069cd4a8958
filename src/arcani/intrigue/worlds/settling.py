"""I7. Towns and villages: each kingdom's own, neutral ones to find, and a way to everywhere."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from itertools import product

from arcani.chance.lots import Lots
from arcani.errors import Refused
from arcani.hexes import Hex, HexMap
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.world import Place
from arcani.intrigue.worlds import names
from arcani.intrigue.worlds.cities import APART
from arcani.intrigue.worlds.ground import mainland, too_small
from arcani.names import fold

OWNED = (PlaceKind.TOWN, PlaceKind.VILLAGE, PlaceKind.VILLAGE)
_NEUTRAL = (PlaceKind.TOWN, PlaceKind.TOWN, PlaceKind.VILLAGE)


def check_places(land: HexMap, places: Sequence[Place]) -> None:
    """Refuse a club's place that is off the map, or shares its hex or its name."""
    sites: dict[Hex, Place] = {}
    taken: set[str] = set()
    for place in places:
        if place.at not in land:
            raise Refused(f"{place.name} is at {place.at}, which is not on the map.")
        if other := sites.get(place.at):
            raise Refused(f"{other.name} and {place.name} are both at {place.at}. Move one.")
        if fold(place.name) in taken:
            raise Refused(f"Two places are called {place.name}. Rename one.")
        sites[place.at] = place
        taken.add(fold(place.name))


class Settlers:
    """The places so far, by hex, and the ground that is left for more."""

    def __init__(
        self,
        land: HexMap,
        places: Sequence[Place],
        new_cities: Sequence[Hex],
        seed: str,
        theme: Theme = ROME,
    ) -> None:
        self.land = land
        self.ground = frozenset(mainland(land))
        self.places: dict[Hex, Place] = {}
        self._outskirts: set[Hex] = set()
        self._lots = Lots(seed, "places")
        check_places(land, places)
        self._taken = taken = {fold(place.name) for place in places}
        for place in places:
            self._add(replace(place, owner=None))
        self._names = {
            kind: names.unused(
                Lots(seed, "names", kind).shuffled(names.of_places(kind, theme)), taken
            )
            for kind in PlaceKind
        }
        for at in new_cities:
            self.found(PlaceKind.CITY, at)

    def can_hold(self, kind: PlaceKind, at: Hex, cramped: bool = False) -> bool:
        """Whether the hex has a neutral place of that kind, or clear ground (any, if `cramped`)."""
        if place := self.places.get(at):
            return place.kind is kind and place.owner is None and at in self.ground
        return at in self.ground and (cramped or at not in self._outskirts)

    def found(self, kind: PlaceKind, at: Hex, owner: str | None = None) -> Place:
        name = self.places[at].name if at in self.places else next(self._names[kind])
        self._taken.add(fold(name))
        return self._add(Place(name, kind, at, owner))

    def settle(self, capitals: Mapping[str, Hex]) -> dict[str, list[Place]]:
        """Site the places that each kingdom lacks, the capital first and then its other town."""
        holdings = {name: self._held(name, at) for name, at in capitals.items()}
        lacking = {name: _lacking(places[1:]) for name, places in holdings.items()}
        unsettled = [at for name, at in capitals.items() if lacking[name]]
        for kind in OWNED:
            for name in self._lots.shuffled(capitals):
                if kind not in lacking[name]:
                    continue
                lacking[name].remove(kind)
                at = self._site(kind, capitals[name], 3) or self._nearest(kind, capitals[name])
                holdings[name].append(self.found(kind, at, name))
        claimed: set[Hex] = set()
        for kind in _NEUTRAL:
            for capital in self._lots.shuffled(unsettled):
                if site := self._site(kind, capital, 5, claimed):
                    claimed.add(self.found(kind, site).at)
        self._link_up(min(self.ground.intersection(capitals.values()) or self.ground))
        return holdings

    def _held(self, kingdom: str, capital: Hex) -> list[Place]:
        """Return a kingdom's places, the capital first. If it has none, found the capital."""
        own = [place for place in self.places.values() if place.owner == kingdom]
        own.sort(key=lambda place: place.at != capital)
        return own or [self.found(PlaceKind.TOWN, capital, kingdom)]

    def _add(self, place: Place) -> Place:
        self.places[place.at] = place
        self._outskirts |= self.land.within(place.at, 1 + (place.kind is PlaceKind.CITY))
        return place

    def _site(
        self, kind: PlaceKind, capital: Hex, near: int, but: Set[Hex] = frozenset()
    ) -> Hex | None:
        """Pick a site as near the capital as may be, from `near` hexes out.

        A club's places come first.
        """
        for cramped, radius in product((False, True), range(near, APART + 1)):
            circle = sorted(self.land.within(capital, radius) - but)
            if sites := [at for at in circle if self.can_hold(kind, at, cramped)]:
                return self._lots.pick([at for at in sites if at in self.places] or sites)
        return None

    def _nearest(self, kind: PlaceKind, capital: Hex) -> Hex:
        """The nearest site of all, as the last resort of a kingdom that is hemmed in."""
        for at in self.land.walk(capital):
            if self.can_hold(kind, at, cramped=True):
                return at
        raise too_small(self.land)

    def _link_up(self, start: Hex) -> None:
        """Add villages until a noble can relocate his way to every city on the mainland."""
        steps = self.land.walk(start)
        in_reach: set[Hex] = set()
        self._spread(start, in_reach)
        goals = [at for at, p in self.places.items() if p.owner or p.kind is PlaceKind.CITY]
        for goal in sorted(self.ground.intersection(goals), key=lambda at: (steps[at], at)):
            road = [goal]
            while road[-1] not in in_reach:
                road.append(min(self.land.exits(road[-1]), key=steps.__getitem__))
            while goal not in in_reach:
                furthest = next(at for at in road if at in in_reach)
                self._spread(self.found(PlaceKind.VILLAGE, furthest).at, in_reach)

    def _spread(self, start: Hex, in_reach: set[Hex]) -> None:
        """Add the hexes within a move of this place, and of every place that leads on from it."""
        edge = [start]
        for at in edge:
            new = self.land.within(at, APART) - in_reach
            in_reach |= new
            edge += [there for there in new if there in self.places]


def _lacking(others: Sequence[Place]) -> list[PlaceKind]:
    """Return the kinds of place still due to a kingdom that has these besides its capital."""
    due = Counter(OWNED) - Counter(place.kind for place in others)
    return list(due.elements())[: max(0, len(OWNED) - len(others))]
