"""Settling ties: of the plans with the best chance, the cheapest, and then the least bloody."""

from collections.abc import Sequence
from functools import cache, partial
from math import prod
from operator import add
from typing import NamedTuple

from arcani.analysis.planner.columns import Team, deeds_in, look_ahead, weigh
from arcani.analysis.planner.deeds import Deed, Deeds, Move
from arcani.intrigue.terms import Health


class _Scale:
    """Makes one whole number, a score, of the weights of failure, gold and losses over some turns.

    Each has its own bits, failure's the highest. So scores can be averaged like any number, and
    the lowest has the best chance, then the least gold, then the fewest losses.
    """

    def __init__(self, deeds: Deeds, turns: int) -> None:
        self.certain: int = deeds.certain**turns
        self._one_loss = self.certain // deeds.risk
        most_losses: int = self.certain * len(deeds.agents)
        most_gold: int = most_losses * turns * deeds.dearest
        self._gold_from = most_losses.bit_length()
        self._failure_from = self._gold_from + most_gold.bit_length()

    def pack(self, failure: int, gold: int = 0, losses: int = 0) -> int:
        return failure << self._failure_from | gold << self._gold_from | losses

    def unpack(self, score: int) -> tuple[int, int, int]:
        failure, rest = score >> self._failure_from, score & (1 << self._failure_from) - 1
        return failure, rest >> self._gold_from, rest & (1 << self._gold_from) - 1

    def cost(self, deed: Deed) -> int:
        return self.pack(0, deed.fee * self.certain, deed.lost * self._one_loss)


class _Choice(NamedTuple):
    deeds: Sequence[Deed]
    score: int


class Thrift:
    """The same search as for the best chance, but on scores, and passing nothing over."""

    def __init__(self, deeds: Deeds) -> None:
        self._deeds = deeds
        self._scales = [_Scale(deeds, turns) for turns in range(deeds.question.turns + 1)]
        self._choices = cache(self._choose)
        self._scores = cache(self._scores_for_the_turn_before)

    def best(self, turns: int, health: Health, team: Team) -> Sequence[Deed]:
        return self._choices(turns, team)[self._deeds.healths.index(health)].deeds

    def _choose(self, turns: int, team: Team) -> list[_Choice]:
        """One for each health."""
        deeds = self._deeds
        if turns == 1:
            return [self._last_turn(health, team) for health in deeds.healths]
        options, ahead = look_ahead(deeds, team, partial(self._scores, turns - 1))
        outlay = [0]
        for his in options:
            costs = map(self._scales[turns].cost, his)
            outlay = [others + cost for cost in costs for others in outlay]
        choices = []
        for column in weigh(deeds, options, ahead):
            scores = list(map(add, column, outlay))
            lowest = min(scores)
            choices.append(_Choice(deeds_in(scores.index(lowest), options), lowest))
        return choices

    def _scores_for_the_turn_before(self, turns: int, team: Team) -> list[int]:
        now, before = self._scales[turns : turns + 2]
        scores = [before.pack(*now.unpack(score)) for _, score in self._choices(turns, team)]
        return [*scores, before.pack(now.certain)] if None in self._deeds.outlooks else scores

    def _last_turn(self, health: Health, team: Team) -> _Choice:
        """Each does his own best, unless one is sure to succeed: then the cheapest such, alone."""
        deeds, scale = self._deeds, self._scales[1]
        idle = [deeds[agent][Move.WAIT] for agent in team]
        if deeds.is_held(health):
            return _Choice(idle, 0)

        def effort(deed: Deed) -> tuple[int, int, int]:
            return deeds.miss(deed, health), deed.fee, deed.lost

        chosen = [min(deeds[agent].values(), key=effort) for agent in team]
        missed = prod(deeds.miss(deed, health) for deed in chosen)
        if not missed:
            place = chosen.index(min(chosen, key=effort))
            chosen = [*idle[:place], chosen[place], *idle[place + 1 :]]
        failure = missed * deeds.certain // deeds.luck ** len(team)
        return _Choice(chosen, scale.pack(failure) + sum(map(scale.cost, chosen)))
