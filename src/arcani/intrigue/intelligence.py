"""I8 to I11. Who sees what."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import TypeAlias, TypeVar

from arcani.hexes import Hex, HexMap
from arcani.intrigue.knowledge import Knowledge, SeenLegion, SeenPlace, Sighting
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name, PlaceKind, Rank
from arcani.intrigue.world import Character, Place, World

_Seen = TypeVar("_Seen", SeenLegion, Sighting)
_ByHex: TypeAlias = dict[Hex, dict[str, dict[Name, _Seen]]]
"""And then by kingdom. Each is made once, however many see it."""


def watched_hexes(
    land: HexMap, rules: Rules, posts: Iterable[Hex], legions: Iterable[Hex], recons: Iterable[Hex]
) -> set[Hex]:
    """I9. The hexes of a kingdom's places and characters, and around its legions and recons."""
    if land.listed:
        return {*posts, *legions, *recons}
    watched = set(posts)
    for at in legions:
        watched |= land.within(at, rules.legion_sight)
    for at in recons:
        watched |= land.within(at, rules.recon_sight)
    return watched


def look_around(
    world: World,
    rules: Rules,
    spotted: Mapping[str, Collection[Name]] | None = None,
    unmasked: Collection[Name] = (),
) -> World:
    """Add what each kingdom sees as `world.turn` opens to what it knew.

    `spotted` are further sightings, by kingdom: discovered agents, and those that a scenario or
    the referee grants. The `unmasked` agents are seen as anyone else is.
    """
    scene = _Scene(world, unmasked)
    knowledge = {}
    for kingdom in world.kingdoms:
        knew = world.knowledge.get(kingdom) or Knowledge()
        posts, legions = scene.posts[kingdom], scene.camps[kingdom]
        watched = watched_hexes(world.map, rules, posts, legions, knew.recons)
        knowledge[kingdom] = scene.seen_by(kingdom, knew, watched)
        if rules.open_map:  # I65
            places = {name: scene.places[place.at] for name, place in world.places.items()}
            knowledge[kingdom] = replace(knowledge[kingdom], places=places)
        if spotted and kingdom in spotted:
            knowledge[kingdom] = _with_spotted(world, knowledge[kingdom], spotted[kingdom])
    return replace(world, knowledge=knowledge)


def shown_to(ally: str, knew: Knowledge, giver: str, world: World) -> Knowledge:
    """I44. What the ally knew, and over it what the giver sees as `world.turn` opens."""
    look = world.knowledge[giver]

    def fresh(seen: Mapping[Name, _Seen]) -> dict[Name, _Seen]:
        return {n: one for n, one in seen.items() if one.turn == world.turn and n.kingdom != ally}

    characters, legions = fresh(look.characters), fresh(look.legions)
    bases = {seen.base for seen in characters.values()}
    places = dict(knew.places)
    for name, place in look.places.items():
        # I8. Of a city, the ally lacks only whether it is a capital.
        news = place.turn == world.turn and (place.kind is not PlaceKind.CITY or place.capital)
        if news and (place.owner != giver or name in bases):
            places[name] = place
    return replace(
        knew,
        places=dict(sorted(places.items())),
        legions={**knew.legions, **legions},
        characters={**knew.characters, **characters},
    )


class _Scene:
    """All there is to see, by hex. It is laid out once, however many kingdoms look."""

    def __init__(self, world: World, unmasked: Collection[Name]) -> None:
        self.posts: dict[str, set[Hex]] = defaultdict(set)
        self.camps: dict[str, list[Hex]] = defaultdict(list)
        self.places = {place.at: _seen(world, place) for place in world.places.values()}
        self.legions: _ByHex[SeenLegion] = defaultdict(dict)
        self.characters: _ByHex[Sighting] = defaultdict(dict)
        # I8. All know a city and its owner, but not whether it is a capital.
        self.cities = {
            city.name: SeenPlace(city.name, city.kind, city.at, city.owner, False, world.turn)
            for city in world.cities
        }
        for place in world.places.values():
            if place.owner:
                self.posts[place.owner].add(place.at)
        for name, legion in world.legions.items():
            self.camps[name.kingdom].append(legion.at)
            seen = SeenLegion(name, legion.at, world.turn)
            self.legions[legion.at].setdefault(name.kingdom, {})[name] = seen
        agent = Rank.AGENT
        for name, character in world.characters.items():
            if character.alive:
                self.posts[name.kingdom].add(character.at)
                if character.rank is not agent or name in unmasked:  # I10
                    sighting = _sighting(character, world.turn)
                    self.characters[character.at].setdefault(name.kingdom, {})[name] = sighting

    def seen_by(self, kingdom: str, knew: Knowledge, watched: set[Hex]) -> Knowledge:
        legions = _updated(knew.legions, self.legions, watched, kingdom)
        characters = _updated(knew.characters, self.characters, watched, kingdom)
        places = self._places(knew.places, watched)
        return replace(knew, places=places, legions=legions, characters=characters)

    def _places(self, knew: Mapping[str, SeenPlace], watched: set[Hex]) -> dict[str, SeenPlace]:
        city = PlaceKind.CITY
        places = {
            name: place
            for name, place in knew.items()
            if place.at not in watched and place.kind is not city
        }
        for name, public in self.cities.items():
            old = knew.get(name, public)
            same = old.owner == public.owner and old.at == public.at and old.kind is city
            places[name] = old if same else public
        for at in watched.intersection(self.places):
            seen = self.places[at]
            places[seen.name] = seen
        return {name: places[name] for name in sorted(places)}


def _updated(
    knew: Mapping[Name, _Seen], scene: _ByHex[_Seen], watched: set[Hex], kingdom: str
) -> dict[Name, _Seen]:
    """What a kingdom knew, and over it the foreigners in the hexes that it watches."""
    knows = dict(knew)
    for at in watched.intersection(scene):
        for owner, party in scene[at].items():
            if owner != kingdom:
                knows |= party
    return knows


def _with_spotted(world: World, knew: Knowledge, names: Collection[Name]) -> Knowledge:
    """Add sightings of the spotted characters, each with his base."""
    places, legions, characters = dict(knew.places), dict(knew.legions), dict(knew.characters)
    for name in names:
        character = world.characters.get(name)
        if character is None or not character.alive:
            continue
        characters[name] = _sighting(character, world.turn)
        if legion := world.legions.get(Name(name.kingdom, character.base)):
            legions[legion.id] = SeenLegion(legion.id, legion.at, world.turn)
        else:
            places[character.base] = _seen(world, world.places[character.base])
    return replace(
        knew, places=dict(sorted(places.items())), legions=legions, characters=characters
    )


def _seen(world: World, place: Place) -> SeenPlace:
    capital = world.is_capital(place)
    return SeenPlace(place.name, place.kind, place.at, place.owner, capital, world.turn)


def _sighting(seen: Character, turn: int) -> Sighting:
    return Sighting(seen.id, seen.rank, seen.base, seen.at, seen.health, turn)
