"""Where the capitals stand.

A seat is as good as the cities within one move of it, each shared with the rivals who can reach
it as fast. So every capital gets the same number of cities, two where the map allows, and the
same share of them.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import chain
from operator import mul
from typing import NamedTuple

from arcani.chance.lots import Lots
from arcani.hexes import Hex
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.worlds.cities import APART
from arcani.intrigue.worlds.ground import too_small
from arcani.intrigue.worlds.settling import Settlers

_Prospect = tuple[Hex, ...]
"""The cities within one move."""

IN_REACH = 2
_WHOLE = 60
_TRIES = 300
_LONG_SHOT = 50
ELBOW_ROOM = 8
_SITES_WEIGHED = 256


class _Seating(NamedTuple):
    unfairness: int
    """Nothing when the shares are equal and no city is left out."""
    seats: list[_Prospect]
    claims: dict[Hex, frozenset[int]]
    """The seats that have each city in reach."""
    shares: list[int]


def even_capitals(settlers: Settlers, kingdoms: int, lots: Lots) -> list[Hex] | None:
    """Capitals with equal shares of two cities each, if any are found."""
    sites = _sites_by_prospect(settlers, kingdoms)
    if not sites or _cannot_be_even(sites, kingdoms):
        return None
    seating = _even_shares(sorted(sites), kingdoms, lots)
    if seating.unfairness or set(map(len, seating.seats)) != {IN_REACH}:
        return None
    return _spaced(settlers, [sites[seat] for seat in seating.seats], lots)


def best_capitals(
    settlers: Settlers, kingdoms: int, lots: Lots, fixed: Collection[Hex] = ()
) -> list[Hex]:
    """The fairest capitals that are found on a map that cannot be drawn again.

    They are for so many kingdoms besides those whose capitals are `fixed`.
    """
    if not kingdoms:
        return []
    if sites := _sites_by_prospect(settlers, kingdoms):
        taken = [_prospect_of(settlers, at) for at in fixed]
        seats = _even_shares(sorted(sites), kingdoms, lots, taken).seats[:kingdoms]
        return _spaced(settlers, [sites[seat] for seat in seats], lots, fixed)
    # There are fewer prospects than kingdoms, as where every hex has every city in reach.
    anywhere = [at for at in sorted(settlers.ground) if settlers.can_hold(PlaceKind.TOWN, at, True)]
    if len(anywhere) < kingdoms:
        raise too_small(settlers.land)
    return _spaced(settlers, [lots.shuffled(anywhere)[:_SITES_WEIGHED]] * kingdoms, lots, fixed)


def _prospect_of(settlers: Settlers, capital: Hex) -> _Prospect:
    cities = (at for at, place in settlers.places.items() if place.kind is PlaceKind.CITY)
    return tuple(sorted(at for at in cities if settlers.land.distance(at, capital) <= APART))


def _cannot_be_even(prospects: Collection[_Prospect], kingdoms: int) -> bool:
    """Whether a quick count proves that no even seating exists, which spares a search."""
    offers = Counter(chain.from_iterable(prospects)).values()
    if len(offers) > kingdoms:
        return False
    unshared = 1 in offers  # its one claimant would have more than a whole city
    unrounded = max(offers) <= 6  # up to 6 claimants divide _WHOLE exactly
    return unshared or (unrounded and len(offers) * _WHOLE % kingdoms != 0)


def _spaced(
    settlers: Settlers, choices: list[list[Hex]], lots: Lots, fixed: Collection[Hex] = ()
) -> list[Hex]:
    """Pick one capital from each seat's choices, clear of the others."""
    capitals: dict[int, Hex] = {}
    for seat in [*range(len(choices))] * 2:  # the second time round, each knows of all the others
        capitals.pop(seat, None)
        free = [at for at in choices[seat] if at not in capitals.values()]
        capitals[seat] = _roomiest(settlers, lots.shuffled(free), [*capitals.values(), *fixed])
    return lots.shuffled(capitals.values())


