"""One turn's battle and unrest in one city, as chances over who then holds it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple, TypeAlias

from arcani.analysis.bots.good import chances
from arcani.intrigue.orders.unrest import ending
from arcani.intrigue.rules import Rules
from arcani.intrigue.strength import defence, resistance
from arcani.intrigue.terms import PlaceKind

Owners: TypeAlias = dict[str | None, float]
"""The chance of each owner. None is neutral."""

NEGLIGIBLE = 0.01
WORTH_OF_INCITING = 0.5
"""What it is worth to turn a city neutral, as a share of usurping it."""


class Bidder(NamedTuple):
    kingdom: str
    power: int
    free: float
    """The chance that he is there, unharmed and trying."""
    verb: str = ""
    """Without one he usurps if he has a fair chance, and otherwise incites."""
    bold: float = 1
    """The share of his tries that he also makes where the city is held."""


class Keeper(NamedTuple):
    """What holds a city for one kingdom."""

    renown: int
    steward: int = 0
    unseated: float = 0
    """The chance that the steward adds nothing."""


class Stormer(NamedTuple):
    kingdom: str
    step: int
    comes: float = 1


def after_battle(
    rules: Rules, owners: Owners, stormer: Stormer, garrisons: Mapping[str, int], sabotaged: float
) -> Owners:
    """`garrisons` gives the step of each kingdom's legion in the city."""
    after = dict(owners)
    for owner, chance in owners.items():
        if owner and owner != stormer.kingdom:
            walls = defence(rules, PlaceKind.CITY, False, garrisons.get(owner))
            odds = chances.battle(rules, stormer.step, walls)
            if sabotaged:
                walls = defence(rules, PlaceKind.CITY, True, garrisons.get(owner))
                odds += sabotaged * (chances.battle(rules, stormer.step, walls) - odds)
            after[owner] -= (taken := chance * odds * stormer.comes)
            after[stormer.kingdom] = after.get(stormer.kingdom, 0) + taken
    return after


def after_unrest(
    rules: Rules,
    owners: Owners,
    bidders: Sequence[Bidder],
    keepers: Mapping[str, Keeper],
    sabotaged: float,
) -> Owners:
    after: Owners = {}
    for owner, chance in owners.items():
        if chance < NEGLIGIBLE:
            ends: Owners = {owner: 1}
        elif owner is None:
            ends = _race(rules, bidders)
        else:
            ends = _revolt(rules, owner, bidders, keepers[owner], sabotaged)
        for end, share in ends.items():
            after[end] = after.get(end, 0) + chance * share
    return after


def _race(rules: Rules, bidders: Sequence[Bidder]) -> Owners:
    """Who takes a neutral city. The highest winning total does, so they are tried from the top."""
    makers: dict[int, list[int]] = {}
    for index, one in enumerate(bidders):
        for total in _winning_totals(rules, one.power) if one.verb != "incite" else ():
            makers.setdefault(total, []).append(index)
    ends: Owners = {}
    each_face = [one.free / rules.die for one in bidders]
    open_, left = 1.0, [1.0] * len(bidders)
    for total in sorted(makers, reverse=True):
        nobody, all_hits, hits = 1.0, 0.0, []
        for index in makers[total]:
            hit = each_face[index] / left[index]
            left[index] -= each_face[index]
            nobody *= 1 - hit
            all_hits += hit
            hits.append((bidders[index].kingdom, hit))
        if all_hits:
            for kingdom, hit in hits:
                ends[kingdom] = ends.get(kingdom, 0) + open_ * (1 - nobody) * hit / all_hits
            open_ *= nobody
        if open_ < NEGLIGIBLE / 10:
            break
    ends[None] = open_
    return ends


@lru_cache(chances.KEPT)
def _winning_totals(rules: Rules, power: int) -> list[int]:
    against, faces = resistance(rules, PlaceKind.CITY), range(1, rules.die + 1)
    return [power + face for face in faces if ending(power, face, against) == "won"]


def _revolt(
    rules: Rules, owner: str, bidders: Sequence[Bidder], keeper: Keeper, sabotaged: float
) -> Owners:
    """Who holds an owned city after the bids. One steward and one sabotage serve for them all."""
    seated, sound = 1 - keeper.unseated, 1 - sabotaged
    held = [seated * sound, seated * sabotaged, keeper.unseated * sound]
    held.append(keeper.unseated * sabotaged)
    cases, calm = held.copy(), [1.0] * len(held)
    ends: Owners = {}
    for kingdom, power, free, verb, bold in bidders:
        if kingdom == owner:
            continue
        inciting, usurping = _bids(rules, power, keeper.steward, keeper.renown)
        if not inciting[-1]:
            continue
        tries = free * bold
        if verb == "usurp" or (
            not verb and _weighted(usurping, cases) > WORTH_OF_INCITING * _weighted(inciting, cases)
        ):
            ends[kingdom] = ends.get(kingdom, 0) + tries * _weighted(usurping, held)
            held = [one * (1 - tries * wins) for one, wins in zip(held, usurping, strict=True)]
        else:
            calm = [one * (1 - tries * wins) for one, wins in zip(calm, inciting, strict=True)]
    ends[owner] = kept = _weighted(calm, held)
    ends[None] = sum(held) - kept
    return ends


@lru_cache(chances.KEPT)
def _bids(rules: Rules, power: int, steward: int, renown: int) -> list[list[float]]:
    """The chances to incite, and to usurp: with the steward and without, sound and sabotaged."""
    return [
        [
            chances.unrest(
                rules.die, power, resistance(rules, PlaceKind.CITY, weak, doubled, points, renown)
            ).success
            for points in (steward, 0)
            for weak in (False, True)
        ]
        for doubled in (False, True)
    ]


def _weighted(values: Sequence[float], weights: Sequence[float]) -> float:
    return float(sum(map(mul, values, weights)))
