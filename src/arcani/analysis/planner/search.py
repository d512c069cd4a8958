"""The best orders for any turn, found by working back from the last.

Nothing is guessed or cut off: every set of orders is weighed for every team and health that can
come about. Two things keep that quick. Agents differ only by level, so a team is sorted. And a
team's sets of orders are weighed together, as columns of whole numbers with a row for each set.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, product
from operator import add, mul
from typing import NamedTuple, TypeAlias

from arcani.analysis.planner.deeds import Agent, Attacks, Case, Deed, Deeds, Move
from arcani.analysis.planner.question import Goal
from arcani.intrigue.terms import Health

Team: TypeAlias = tuple[Agent, ...]
"""The living agents, sorted."""

Column: TypeAlias = list[int]
"""A number for each set of orders. The first agent's move changes fastest."""


class _Scale:
    """Makes one whole number, a score, of the weights of failure, gold and losses over some turns.

    Each has its own bits, failure's the highest. So scores can be averaged like any number, and
    the lowest has the best chance, then the least gold, then the fewest losses.
    """

    def __init__(self, deeds: Deeds, turns: int) -> None:
        self.certain: int = deeds.certain**turns
        most_losses: int = self.certain * len(deeds.agents)
        most_gold: int = most_losses * turns * deeds.dearest
        self._gold_from = most_losses.bit_length()
        self._failure_from = self._gold_from + most_gold.bit_length()

    def pack(self, failure: int, gold: int, losses: int) -> int:
        return failure << self._failure_from | gold << self._gold_from | losses

    def unpack(self, score: int) -> tuple[int, int, int]:
        failure, rest = score >> self._failure_from, score & (1 << self._failure_from) - 1
        return failure, rest >> self._gold_from, rest & (1 << self._gold_from) - 1


class _Best(NamedTuple):
    """For each of the target's healths, the best row, and its score on the turn before's scale."""

    rows: Sequence[int]
    scores: Sequence[int]


class _Effort(NamedTuple):
    """One agent's move on the last turn. The least is the best."""

    miss: int
    fee: int
    lost: int
    choice: int


