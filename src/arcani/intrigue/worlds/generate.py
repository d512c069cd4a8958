"""From a seed to a world that is ready for its first turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from arcani import limits
from arcani.chance.lots import Lots
from arcani.errors import Refused
from arcani.hexes import Hex, HexMap
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.naming import NAMES
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import NOBLES, Name, PlaceKind, Rank
from arcani.intrigue.victory import usual_victory
from arcani.intrigue.world import Character, Kingdom, Legion, Place, World
from arcani.intrigue.worlds import names
from arcani.intrigue.worlds.cities import FEWEST_CITIES, found_cities
from arcani.intrigue.worlds.country import draw_country
from arcani.intrigue.worlds.seats import best_capitals, even_capitals
from arcani.intrigue.worlds.settling import Settlers
from arcani.names import fold

_AGENT_LEVELS = (5, 3, 3, 2, 1)
_LEADERS = (Rank.TRIBUNE, Rank.CENTURION)


def generate_world(
    kingdoms: int,
    rules: Rules,
    seed: str,
    *,
    land: HexMap | None = None,
    places: Sequence[Place] = (),
    title: str = "The fall of the West",
) -> World:
    """A fair world for that many kingdoms. The same seed always gives the same one.

    On a club's `land`, its terrain and `places` are kept and only what is lacking is added.
    """
    if not 2 <= kingdoms <= limits.KINGDOMS:
        raise Refused(f"A generated world has 2 to {limits.KINGDOMS} kingdoms, not {kingdoms}.")
    if land is None and places:
        raise Refused("Places need the map that they stand on. Give the land as well.")
    if land is None:
        settlers, capitals = _new_country(kingdoms, seed)
    else:
        sites = found_cities(land, places, max(kingdoms, FEWEST_CITIES), Lots(seed, "cities"))
        settlers = Settlers(land, places, sites, seed)
        capitals = best_capitals(settlers, kingdoms, Lots(seed, "capitals"))
    holdings = settlers.settle(dict(zip(names.PEOPLES, capitals, strict=False)))

    taken = {fold(place.name) for place in settlers.places.values()}
    legions: list[Legion] = []
    characters: list[Character] = []
    for kingdom, towns in holdings.items():
        lots = Lots(seed, "people", kingdom)
        hosts = names.unused(lots.shuffled(names.LEGIONS), taken)
        own = [Legion(Name(kingdom, next(hosts)), town.at) for town in towns[: len(_LEADERS)]]
        legions += own
        characters += _people(kingdom, towns[0], own, lots)

    cities = sum(place.kind is PlaceKind.CITY for place in settlers.places.values())
    world = World(
        title=title,
        map=settlers.land,
        kingdoms={
            name: Kingdom(name, int(rules.starting_gold), holdings[name][0].name)
            for name in sorted(holdings)
        },
        places=dict(sorted((place.name, place) for place in settlers.places.values())),
        legions=dict(sorted((legion.id, legion) for legion in legions)),
        characters=dict(sorted((character.id, character) for character in characters)),
        victory=usual_victory(cities, rules),
    )
    return look_around(world, rules)


def _new_country(kingdoms: int, seed: str) -> tuple[Settlers, list[Hex]]:
    """Drawn again until legions can walk between its cities, and it can be shared out evenly."""
    attempts = count()
    while True:
        lots = Lots(seed, "country", next(attempts))
        land, sites = draw_country(max(kingdoms, FEWEST_CITIES), lots)
        settlers = Settlers(land, (), sites, seed)
        if settlers.ground.issuperset(sites) and (
            capitals := even_capitals(settlers, kingdoms, Lots(seed, "capitals"))
        ):
            return settlers, capitals


def _people(kingdom: str, capital: Place, legions: list[Legion], lots: Lots) -> Iterator[Character]:
    """I7. The court and the agents start at the capital, and each leader with his legion."""
    men = iter(lots.shuffled(NAMES))

    def subject(rank: Rank, name: str = "", level: int = 0) -> Character:
        return Character(Name(kingdom, name or next(men)), rank, capital.name, capital.at, level)

    yield from map(subject, (Rank.KING, *NOBLES))
    yield subject(Rank.HIGH_PRIESTESS, lots.pick(names.PRIESTESSES))
    for level in _AGENT_LEVELS:
        yield subject(Rank.AGENT, level=level)
    for rank, legion in zip(_LEADERS, legions, strict=True):
        yield replace(subject(rank), base=legion.id.name, at=legion.at)
