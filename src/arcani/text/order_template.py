"""The blank order sheet that a player fills in."""

from collections.abc import Iterable, Iterator, Mapping
from textwrap import wrap
from typing import Any

from arcani.intrigue.checking import open_orders
from arcani.intrigue.orders import shapes
from arcani.intrigue.orders.catalogue import ORDERS
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.terms import Health, Name, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character
from arcani.text.events import health_in_words
from arcani.text.odds import odds_in_brief

_MOST_LISTED = 40
_WIDTH = 68  # A mail program wraps at 72 columns, and quoting takes two each time.


def template(sheet: Mapping[str, Any]) -> str:
    """A sheet that can be handed in as it stands, with everyone resting."""
    lines = [
        f"# Orders of {sheet['kingdom']}, with {sheet['gold']:,} gold to spend.",
        "# After each name, replace rest with an order listed above it.",
        f"turn {sheet['turn']}",
    ]
    offered: set[str] = set()
    for entry in sheet["characters"]:
        lines += ["", f"# {entry['about']}"]
        for order in entry["orders"]:
            offered.add(order["verb"])
            lines += [f"#   {usage}" for usage in order["usage"]]
        lines.append(f"{entry['name']}: rest")
    lines += ["", *(f"# {verb}: {kind.about}" for verb, kind in ORDERS.items() if verb in offered)]
    return "\n".join(map(_fitted, lines))


def _fitted(line: str) -> str:
    if not line.startswith("#"):
        return line
    return "\n".join(wrap(line, _WIDTH, subsequent_indent="#       ", break_on_hyphens=False))


def template_json(view: View) -> dict[str, Any]:
    ranks = list(Rank)
    people = sorted(view.characters.values(), key=lambda one: ranks.index(one.rank))
    return {
        "turn": view.turn,
        "kingdom": view.kingdom,
        "gold": view.gold,
        "characters": [
            {
                "name": one.name,
                "about": _about(one),
                "orders": [_choice(kind, one, view) for kind in open_orders(one, view)],
            }
            for one in people
        ],
    }


def _about(one: Character) -> str:
    rank = f"level {one.level} agent" if one.level else one.rank.style
    unfit = ": no order this turn" if one.health is Health.CRITICAL else ""
    return f"{one.name}, {rank} at {one.base} ({one.at}), {health_in_words(one.health)}{unfit}"


def _choice(kind: type[Order], actor: Character, view: View) -> dict[str, Any]:
    fee = kind.fee(actor, view.rules)
    usage = [
        f"{kind.verb} {aim}".rstrip() + f" ({'; '.join(filter(None, [fee_in_words(fee), note]))})"
        for aim, note in _aims(kind, actor, view)
    ]
    return {"verb": kind.verb, "fee": fee, "usage": usage}


def _aims(kind: type[Order], actor: Character, view: View) -> Iterator[tuple[str, str]]:
    """Each way of writing the order: what follows the verb, and a note on it."""
    if issubclass(kind, shapes.AtCharacter):
        for target in kind.targets(actor, view):
            yield str(target), _brief(kind(actor.id, target), view)
    elif issubclass(kind, shapes.OverWards):
        wards = _some(_shortest(name, view) for name in kind.targets(actor, view))
        yield "NAME, NAME", f"up to {view.rules.wards} of: {wards}"
    elif issubclass(kind, shapes.ToBase):
        known = _some(kind.bases(actor, view))
        yield "PLACE", f"a hex within {view.rules.range}" + (f", or one of: {known}" * bool(known))
    elif issubclass(kind, shapes.AtHex):
        hexes = kind.hexes(actor, view)
        reach = max(view.map.distance(actor.at, at) for at in hexes)
        places = _some(place.name for place in view.places.values() if place.at in hexes)
        yield "HEX", f"within {reach}" + (f", which takes in: {places}" * bool(places))
    elif issubclass(kind, shapes.Naming):
        yield "[NAME]", ""
    elif issubclass(kind, shapes.Worded):
        yield "TEXT", ""
    else:
        yield "", _brief(kind(actor.id), view)


def _brief(order: Order, view: View) -> str:
    odds = order.odds(view)
    return odds_in_brief(odds) if odds else ""


def fee_in_words(fee: int) -> str:
    return f"{fee:,} gold" if fee else "free"


def _shortest(name: Name, view: View) -> str:
    return name.name if name.kingdom == view.kingdom else str(name)


def _some(names: Iterable[str]) -> str:
    every = list(names)
    return ", ".join(every[:_MOST_LISTED]) + ", …" * (len(every) > _MOST_LISTED)
