"""I39. Fees and yields."""

from collections.abc import Iterable
from itertools import pairwise

from arcani.intrigue.orders.shapes import Deal, IllegalOrder, Order
from arcani.intrigue.terms import Health
from arcani.intrigue.turn import Turn


def pay_fees(turn: Turn, orders: Iterable[Order]) -> None:
    """Take each order's fee, and dismiss any order that an edit has since made impossible."""
    orders = list(orders)
    personal = (order for order in orders if not isinstance(order, Deal))
    by_name = sorted(personal, key=lambda order: (order.actor.name.casefold(), order.actor))
    for first, second in pairwise(by_name):
        if first.actor == second.actor:
            raise IllegalOrder(f"{first.actor} has two orders. A character takes one a turn.")
    broke: set[str] = set()
    # An agent who has played his raid is paid first, or overspending would call him back (I64).
    for order in sorted(by_name, key=lambda order: order.actor not in turn.sways):
        kingdom = order.actor.kingdom
        actor = turn.characters.get(order.actor)
        if actor is None or not actor.alive:
            turn.dismiss(order, "lapsed")
        elif actor.health is Health.CRITICAL or actor.rank not in order.ranks_under(turn.rules):
            turn.dismiss(order, "unfit")
        elif not order.in_force(turn.rules):
            turn.dismiss(order)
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
    _pay_for_deals(turn, (order for order in orders if isinstance(order, Deal)))
    turn.end_step()


def _pay_for_deals(turn: Turn, deals: Iterable[Deal]) -> None:
    by_subject = sorted(deals, key=lambda deal: (deal.actor, deal.subject))
    for first, second in pairwise(by_subject):
        if (first.actor, first.subject) == (second.actor, second.subject):
            raise IllegalOrder(f"{first.actor.kingdom} has the deal {first.subject} twice.")
    for deal in by_subject:
        kingdom = deal.actor.kingdom
        if not (deal.in_force(turn.rules) and turn.in_play(kingdom) and deal.holds(turn)):
            turn.dismiss(deal)
        elif deal.cost > turn.gold[kingdom]:
            turn.dismiss(deal, "unpaid")
        else:
            turn.gold[kingdom] -= deal.cost
            turn.orders[type(deal)].append(deal)


def produce(turn: Turn) -> None:
    if not turn.rules.has_income:
        return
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
