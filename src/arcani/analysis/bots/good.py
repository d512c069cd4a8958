"""The good bot."""

from arcani.chance.lots import Lots
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.orders.train import Train
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.terms import NOBLES, Health, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character


class GoodBot:
    """Sends its nobles for the cities, and poisons whoever comes for its own."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def orders(self, view: View) -> list[Order]:
        lots = Lots(self._seed, view.kingdom, view.turn)
        gold, orders = view.gold, []
        for actor in sorted(view.characters.values(), key=lambda c: list(Rank).index(c.rank)):
            order = None if actor.health is Health.CRITICAL else _choose(actor, view, lots)
            if order and not order.obstacle(actor, view) and order.fee(actor, view.rules) <= gold:
                gold -= order.fee(actor, view.rules)
                orders.append(order)
        return orders


def _choose(actor: Character, view: View, lots: Lots) -> Order | None:
    if actor.rank is Rank.AGENT:
        if targets := Poison.targets(actor, view):
            return Poison(actor.id, lots.pick(targets))
        circle = sorted(view.in_range(actor.at))
        return Train(actor.id) if lots.below(2) else Recon(actor.id, lots.pick(circle))
    if actor.rank not in NOBLES:
        return None
    for kind in (Incite, Usurp):
        if not kind.obstacle(actor, view):
            return kind(actor.id)
    places = (view.places.get(name) for name in Relocate.bases(actor, view))
    prizes = [place.name for place in places if place and place.owner != view.kingdom]
    return Relocate(actor.id, lots.pick(prizes)) if prizes else None
