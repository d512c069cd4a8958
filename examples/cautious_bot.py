"""A bot of your own. From this folder: arcani simulate --bot cautious_bot:Cautious --bot random"""

from collections.abc import Iterator
from fractions import Fraction

from arcani.intrigue import (
    Character,
    Incite,
    Order,
    Poison,
    Relocate,
    Train,
    Usurp,
    View,
    open_orders,
)


class Cautious:
    """Does whatever is likelier than not to work, and otherwise trains or moves on."""

    def orders(self, view: View) -> Iterator[Order]:
        gold = view.gold
        for one in view.characters.values():
            for order in ideas(one, view):
                odds, fee = order.odds(view), order.fee(one, view.rules)
                if fee <= gold and (odds is None or odds["success"].value > Fraction(1, 2)):
                    gold -= fee
                    yield order
                    break


def ideas(one: Character, view: View) -> Iterator[Order]:
    """His legal orders, the most wanted first."""
    kinds = open_orders(one, view)
    if Poison in kinds:
        yield from (Poison(one.id, target) for target in Poison.targets(one, view))
    yield from (kind(one.id) for kind in (Usurp, Incite, Train) if kind in kinds)
    if Relocate in kinds and one.rank in Usurp.ranks:
        for name in Relocate.bases(one, view):
            place = view.places[name]
            if place.kind == "city" and place.owner != view.kingdom:
                yield Relocate(one.id, name)
