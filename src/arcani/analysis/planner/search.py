"""The best chance from any position, found by working back from the last turn.

Nothing is guessed or cut off. Every team that can come about is weighed against every health, and
a deed is passed over only where another is seen to be at least as good, whatever else happens.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from math import prod
from operator import le

from arcani.analysis.planner.columns import Column, Options, Team, deeds_in, look_ahead, weigh
from arcani.analysis.planner.deeds import Agent, Deed, Deeds, Move
from arcani.analysis.planner.question import Goal
from arcani.analysis.planner.thrift import Thrift
from arcani.intrigue.terms import Health


class Search:
    def __init__(self, deeds: Deeds) -> None:
        self._deeds = deeds
        self._thrift = Thrift(deeds)
        self._failures = cache(self._least_failures)
        self._misses = cache(self._least_misses)
        self._rows = cache(self._best_rows)
        self._best = cache(self._best_deeds)  # like agents come to one team in many ways

    def chance(self, turns: int) -> Fraction:
        """The best chance from the start, were there this many turns."""
        deeds = self._deeds
        failures = self._failures(turns, tuple(sorted(deeds.agents)))
        failure = failures[deeds.outlooks.index(deeds.question.health)]
        return 1 - Fraction(failure, deeds.certain**turns)

    def orders(self, turn: int, health: Health, agents: Sequence[Agent | None]) -> list[Move]:
        """The best move for each agent. The lost, who are None, wait."""
        living = sorted((agent, place) for place, agent in enumerate(agents) if agent)
        best = self._best(
            self._deeds.question.turns - turn + 1, health, tuple(a for a, _ in living)
        )
        moves = [Move.WAIT] * len(agents)
        for (_, place), deed in zip(living, best, strict=True):
            moves[place] = deed.move
        return moves

    def _best_deeds(self, turns: int, health: Health, team: Team) -> Sequence[Deed]:
        """Gold and losses are slow to weigh, so that is done only where there is a tie."""
        deeds = self._deeds
        if turns == 1:
            return self._thrift.best(turns, health, team)
        options, rows = self._rows(turns, team)
        tied = [deeds_in(row, options) for row in rows[deeds.healths.index(health)]]
        pairs = Counter(zip(team, tied[0], strict=True))
        if all(Counter(zip(team, row, strict=True)) == pairs for row in tied):
            return tied[0]  # at most, like agents have swapped their deeds
        if deeds.question.goal is Goal.KILL and all(
            any(not deeds.miss(deed, health) for deed in row) for row in tied
        ):
            return self._thrift.best(1, health, team)  # he is sure to die, so this turn is the last
        return self._thrift.best(turns, health, team)

    def _best_rows(self, turns: int, team: Team) -> tuple[Options, list[list[int]]]:
        """For each health, the rows of the sets of orders that fail least."""
        options, ahead = look_ahead(self._deeds, team, partial(self._failures, turns - 1))
        rows = []
        for failures in weigh(self._deeds, options, ahead):
            least = min(failures)
            rows.append([row for row, failure in enumerate(failures) if failure == least])
        return options, rows

    def _least_failures(self, turns: int, team: Team) -> list[int]:
        """For each outlook, the weight of failure under the best orders."""
        deeds = self._deeds
        if turns == 1:  # with nothing to follow, the agents' chances of missing just multiply
            unit = deeds.certain // deeds.luck ** len(team)
            starts = [0 if deeds.is_held(health) else unit for health in deeds.healths]
            failures = list(map(prod, zip(starts, *map(self._misses, team), strict=True)))
        else:
            later = partial(self._failures, turns - 1)
            failures = list(map(min, weigh(deeds, *look_ahead(deeds, team, later, self._sieve))))
        return [*failures, deeds.certain**turns] if None in deeds.outlooks else failures

    def _least_misses(self, agent: Agent) -> list[int]:
        deeds = self._deeds
        return [
            min(deeds.miss(d, health) for d in deeds[agent].values()) for health in deeds.healths
        ]

    def _sieve(self, blocks: dict[Deed, Column]) -> dict[Deed, Column]:
        """Drop waiting and training where they lead nowhere better than another deed does."""
        by_move = {deed.move: deed for deed in blocks}
        strike, wait, train = by_move[Move.ASSASSINATE], by_move[Move.WAIT], by_move.get(Move.TRAIN)
        if train and all(map(le, blocks[train], blocks[wait])):
            del blocks[wait]
        # An attack's block has yet to be multiplied by its misses, and is out of `risk`.
        worst = max(self._deeds.miss(strike, health) for health in self._deeds.healths)
        whole = self._deeds.luck * self._deeds.risk
        striking = [worst * failure for failure in blocks[strike]]
        for quiet in [deed for deed in blocks if not deed.attack]:
            if all(map(le, striking, map(whole.__mul__, blocks[quiet]))):
                del blocks[quiet]
        return blocks
