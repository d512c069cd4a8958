"""From a seed to a world that is ready for its first turn."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import count, islice

from arcani import limits
from arcani.chance.lots import Lots
from arcani.errors import Refused
from arcani.hexes import Hex, HexMap
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.naming import NAMES
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import NOBLES, Name, PlaceKind, Rank
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.victory import usual_victory
from arcani.intrigue.world import Character, Kingdom, Legion, Place, World
from arcani.intrigue.worlds import names, spies
from arcani.intrigue.worlds.cities import FEWEST_CITIES, found_cities
from arcani.intrigue.worlds.country import draw_country
from arcani.intrigue.worlds.seats import best_capitals, even_capitals
from arcani.intrigue.worlds.settling import Settlers, check_places
from arcani.names import check_name, fold

_AGENT_LEVELS = (5, 3, 3, 2, 1)
_LEADERS = (Rank.TRIBUNE, Rank.CENTURION)


def generate_world(
    kingdoms: int,
    rules: Rules,
    seed: str,
    *,
    land: HexMap | None = None,
    places: Sequence[Place] = (),
    title: str = "",
    theme: Theme = ROME,
    realms: Sequence[str] = (),
    held: Mapping[str, Sequence[Place]] | None = None,
    place_names: Sequence[str] = (),
) -> World:
    """A fair world for that many kingdoms. The same seed always gives the same one.

    On a club's `land`, its terrain and `places` are kept and only what is lacking is added.
    `realms` name the first of the kingdoms, and the `theme` names the rest and all else.
    `held` gives those of the `places` that some of the `realms` keep, each one's capital first.
    A spies-only world is small, and with no `land` is a list of places. `place_names` adds to it.
    """
    if not 2 <= kingdoms <= limits.KINGDOMS:
        raise Refused(f"A generated world has 2 to {limits.KINGDOMS} kingdoms, not {kingdoms}.")
    if land is None and places:
        raise Refused("Places need the map that they stand on. Give the land as well.")
    every, held = _realms(kingdoms, realms, theme), held or {}
    if rules.spies:
        bare = World(
            title=title or theme.title or "A war of spies",
            map=land or _land_for_spies(kingdoms, rules, seed),
            kingdoms={},
            places={place.name: replace(place, owner=None) for place in places},
            legions={},
            characters={},
            victory=usual_victory(0, rules),
            theme=theme,
            peace=not rules.battles,
        )
        check_places(bare.map, places)
        return spies.peopled(bare, every, rules, seed, place_names=place_names, held=held)
    if place_names:
        raise Refused("Only a spies-only campaign can start from the names of its places.")
    fixed = {name: own[0].at for name, own in held.items()}
    unseated = [name for name in every if name not in fixed]
    if land is None:
        settlers, capitals = _new_country(kingdoms, seed, theme)
    else:
        sites = found_cities(land, places, max(kingdoms, FEWEST_CITIES), Lots(seed, "cities"))
        settlers = Settlers(land, places, sites, seed, theme)
        for name, theirs in held.items():
            for place in theirs:
                settlers.found(place.kind, place.at, name)
        capitals = best_capitals(settlers, len(unseated), Lots(seed, "capitals"), fixed.values())
    holdings = settlers.settle(fixed | dict(zip(unseated, capitals, strict=True)))

    taken = {fold(place.name) for place in settlers.places.values()}
    legions: list[Legion] = []
    characters: list[Character] = []
    for kingdom, towns in holdings.items():
        own, people = muster(kingdom, towns, taken, theme, Lots(seed, "people", kingdom))
        legions += own
        characters += people

    cities = sum(place.kind is PlaceKind.CITY for place in settlers.places.values())
    world = World(
        title=title or theme.title or "The fall of the West",
        map=settlers.land,
        kingdoms={
            name: Kingdom(name, int(rules.starting_gold), holdings[name][0].name)
            for name in sorted(holdings)
        },
        places=dict(sorted((place.name, place) for place in settlers.places.values())),
        legions=dict(sorted((legion.id, legion) for legion in legions)),
        characters=dict(sorted((character.id, character) for character in characters)),
        victory=usual_victory(cities, rules),
        theme=theme,
        peace=not rules.battles,
    )
    return look_around(world, rules)


def _land_for_spies(kingdoms: int, rules: Rules, seed: str) -> HexMap:
    """Return a bare list of places, or a drawn map if the rules need hexes."""
    if rules.battles or rules.march or not (rules.open_map and rules.range):
        return draw_country(max(kingdoms, FEWEST_CITIES), Lots(seed, "country"))[0]
    return HexMap.for_a_list()


def _new_country(kingdoms: int, seed: str, theme: Theme) -> tuple[Settlers, list[Hex]]:
    """Draw maps until legions can walk between the cities and the seats can be even."""
    attempts = count()
    while True:
        lots = Lots(seed, "country", next(attempts))
        land, sites = draw_country(max(kingdoms, FEWEST_CITIES), lots)
        settlers = Settlers(land, (), sites, seed, theme)
        if settlers.ground.issuperset(sites) and (
            capitals := even_capitals(settlers, kingdoms, Lots(seed, "capitals"))
        ):
            return settlers, capitals


def _realms(kingdoms: int, named: Sequence[str], theme: Theme) -> list[str]:
    """The kingdoms' names: those that the host gave, and then the theme's."""
    if len(named) > kingdoms:
        raise Refused(f"There are {len(named)} names for {kingdoms} kingdoms.")
    realms = {fold(name): name for name in (check_name(one, "A kingdom's name") for one in named)}
    if len(realms) < len(named) or "neutral" in realms:
        raise Refused('Each kingdom needs a name of its own, and it cannot be "neutral".')
    others = names.unused(theme.names_of("realms", names.PEOPLES), realms)
    return [*realms.values(), *islice(others, kingdoms - len(named))]


def muster(
    kingdom: str, places: Sequence[Place], taken: Set[str], theme: Theme, lots: Lots
) -> tuple[list[Legion], list[Character]]:
    """A new kingdom's people, at the capital but for the leaders, who have legions (I7)."""
    capital, used = places[0], set(taken)

    def named(kind: str, otherwise: Sequence[str]) -> Iterator[str]:
        for name in names.unused(lots.shuffled(theme.names_of(kind, otherwise)), used):
            used.add(fold(name))
            yield name

    def subject(rank: Rank, name: str, level: int = 0) -> Character:
        return Character(Name(kingdom, name), rank, capital.name, capital.at, level)

    hosts = named("legions", names.LEGIONS)
    legions = [Legion(Name(kingdom, next(hosts)), town.at) for town in places[: len(_LEADERS)]]
    used.difference_update(taken)  # a character may share a place's name
    men = named("people", NAMES)
    people = [subject(rank, next(men)) for rank in (Rank.KING, *NOBLES)]
    priestess = lots.pick(theme.names_of("priestesses", names.PRIESTESSES))
    people.append(subject(Rank.HIGH_PRIESTESS, next(names.unused([priestess], used))))
    used.add(fold(people[-1].name))
    people += [subject(Rank.AGENT, next(men), level) for level in _AGENT_LEVELS]
    for rank, legion in zip(_LEADERS, legions, strict=True):
        people.append(replace(subject(rank, next(men)), base=legion.id.name, at=legion.at))
    return legions, people
