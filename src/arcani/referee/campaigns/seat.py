"""What one player can see and do. Everything here is built from that kingdom's view."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from arcani import limits
from arcani.errors import Conflict, Refused
from arcani.formats.orders import OrdersRead, read_order_sheet
from arcani.formats.source import Source
from arcani.hexes import Hex
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.checking import Preview, faults, preview
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.shapes import IllegalOrder, Order
from arcani.intrigue.view import View
from arcani.names import check_notes
from arcani.referee.bridge.battles import Fates
from arcani.referee.bridge.missions import Missions
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.deadlines import absence
from arcani.referee.campaigns.deadlines.timer import Deadline, deadline_of
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post import seals
from arcani.referee.campaigns.post.inboxes import with_letters
from arcani.referee.campaigns.post.mailbox import Mailbox
from arcani.referee.campaigns.resolving import resolve_if_ready
from arcani.referee.campaigns.status import awaited
from arcani.referee.campaigns.table_battles import PendingBattle
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store.database import Database
from arcani.store.rewinds import count_rewinds
from arcani.text.dispatch import dispatch
from arcani.text.document import as_text
from arcani.text.report import Report, report_of

OrdersSeen: TypeAlias = Mapping[str, str]
"""The orders that a player was shown: by character, the words after the colon, or "" if he rests.

The deals are under the kingdom's name, a line each."""


@dataclass(frozen=True)
class Sheet:
    """One kingdom's open turn, all read at one moment."""

    view: View
    orders: tuple[Order, ...]
    ready: bool
    revision: int
    """Grows with each change to its orders, and with each turn and rewind."""
    notes: str
    battles: tuple[PendingBattle, ...]
    awaited: tuple[str, ...]
    bots: tuple[str, ...]
    deadline: Deadline | None
    passed_over: tuple[str, ...] = ()
    """In the answer to `give_orders`, the lines of the text that were not taken for orders."""
    rewinds: int = 0
    """How often the game has been rewound."""
    post: int = 0
    """Changes whenever its letters do."""

    def previews(self) -> list[Preview]:
        """Each order with its fee, and its odds as the kingdom knows them."""
        return preview(self.view, self.orders)


