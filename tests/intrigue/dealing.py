"""Random legal deals, since no bot makes any."""

from arcani.chance.lots import Lots
from arcani.intrigue.checking import faults
from arcani.intrigue.orders.bounty import Bounty, least_bounty
from arcani.intrigue.orders.catalogue import deals_in_force
from arcani.intrigue.orders.deals import Frame, Give
from arcani.intrigue.orders.raiding import Raid
from arcani.intrigue.orders.votes import Concede

# Seals and missions are rare, so take every chance to frame or raid. Conceding cuts a game short.
_ONE_TURN_IN = {Frame: 1, Raid: 1, Concede: 60}


def with_deals(view, orders, seed):
    """Return a kingdom's orders, followed by at most one deal of each kind in force."""
    lots, orders = Lots(seed, "deals", view.kingdom, view.turn), list(orders)
    for kind in deals_in_force(view.rules):
        if lots.below(_ONE_TURN_IN.get(kind, 4)):
            continue
        gold = f" {least_bounty(view.rules) + lots.below(1000)}" if kind in (Give, Bounty) else ""
        for choice in lots.shuffled(kind.choices(view) if kind.usage else [""]):
            deal = kind.read(view.crown, choice + gold)
            if not any(faults(view, [*orders, deal])):
                orders.append(deal)
                break
    return orders
