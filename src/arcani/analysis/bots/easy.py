"""The easy bot, for a first game: the good bot's ideas, without its harsher ones."""

from collections.abc import Iterator
from typing import ClassVar

from arcani.analysis.bots.good import Adviser, GoodBot, agents, feuds, nobles, strikes
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.intrigue.orders.assassinate import Assassinate


def _gentle_strikes(appraisal: Appraisal) -> Iterator[Idea]:
    """Only its best agent strikes, and never to kill."""
    best = [agent.id for agent in appraisal.agents[:1]]
    for idea in strikes.advise(appraisal):
        if idea.order.actor in best and not isinstance(idea.order, Assassinate):
            yield idea


class EasyBot(GoodBot):
    """Goes for the cities and poisons a little. It never kills, guards or marches."""

    rounds: ClassVar[tuple[tuple[Adviser, ...], ...]] = (
        (nobles.advise,),
        (_gentle_strikes, agents.advise_scouting, agents.advise_training),
    )
    feud: ClassVar[tuple[Adviser, ...]] = (feuds.advise_vigilance,)
