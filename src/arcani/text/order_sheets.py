"""The echo of what was understood of an order sheet."""

from collections.abc import Sequence
from typing import Any

from arcani.intrigue.checking import Preview
from arcani.intrigue.orders.mission import HIDDEN_DEFENCES
from arcani.intrigue.orders.unrest import UNKNOWNS
from arcani.intrigue.view import View
from arcani.text.layout import counted
from arcani.text.odds import odds_in_brief, odds_json
from arcani.text.order_template import fee_in_words


def echo(view: View, previews: Sequence[Preview]) -> str:
    lines = [f"Orders of {view.kingdom} for turn {view.turn}", ""]
    caveats: set[str] = set()
    for order, fee, odds, fault in previews:
        details = [fee_in_words(fee), odds_in_brief(odds) if odds else None, fault]
        lines += [str(order), f"    {'; '.join(filter(None, details))}"]
        for note in odds.notes if odds else ():
            if note in (HIDDEN_DEFENCES, UNKNOWNS):
                caveats.add(note)
            else:
                lines.append(f"    {note}")
    busy = {preview.order.actor for preview in previews}
    if resting := [name.name for name in view.characters if name not in busy]:
        lines.append(f"Resting: {', '.join(resting)}")
    fees = sum(preview.fee for preview in previews)
    left = view.gold - fees
    lines += ["", f"{counted(len(previews), 'order')} for {fees:,} gold, which leaves {left:,}."]
    return "\n".join([*lines, *sorted(caveats)])


def echo_json(view: View, previews: Sequence[Preview]) -> dict[str, Any]:
    fees = sum(preview.fee for preview in previews)
    orders = [
        {
            "character": order.actor.name,
            "order": order.words,
            "fee": fee,
            "odds": odds and odds_json(odds),
            "fault": fault,
        }
        for order, fee, odds, fault in previews
    ]
    left = view.gold - fees
    return {
        "turn": view.turn,
        "kingdom": view.kingdom,
        "orders": orders,
        "fees": fees,
        "left": left,
    }
