"""Choose the most important battles for the tables. Agents are ignored, so none is betrayed."""

from collections.abc import Collection, Iterable
from heapq import nlargest
from typing import NamedTuple

from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import COMMAND, PlaceKind, Rank
from arcani.intrigue.world import Battle, World

_CHOICES_KEPT = 2**12
"""One for each set of busy kingdoms, so the choice is exact while at most twelve have battles."""


class Weight(NamedTuple):
    """How important a battle is. Each field outweighs all those after it."""

    deciding: int
    """1 if the city at stake could give a side enough cities to win, or keep it at enough."""
    cities: int
    kings: int
    gold: int
    """The yield of the place at stake."""
    command: int


class _Choice(NamedTuple):
    tables: int
    weight: tuple[int, ...]
    battles: tuple[Battle, ...]


def weight_of(battle: Battle, world: World, rules: Rules) -> Weight:
    place = world.place_at.get(battle.at)
    prize = place if place and not world.is_capital(place) else None
    city = prize is not None and prize.kind is PlaceKind.CITY
    held_after = (
        row.cities + (prize.owner != row.kingdom)
        for row in world.standings
        if prize and row.kingdom in battle.sides
    )
    ranks = [
        one.rank
        for side in battle.sides
        for one in world.subjects[side]
        if one.alive and one.at == battle.at
    ]
    return Weight(
        deciding=bool(city and world.terms and max(held_after) >= world.terms.cities),
        cities=city,
        kings=ranks.count(Rank.KING),
        gold=int(rules.yields[prize.kind]) if prize else 0,
        command=sum(COMMAND.get(rank, 0) for rank in ranks),
    )


def pick(
    battles: Iterable[tuple[Battle, Weight]], tables: int, busy: Collection[str] = ()
) -> tuple[Battle, ...]:
    """Choose battles to fill as many tables as possible, and then for the greatest total weight.

    No kingdom is at two tables, and a `busy` one is at none. This is dynamic programming over the
    sets of busy kingdoms.
    """
    best = {frozenset(busy): _Choice(0, (0,) * len(Weight._fields), ())}
    for battle, weight in sorted(battles, key=lambda pair: pair[1], reverse=True):
        for playing, choice in list(best.items()):
            if choice.tables < tables and playing.isdisjoint(battle.sides):
                total = tuple(map(sum, zip(choice.weight, weight, strict=True)))
                more = _Choice(choice.tables + 1, total, (*choice.battles, battle))
                after = playing.union(battle.sides)
                best[after] = max(best.get(after, more), more, key=_worth)
        if len(best) > _CHOICES_KEPT:
            best = dict(nlargest(_CHOICES_KEPT, best.items(), key=lambda item: _worth(item[1])))
    return max(best.values(), key=_worth).battles


def _worth(choice: _Choice) -> tuple[int, tuple[int, ...]]:
    """Return the sort key of a choice: more tables first, then more weight."""
    return choice.tables, choice.weight
