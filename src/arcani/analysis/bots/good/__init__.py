"""The good bot: it prices every likely order in gold, and takes the best that it can afford.

`appraisal` says what places and people are worth. From that the advisers (`nobles`, `legions`,
`strikes`, `shields` and `agents`) propose ideas, and `greedy` chooses among them.

The chances are the engine's own. The prices are judgement, so they are floats, and only ever
added, multiplied and divided one by one: that much is the same on every machine.
"""

from collections.abc import Callable, Iterable
from typing import ClassVar

from arcani.analysis.bots.good import agents, delays, feuds, legions, nobles, shields, strikes
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.orders.task import Task
from arcani.intrigue.rules import Rules
from arcani.intrigue.view import View

Adviser = Callable[[Appraisal], Iterable[Idea]]


def is_whole_war(rules: Rules) -> bool:
    """Whether every order that the advisers know of is in force."""
    return all((rules.conquest, rules.battles, rules.march, rules.court, rules.treasuries))


class GoodBot:
    """Takes cities with its nobles and legions, and holds them with its agents."""

    rounds: ClassVar[tuple[tuple[Adviser, ...], ...]] = (
        (nobles.advise, legions.advise, delays.advise_sieges),
        (
            strikes.advise,
            delays.advise_sabotage,
            shields.advise,
            agents.advise_scouting,
            agents.advise_posting,
            agents.advise_training,
        ),
    )
    """The agents are advised last, so that they can support what the others will do."""
    feud: ClassVar[tuple[Adviser, ...]] = (feuds.advise_strikes, feuds.advise_vigilance)
    """The one round of a game in which no place can be taken."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def orders(self, view: View) -> list[Order]:
        return sorted((idea.order for idea in self.ideas(view)), key=lambda order: order.actor)

    def ideas(self, view: View, given: Iterable[Order] = ()) -> list[Idea]:
        """What it would add to these legal orders, each with the goal that it serves."""
        taken = self.weigh(view, given)[0].choice.taken
        # Its Tasks only keep someone in his place, and are not worth the referee's ruling.
        return [idea for idea in taken if not (view.rules.tasks and isinstance(idea.order, Task))]

    def weigh(self, view: View, given: Iterable[Order]) -> tuple[Appraisal, list[Idea]]:
        """The appraisal, with its choice made, and every idea that was proposed."""
        appraisal, proposed = Appraisal(view, self._seed, given), list[Idea]()
        rules = view.rules
        for advisers in self.rounds if rules.conquest or rules.battles else (self.feud,):
            ideas = [idea for advise in advisers for idea in advise(appraisal)]
            if not is_whole_war(rules):
                ideas = [idea for idea in ideas if idea.order.in_force(rules)]
            appraisal.choice.choose_from(ideas)
            proposed += ideas
        return appraisal, proposed
