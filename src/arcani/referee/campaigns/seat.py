"""What one player can see and do. Everything here is built from that kingdom's view."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from arcani import limits
from arcani.errors import Conflict, Refused
from arcani.formats.order_sheet import OrdersRead
from arcani.formats.source import Source
from arcani.hexes import Hex
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.checking import Preview, preview
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.view import View
from arcani.names import check_notes
from arcani.referee import campaigns
from arcani.referee.bridge.battles import Fates
from arcani.referee.bridge.open_mission import (
    RaidStatus,
    bound_order,
    check_mission_kept,
    keep_mission,
    open_mission,
    with_mission,
)
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.changing_orders import (
    EarlierChange,
    OrdersSeen,
    SavedOrders,
    read_orders,
)
from arcani.referee.campaigns.deadlines import absence
from arcani.referee.campaigns.deadlines.timer import Deadline, deadline_of
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.post import seals
from arcani.referee.campaigns.post.inboxes import with_letters
from arcani.referee.campaigns.post.mailbox import Mailbox
from arcani.referee.campaigns.status import awaited
from arcani.referee.campaigns.table_battles import PendingBattle
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store.database import Database
from arcani.store.rewinds import count_rewinds
from arcani.text.dispatch import dispatch
from arcani.text.document import as_text
from arcani.text.report import Report, report_of

if TYPE_CHECKING:
    from arcani.referee.bridge.missions import Missions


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
    dropped: tuple[Order, ...] = ()
    """In the answer to `give_orders`, the orders that were saved before and are so no longer."""
    raid: RaidStatus | None = None
    """The raid that it can play this turn, or has played."""

    def previews(self) -> list[Preview]:
        """Each order with its fee, and its odds as the kingdom knows them."""
        return preview(self.view, self.orders, self.raid.sway if self.raid else None)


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
    def missions(self) -> "Missions":
        """The mission that it can play as a raid."""
        from arcani.referee.bridge.missions import Missions

        return Missions(self._database, self.campaign, self.kingdom)

    def view(self, turn: int | None = None, *, letters: bool = False) -> View:
        """Return what the kingdom knows. With `letters` it has the post too, as a bot's does."""
        with reading(self._database, self.campaign) as game:
            view = seals.without_spent(game, game.view(self._present(game, turn), turn))
            return with_letters(game, view) if letters else view

    def report(self, turn: int | None = None, *, rolls: bool = True) -> Report:
        """Return all that the kingdom knew when that turn opened, by default the open one.

        The last report lists the `rolls`, for which every turn is played again.
        """
        with reading(self._database, self.campaign) as game:
            view = game.state(turn).view(self._present(game, turn))
            return report_of(view, game.seal, game.rolls() if rolls and view.outcome else ())

    def dispatch(self, turn: int | None = None, *, rolls: bool = False) -> str:
        """Return the report as plain text. With `rolls`, the last one lists the kingdom's rolls."""
        report = self.report(turn, rolls=rolls)
        return as_text(dispatch(report, self.view(report.turn).theme, rolls=rolls))

    def sheet(self) -> Sheet:
        with reading(self._database, self.campaign) as game:
            return _sheet_of(game, self.kingdom)

    def check_orders(self, orders: str | Source | Iterable[Order]) -> list[Preview]:
        """Preview these orders as `give_orders` would read them, without storing them."""
        return self.check_sheet(orders).previews()

    def check_sheet(self, orders: str | Source | Iterable[Order]) -> Sheet:
        """Return the sheet with these orders as `give_orders` would, without storing them."""
        with reading(self._database, self.campaign) as game:
            read = read_orders(orders, acting(game, self.kingdom, None))
            sheet = _sheet_of(game, self.kingdom)
            read = read._replace(orders=keep_mission(game, sheet.view, read.orders))
            dropped = read.replacing(sheet.orders)
            seals.check_frames(game, read.orders)
        return _answering(replace(sheet, orders=tuple(read.orders)), read, dropped)

    def give_orders(
        self,
        orders: str | Source | Iterable[Order],
        *,
        ready: bool = True,
        turn: int | None = None,
        revision: int | None = None,
        rewinds: int | None = None,
        seen: OrdersSeen | None = None,
        earlier: Sequence[EarlierChange] = (),
    ) -> Sheet:
        """Replace the kingdom's orders with these, given as an order sheet's text or as values.

        With `seen`, replace only the orders of the characters named there or in `orders`, and
        only if those are still as seen, or as one of the `earlier` changes found or left them.
        Return the sheet as saved, even if the turn then resolved.
        """
        with self._changing(turn, revision, rewinds) as (game, view):
            saved = _orders_of(game, view.kingdom)
            if seen is None:
                read = read_orders(orders, view)
                read = read._replace(orders=keep_mission(game, view, read.orders))
            else:
                read = SavedOrders(view, saved, seen, earlier).merged(orders)
                check_mission_kept(game, view.kingdom, read.orders)
            dropped = read.replacing(saved)
            seals.check_frames(game, read.orders)
            lines, latest = list(map(str, read.orders)), game.seats[view.kingdom].revision
            game.change_seat(view.kingdom, orders=lines, ready=ready, revision=latest + 1)
            absence.welcome_back(game, view.kingdom)
            return _answering(_sheet_of(game, view.kingdom), read, dropped)

    def set_ready(
        self,
        ready: bool = True,
        *,
        turn: int | None = None,
        revision: int | None = None,
        rewinds: int | None = None,
        seen: OrdersSeen | None = None,
        earlier: Sequence[EarlierChange] = (),
    ) -> None:
        """Say that the saved orders are all for this turn, or take that back.

        With `seen`, refuse to be ready unless those, with the `earlier` changes, are exactly the
        saved orders.
        """
        with self._changing(turn, revision, rewinds) as (game, view):
            if ready and seen is not None:
                saved = SavedOrders(view, _orders_of(game, view.kingdom), seen, earlier)
                saved.check_all_as_meant()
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
            was_awaited = view.rules.tasks and view.kingdom in awaited(game)
            yield game, view
            if was_awaited and not awaited(game):
                outbox.referee_awaited(game)
        campaigns.resolving.resolve_if_ready(self._database, game)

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
    return game.view(kingdom)