class Seat:
    """One kingdom's place in a campaign. Get one from `Campaign.seat`.

    A change may arrive late, or from a second device. Give it the `turn`, `revision` or `rewinds`
    of the sheet that it was made to, and it raises `Conflict` if that number has since changed.
    """

    def __init__(self, database: Database, campaign: str, kingdom: str) -> None:
        self._database = database
        self.campaign = campaign
        self.kingdom = kingdom

    @property
    def post(self) -> Mailbox:
        return Mailbox(self._database, self.campaign, self.kingdom)

    @property
    def missions(self) -> Missions:
        """The mission that it can play as a raid."""
        return Missions(self._database, self.campaign, self.kingdom)

    def view(self, turn: int | None = None, *, letters: bool = False) -> View:
        """Return what the kingdom knows. With `letters` it has the post too, as a bot's does."""
        with reading(self._database, self.campaign) as game:
            view = seals.without_spent(game, game.state(turn).view(self._present(game, turn)))
            return with_letters(game, view) if letters else view

    def report(self, turn: int | None = None) -> Report:
        """Return all that the kingdom knew when that turn opened, by default the open one."""
        with reading(self._database, self.campaign) as game:
            view = game.state(turn).view(self._present(game, turn))
            return report_of(view, game.seal, game.rolls() if view.outcome else ())

    def dispatch(self, turn: int | None = None) -> str:
        """The report as plain text."""
        report = self.report(turn)
        return as_text(dispatch(report, self.view(report.turn).theme))

    def sheet(self) -> Sheet:
        with reading(self._database, self.campaign) as game:
            return _sheet_of(game, self.kingdom)

    def check_orders(self, orders: str | Source | Iterable[Order]) -> list[Preview]:
        """Preview these orders as `give_orders` would read them, without storing them."""
        return self.check_sheet(orders)[0]

    def check_sheet(
        self, orders: str | Source | Iterable[Order]
    ) -> tuple[list[Preview], tuple[str, ...]]:
        """Do as `check_orders`, and also return the lines that were not taken for orders."""
        with reading(self._database, self.campaign) as game:
            view = acting(game, self.kingdom, None)
            understood, passed_over = _read_orders(orders, view)
            seals.check_frames(game, understood)
        return preview(view, understood), tuple(map(str, passed_over))

    def give_orders(
        self,
        orders: str | Source | Iterable[Order],
        *,
        ready: bool = True,
        turn: int | None = None,
        revision: int | None = None,
        rewinds: int | None = None,
        seen: OrdersSeen | None = None,
    ) -> Sheet:
        """Replace the kingdom's orders with these, given as an order sheet's text or as values.

        With `seen`, replace only the orders of the characters named there or in `orders`, and
        only if those are still as seen. Return the sheet as saved, even if the turn then resolved.
        """
        with self._changing(turn, revision, rewinds) as (game, view):
            if seen is None:
                given, passed_over = _read_orders(orders, view)
            else:
                given, passed_over = _merge_orders(orders, seen, _sheet_of(game, view.kingdom))
            seals.check_frames(game, given)
            lines, latest = list(map(str, given)), game.seats[view.kingdom].revision
            game.change_seat(view.kingdom, orders=lines, ready=ready, revision=latest + 1)
            absence.welcome_back(game, view.kingdom)
            return replace(_sheet_of(game, view.kingdom), passed_over=tuple(map(str, passed_over)))

    def set_ready(
        self,
        ready: bool = True,
        *,
        turn: int | None = None,
        revision: int | None = None,
        rewinds: int | None = None,
        seen: OrdersSeen | None = None,
    ) -> None:
        """Say that the saved orders are all for this turn, or take that back.

        With `seen`, refuse to be ready unless those are exactly the saved orders.
        """
        with self._changing(turn, revision, rewinds) as (game, view):
            if ready and seen is not None:
                sheet = _sheet_of(game, view.kingdom)
                _check_seen(sorted({*seen, *_by_character(sheet.orders)}), seen, sheet)
            orders = game.seats[view.kingdom].orders
            game.change_seat(view.kingdom, ready=ready, orders=orders or [] if ready else orders)
            absence.welcome_back(game, view.kingdom)

    def keep_notes(self, notes: str, *, seen: str | None = None) -> None:
        """Replace the private notes, which last from turn to turn.

        With `seen`, the notes as last read, it is refused if they have since been changed.
        """
        with writing(self._database, self.campaign, seat=self.kingdom) as game:
            kingdom = game.kingdom(self.kingdom)
            # Notes merged from two devices may be over the limit, and can be cut bit by bit.
            notes = check_notes(notes, max(limits.NOTE_LENGTH, len(game.seats[kingdom].notes)))
            if seen is not None and game.seats[kingdom].notes not in (seen, notes):
                raise Conflict("Your notes were changed elsewhere in the meantime.")
            game.change_seat(kingdom, notes=notes)

    def enter_battle(
        self,
        at: str | Hex,
        winner: str,
        casualties: Mapping[str, str] | None = None,
        *,
        figures: Fates | None = None,
        turn: int | None = None,
        rewinds: int | None = None,
        seen: BattleResult | Literal["nothing"] | None = None,
    ) -> None:
        """Enter a table battle's result for the other sides to confirm: health by name.

        `figures` says, by roster and name, who is `light`, `heavy`, `dead` or was `absent`.
        With `seen`, replace no result but that one, and agree if the same result is there already.
        """
        casualties, figures = casualties or {}, figures or {}
        with self._changing(turn, rewinds=rewinds) as (game, view):
            standing = table_battles.playable(game, at, view.kingdom).result
            if seen and standing and _terms(standing) == (winner, casualties, figures):
                table_battles.confirm(game, at, view.kingdom, standing)
            elif seen and seen != (standing or "nothing"):
                raise Conflict("Another result has been entered since you saw it. Look again.")
            else:
                table_battles.enter(game, at, winner, casualties, figures, view.kingdom)

    def confirm_battle(
        self,
        at: str | Hex,
        result: BattleResult | None = None,
        *,
        turn: int | None = None,
        rewinds: int | None = None,
    ) -> None:
        """Agree to the result entered. With `result`, only if it is still that one."""
        with self._changing(turn, rewinds=rewinds) as (game, view):
            table_battles.confirm(game, at, view.kingdom, result)

    @contextmanager
    def _changing(
        self, turn: int | None, revision: int | None = None, rewinds: int | None = None
    ) -> Iterator[tuple[Game, View]]:
        """Open the turn for a change, unless that is stale. Then resolve it if all are ready."""
        with writing(self._database, self.campaign, seat=self.kingdom) as game:
            view = acting(game, self.kingdom, turn)
            if revision is not None and revision != game.seats[view.kingdom].revision:
                raise Conflict("Your orders have changed elsewhere since this page was loaded.")
            if rewinds is not None and rewinds != count_rewinds(game):
                raise Conflict(f"That was for turn {view.turn} before the host rewound the game.")
            yield game, view
        resolve_if_ready(self._database, game)

    def _present(self, game: Game, turn: int | None) -> str:
        kingdom = game.kingdom(self.kingdom)
        if kingdom not in game.state(turn).world.kingdoms:
            raise Refused(f"{kingdom} had not joined the game by turn {turn}.")
        return kingdom


