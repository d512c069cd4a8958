"""I39. Fees and yields."""

from collections.abc import Iterable
from itertools import pairwise

from arcani.intrigue.orders.shapes import IllegalOrder, Order
from arcani.intrigue.terms import Health
from arcani.intrigue.turn import Turn


def pay_fees(turn: Turn, orders: Iterable[Order]) -> None:
    """The orders were legal when given, but the referee may have changed things since."""
    by_name = sorted(orders, key=lambda order: (order.actor.name.casefold(), order.actor))
    for first, second in pairwise(by_name):
        if first.actor == second.actor:
            raise IllegalOrder(f"{first.actor} has two orders. A character takes one a turn.")
    broke: set[str] = set()
    for order in by_name:
        kingdom = order.actor.kingdom
        actor = turn.characters.get(order.actor)
        if actor is None or not actor.alive:
            turn.dismiss(order, "lapsed")
        elif actor.health is Health.CRITICAL or actor.rank not in order.ranks:
            turn.dismiss(order, "unfit")
        elif (fee := order.fee(actor, turn.rules)) and (
            kingdom in broke or fee > turn.gold[kingdom]
        ):
            broke.add(kingdom)
            turn.dismiss(order, "unpaid")
        else:
            turn.gold[kingdom] -= fee
            turn.orders[type(order)].append(order)
    for name, opening in turn.kingdoms.items():
        if paid := opening.gold - turn.gold[name]:
            turn.tell(name, "fees", gold=paid)
    turn.end_step()


def produce(turn: Turn) -> None:
    income = dict.fromkeys(turn.kingdoms, 0)
    for place in turn.places.values():
        if place.owner and place.name in turn.opening.sabotaged:  # I31
            turn.tell(place.owner, "no-yield", place=place.name, at=str(place.at))
        elif place.owner:
            income[place.owner] += turn.rules.yields[place.kind]
    for name, kingdom in turn.kingdoms.items():
        if kingdom.mourning:  # I41
            turn.tell(name, "mourning")
        elif not kingdom.out:
            turn.gold[name] += income[name]
            turn.tell(name, "income", gold=income[name])
    turn.end_step()
