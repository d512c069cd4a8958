"""The echo of what was understood of an order sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field

from arcani.intrigue.checking import Preview
from arcani.intrigue.orders.mission import HIDDEN_DEFENCES
from arcani.intrigue.orders.shapes import Deal
from arcani.intrigue.orders.unrest import UNKNOWNS
from arcani.intrigue.view import View
from arcani.text.layout import counted
from arcani.text.odds import OddsJson, odds_in_brief, odds_json
from arcani.text.order_template import fee_in_words


def echo(view: View, previews: Sequence[Preview]) -> str:
    """List the orders as they were understood, each with its fee and odds."""
    lines = [f"Orders of {view.kingdom} for turn {view.turn}", ""]
    caveats: set[str] = set()
    for order, fee, odds, fault in previews:
        details = [fee_in_words(fee, view), odds_in_brief(odds) if odds else None, fault]
        lines.append(order.line_in(view))
        if any(details):
            lines.append(f"    {'; '.join(filter(None, details))}")
        for note in odds.notes if odds else ():
            if note in (HIDDEN_DEFENCES, UNKNOWNS):
                caveats.add(note)
            else:
                lines.append(f"    {note}")
    busy = {preview.order.actor for preview in previews if not isinstance(preview.order, Deal)}
    if resting := [name.name for name in view.characters if name not in busy]:
        lines.append(f"Resting: {', '.join(resting)}")
    fees = sum(preview.fee for preview in previews)
    cost = f" for {fees:,} {view.theme.gold}, which leaves {view.gold - fees:,}"
    lines += ["", f"{counted(len(previews), 'order')}{cost if view.rules.treasuries else ''}."]
    return "\n".join([*lines, *sorted(caveats)])


@dataclass(frozen=True)
class Understood:
    character: str
    order: Annotated[str, Field(description="As it is written after the colon.")]
    fee: int
    odds: OddsJson | None
    fault: Annotated[str | None, Field(description="Why it does not stand, after an edit.")]

    @classmethod
    def of(cls, preview: Preview, view: View, **more: object) -> Self:
        order, fee, odds, fault = preview
        return cls(
            order.actor.name,
            order.words_in(view),
            fee,
            odds_json(odds) if odds else None,
            fault,
            **more,
        )


@dataclass(frozen=True)
class Echo:
    turn: int
    kingdom: str
    orders: list[Understood]
    fees: int
    left: int
    passed_over: list[str]
    dropped: list[str]
    saved: bool

    @classmethod
    def of(
        cls,
        view: View,
        previews: Sequence[Preview],
        passed_over: Iterable[str],
        dropped: Iterable[str],
        *,
        saved: bool,
    ) -> Self:
        fees = sum(one.fee for one in previews)
        orders = [Understood.of(one, view) for one in previews]
        return cls(
            view.turn,
            view.kingdom,
            orders,
            fees,
            view.gold - fees,
            [*passed_over],
            [*dropped],
            saved,
        )
