"""Choosing among the advisers' ideas, by lazy greedy search.

Greedy: take the idea with the best net gain, then the best of the rest, and so on. Taking one
lowers the gain of the others with the same goal, and never raises any. So it can be lazy: an idea
is priced again only when it reaches the top of the heap, and is taken if its price still holds.
"""

from collections.abc import Hashable, Iterable, Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple, TypeAlias

from arcani.analysis.bots.good import prices
from arcani.chance.lots import Lots
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.terms import Name
from arcani.intrigue.view import View

_SAME_AS = {"reach": "take", "wait": "take", "unseat": "strike"}
"""Goals that differ in their reasons, and share one worth."""

Goal: TypeAlias = tuple[str, Hashable]
"""What an order is for, in a word that its reason is found by, and the place or person."""


def price_of_gold(view: View) -> float:
    return min(prices.DEAREST_GOLD, prices.COMFORTABLE / max(view.gold, 1))


class Idea(NamedTuple):
    """An order with a `chance` of gaining its `worth`. Ideas with one `goal` share that worth."""

    order: Order
    goal: Goal
    worth: float
    chance: float = 1
    risk: float = 0


class _Priced(NamedTuple):
    """The lowest `net_cost` sorts first, and of equals the one that was proposed first."""

    net_cost: float
    position: int
    unmet: float
    """The chance, when this was priced, that the orders already taken would miss its goal."""
    gain: float
    cost: float
    fee: int
    idea: Idea


class GreedyChoice:
    """The orders taken so far this turn: at most one for each character, within the treasury."""

    def __init__(self, view: View, lots: Lots, given: Iterable[Order] = ()) -> None:
        self._view, self._lots = view, lots
        self._unmet: dict[Hashable, float] = {}
        self.orders: dict[Name, Order] = {order.actor: order for order in given}
        self._gold = view.gold - sum(map(self._fee, self.orders.values()))
        self.taken: list[Idea] = []
        """The ideas behind the orders that were not given."""

    def choose_from(self, ideas: Iterable[Idea]) -> None:
        heap = list(self._worthwhile(ideas))
        heapify(heap)
        while heap:
            best = heappop(heap)
            order, (kind, subject), _, chance, _ = best.idea
            goal = _SAME_AS.get(kind, kind), subject
            if order.actor in self.orders or best.fee > self._gold:
                continue
            unmet = self._unmet.get(goal, 1.0)
            if unmet == best.unmet:
                self.orders[order.actor] = order
                self.taken.append(best.idea)
                self._gold -= best.fee
                self._unmet[goal] = unmet * (1 - chance)
            elif (net_cost := best.cost - best.gain * unmet) < 0:
                heappush(heap, best._replace(net_cost=net_cost, unmet=unmet))

    def _fee(self, order: Order) -> int:
        return order.fee(self._view.characters[order.actor], self._view.rules)

    def _worthwhile(self, ideas: Iterable[Idea]) -> Iterator[_Priced]:
        """Those that gain more than they cost, each priced as if no other were taken."""
        gold_piece = price_of_gold(self._view)
        for position, idea in enumerate(ideas):
            if idea.worth * idea.chance <= idea.risk:
                continue
            fee = self._fee(idea.order)
            # Up to a tenth either way, at random, so that rivals cannot predict the bot.
            gain = idea.worth * idea.chance * (0.9 + self._lots.below(200) / 1000)
            cost = idea.risk + fee * gold_piece
            if gain > cost:
                yield _Priced(cost - gain, position, 1.0, gain, cost, fee, idea)
