"""Every order by its verb. The parser, the order sheet, the web page and the bots read this."""

from collections.abc import Mapping
from functools import lru_cache

from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.bounty import Bounty
from arcani.intrigue.orders.break_ins import Sabotage, Steal
from arcani.intrigue.orders.captives import Release
from arcani.intrigue.orders.counter import Counter
from arcani.intrigue.orders.court import Ennoble, Hire
from arcani.intrigue.orders.deals import Frame, Give, Share
from arcani.intrigue.orders.deceit import Forge, Intercept
from arcani.intrigue.orders.defence import Guard, RideAndGuard
from arcani.intrigue.orders.dossiers import Investigate, Plant, Unplant
from arcani.intrigue.orders.march import March
from arcani.intrigue.orders.own_missions import own_kind
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.raiding import Raid
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import Deal, Order
from arcani.intrigue.orders.task import Task
from arcani.intrigue.orders.train import Train
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.orders.votes import Concede, Vote
from arcani.intrigue.rules import Rules

_KINDS: tuple[type[Order], ...] = (
    *(Assassinate, Poison, Relocate, Counter, Guard, RideAndGuard, Train, Recon, Steal, Sabotage),
    *(Intercept, Forge, Investigate, Incite, Usurp, March, Hire, Ennoble, Task),
)
ORDERS = {kind.verb: kind for kind in _KINDS}

_DEALS: tuple[type[Deal], ...] = (
    *(Give, Share, Bounty, Frame, Plant, Unplant),
    *(Release, Raid, Vote, Concede),
)
DEALS = {kind.verb: kind for kind in _DEALS}


@lru_cache(64)
def known_orders(rules: Rules) -> Mapping[str, type[Order]]:
    """Arcani's orders, in force or not, and the club's own missions, by verb. Task comes last."""
    own = [own_kind(verb, mission.target) for verb, mission in rules.missions.items()]
    kinds: list[type[Order]] = [*_KINDS[:-1], *own, Task]
    return {kind.verb: kind for kind in kinds}


def orders_in_force(rules: Rules) -> list[type[Order]]:
    return [kind for kind in known_orders(rules).values() if kind.in_force(rules)]


def deals_in_force(rules: Rules) -> list[type[Deal]]:
    return [kind for kind in _DEALS if kind.in_force(rules)]
