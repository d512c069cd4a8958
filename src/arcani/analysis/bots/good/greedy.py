"""Choosing among the advisers' ideas, by lazy greedy search.

Greedy: take the idea with the best net gain, then the best of the rest, and so on. Taking one
lowers the gain of the others with the same goal, and never raises any. So it can be lazy: an idea
is priced again only when it reaches the top of the heap, and is taken if its price still holds.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from typing import TypeAlias

from arcani.analysis.bots.good import prices
from arcani.chance.lots import Lots
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.terms import Name
from arcani.intrigue.view import View

_SAME_AS = {"reach": "take", "wait": "take", "unseat": "strike"}
"""Goals that differ in their reasons, and share one worth."""
_WHIMS = [0.9 + n / 1000 for n in range(200)]
"""A gain is out by up to a tenth either way, at random, so that rivals cannot predict the bot."""

Goal: TypeAlias = tuple[str, Hashable]
"""What an order is for, in a word that its reason is found by, and the place or person."""


def price_of_gold(view: View) -> float:
    return min(prices.DEAREST_GOLD, prices.COMFORTABLE / max(view.gold, 1))


@dataclass(slots=True)  # made by the hundred, and quicker to make than a frozen one
class Idea:
    """An order with a `chance` of gaining its `worth`. Ideas with one `goal` share that worth."""

    order: Order
    goal: Goal
    worth: float
    chance: float = 1
    risk: float = 0


_Priced: TypeAlias = tuple[float, int, float, float, float, int, Idea]
"""An idea's net cost, its position among those proposed, the chance that the orders taken when it
was priced would miss its goal, its gain, cost and fee, and the idea. A plain tuple is quickest."""


class GreedyChoice:
    """The orders taken so far this turn: at most one for each character, within the treasury."""

    def __init__(self, view: View, lots: Lots, given: Iterable[Order] = ()) -> None:
        self._view, self._lots = view, lots
        self._unmet: dict[Hashable, float] = {}
        self.orders: dict[Name, Order] = {order.actor: order for order in given}
        fees = (order.fee(view.characters[name], view.rules) for name, order in self.orders.items())
        self._gold = view.gold - sum(fees)
        self.taken: list[Idea] = []
        """The ideas behind the orders that were not given."""

    def choose_from(self, ideas: Iterable[Idea]) -> None:
        heap = self._worthwhile(ideas)
        heapify(heap)
        idle = {priced[-1].order.actor for priced in heap}.difference(self.orders)
        while heap and idle:
            _, position, priced_at, gain, cost, fee, idea = heappop(heap)
            if idea.order.actor not in idle or fee > self._gold:
                continue
            order, (kind, subject) = idea.order, idea.goal
            goal = _SAME_AS.get(kind, kind), subject
            unmet = self._unmet.get(goal, 1.0)
            if unmet == priced_at:
                idle.remove(order.actor)
                self.orders[order.actor] = order
                self.taken.append(idea)
                self._gold -= fee
                self._unmet[goal] = unmet * (1 - idea.chance)
            elif (net_cost := cost - gain * unmet) < 0:
                heappush(heap, (net_cost, position, unmet, gain, cost, fee, idea))

    def _worthwhile(self, ideas: Iterable[Idea]) -> list[_Priced]:
        """Those that gain more than they cost, each priced as if no other were taken."""
        characters, rules = self._view.characters, self._view.rules
        gold_piece, whims = price_of_gold(self._view), self._lots.picks(_WHIMS)
        priced = []
        for position, idea in enumerate(ideas):
            if (expected := idea.worth * idea.chance) <= idea.risk:
                continue
            fee = idea.order.fee(characters[idea.order.actor], rules)
            gain = expected * next(whims)
            cost = idea.risk + fee * gold_piece
            if gain > cost:
                priced.append((cost - gain, position, 1.0, gain, cost, fee, idea))
        return priced
