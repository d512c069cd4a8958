"""The fairest of several seatings on a map that has to do as it is."""

from collections.abc import Iterable
from fractions import Fraction

from arcani.intrigue.world import World
from arcani.intrigue.worlds.cities import APART


def fairest(worlds: Iterable[World]) -> World:
    """The world whose seats are most even. The search stops at one that is exactly even."""
    tried: list[tuple[Fraction, int, World]] = []
    for world in worlds:
        tried.append((unevenness(world), len(tried), world))
        if not tried[-1][0]:
            break
    return min(tried)[2]


def unevenness(world: World) -> Fraction:
    """The best seat's share of the cities less the worst's. Seats near a city share it."""
    shares = dict.fromkeys(world.kingdoms, Fraction(0))
    capitals = {name: world.places[one.capital].at for name, one in world.kingdoms.items()}
    for city in world.cities:
        near = [name for name, at in capitals.items() if world.map.distance(at, city.at) <= APART]
        for name in near:
            shares[name] += Fraction(1, len(near))
    return max(shares.values()) - min(shares.values())
