"""The good bot. Its advisers put a price in gold on every order worth a thought.

The chances are the engine's own. The prices are judgement, so they are floats, and only ever
added, multiplied and divided one by one: that much is the same on every machine.
"""

from collections.abc import Callable, Iterable
from typing import ClassVar

from arcani.analysis.bots.good import agents, legions, nobles
from arcani.analysis.bots.good.council import Council, Idea
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.view import View

Adviser = Callable[[Council], Iterable[Idea]]


class GoodBot:
    """Takes cities with its nobles and legions, and holds them with its agents."""

    sittings: ClassVar[tuple[tuple[Adviser, ...], ...]] = (
        (nobles.advise, legions.advise, agents.advise_hiring),
        (agents.advise,),
    )
    """The agents are heard last, so that they can support what the others will do."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def orders(self, view: View) -> list[Order]:
        council = Council(view, self._seed)
        for advisers in self.sittings:
            council.decide(idea for advise in advisers for idea in advise(council))
        return [order for _, order in sorted(council.orders.items())]
