"""Advice for the agents on whom to guard, and where to hunt for spies."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from arcani.analysis.bots.good import chances, prices
from arcani.analysis.bots.good.appraisal import Appraisal, Prize
from arcani.analysis.bots.good.greedy import Idea
from arcani.hexes import Hex
from arcani.intrigue.orders.counter import Counter
from arcani.intrigue.orders.defence import Guard, RideAndGuard
from arcani.intrigue.orders.mission import Edge
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name, PlaceKind, Rank
from arcani.intrigue.world import Character

_SCOUTED = Edge(scouted=True)


class _Ward(NamedTuple):
    """A noble who is or will be at a hex in a rival's sight, and what hangs on him."""

    noble: Character
    at: Hex
    stake: float


def advise(appraisal: Appraisal) -> Iterator[Idea]:
    view = appraisal.view
    now, next_turn = _wards(appraisal)
    escorted = {ward for escort in view.escorts for ward in escort.wards}
    beside = _parties(appraisal, [ward for ward in now if ward.noble.id not in escorted])
    ahead = _parties(appraisal, next_turn)
    yield from _stations(appraisal)
    for agent, circle in appraisal.ranges:
        if around := [ward for ward in now if ward.at == agent.at]:
            worth = _saved(appraisal, around, counter=agent.level) * prices.BESIDE_GUARDS
            worth += prices.UNCOVERING * bool(view.rules.uncover)
            yield Idea(Counter(agent.id), ("hunt", agent.at), worth)
        for names, party in beside.items():
            if party[0].noble.base == agent.base:
                worth = _saved(appraisal, party, agent.level)
                yield Idea(Guard(agent.id, names), ("shield", names), worth)
        for names, party in ahead.items():
            if party[0].noble.at in circle:
                worth = _saved(appraisal, party, agent.level)
                yield Idea(RideAndGuard(agent.id, names), ("ride", names), worth)


def _stations(appraisal: Appraisal) -> Iterator[Idea]:
    """A rival's noble bids the turn after he comes, too soon for a guard who has to ride there."""
    view = appraisal.view
    for city in appraisal.own_cities:
        if view.rules.steward:
            there = max((one.level for one in appraisal.agents if one.at == city.at), default=0)
            for agent, circle in appraisal.ranges:
                free = agent.id not in appraisal.stationed and city.at in circle
                if free and (better := agent.level + 2 - (there + 3) * bool(there)) > 0:
                    worth = appraisal.prizes[city.at].to_hold * prices.STATION * better
                    yield Idea(Relocate(agent.id, city.name), ("station", city.at), worth)


def _wards(appraisal: Appraisal) -> tuple[list[_Ward], list[_Ward]]:
    """On this turn and on the next."""
    now, next_turn = [], []
    manned = {agent.at for agent in appraisal.agents}
    for noble in appraisal.view.characters.values():
        if noble.rank not in KING_AND_NOBLES or not (here := appraisal.prizes.get(noble.at)):
            continue
        life, weight = appraisal.life(noble), appraisal.rules.power[noble.rank] * prices.BY_POWER
        if appraisal.watched(here.place):
            busy = isinstance(appraisal.choice.orders.get(noble.id), Usurp | Incite)
            stake = here.to_take * weight * busy + _as_steward(appraisal, noble, here)
            now.append(_Ward(noble, noble.at, prices.SHIELDING * (life + stake)))
        there = appraisal.prizes[appraisal.bound_for(noble)]
        rush = there.place.kind is PlaceKind.CITY and there.place.owner is None
        if rush or appraisal.watched(there.place):  # rivals make for a neutral city too
            own = there.place.owner == noble.kingdom
            stake = life + (_as_steward(appraisal, noble, there) if own else there.to_take * weight)
            if there.place.at in manned:
                stake *= prices.ALREADY_MANNED
            next_turn.append(_Ward(noble, there.place.at, prices.SHIELDING_AHEAD * stake))
    return now, next_turn


def _as_steward(appraisal: Appraisal, noble: Character, prize: Prize) -> float:
    if prize.place.owner != noble.kingdom or noble.at not in appraisal.besieged:
        return 0
    first = appraisal.steward(prize.place) == noble
    return prize.to_hold * (prices.BY_STEWARD if first else prices.BY_DEPUTY)


def _parties(appraisal: Appraisal, wards: list[_Ward]) -> dict[tuple[Name, ...], list[_Ward]]:
    """Those whom one agent could guard together, by their names, the most precious first."""
    bases: dict[str, list[_Ward]] = {}
    for ward in sorted(wards, key=lambda ward: -ward.stake):
        bases.setdefault(ward.noble.base, []).append(ward)
    size = appraisal.rules.wards
    parties = (all_[i : i + size] for all_ in bases.values() for i in range(0, len(all_), size))
    return {tuple(ward.noble.id for ward in party): party for party in parties}


def _saved(appraisal: Appraisal, wards: list[_Ward], guard: int = 0, counter: int = 0) -> float:
    rules, level, total = appraisal.rules, appraisal.rivals_level, 0.0
    for noble, _, stake in wards:
        total += stake * _hindrance(rules, level, noble.rank, guard, counter)
    return total


@lru_cache(chances.KEPT)
def _hindrance(rules: Rules, level: int, rank: Rank, guard: int, counter: int) -> float:
    """What those defences take off the chance of a poisoner who has scouted."""
    bare = chances.poisoning(rules, level, rank, 0, 0, _SCOUTED)
    return bare.success - chances.poisoning(rules, level, rank, guard, counter, _SCOUTED).success
