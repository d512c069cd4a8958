"""Where the capitals stand.

A seat is as good as the cities within one move of it, each shared with the rivals who can reach
it as fast. So every capital gets the same number of cities, two where the map allows, and the
same share of them.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from arcani.chance.lots import Lots
from arcani.hexes import Hex
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.worlds.cities import APART
from arcani.intrigue.worlds.settling import Settlers

_Prospect = tuple[Hex, ...]
"""The cities within one move."""

_IN_REACH = 2
_WHOLE = 60
_TRIES = 300
_LONG_SHOT = 50
_ELBOW_ROOM = 8


class _Seating(NamedTuple):
    unfairness: int
    """Nothing when the shares are equal and no city is left out."""
    seats: list[_Prospect]
    out_of_line: list[int]


def choose_capitals(settlers: Settlers, kingdoms: int, lots: Lots) -> tuple[list[Hex], bool]:
    """The fairest that were found, and whether they have equal shares of two cities each."""
    sites = _sites_by_prospect(settlers, kingdoms, cramped=False)
    if not (sites := sites or _sites_by_prospect(settlers, kingdoms, cramped=True)):
        raise settlers.too_small()
    unfairness, prospects, _ = _even_shares(sorted(sites), kingdoms, lots)
    capitals: dict[int, Hex] = {}
    for seat in [*range(kingdoms)] * 2:  # the second time round, each knows of all the others
        capitals.pop(seat, None)
        free = [at for at in sites[prospects[seat]] if at not in capitals.values()]
        capitals[seat] = _roomiest(settlers, lots.shuffled(free), capitals.values())
    return lots.shuffled(capitals.values()), not unfairness and set(map(len, prospects)) == {
        _IN_REACH
    }


def _sites_by_prospect(
    settlers: Settlers, kingdoms: int, cramped: bool
) -> dict[_Prospect, list[Hex]]:
    in_reach: dict[Hex, list[Hex]] = defaultdict(list)
    for city, place in sorted(settlers.places.items()):
        if place.kind is PlaceKind.CITY:
            for at in settlers.land.within(city, APART):
                in_reach[at].append(city)
    by_count: dict[int, dict[_Prospect, list[Hex]]] = defaultdict(lambda: defaultdict(list))
    for at in sorted(in_reach):
        if settlers.can_hold(PlaceKind.TOWN, at, cramped):
            by_count[len(in_reach[at])][tuple(in_reach[at])].append(at)

    choices = [by_count[cities] for cities in sorted(by_count, key=lambda n: (n != _IN_REACH, n))]
    choices.append({prospect: sites for choice in choices for prospect, sites in choice.items()})
    for fewest_sites in (5, 1):  # a sliver of ground leaves no way to keep clear of a neighbour
        for choice in choices:
            roomy = {
                cities: sites for cities, sites in choice.items() if len(sites) >= fewest_sites
            }
            if len(roomy) >= kingdoms:
                return roomy
    return {}


def _even_shares(prospects: list[_Prospect], kingdoms: int, lots: Lots) -> _Seating:
    """Move a seat that is out of line to a prospect nearby, again and again.

    A move for the worse is sometimes kept, or the search would settle for nearly fair.
    """
    with_city: dict[Hex, list[_Prospect]] = defaultdict(list)
    for prospect in prospects:
        for city in prospect:
            with_city[city].append(prospect)
    cities = min(len(with_city), kingdoms * max(map(len, prospects)))
    best = now = _judged(lots.shuffled(prospects)[:kingdoms], cities)
    for _ in range(_TRIES * kingdoms):
        if not best.unfairness:
            break
        seat = lots.pick(now.out_of_line or range(kingdoms))
        moved = lots.pick(with_city[lots.pick(now.seats[seat])] if lots.below(8) else prospects)
        if moved not in now.seats:
            trial = _judged([*now.seats[:seat], moved, *now.seats[seat + 1 :]], cities)
            if trial.unfairness <= now.unfairness or not lots.below(_LONG_SHOT):
                now = trial
                best = min(best, now)
    return best


def _judged(seats: list[_Prospect], cities: int) -> _Seating:
    claims = Counter(chain.from_iterable(seats))
    parts = {city: _WHOLE // count for city, count in claims.items()}
    shares = [sum(map(parts.__getitem__, seat)) for seat in seats]
    count, total = len(shares), sum(shares)
    spread = count * sum(share * share for share in shares) - total * total
    left_out = (cities - len(claims)) * count * _WHOLE**2
    odd = [seat for seat, share in enumerate(shares) if count * share != total]
    return _Seating(spread + left_out, seats, odd)


def _roomiest(settlers: Settlers, sites: list[Hex], rivals: Collection[Hex]) -> Hex:
    """Clear of rivals, with land around it, and in one of the club's own towns if it can be."""
    land = settlers.land

    def merit(at: Hex) -> tuple[int, bool, bool]:
        room = min((land.distance(at, rival) for rival in rivals), default=_ELBOW_ROOM)
        inland = len(land.within(at, 1) & settlers.ground) > 4
        return min(room, _ELBOW_ROOM), at in settlers.places, inland

    return max(sites, key=merit)
