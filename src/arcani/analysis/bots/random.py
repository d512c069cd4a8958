"""The random bot. It knows the shapes of orders and not the orders, so it tries any new one."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from arcani.chance.lots import Lots
from arcani.hexes.hexmap import in_order
from arcani.intrigue.orders.catalogue import ORDERS
from arcani.intrigue.orders.shapes import (
    AtCharacter,
    AtHex,
    AtSubject,
    Order,
    OverWards,
    ToBase,
    Worded,
)
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Health, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character

_Aim = Callable[[Any, Character, View, Lots], Order | None]


class RandomBot:
    """Gives each character any legal order that the treasury can still pay for."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def orders(self, view: View) -> list[Order]:
        lots = Lots(self._seed, view.kingdom, view.turn)
        gold, orders = view.gold, []
        open_to = _kinds_by_rank(view.rules)
        for actor in lots.shuffled(view.characters.values()):
            kinds = [] if actor.health is Health.CRITICAL else list(open_to[actor.rank])
            while kinds:
                kind, aim = kinds.pop(lots.below(len(kinds)))
                fee = kind.fee(actor, view.rules)
                if fee > gold or kind.obstacle(actor, view):
                    continue
                if order := aim(kind, actor, view, lots):
                    orders.append(order)
                    gold -= fee
                    break
        return orders


def _at_character(
    kind: type[AtCharacter], actor: Character, view: View, lots: Lots
) -> Order | None:
    targets = kind.targets(actor, view)
    return kind(actor.id, lots.pick(targets)) if targets else None


def _over_wards(kind: type[OverWards], actor: Character, view: View, lots: Lots) -> Order | None:
    wards = kind.targets(actor, view)
    return kind(actor.id, (lots.pick(wards),)) if wards else None


def _at_hex(kind: type[AtHex], actor: Character, view: View, lots: Lots) -> Order:
    return kind(actor.id, lots.pick(in_order(frozenset(kind.hexes(actor, view)))))


def _to_base(kind: type[ToBase], actor: Character, view: View, lots: Lots) -> Order | None:
    bases = list(kind.bases(actor, view))
    return kind(actor.id, lots.pick(bases)) if bases else None


def _worded(kind: type[Worded], actor: Character, view: View, lots: Lots) -> Order:
    return kind(actor.id, "Hold court")


def _unaimed(kind: type[Order], actor: Character, view: View, lots: Lots) -> Order:
    return kind(actor.id)


_AIMS: dict[type[Order], _Aim] = {
    AtCharacter: _at_character,
    OverWards: _over_wards,
    AtHex: _at_hex,
    ToBase: _to_base,
    Worded: _worded,
    Order: _unaimed,
}


@lru_cache(64)
def _kinds_by_rank(rules: Rules) -> dict[Rank, list[tuple[type[Order], _Aim]]]:
    """The kinds of order that each rank has under these rules, each with the way to aim it."""
    # A bot has no use for a dossier, and no Task of its own is worth the referee's time.
    ignored = (AtSubject, Worded) if rules.tasks else AtSubject
    aims = {
        kind: next(aim for shape, aim in _AIMS.items() if issubclass(kind, shape))
        for kind in ORDERS.values()
        if kind.in_force(rules) and not issubclass(kind, ignored)
    }
    return {
        rank: [(kind, aim) for kind, aim in aims.items() if rank in kind.ranks] for rank in Rank
    }
