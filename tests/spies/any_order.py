"""Random orders of every kind, those that a bot ignores included."""

from arcani.intrigue import open_orders
from arcani.intrigue.orders import shapes


def any_order(actor, view, lots):
    kind = lots.choice(open_orders(actor, view))
    if issubclass(kind, shapes.AtCharacter):
        return kind(actor.id, lots.choice(kind.targets(actor, view)))
    if issubclass(kind, shapes.OverWards):
        return kind(actor.id, (lots.choice(kind.targets(actor, view)),))
    if issubclass(kind, shapes.AtHex):
        return kind(actor.id, lots.choice(sorted(kind.hexes(actor, view))))
    if issubclass(kind, shapes.AtSubject):
        return kind(actor.id, lots.choice(list(kind.subjects(actor, view))))
    if issubclass(kind, shapes.ToBase):
        return kind(actor.id, lots.choice(list(kind.bases(actor, view))))
    return kind(actor.id, "Watch the road") if issubclass(kind, shapes.Worded) else kind(actor.id)
