"""Settling ties: of the plans with the best chance, the cheapest, and then the safest."""

from collections.abc import Sequence
from functools import cache, partial
from math import prod
from operator import add
from typing import NamedTuple

from arcani.analysis.planner.contraction import look_ahead, options_in, weigh
from arcani.analysis.planner.model import Agent, AgentOption, Move, Team, TurnModel
from arcani.intrigue.terms import Health


class _Scoring:
    """Makes one whole number, a score, of the weights of failure, gold and losses over some turns.

    Each has its own bits, failure's the highest. So scores can be averaged like any number, and
    the lowest has the best chance, then the least gold, then the fewest losses.
    """

    def __init__(self, model: TurnModel, turns: int) -> None:
        self.total: int = model.turn_total**turns
        one_loss = self.total // model.loss_total
        most_losses: int = self.total * len(model.agents)
        options = [option for his in model.options.values() for option in his.values()]
        most_gold: int = most_losses * turns * max(option.fee for option in options)
        self._gold_from = most_losses.bit_length()
        self._failure_from = self._gold_from + most_gold.bit_length()
        self.costs = {o: self.pack(0, o.fee * self.total, o.lost * one_loss) for o in options}
        """What taking each option adds to a score."""

    def pack(self, failure: int, gold: int = 0, losses: int = 0) -> int:
        return failure << self._failure_from | gold << self._gold_from | losses

    def unpack(self, score: int) -> tuple[int, int, int]:
        failure, rest = score >> self._failure_from, score & (1 << self._failure_from) - 1
        return failure, rest >> self._gold_from, rest & (1 << self._gold_from) - 1


class _Choice(NamedTuple):
    options: Sequence[AgentOption]
    score: int


class TieBreaker:
    """The same search as for the best chance, but on scores, and with no pruning."""

    def __init__(self, model: TurnModel) -> None:
        self._model = model
        self._scorings = [_Scoring(model, turns) for turns in range(model.question.turns + 1)]
        self._choices = cache(self._choose)
        self._last_option = cache(self._best_last_option)
        self._scores = cache(self._scores_for_the_turn_before)

    def best(self, turns: int, health: Health, team: Team) -> Sequence[AgentOption]:
        return self._choices(turns, team)[self._model.healths.index(health)].options

    def _choose(self, turns: int, team: Team) -> list[_Choice]:
        """One for each health."""
        model = self._model
        if turns == 1:
            return [self._last_turn(health, team) for health in model.healths]
        menus, ahead = look_ahead(model, team, partial(self._scores, turns - 1))
        row_costs = [0]
        for menu in menus:
            costs = [self._scorings[turns].costs[option] for option in menu]
            row_costs = [others + cost for cost in costs for others in row_costs]
        choices = []
        for column in weigh(model, menus, ahead):
            scores = list(map(add, column, row_costs))
            lowest = min(scores)
            choices.append(_Choice(options_in(scores.index(lowest), menus), lowest))
        return choices

    def _scores_for_the_turn_before(self, turns: int, team: Team) -> list[int]:
        """The best score for each outlook, packed again to leave room for one more turn."""
        now, before = self._scorings[turns : turns + 2]
        scores = [before.pack(*now.unpack(score)) for _, score in self._choices(turns, team)]
        return [*scores, before.pack(now.total)] if None in self._model.outlooks else scores

    def _last_turn(self, health: Health, team: Team) -> _Choice:
        """Each does his own best, unless one is sure to succeed: then the cheapest such, alone."""
        model, scoring = self._model, self._scorings[1]
        idle = [model.options[agent][Move.WAIT] for agent in team]
        if model.is_held(health):
            return _Choice(idle, 0)

        chosen = [self._last_option(health, agent) for agent in team]
        missed = prod([option.misses[health] for option in chosen])
        if not missed:
            place = chosen.index(min(chosen, key=partial(_preference, health)))
            chosen = [*idle[:place], chosen[place], *idle[place + 1 :]]
        failure = missed * model.turn_total // model.hit_total ** len(team)
        return _Choice(chosen, scoring.pack(failure) + sum([scoring.costs[o] for o in chosen]))

    def _best_last_option(self, health: Health, agent: Agent) -> AgentOption:
        return min(self._model.options[agent].values(), key=partial(_preference, health))


def _preference(health: Health, option: AgentOption) -> tuple[int, int, int]:
    return option.misses[health], option.fee, option.lost
