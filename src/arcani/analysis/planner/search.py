"""The best chance from any position, by backward induction: working back from the last turn.

Nothing is guessed or cut off. Every team that can come about is weighed against every health, and
an option is pruned only where another is at least as good, whatever else happens. `turns` is always
the number of turns left.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from math import prod
from operator import le

from arcani.analysis.planner.contraction import (
    Column,
    Menus,
    Slices,
    contract,
    look_ahead,
    options_in,
    weigh,
)
from arcani.analysis.planner.model import Agent, AgentOption, Move, Team, TurnModel
from arcani.analysis.planner.question import Goal
from arcani.analysis.planner.ties import TieBreaker
from arcani.intrigue.terms import Health


class Search:
    def __init__(self, model: TurnModel) -> None:
        self._model = model
        self._ties = TieBreaker(model)
        self._failures = cache(self._least_failures)
        self._misses = cache(self._least_misses)
        self._factors = cache(self._last_turn_factors)
        self._products = cache(self._look_ahead_to_last_turn)
        self._rows = cache(self._best_rows)
        self._best = cache(self._best_options)  # like agents come to one team in many ways

    def chance(self, turns: int) -> Fraction:
        """The best chance from the start, were there this many turns."""
        model = self._model
        failures = self._failures(turns, tuple(sorted(model.agents)))
        failure = failures[model.outlooks.index(model.question.health)]
        return 1 - Fraction(failure, model.turn_total**turns)

    def orders(self, turn: int, health: Health, agents: Sequence[Agent | None]) -> list[Move]:
        """The best move for each agent. The lost, who are None, wait."""
        living = sorted((agent, place) for place, agent in enumerate(agents) if agent)
        best = self._best(
            self._model.question.turns - turn + 1, health, tuple(a for a, _ in living)
        )
        moves = [Move.WAIT] * len(agents)
        for (_, place), option in zip(living, best, strict=True):
            moves[place] = option.move
        return moves

    def _best_options(self, turns: int, health: Health, team: Team) -> Sequence[AgentOption]:
        """Gold and losses are slow to weigh, so that is done only where there is a tie."""
        model = self._model
        if turns == 1:
            return self._ties.best(turns, health, team)
        menus, rows = self._rows(turns, team)
        tied = [options_in(row, menus) for row in rows[model.healths.index(health)]]
        pairs = Counter(zip(team, tied[0], strict=True))
        if all(Counter(zip(team, row, strict=True)) == pairs for row in tied):
            return tied[0]  # at most, like agents have swapped their orders
        if model.question.goal is Goal.KILL and all(
            any(not option.misses[health] for option in row) for row in tied
        ):
            return self._ties.best(1, health, team)  # he is sure to die, so this turn is the last
        return self._ties.best(turns, health, team)

    def _best_rows(self, turns: int, team: Team) -> tuple[Menus, list[list[int]]]:
        """For each health, the rows of the sets of orders that fail least."""
        menus, ahead = look_ahead(self._model, team, partial(self._failures, turns - 1))
        rows = []
        for failures in map(list, weigh(self._model, menus, ahead)):
            least = min(failures)
            rows.append([row for row, failure in enumerate(failures) if failure == least])
        return menus, rows

    def _least_failures(self, turns: int, team: Team) -> list[int]:
        """For each outlook, the weight of failure under the best orders."""
        model = self._model
        if turns == 1:  # with nothing to follow, the agents' chances of missing just multiply
            size = len(model.question.agents)
            misses = map(self._misses, [*team, *[None] * (size - len(team))])
            return [prod(each, start=model.loss_total**size) for each in zip(*misses, strict=True)]
        if turns == 2:
            menus, ahead = self._look_ahead_to_last_turn(team, len(team))
        else:
            menus, ahead = look_ahead(model, team, partial(self._failures, turns - 1), self._prune)
        failures = list(map(min, weigh(model, menus, ahead)))
        return [*failures, model.turn_total**turns] if None in model.outlooks else failures

    def _least_misses(self, agent: Agent | None) -> list[int]:
        """For each outlook, the weight of his failing on the last turn. None is a lost agent."""
        model = self._model
        options = model.options[agent].values() if agent else ()
        return [
            0
            if model.is_held(outlook)
            else min((o.misses[outlook] for o in options if outlook), default=model.hit_total)
            for outlook in model.outlooks
        ]

    def _look_ahead_to_last_turn(self, team: Team, size: int) -> tuple[Menus, list[Column]]:
        """`look_ahead` with two turns left, where most teams are, for the first of `size` agents.

        The last turn's table is a product with a factor for each agent. So each factor is
        contracted and pruned just once, and teams that begin alike share their outer product.
        """
        if not team:
            return [], [[n // self._model.hit_total**size] for n in self._failures(1, ())]
        menus, ahead = self._products(team[:-1], size)
        slices = self._factors(team[-1])
        return [*menus, list(slices)], [
            [his[outlook] * others for his in slices.values() for others in column]
            for outlook, column in enumerate(ahead)
        ]

    def _last_turn_factors(self, agent: Agent) -> Slices:
        by_outlook = zip(*map(self._misses, self._model.next_states[agent]), strict=True)
        return self._prune(contract(self._model, agent, [n for each in by_outlook for n in each]))

    def _prune(self, slices: Slices) -> Slices:
        """Drop waiting and training where another option dominates: it never fails more."""
        strike, _, wait, *training = slices  # in the order of `Move`
        if training and all(map(le, slices[training[0]], slices[wait])):
            del slices[wait]
        # An attack's slice has yet to be multiplied by its misses, and is out of `loss_total`.
        worst, total = max(strike.misses.values()), self._model.hit_total * self._model.loss_total
        for idle in [option for option in slices if not option.attack]:
            pairs = zip(slices[strike], slices[idle], strict=True)
            if all(worst * striking <= total * idling for striking, idling in pairs):
                del slices[idle]
        return slices
