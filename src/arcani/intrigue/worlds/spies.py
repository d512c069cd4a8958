"""I65. A spies-only world: each kingdom has one place, a chief and a few agents."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from arcani import limits
from arcani.chance.lots import Lots
from arcani.errors import Refused
from arcani.hexes import Hex, HexMap
from arcani.hexes.geometry import check_not_a_hex
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.naming import NAMES
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name, PlaceKind, Rank
from arcani.intrigue.victory import usual_victory
from arcani.intrigue.world import Character, Kingdom, Legion, Place, World
from arcani.intrigue.worlds import names
from arcani.intrigue.worlds.cities import middle, outward, pack
from arcani.intrigue.worlds.ground import mainland
from arcani.names import check_name, fold

_AGENT_LEVELS = (5, 3, 2)
_NEUTRAL_PLACES = 2
_HEXES_BETWEEN = 2


def peopled(
    world: World,
    realms: Sequence[str],
    rules: Rules,
    seed: str,
    *,
    place_names: Sequence[str],
    held: Mapping[str, Sequence[Place]],
) -> World:
    """Seat the realms in a world that has only its map and any neutral places.

    Those that hold no place take the named ones in order, and then the world's own, from the
    middle outwards so that they are in range of each other. All have sighted each rival's chief.
    """
    lots = Lots(seed, "places")
    kept = {
        place.name: replace(place, owner=name) for name, theirs in held.items() for place in theirs
    }
    world = replace(world, places={**world.places, **kept})
    vacant = [place.name for place in _central_first(world, lots) if not place.owner]
    named = _checked(place_names, world)
    unseated = [name for name in realms if name not in held]
    lacking = len(unseated) - len(named) - len(vacant)
    if not (named or world.places):
        lacking += _NEUTRAL_PLACES
    kind = PlaceKind.CITY if rules.victory else PlaceKind.TOWN
    invented = list(islice(_place_names(world, kind, named, lots), max(0, lacking)))
    world = _with_places(world, [*named, *invented], kind, lots)

    seats = dict(zip(unseated, [*named, *vacant, *invented], strict=False))
    seats |= {name: theirs[0].name for name, theirs in held.items()}
    for name in realms:
        world = _with_kingdom(world, name, seats[name], rules, Lots(seed, "people", name))
    world = replace(world, victory=usual_victory(len(world.cities), rules))
    chiefs = [name for name, one in world.characters.items() if one.rank is not Rank.AGENT]
    spotted = {name: [chief for chief in chiefs if chief.kingdom != name] for name in realms}
    return look_around(world, rules, spotted)


def with_newcomer(world: World, kingdom: str, rules: Rules, lots: Lots) -> World:
    """Add a kingdom to a running game. It gets a new place, since the others have their uses."""
    seat = next(_place_names(world, PlaceKind.TOWN, (), lots))
    world = _with_places(world, [seat], PlaceKind.TOWN, lots)
    return _with_kingdom(world, kingdom, seat, rules, lots)


def _with_kingdom(world: World, kingdom: str, seat: str, rules: Rules, lots: Lots) -> World:
    """Add a kingdom at that place. It has a King, a capital or a legion only if a rule uses one."""
    place = replace(world.places[seat], owner=kingdom)
    crowned = rules.has_capitals
    taken = {fold(name) for name in world.places}
    taken |= {fold(name) for _, name in (*world.characters, *world.legions)}

    def new_name(kind: str, otherwise: Sequence[str]) -> Name:
        name = next(names.unused(lots.shuffled(world.theme.names_of(kind, otherwise)), taken))
        taken.add(fold(name))
        return Name(kingdom, name)

    people = [
        Character(new_name("people", NAMES), rank, seat, place.at, level)
        for rank, level in [
            (Rank.KING if crowned else Rank.BARON, 0),
            *((Rank.AGENT, level) for level in _AGENT_LEVELS),
        ]
    ]
    legions = dict(world.legions)
    if (rules.battles or rules.march) and world.map.passable(place.at):
        legion = Legion(new_name("legions", names.LEGIONS), place.at)
        legions[legion.id] = legion
    own = Kingdom(kingdom, int(rules.starting_gold), seat if crowned else "")
    return replace(
        world,
        kingdoms=dict(sorted({**world.kingdoms, kingdom: own}.items())),
        places=dict(sorted({**world.places, seat: place}.items())),
        legions=dict(sorted(legions.items())),
        characters=dict(sorted({**world.characters, **{one.id: one for one in people}}.items())),
    )


def _checked(place_names: Sequence[str], world: World) -> list[str]:
    """Check the names that the host gave to new places."""
    checked, taken = [], {fold(name) for name in world.places}
    for text in place_names:
        name = check_not_a_hex(check_name(text, "A place's name"))
        if fold(name) in taken:
            raise Refused(f"Two places are called {name}. Rename one.")
        taken.add(fold(name))
        checked.append(name)
    return checked


def _place_names(world: World, kind: PlaceKind, given: Sequence[str], lots: Lots) -> Iterator[str]:
    used = (*world.places, *given, *(name for _, name in world.legions))
    return names.unused(lots.shuffled(names.of_places(kind, world.theme)), set(map(fold, used)))


def _central_first(world: World, lots: Lots) -> list[Place]:
    hexes = sorted(world.place_at, key=lambda at: (at.row, at.column))
    if hexes and not world.map.listed:
        hexes = outward(world.map, hexes, middle(world.map, hexes), 0, lots)
    return [world.place_at[at] for at in hexes]


def _with_places(world: World, new: Sequence[str], kind: PlaceKind, lots: Lots) -> World:
    if len(new) > limits.LISTED_PLACES:
        raise Refused(f"There are {len(new):,} places; the limit is {limits.LISTED_PLACES}.")
    sites = _sites(world.map, list(world.place_at), len(new), lots)
    added = {name: Place(name, kind, at) for name, at in zip(new, sites, strict=True)}
    return replace(world, places={**world.places, **added})


def _sites(land: HexMap, built: list[Hex], wanted: int, lots: Lots) -> list[Hex]:
    """Choose free hexes: the next of a list, or on a map a loose cluster among the built ones."""
    if land.listed:
        free = sorted(land.terrain.keys() - built, key=lambda at: (at.row, at.column))
        if len(free) < wanted:
            raise Refused(f"With no map, the limit is {limits.LISTED_PLACES} places.")
        return free[:wanted]
    if not wanted:
        return []
    if ground := mainland(land):
        nearest = outward(land, ground, middle(land, built or ground), 0, lots)
        for clear in range(_HEXES_BETWEEN, -1, -1):
            if len(sites := pack(land, nearest, built, clear, wanted)) == wanted:
                return sites
    raise Refused("The map has too little open land for so many places. Use a larger map.")