class Search:
    def __init__(self, deeds: Deeds) -> None:
        self._deeds = deeds
        self._to_kill = deeds.question.goal is Goal.KILL
        self._outlooks: list[Health | None] = [*deeds.healths, *[None] * (not self._to_kill)]
        """What the next turn can open with. None is that the target has acted."""
        self._scales = [_Scale(deeds, turns) for turns in range(deeds.question.turns + 2)]
        self._known: list[dict[Team, _Best]] = [{} for _ in self._scales]
        self._effort = cache(self._best_effort)

    def chance(self, turns: int) -> Fraction:
        """The best chance from the start, were there this many turns."""
        best = self._best(turns, tuple(sorted(self._deeds.agents)))
        score = best.scores[self._outlooks.index(self._deeds.question.health)]
        failure, _, _ = self._scales[turns + 1].unpack(score)
        return 1 - Fraction(failure, self._scales[turns].certain)

    def orders(self, turn: int, health: Health, agents: Sequence[Agent | None]) -> list[Move]:
        """The best move for each agent. The lost, who are None, wait."""
        living = sorted((agent, place) for place, agent in enumerate(agents) if agent)
        best = self._best(self._deeds.question.turns - turn + 1, tuple(a for a, _ in living))
        row = best.rows[self._outlooks.index(health)]
        moves = [Move.WAIT] * len(agents)
        for agent, place in living:
            row, choice = divmod(row, len(self._deeds[agent]))
            moves[place] = list(self._deeds[agent])[choice]
        return moves

    def _best(self, turns: int, team: Team) -> _Best:
        if (best := self._known[turns].get(team)) is None:
            now, before = self._scales[turns : turns + 2]
            if turns > 1:
                found = self._weigh(turns, [[*self._deeds[agent].values()] for agent in team])
                figures = [now.unpack(score) for _, score in found]
                rows = [row for row, _ in found]
            else:
                last = [self._last_turn(health, team) for health in self._deeds.healths]
                rows, figures = [row for row, _ in last], [three for _, three in last]
            scores = [before.pack(*three) for three in figures]
            if not self._to_kill:
                scores.append(before.pack(now.certain, 0, 0))
            best = self._known[turns][team] = _Best(rows, scores)
        return best

    def _weigh(self, turns: int, options: Sequence[Sequence[Deed]]) -> list[tuple[int, int]]:
        """For each health, the best row and its score."""
        deeds, scale = self._deeds, self._scales[turns]
        outlay: Column = [0]
        attacks: list[Attacks] = [()]
        for his in options:
            costs = [self._cost(scale, deed) for deed in his]
            outlay = [others + cost for cost in costs for others in outlay]
            blows = [(deed.attack,) if deed.attack else () for deed in his]
            attacks = [others + blow for blow in blows for others in attacks]

        prospects = dict(zip(self._outlooks, self._prospects(turns, options), strict=True))
        sums: dict[Health, Iterable[int]] = dict.fromkeys(deeds.healths, outlay)
        fates = zip(*map(deeds.fate, attacks), strict=True)
        for case, weights in zip(deeds.cases, fates, strict=True):
            ahead = map(mul, weights, prospects[deeds.next_health(case)])
            sums[case.opening] = map(add, sums[case.opening], ahead)
        columns = map(list, sums.values())
        return [(scores.index(lowest := min(scores)), lowest) for scores in columns]

    def _cost(self, scale: _Scale, deed: Deed) -> int:
        return scale.pack(
            0, deed.fee * scale.certain, deed.lost * scale.certain // self._deeds.risk
        )

    def _prospects(self, turns: int, options: Sequence[Sequence[Deed]]) -> list[Column]:
        """For each outlook, the best score next turn, weighted by which attackers are lost."""
        futures = [[None, *dict.fromkeys(deed.then for deed in his)] for his in options]
        teams = (tuple(sorted(filter(None, team))) for team in product(*reversed(futures)))
        scores = [self._best(turns - 1, team).scores for team in teams]
        table = list(chain.from_iterable(zip(*scores, strict=True)))
        # Each pass takes one agent's futures off the fast end of the table, and puts his moves
        # on the slow end. After the last, the outlook is at the fast end.
        for his, his_futures in zip(options, futures, strict=True):
            given = {future: table[i :: len(his_futures)] for i, future in enumerate(his_futures)}
            table = []
            for deed in his:
                if deed.attack:
                    lost, kept = deed.attack.lost, self._deeds.risk - deed.attack.lost
                    pairs = zip(given[None], given[deed.then], strict=True)
                    table += [lost * without + kept * with_him for without, with_him in pairs]
                else:
                    table += given[deed.then]
        return [table[i :: len(self._outlooks)] for i in range(len(self._outlooks))]

    def _last_turn(self, health: Health, team: Team) -> tuple[int, tuple[int, int, int]]:
        """With nothing to follow, the agents' chances of missing just multiply. So each does his
        own best, unless one is sure to succeed, when the cheapest such acts alone."""
        deeds = self._deeds
        idle = _Effort(deeds.luck, 0, 0, list(Move).index(Move.WAIT))
        efforts = [self._effort(health, agent) for agent in team]
        failure = deeds.certain
        if not self._to_kill and deeds.next_health(Case(health, None)):
            efforts, failure = [idle] * len(team), 0
        elif efforts and not (sure := min(efforts)).miss:
            place = efforts.index(sure)
            efforts = [*[idle] * place, sure, *[idle] * (len(team) - place - 1)]
        row = gold = losses = 0
        for agent, (miss, fee, lost, choice) in zip(team[::-1], efforts[::-1], strict=True):
            row = row * len(deeds[agent]) + choice
            failure, gold, losses = failure * miss // deeds.luck, gold + fee, losses + lost
        return row, (failure, gold * deeds.certain, losses * deeds.certain // deeds.risk)

    def _best_effort(self, health: Health, agent: Agent) -> _Effort:
        efforts = []
        for choice, deed in enumerate(self._deeds[agent].values()):
            miss = self._deeds.luck
            if deed.attack:
                miss -= deed.attack.kills.get(health, 0)
                miss -= 0 if self._to_kill else sum(deed.attack.doses.values())
            efforts.append(_Effort(miss, deed.fee, deed.lost, choice))
        return min(efforts)
