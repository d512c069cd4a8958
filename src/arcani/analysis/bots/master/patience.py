"""When the master does better to hold no city yet.

A kingdom with no city bids with more power (I70), and loses that with its first. So in a crowded
world it gathers towns and trains its agents, and bids for several cities at once on the last turn
before renown makes them safe.
"""

from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.master import beliefs

READY = 3
"""How many turns before its bids it begins to move its people into place."""


def turns_to_wait(appraisal: Appraisal) -> int:
    """How many turns remain before it will usurp a city. With 0 it is free to now."""
    view, rules = appraisal.view, appraisal.rules
    crowded = len(appraisal.cities) <= len(view.rivals) + 1
    urgent = any(appraisal.held[rival] >= view.victory.cities for rival in view.rivals)
    pays = rules.rising and rules.renown and rules.renown_from <= view.victory.last_turn
    if appraisal.held[view.kingdom] or urgent or not (pays and crowded):
        return 0
    return max(int(rules.renown_from) - 1 - view.turn, 0)


def is_gathering(appraisal: Appraisal) -> bool:
    """Whether its bids are so far off that it thinks only of gold and agents."""
    return turns_to_wait(appraisal) > READY


def horizon(wait: int) -> tuple[float, ...]:
    """How much it counts who holds the cities after this turn, and after each of the next."""
    if wait > READY:
        return (1.0,)
    if wait > 1:
        return (*[0.0] * wait, 1.0)
    return beliefs.EVE_OF_BIDS if wait else beliefs.HORIZON
