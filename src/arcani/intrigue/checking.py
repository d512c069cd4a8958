"""Whether orders may be given. This takes a view, so no refusal can betray a secret."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from arcani.chance import Odds
from arcani.intrigue.orders.catalogue import orders_in_force
from arcani.intrigue.orders.mission import after_raid
from arcani.intrigue.orders.shapes import Deal, IllegalOrder, Order, held
from arcani.intrigue.sway import Sway
from arcani.intrigue.terms import Health, Name
from arcani.intrigue.view import View
from arcani.intrigue.world import Character
from arcani.names import quote


def open_orders(actor: Character, view: View) -> list[type[Order]]:
    """The kinds of order that a character could give now, if gold were no object."""
    if actor.health is Health.CRITICAL:
        return []
    return [
        kind
        for kind in orders_in_force(view.rules)
        if actor.rank in kind.ranks_under(view.rules)
        and not kind.obstacle(actor, view)
        and kind.has_aim(actor, view)
    ]


def check_orders(view: View, orders: Iterable[Order]) -> None:
    """Raise IllegalOrder, listing every fault, unless one kingdom may give all of these."""
    if found := [fault for _, fault in faults(view, orders)]:
        raise IllegalOrder(*found)


class Preview(NamedTuple):
    """An order with its fee and known odds, or with the `fault` that an edit has since given it."""

    order: Order
    fee: int
    odds: Odds | None
    fault: str | None


def preview(view: View, orders: Sequence[Order], sway: Sway | None = None) -> list[Preview]:
    """Give each order its fee and odds. `sway` is how the kingdom's raid went this turn (I64)."""

    def odds(order: Order) -> Odds | None:
        known = order.odds(view)
        if known and sway and sway.agent == order.actor and not order.is_deal:
            return after_raid(known, view.rules, view.characters[order.actor].level, sway)
        return known

    wrong = dict(faults(view, orders))
    return [
        Preview(order, _fee(order, view), None if i in wrong else odds(order), wrong.get(i))
        for i, order in enumerate(orders)
    ]


def _fee(order: Order, view: View) -> int:
    if not order.in_force(view.rules):
        return 0
    if isinstance(order, Deal):
        return order.cost
    actor = view.characters.get(order.actor)
    able = (
        actor
        and actor.rank in order.ranks_under(view.rules)
        and actor.health is not Health.CRITICAL
    )
    return order.fee(actor, view.rules) if actor and able else 0


def faults(
    view: View, orders: Iterable[Order], beside: Sequence[Order] = ()
) -> Iterator[tuple[int, str]]:
    """The position of each illegal order, and what is wrong with it.

    A deal may rest on one of the orders `beside`, which are not checked.
    """
    busy: set[Name] = set()
    subjects: set[str] = set()
    spent, orders = 0, list(orders)
    for position, order in enumerate(orders):
        if isinstance(order, Deal):
            fault, what = (
                _objection(order, subjects, view) or order.lacks([*orders, *beside]),
                "This deal",
            )
            subjects.add(order.subject)
        else:
            fault, what = _fault(order, busy, view), f"{order.actor.name}'s order"
            busy.add(order.actor)
        if fault:
            yield position, fault
        elif fee := _fee(order, view):
            spent += fee
            if spent > view.gold:
                total = (
                    f"This brings the fees to {spent:,} {view.theme.gold}, "
                    f"and you have {view.gold:,}."
                )
                yield position, f"{what} costs {fee:,}. {total}"


def _objection(deal: Deal, subjects: Collection[str], view: View) -> str | None:
    if not deal.in_force(view.rules):
        return deal.why_not_in_force(view.rules)
    if deal.actor != view.crown:
        return f"A deal is the {view.theme.kingdom}'s own. Head it with {view.kingdom}."
    if deal.subject in subjects:
        return f"You already have the deal {quote(deal.subject)}. Keep one of the two."
    return deal.barred_in_exile(view) or deal.objection(view)


def _fault(order: Order, busy: Collection[Name], view: View) -> str | None:
    if (actor := view.characters.get(order.actor)) is None:
        if any(one.id == order.actor for one in view.missing):
            return held(order.actor.name)
        return f"You have no living character called {quote(order.actor.name)}."
    if order.actor in busy:
        return f"{actor.name} already has an order. A character takes one a turn."
    if not order.in_force(view.rules):
        return order.why_not_in_force(view.rules)
    if actor.health is Health.CRITICAL:
        return f"{actor.name} has Critical Wounds and can take no order this turn."
    if actor.rank not in order.ranks_under(view.rules):
        kinds = orders_in_force(view.rules)
        verbs = ", ".join(kind.verb for kind in kinds if actor.rank in kind.ranks_under(view.rules))
        return f"{actor.name} cannot {order.verb}. The orders of that rank are: {verbs}."
    return order.obstacle(actor, view) or order.fault(actor, view)
