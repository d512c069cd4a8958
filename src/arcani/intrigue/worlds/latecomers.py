"""A kingdom for someone who joins a game under way: what each began with, on ground as good."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from arcani.chance.lots import Lots
from arcani.errors import Refused
from arcani.hexes import Hex
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.world import Kingdom, Place, World
from arcani.intrigue.worlds import names
from arcani.intrigue.worlds.cities import APART
from arcani.intrigue.worlds.generate import muster
from arcani.intrigue.worlds.ground import mainland
from arcani.intrigue.worlds.seats import ELBOW_ROOM, IN_REACH
from arcani.intrigue.worlds.settling import OWNED
from arcani.intrigue.worlds.spies import with_newcomer
from arcani.names import fold

MOST_TURNS_MADE_UP = 5
_SITES_WEIGHED = 2_000
_NEAR = 3


def with_latecomer(world: World, kingdom: str, rules: Rules, lots: Lots) -> World:
    """Add a kingdom to a running game, with the usual gold and the yields that it missed."""
    if rules.spies:
        return with_newcomer(world, kingdom, rules, lots)
    land, legions = world.map, {legion.at for legion in world.legions.values()}
    free = [at for at in mainland(land) if at not in world.place_at and at not in legions]
    kinds = (PlaceKind.TOWN, *OWNED)
    if len(free) < len(kinds):
        raise Refused(f"The map has no room for another {world.theme.kingdom}.")
    crowded = {near for place in world.places.values() for near in land.within(place.at, 1)}
    capital = _capital(world, lots.shuffled(free)[:_SITES_WEIGHED], crowded)
    sites = [capital]
    while len(sites) < len(kinds):
        crowded |= land.within(sites[-1], 1)
        left = lots.shuffled(at for at in free if at not in sites)
        sites.append(
            min(left, key=lambda at: _remoteness(land.distance(at, capital), at in crowded))
        )

    taken = {fold(name) for name in (*world.places, *(name for _, name in world.legions))}
    places = list(_founded(world, kingdom, list(zip(kinds, sites, strict=True)), taken, lots))
    own_legions, people = muster(kingdom, places, taken, world.theme, lots)
    missed = min(world.turn - 1, MOST_TURNS_MADE_UP)
    gold = int(rules.starting_gold + missed * sum(rules.yields[kind] for kind in kinds))
    return replace(
        world,
        kingdoms={**world.kingdoms, kingdom: Kingdom(kingdom, gold, places[0].name)},
        places={**world.places, **{place.name: place for place in places}},
        legions={**world.legions, **{legion.id: legion for legion in own_legions}},
        characters={**world.characters, **{one.id: one for one in people}},
    )


def _capital(world: World, sites: Sequence[Hex], crowded: set[Hex]) -> Hex:
    """Site a latecomer's capital within a move of two cities if possible, and far from rivals."""
    distance = world.map.distance
    rivals = [place.at for place in world.places.values() if world.is_capital(place)]

    def merit(at: Hex) -> tuple[int, bool, int]:
        cities = sum(distance(at, city.at) <= APART for city in world.cities)
        room = min((distance(at, rival) for rival in rivals), default=ELBOW_ROOM)
        return -abs(cities - IN_REACH), at not in crowded, min(room, ELBOW_ROOM)

    return max(sites, key=merit)


def _remoteness(hexes: int, crowded: bool) -> tuple[bool, bool, int]:
    return hexes > APART, crowded, max(hexes, _NEAR)


def _founded(
    world: World, owner: str, sites: Sequence[tuple[PlaceKind, Hex]], taken: set[str], lots: Lots
) -> Iterator[Place]:
    for kind, at in sites:
        name = next(names.unused(lots.shuffled(names.of_places(kind, world.theme)), taken))
        taken.add(fold(name))
        yield Place(name, kind, at, owner)