def acting(game: Game, kingdom: str, turn: int | None) -> View:
    """Return the kingdom's view, or refuse if it may not act on that turn."""
    game.check_turn(turn)
    kingdom = game.kingdom(kingdom)
    if game.state().world.kingdoms[kingdom].out:
        raise Conflict(f"{kingdom} is out of the game, and gives no more orders.")
    return game.state().view(kingdom)


def _sheet_of(game: Game, kingdom: str) -> Sheet:
    seat = game.seats[game.kingdom(kingdom)]
    return Sheet(
        view=game.state().view(seat.kingdom),
        orders=tuple(load_order(seat.kingdom, line) for line in seat.orders or ()),
        ready=seat.ready,
        revision=seat.revision,
        notes=seat.notes,
        battles=tuple(table_battles.pending(game, seat.kingdom)),
        awaited=tuple(awaited(game)),
        bots=tuple(name for name, other in game.seats.items() if other.bot),
        deadline=deadline_of(game),
        rewinds=count_rewinds(game),
        post=seat.post,
    )


def _read_orders(
    orders: str | Source | Iterable[Order], view: View, beside: tuple[Order, ...] = ()
) -> OrdersRead:
    """Parse and check orders. A deal among them may rest on one of the orders `beside`."""
    if isinstance(orders, str | Source):
        source = Source.from_text(orders) if isinstance(orders, str) else orders
        return read_order_sheet(source, view, beside)
    orders = list(orders)
    if found := [fault for _, fault in faults(view, orders, beside)]:
        raise IllegalOrder(*found)
    return OrdersRead(orders)


def _merge_orders(
    orders: str | Source | Iterable[Order], seen: OrdersSeen, sheet: Sheet
) -> OrdersRead:
    """Return the sheet's orders with these in place of the ones seen."""
    given, passed_over = _read_orders(orders, sheet.view, sheet.orders)
    wanted, standing = dict.fromkeys(seen, "") | _by_character(given), _by_character(sheet.orders)
    _check_seen([name for name in wanted if wanted[name] != standing.get(name, "")], seen, sheet)
    others = [order for order in sheet.orders if order.actor.name not in wanted]
    merged = [*others, *given]
    # An edit may have made one of the others illegal, and that must not block this change.
    if found := [fault for at, fault in faults(sheet.view, merged) if at >= len(others)]:
        raise IllegalOrder(*found)
    return OrdersRead(merged, passed_over)


def _check_seen(names: Iterable[str], seen: OrdersSeen, sheet: Sheet) -> None:
    """Raise `Conflict` if any of these characters has another order than the one seen."""
    standing = _by_character(sheet.orders)
    for name in names:
        was, now = seen.get(name, ""), standing.get(name, "")
        if was == now or _as_saved(name, was, sheet) == now:
            continue
        if name == sheet.view.kingdom:
            raise Conflict("Your deals are not those that this page showed. Look again.")
        state = f"has the order “{now}”" if now else "has no order"
        raise Conflict(f"{name} {state}, which is not what this page showed. Look again.")


def _as_saved(name: str, typed: str, sheet: Sheet) -> str:
    """Spell an order as it would be saved, since an offline page knows it only as it was typed."""
    with suppress(Refused):
        text = "\n".join(f"{name}: {line}" for line in typed.split("\n"))
        return _by_character(_read_orders(text, sheet.view, sheet.orders).orders).get(name, "")
    return typed


def _by_character(orders: Iterable[Order]) -> dict[str, str]:
    lines: dict[str, list[str]] = {}
    for order in orders:
        lines.setdefault(order.actor.name, []).append(order.words)
    return {name: "\n".join(words) for name, words in lines.items()}


def _terms(result: BattleResult) -> tuple[str, Mapping[str, str], Fates]:
    """Return a result's winner, casualties and figures, as `enter_battle` takes them."""
    casualties = {str(name): str(health) for name, health in result.casualties.items()}
    return result.winner, casualties, result.figures