def _answering(sheet: Sheet, read: OrdersRead[Order], dropped: tuple[Order, ...]) -> Sheet:
    """Add to a sheet what its text passed over, and the orders that it dropped."""
    return replace(sheet, passed_over=tuple(map(str, read.passed_over)), dropped=dropped)


def _sheet_of(game: Game, kingdom: str) -> Sheet:
    seat = game.seats[game.kingdom(kingdom)]
    return Sheet(
        view=game.view(seat.kingdom),
        orders=_orders_of(game, seat.kingdom),
        ready=seat.ready,
        revision=seat.revision,
        notes=seat.notes,
        battles=tuple(table_battles.pending(game, seat.kingdom)),
        awaited=tuple(awaited(game)),
        bots=tuple(name for name, other in game.seats.items() if other.bot),
        deadline=deadline_of(game),
        rewinds=count_rewinds(game),
        post=seat.post,
        raid=mission.status if (mission := open_mission(game, seat.kingdom)) else None,
    )


def _orders_of(game: Game, kingdom: str) -> tuple[Order, ...]:
    lines = game.seats[kingdom].orders or []
    if order := bound_order(game, kingdom):
        lines = with_mission(lines, order)
    return tuple(load_order(kingdom, line) for line in lines)


def _terms(result: BattleResult) -> tuple[str, Mapping[str, str], Fates]:
    """Return a result's winner, casualties and figures, as `enter_battle` takes them."""
    casualties = {str(name): str(health) for name, health in result.casualties.items()}
    return result.winner, casualties, result.figures
