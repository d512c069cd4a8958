"""The master bot: it plays out the next turns in each city, and searches for the best orders.

The good bot prices each order by itself, so it misses what orders are worth together: a poisoning
now, for a revolt, for a claim the turn after. The master takes the good bot's orders as a first
plan. `forecast` says who would hold each city over the coming turns under a plan, over every way
that the dice and the unseen agents may fall. `search` changes one order at a time, among the
`options`, while that raises its `hope` of a win.
"""

from collections.abc import Iterable

from arcani.analysis.bots.good import GoodBot, is_whole_war
from arcani.analysis.bots.good.greedy import Idea
from arcani.analysis.bots.master.options import options_for
from arcani.analysis.bots.master.search import Search
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.view import View


class MasterBot(GoodBot):
    """Looks some turns ahead in every city."""

    def ideas(self, view: View, given: Iterable[Order] = ()) -> list[Idea]:
        if view.rules.tasks or not is_whole_war(view.rules):
            return super().ideas(view, given)
        given = list(given)
        appraisal, proposed = self.weigh(view, given)
        search = Search(appraisal, options_for(appraisal, proposed, given), given)
        return search.improved(appraisal.choice.orders)
