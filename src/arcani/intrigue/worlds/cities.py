"""I42. Where the cities stand: more than 7 hexes apart, and close enough to fight over."""

from collections.abc import Collection, Sequence

from arcani.chance.lots import Lots
from arcani.errors import Refused
from arcani.hexes import Hex, HexMap
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.world import Place

FEWEST_CITIES = 4
APART = 7
"""Worlds are laid out for the book's range whatever the club's, so that a seed is one map."""


def mainland(land: HexMap) -> list[Hex]:
    """The largest stretch that a legion can walk."""
    largest: Collection[Hex] = ()
    walked: set[Hex] = set()
    for at in sorted(land.terrain):
        if at not in walked and land.passable(at):
            stretch = land.walk(at)
            walked.update(stretch)
            largest = max(largest, stretch, key=len)
    return sorted(largest)


def found_cities(land: HexMap, places: Sequence[Place], wanted: int, lots: Lots) -> list[Hex]:
    """Sites for as many cities as a club's map lacks."""
    standing = [place.at for place in places if place.kind is PlaceKind.CITY]
    lacking = wanted - len(standing)
    if lacking <= 0:
        return []
    built = {place.at for place in places}
    ground = [at for at in mainland(land) if at not in built]
    most = 0
    if ground:
        heart = middle(land, standing or ground)
        # A roomy cluster around the middle if it fits, or else a tight one from some far end.
        plans = [(heart, APART + 1, 3), (heart, APART, 0)]
        plans += [
            (start, APART, 0) for start in (ground[0], ground[-1], *lots.shuffled(ground)[:20])
        ]
        for start, clear, stray in plans:
            nearest = outward(land, ground, start, stray, lots)
            sites = pack(land, nearest, standing, clear, lacking)
            if len(sites) == lacking:
                return sites
            most = max(most, len(sites))
    raise Refused(
        f"The map is too small. This game needs {wanted} cities more than {APART} hexes apart on "
        f"connected land, and there is room for {len(standing) + most}. Use a larger map"
        + (
            " or fewer kingdoms."
            if wanted > FEWEST_CITIES
            else ", or put the cities on it yourself."
        )
    )


def middle(land: HexMap, hexes: Sequence[Hex]) -> Hex:
    columns, rows = zip(*hexes, strict=True)
    mean = Hex(sum(columns) // len(hexes), sum(rows) // len(hexes))
    return min(hexes, key=lambda at: land.distance(at, mean))


def outward(land: HexMap, hexes: Sequence[Hex], start: Hex, stray: int, lots: Lots) -> list[Hex]:
    """Nearest first, give or take `stray` hexes."""
    return sorted(hexes, key=lambda at: 8 * land.distance(at, start) + lots.below(8 * stray + 1))


def pack(land: HexMap, hexes: list[Hex], standing: list[Hex], clear: int, most: int) -> list[Hex]:
    """The first of the hexes that have no city, old or new, within `clear`."""
    crowded = {near for at in standing for near in land.layout.within(at, clear)}
    sites: list[Hex] = []
    for at in hexes:
        if len(sites) < most and at not in crowded:
            sites.append(at)
            crowded.update(land.layout.within(at, clear))
    return sites