def _sites_by_prospect(
    settlers: Settlers, kingdoms: int, cramped: bool = False
) -> dict[_Prospect, list[Hex]]:
    """Possible capitals, by the cities in reach. Empty if there are too few such groups."""
    in_reach: dict[Hex, list[Hex]] = defaultdict(list)
    for city, place in sorted(settlers.places.items()):
        if place.kind is PlaceKind.CITY:
            for at in settlers.land.within(city, APART):
                in_reach[at].append(city)
    by_count: dict[int, dict[_Prospect, list[Hex]]] = defaultdict(lambda: defaultdict(list))
    for at in sorted(in_reach):
        if settlers.can_hold(PlaceKind.TOWN, at, cramped):
            by_count[len(in_reach[at])][tuple(in_reach[at])].append(at)

    choices = [by_count[cities] for cities in sorted(by_count, key=lambda n: (n != IN_REACH, n))]
    choices.append({prospect: sites for choice in choices for prospect, sites in choice.items()})
    for fewest_sites in (5, 1):  # a sliver of ground leaves no way to keep clear of a neighbour
        for choice in choices:
            roomy = {
                cities: sites for cities, sites in choice.items() if len(sites) >= fewest_sites
            }
            if len(roomy) >= kingdoms:
                return roomy
    return {} if cramped else _sites_by_prospect(settlers, kingdoms, cramped=True)


def _even_shares(
    prospects: list[_Prospect], kingdoms: int, lots: Lots, fixed: Sequence[_Prospect] = ()
) -> _Seating:
    """Move a seat that is out of line to a prospect nearby, again and again.

    A move for the worse is sometimes kept, or the search would settle for nearly fair. The
    `fixed` seats come last in the result, and never move.
    """
    with_city: dict[Hex, list[_Prospect]] = defaultdict(list)
    for prospect in prospects:
        for city in prospect:
            with_city[city].append(prospect)
    most = kingdoms * max(map(len, prospects)) + sum(map(len, fixed))
    cities = min(len(set(with_city).union(*fixed)), most)
    seats = [*lots.shuffled(prospects)[:kingdoms], *fixed]
    now = _Seating(0, [()] * len(seats), {}, [0] * len(seats))
    for seat, prospect in enumerate(seats):
        now = _moved(now, seat, prospect, cities)
    best, out_of_line = now, _out_of_line(now.shares, kingdoms)
    for _ in range(_TRIES * kingdoms):
        if not best.unfairness:
            break
        seat = lots.pick(out_of_line or range(kingdoms))
        prospect = lots.pick(with_city[lots.pick(now.seats[seat])] if lots.below(8) else prospects)
        if prospect not in now.seats:
            trial = _moved(now, seat, prospect, cities)
            if trial.unfairness <= now.unfairness or not lots.below(_LONG_SHOT):
                now, out_of_line = trial, _out_of_line(trial.shares, kingdoms)
                best = min(best, now)
    return best


def _moved(before: _Seating, seat: int, prospect: _Prospect, cities: int) -> _Seating:
    """The seating once a seat moves. Only shares of the cities that it leaves or joins change."""
    seats, claims, shares = before.seats.copy(), before.claims.copy(), before.shares.copy()
    for city in (*seats[seat], *prospect):
        for claimant in (old := claims.pop(city, frozenset())):
            shares[claimant] -= _WHOLE // len(old)
        for claimant in (new := old ^ {seat}):
            shares[claimant] += _WHOLE // len(new)
        if new:
            claims[city] = new
    seats[seat] = prospect
    spread = len(shares) * sum(map(mul, shares, shares)) - sum(shares) ** 2
    left_out = (cities - len(claims)) * len(shares) * _WHOLE**2
    return _Seating(spread + left_out, seats, claims, shares)


def _out_of_line(shares: list[int], movable: int) -> list[int]:
    count, total = len(shares), sum(shares)
    return [seat for seat, share in enumerate(shares[:movable]) if count * share != total]


def _roomiest(settlers: Settlers, sites: list[Hex], rivals: Collection[Hex]) -> Hex:
    """The site that is clearest of rivals, preferring a club's own town and then one inland."""
    land = settlers.land
    reach = max(land.distance(at, sites[0]) for at in sites) + ELBOW_ROOM
    near = [rival for rival in rivals if land.distance(rival, sites[0]) < reach]

    def merit(at: Hex) -> tuple[int, bool, bool]:
        room = min((land.distance(at, rival) for rival in near), default=ELBOW_ROOM)
        inland = len(land.within(at, 1) & settlers.ground) > 4
        return min(room, ELBOW_ROOM), at in settlers.places, inland

    return max(sites, key=merit)
