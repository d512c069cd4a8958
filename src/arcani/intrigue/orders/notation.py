"""An order from its full spelling, which is how it is stored."""

from functools import lru_cache

from arcani.errors import Refused
from arcani.hexes.geometry import Hex, looks_like_a_hex
from arcani.intrigue.orders import shapes
from arcani.intrigue.orders.catalogue import DEALS, ORDERS
from arcani.intrigue.orders.own_missions import own_kind
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.terms import Name
from arcani.names import quote

_ORDERS_KEPT = 32_768  # each look at a sheet reads its orders again


@lru_cache(_ORDERS_KEPT)
def load_order(kingdom: str, line: str) -> Order:
    """Read an order as `str(order)` wrote it, with every name in full."""
    name, _, words = line.partition(": ")
    verb, _, aim = words.partition(" ")
    if verb in DEALS:
        return DEALS[verb].read(Name(kingdom, name), aim)
    kind = ORDERS.get(verb) or own_kind(verb, "character" if "/" in aim else "place")
    return aimed(kind, Name(kingdom, name), aim)


def aimed(kind: type[Order], actor: Name, aim: str) -> Order:
    if issubclass(kind, shapes.AtCharacter):
        return kind(actor, Name.parse(aim))
    if issubclass(kind, shapes.OverWards):
        return kind(actor, tuple(map(Name.parse, aim.split(","))))
    if issubclass(kind, shapes.AtHex):
        return kind(actor, Hex.parse(aim))
    if issubclass(kind, shapes.ToBase):
        return kind(actor, Hex.parse(aim) if looks_like_a_hex(aim) else aim)
    if issubclass(kind, shapes.Naming):
        return kind(actor, aim.removeprefix(f"{actor.kingdom}/"))
    if issubclass(kind, shapes.Worded | shapes.AtSubject):
        return kind(actor, aim)
    if aim:
        raise Refused(f"Nothing follows {kind.verb}, but this line has {quote(aim)}.")
    return kind(actor)
