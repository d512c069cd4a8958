"""Where the capitals stand.

A seat is as good as the cities within one move of it, each shared with the rivals who can reach
it as fast. So every capital gets the same number of cities, two where the map allows, and the
same share of them.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import chain

from arcani.chance.lots import Lots
from arcani.hexes import Hex
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.worlds.cities import APART
from arcani.intrigue.worlds.settling import Settlers

_Prospect = tuple[Hex, ...]
"""The cities within one move."""

_WHOLE = 60
_TRIES = 300
_ELBOW_ROOM = 8


def choose_capitals(settlers: Settlers, kingdoms: int, lots: Lots) -> list[Hex]:
    sites = _sites_by_prospect(settlers, kingdoms)
    prospects = _even_shares(sorted(sites), kingdoms, lots)
    capitals: dict[int, Hex] = {}
    for seat in [*range(kingdoms)] * 2:  # the second time round, each knows of all the others
        capitals.pop(seat, None)
        free = [at for at in sites[prospects[seat]] if at not in capitals.values()]
        capitals[seat] = _roomiest(settlers, lots.shuffled(free), capitals.values())
    return lots.shuffled(capitals.values())


def _sites_by_prospect(settlers: Settlers, kingdoms: int) -> dict[_Prospect, list[Hex]]:
    in_reach: dict[Hex, list[Hex]] = defaultdict(list)
    for city, place in sorted(settlers.places.items()):
        if place.kind is PlaceKind.CITY:
            for at in settlers.land.within(city, APART):
                in_reach[at].append(city)
    by_count: dict[int, dict[_Prospect, list[Hex]]] = defaultdict(lambda: defaultdict(list))
    for at in sorted(in_reach):
        if settlers.can_hold(PlaceKind.TOWN, at):
            by_count[len(in_reach[at])][tuple(in_reach[at])].append(at)

    choices = [by_count[cities] for cities in sorted(by_count, key=lambda n: (n != 2, n))]
    choices.append({prospect: sites for choice in choices for prospect, sites in choice.items()})
    for fewest_sites in (5, 1):  # a sliver of ground leaves no way to keep clear of a neighbour
        for choice in choices:
            roomy = {
                cities: sites for cities, sites in choice.items() if len(sites) >= fewest_sites
            }
            if len(roomy) >= kingdoms:
                return roomy
    raise settlers.too_small()


def _even_shares(prospects: list[_Prospect], kingdoms: int, lots: Lots) -> list[_Prospect]:
    """Move one seat at a time to a prospect nearby, and keep each move that is no less fair."""
    with_city: dict[Hex, list[_Prospect]] = defaultdict(list)
    for prospect in prospects:
        for city in prospect:
            with_city[city].append(prospect)
    cities = min(len(with_city), kingdoms * max(map(len, prospects)))
    seats = lots.shuffled(prospects)[:kingdoms]
    unfairness = _unfairness(seats, cities)
    for _ in range(_TRIES * kingdoms):
        if not unfairness:
            break
        seat = lots.below(kingdoms)
        moved = lots.pick(with_city[lots.pick(seats[seat])] if lots.below(8) else prospects)
        if moved not in seats:
            trial = [*seats[:seat], moved, *seats[seat + 1 :]]
            if (now := _unfairness(trial, cities)) <= unfairness:
                seats, unfairness = trial, now
    return seats


def _unfairness(seats: list[_Prospect], cities: int) -> int:
    """Nothing when the shares are equal and no city is left out."""
    claims = Counter(chain.from_iterable(seats))
    shares = [sum(_WHOLE // claims[city] for city in seat) for seat in seats]
    spread = len(shares) * sum(share * share for share in shares) - sum(shares) ** 2
    return spread + (cities - len(claims)) * len(shares) * _WHOLE**2


def _roomiest(settlers: Settlers, sites: list[Hex], rivals: Collection[Hex]) -> Hex:
    """Clear of rivals, with land around it, and in one of the club's own towns if it can be."""
    land = settlers.land

    def merit(at: Hex) -> tuple[int, bool, bool]:
        room = min((land.distance(at, rival) for rival in rivals), default=_ELBOW_ROOM)
        inland = len(land.within(at, 1) & settlers.ground) > 4
        return min(room, _ELBOW_ROOM), at in settlers.places, inland

    return max(sites, key=merit)
