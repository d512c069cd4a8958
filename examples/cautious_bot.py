"""A bot of your own. From this folder: arcani simulate --bot cautious_bot:Cautious --bot random"""

from collections.abc import Iterator
from random import Random

from arcani import intrigue
from arcani.intrigue import Character, Order, Poison, Relocate, Train, Usurp, View


class Cautious:
    """Does whatever is likelier than not to work, and otherwise trains or moves on."""

    def __init__(self, seed: str) -> None:
        self.seed = seed

    def orders(self, view: View) -> Iterator[Order]:
        whim = Random(f"{self.seed} {view.turn}")
        gold = view.gold
        for one in sorted(view.characters.values(), key=lambda one: one.level):  # agents last
            for order in ideas(one, view, whim):
                odds, fee = order.odds(view), order.fee(one, view.rules)
                if fee <= gold and (odds is None or 2 * odds["success"].value > 1):
                    gold -= fee
                    yield order
                    break


def ideas(one: Character, view: View, whim: Random) -> Iterator[Order]:
    """His legal orders, the most wanted first."""
    kinds = intrigue.open_orders(one, view)
    if Poison in kinds:
        yield from (Poison(one.id, target) for target in Poison.targets(one, view))
    yield from (kind(one.id) for kind in (Usurp, intrigue.Incite, Train) if kind in kinds)
    if Relocate in kinds and one.rank in Usurp.ranks:
        places = [view.places[name] for name in Relocate.bases(one, view)]
        prizes = [place for place in places if place.owner != view.kingdom]
        yield Relocate(one.id, whim.choice(prizes or places).name)
