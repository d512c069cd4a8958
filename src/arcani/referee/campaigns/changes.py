"""What a page changes at a seat. Each change says what its maker saw, and is made only to that.

A page may send a change long after it was made, and the player may have a second device.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from arcani.errors import Conflict, Refused
from arcani.formats.orders import read_order_sheet
from arcani.formats.source import Source
from arcani.hexes import Hex
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.checking import faults
from arcani.intrigue.orders.shapes import IllegalOrder, Order
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.outside import table_battles
from arcani.referee.campaigns.resolving import resolve_if_ready
from arcani.referee.campaigns.seat import Seat, Sheet, acting, keep_orders, keep_ready, sheet_of
from arcani.referee.campaigns.transactions import writing
from arcani.store.database import Database
from arcani.store.rewinds import count_rewinds

Seen = Mapping[str, str]
"""Orders as they are written after the colon, by character. One who rests has no words.

The deals are under the kingdom's name, a line each."""


@dataclass(frozen=True)
class Changes:
    """To one seat, in one opening of one turn."""

    database: Database
    seat: Seat
    turn: int
    rewinds: int

    def orders(self, seen: Seen, text: str) -> Sheet:
        """Replace the orders of the characters in `seen` with those in the text. Others stand."""
        with self._writing() as (game, sheet):
            given, passed_over = read_order_sheet(Source.from_text(text), sheet.view, sheet.orders)
            wanted = dict.fromkeys(seen, "") | _by_character(given)
            standing = _by_character(sheet.orders)
            for name, words in wanted.items():
                if standing.get(name, "") != words:
                    _check_seen(name, seen, standing, sheet)
            others = [order for order in sheet.orders if order.actor.name not in wanted]
            orders = [*others, *given]
            if found := [fault for at, fault in faults(sheet.view, orders) if at >= len(others)]:
                raise IllegalOrder(*found)
            return keep_orders(game, sheet.view.kingdom, orders, passed_over, ready=False)

    def ready(self, seen: Seen, *, ready: bool) -> None:
        """Only with the orders that were seen, so that one refused on the way is not missed."""
        with self._writing() as (game, sheet):
            standing = _by_character(sheet.orders)
            for name in sorted({*seen, *standing}) if ready else ():
                _check_seen(name, seen, standing, sheet)
            keep_ready(game, sheet.view.kingdom, ready=ready)

    def battle(self, seen: BattleResult | None, result: BattleResult) -> None:
        """Enter a result in place of the one seen. If it is the one that stands, agree to it."""
        with self._writing() as (game, sheet):
            kingdom = sheet.view.kingdom
            standing = _result_at(result.at, sheet)
            if result == standing:
                table_battles.confirm(game, result.at, kingdom, result)
            elif seen != standing:
                raise Conflict("Another result has been entered since you saw it. Look again.")
            else:
                hurt = {str(name): str(health) for name, health in result.casualties.items()}
                table_battles.enter(game, result.at, result.winner, hurt, result.figures, kingdom)

    @contextmanager
    def _writing(self) -> Iterator[tuple[Game, Sheet]]:
        with writing(self.database, self.seat.campaign, seat=self.seat.kingdom) as game:
            kingdom = acting(game, self.seat.kingdom, self.turn).kingdom
            if count_rewinds(game) != self.rewinds:
                raise Conflict(f"That was for turn {self.turn} before the host rewound the game.")
            yield game, sheet_of(game, kingdom)
        resolve_if_ready(self.database, game)


def _by_character(orders: tuple[Order, ...] | list[Order]) -> dict[str, str]:
    lines: dict[str, list[str]] = {}
    for order in orders:
        lines.setdefault(order.actor.name, []).append(order.words)
    return {name: "\n".join(words) for name, words in lines.items()}


def _check_seen(name: str, seen: Seen, standing: Seen, sheet: Sheet) -> None:
    was, now = seen.get(name, ""), standing.get(name, "")
    if was != now and _in_full(name, was, sheet) != now:
        if name == sheet.view.kingdom:
            raise Conflict("Your deals are not those that this page showed. Look again.")
        state = f"has the order “{now}”" if now else "has no order"
        raise Conflict(f"{name} {state}, which is not what this page showed. Look again.")


def _in_full(name: str, words: str, sheet: Sheet) -> str:
    """A page has an order only as it was typed, until the answer to its saving comes."""
    with suppress(Refused):
        text = "\n".join(f"{name}: {line}" for line in words.split("\n"))
        orders = read_order_sheet(Source.from_text(text), sheet.view, sheet.orders).orders
        return _by_character(orders).get(name, "")
    return words


def _result_at(at: Hex, sheet: Sheet) -> BattleResult | None:
    return next((battle.result for battle in sheet.battles if battle.at == at), None)
