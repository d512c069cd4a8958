"""Changing a part of a kingdom's orders, unless another device has changed that part first."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from arcani.errors import Conflict, Refused
from arcani.formats.order_sheet import OrdersRead
from arcani.formats.orders import read_order_sheet
from arcani.formats.source import Source
from arcani.intrigue.checking import faults
from arcani.intrigue.orders.shapes import IllegalOrder, Order
from arcani.intrigue.view import View

OrdersSeen: TypeAlias = Mapping[str, str]
"""The orders that a player was shown: by character, the words after the colon, or "" if he rests.

The deals are under the kingdom's name, a line each."""


@dataclass(frozen=True)
class EarlierChange:
    """A change that the same device had made, and did not yet know to be saved or refused."""

    seen: dict[str, str]
    text: str


def read_orders(
    orders: str | Source | Iterable[Order], view: View, beside: tuple[Order, ...] = ()
) -> OrdersRead[Order]:
    """Parse and check orders. A deal among them may rest on one of the orders `beside`."""
    if isinstance(orders, str | Source):
        source = Source.from_text(orders) if isinstance(orders, str) else orders
        return read_order_sheet(source, view, beside)
    orders = list(orders)
    if found := [fault for _, fault in faults(view, orders, beside)]:
        raise IllegalOrder(*found)
    return OrdersRead(orders)


@dataclass(frozen=True)
class SavedOrders:
    """The saved orders, beside what the device that changes them knew of them."""

    view: View
    saved: tuple[Order, ...]
    seen: OrdersSeen
    earlier: Sequence[EarlierChange]

    def merged(self, orders: str | Source | Iterable[Order]) -> OrdersRead[Order]:
        """Return the saved orders with these in place of the ones seen."""
        read = read_orders(orders, self.view, self.saved)
        wanted = dict.fromkeys(self.seen, "") | _by_character(read.orders, self.view)
        for name, words in wanted.items():
            if words != self._now(name) and not self._known(name):
                raise self._clash(name)
        others = [order for order in self.saved if order.actor.name not in wanted]
        merged = [*others, *read.orders]
        # An edit may have made one of the others illegal, and that must not block this change.
        if found := [fault for at, fault in faults(self.view, merged) if at >= len(others)]:
            raise IllegalOrder(*found)
        return read._replace(orders=merged)

    def check_all_as_meant(self) -> None:
        """Raise `Conflict` unless the saved orders are exactly what the device meant them to be."""
        meant: dict[str, str | None] = dict(self.seen)
        for outcome in self._outcomes:
            meant.update(outcome)
        if None in meant.values():
            raise Conflict("An order that you gave before this was not applied. Look again.")
        for name in sorted({*meant, *self._standing}):
            if meant.get(name, "") != self._now(name):
                raise self._clash(name)

    def _known(self, name: str) -> bool:
        """Whether the character's saved order is one that the device has shown, or has given."""
        if self.seen.get(name, "") == (now := self._now(name)):
            return True
        states = [*(change.seen for change in self.earlier), *self._outcomes]
        return any(state.get(name) == now for state in states)

    @cached_property
    def _outcomes(self) -> list[Mapping[str, str | None]]:
        """Each earlier change's orders as they would be saved, or None for each if it is faulty."""
        return list(map(self._outcome_of, self.earlier))

    def _outcome_of(self, change: EarlierChange) -> Mapping[str, str | None]:
        try:
            orders = read_orders(change.text, self.view, self.saved).orders
        except Refused:
            return dict.fromkeys(change.seen)
        return dict.fromkeys(change.seen, "") | _by_character(orders, self.view)

    @cached_property
    def _standing(self) -> dict[str, str]:
        return _by_character(self.saved, self.view)

    def _now(self, name: str) -> str:
        return self._standing.get(name, "")

    def _clash(self, name: str) -> Conflict:
        if name == self.view.kingdom:
            return Conflict("Your deals are not those that this page showed. Look again.")
        state = f"has the order “{self._now(name)}”" if self._now(name) else "has no order"
        return Conflict(f"{name} {state}, which is not what this page showed. Look again.")


def _by_character(orders: Iterable[Order], view: View) -> dict[str, str]:
    lines: dict[str, list[str]] = {}
    for order in orders:
        lines.setdefault(order.actor.name, []).append(order.words_in(view))
    return {name: "\n".join(words) for name, words in lines.items()}
