"""The good bot: it prices every likely order in gold, and takes the best that it can afford.

`appraisal` says what places and people are worth. From that the advisers (`nobles`, `legions`,
`strikes`, `shields` and `agents`) propose ideas, and `greedy` chooses among them.

The chances are the engine's own. The prices are judgement, so they are floats, and only ever
added, multiplied and divided one by one: that much is the same on every machine.
"""

from collections.abc import Callable, Iterable
from typing import ClassVar

from arcani.analysis.bots.good import agents, legions, nobles, shields, strikes
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.view import View

Adviser = Callable[[Appraisal], Iterable[Idea]]


class GoodBot:
    """Takes cities with its nobles and legions, and holds them with its agents."""

    rounds: ClassVar[tuple[tuple[Adviser, ...], ...]] = (
        (nobles.advise, legions.advise),
        (
            strikes.advise,
            shields.advise,
            agents.advise_scouting,
            agents.advise_posting,
            agents.advise_training,
        ),
    )
    """The agents are advised last, so that they can support what the others will do."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def orders(self, view: View) -> list[Order]:
        return sorted((idea.order for idea in self.ideas(view)), key=lambda order: order.actor)

    def ideas(self, view: View, given: Iterable[Order] = ()) -> list[Idea]:
        """What it would add to these legal orders, each with the goal that it serves."""
        return self.weigh(view, given)[0].choice.taken

    def weigh(self, view: View, given: Iterable[Order]) -> tuple[Appraisal, list[Idea]]:
        """The appraisal, with its choice made, and every idea that was proposed."""
        appraisal, proposed = Appraisal(view, self._seed, given), list[Idea]()
        for advisers in self.rounds:
            ideas = [idea for advise in advisers for idea in advise(appraisal)]
            appraisal.choice.choose_from(ideas)
            proposed += ideas
        return appraisal, proposed
