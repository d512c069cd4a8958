"""I42. Where the cities stand: close enough to fight over, but over 7 hexes apart if they fit."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from arcani.chance.lots import Lots
from arcani.hexes import Hex, HexMap
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.world import Place
from arcani.intrigue.worlds.ground import mainland, too_small

FEWEST_CITIES = 4
APART = 7
"""Worlds are laid out for the book's range whatever the club's, so that a seed is one map."""

_PACKINGS_TRIED = 5_000


def found_cities(land: HexMap, places: Sequence[Place], wanted: int, lots: Lots) -> list[Hex]:
    """Sites for as many cities as a club's map lacks."""
    standing = [place.at for place in places if place.kind is PlaceKind.CITY]
    lacking = wanted - len(standing)
    if lacking <= 0:
        return []
    built = {place.at for place in places}
    ground = [at for at in mainland(land) if at not in built]
    if len(ground) < lacking:
        raise too_small(land)
    heart = middle(land, standing or ground)
    # A roomy cluster around the middle if it fits, or else a tight one from some far end.
    plans = [(heart, APART + 1, 3), (heart, APART, 0)]
    plans += [(start, APART, 0) for start in (ground[0], ground[-1], *lots.shuffled(ground)[:20])]
    for start, clear, stray in plans:
        sites = pack(land, outward(land, ground, start, stray, lots), standing, clear, lacking)
        if len(sites) == lacking:
            return sites
    for clear in range(APART, 0, -1):
        crowded = {near for at in standing for near in land.within(at, clear)}
        free = [at for at in ground if at not in crowded]
        for sites in islice(_packings(land, free, clear, lacking), _PACKINGS_TRIED):
            if len(sites) == lacking:
                return sites
    return ground[:lacking]


def _packings(land: HexMap, free: list[Hex], clear: int, most: int) -> Iterator[list[Hex]]:
    """By backtracking, the ways to place cities until there are `most` or no hex is free."""
    if not (free and most):
        yield []
        return
    # A packing with no city within `clear` of the first free hex could have one on it.
    for site in filter(land.within(free[0], clear).__contains__, free):
        crowded = land.within(site, clear)
        left = [at for at in free if at not in crowded]
        for rest in _packings(land, left, clear, most - 1):
            yield [site, *rest]


def middle(land: HexMap, hexes: Sequence[Hex]) -> Hex:
    columns, rows = zip(*hexes, strict=True)
    mean = Hex(sum(columns) // len(hexes), sum(rows) // len(hexes))
    return min(hexes, key=lambda at: land.distance(at, mean))


def outward(land: HexMap, hexes: Sequence[Hex], start: Hex, stray: int, lots: Lots) -> list[Hex]:
    """Sort hexes by their distance from `start`, give or take `stray` hexes."""
    return sorted(hexes, key=lambda at: 8 * land.distance(at, start) + lots.below(8 * stray + 1))


def pack(
    land: HexMap, hexes: Iterable[Hex], standing: list[Hex], clear: int, most: int
) -> list[Hex]:
    """Pick up to `most` sites, in order, that have no city, old or new, within `clear` hexes."""
    crowded = {near for at in standing for near in land.within(at, clear)}
    sites: list[Hex] = []
    for at in hexes:
        if len(sites) < most and at not in crowded:
            sites.append(at)
            crowded |= land.within(at, clear)
    return sites
