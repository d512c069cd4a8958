"""What one player can see and do. Everything here is built from that kingdom's view."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from arcani.errors import Conflict, Problem, Refused
from arcani.formats.orders import OrdersRead, read_order_sheet
from arcani.formats.source import Source
from arcani.hexes import Hex
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.checking import Preview, check_orders, preview
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.view import View
from arcani.names import check_notes
from arcani.referee.bridge.battles import Fates
from arcani.referee.bridge.missions import Missions
from arcani.referee.campaigns.deadlines import absence
from arcani.referee.campaigns.deadlines.timer import Deadline, deadline_of
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.outside import table_battles
from arcani.referee.campaigns.outside.table_battles import PendingBattle
from arcani.referee.campaigns.post import seals
from arcani.referee.campaigns.post.inboxes import with_letters
from arcani.referee.campaigns.post.mailbox import Mailbox
from arcani.referee.campaigns.resolving import resolve_if_ready
from arcani.referee.campaigns.status import awaited
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store.database import Database
from arcani.store.rewinds import count_rewinds
from arcani.text.dispatch import dispatch
from arcani.text.news import retold
from arcani.text.report import Report, report_of
from arcani.text.theming import glossary_of, reworded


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
    """Get one from `Campaign.seat`."""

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
        """With `letters` it holds the kingdom's post too, as the view given to a bot does."""
        with reading(self._database, self.campaign) as game:
            view = game.state(turn).view(self._present(game, turn))
            return with_letters(game, view) if letters else view

    def report(self, turn: int | None = None) -> Report:
        """Return all that the kingdom knew when that turn opened, by default the open one."""
        with reading(self._database, self.campaign) as game:
            view = game.state(turn).view(self._present(game, turn))
            return report_of(view, game.seal, game.rolls() if view.outcome else ())

    def dispatch(self, turn: int | None = None) -> str:
        """The report as plain text."""
        report = self.report(turn)
        return reworded(dispatch(retold(report, report.title)), glossary_of(self.view(report.turn)))

    def sheet(self) -> Sheet:
        with reading(self._database, self.campaign) as game:
            return sheet_of(game, self.kingdom)

    def check_orders(self, orders: str | Source | Iterable[Order]) -> list[Preview]:
        """What `give_orders` would make of these. Nothing is stored."""
        return self.check_sheet(orders)[0]

    def check_sheet(
        self, orders: str | Source | Iterable[Order]
    ) -> tuple[list[Preview], tuple[str, ...]]:
        """As `check_orders`, with the lines that were passed over."""
        with reading(self._database, self.campaign) as game:
            view = acting(game, self.kingdom, None)
            understood, passed_over = _understood(orders, view)
            seals.check_frames(game, understood)
        return preview(view, understood), tuple(map(str, passed_over))

    def give_orders(
        self,
        orders: str | Source | Iterable[Order],
        *,
        ready: bool = True,
        turn: int | None = None,
        revision: int | None = None,
    ) -> Sheet:
        """Replace the kingdom's orders with these, given as an order sheet's text or as values.

        With `turn` or `revision`, they are refused if the sheet has since moved on. The answer
        is the sheet as saved, even if that made the turn resolve.
        """
        with writing(self._database, self.campaign, seat=self.kingdom) as game:
            view = acting(game, self.kingdom, turn, revision)
            sheet = keep_orders(game, view.kingdom, *_understood(orders, view), ready=ready)
        resolve_if_ready(self._database, game)
        return sheet

    def set_ready(
        self, ready: bool = True, *, turn: int | None = None, revision: int | None = None
    ) -> None:
        with writing(self._database, self.campaign, seat=self.kingdom) as game:
            keep_ready(game, acting(game, self.kingdom, turn, revision).kingdom, ready=ready)
        resolve_if_ready(self._database, game)

    def keep_notes(self, notes: str, *, seen: str | None = None) -> None:
        """Replace the private notes, which last from turn to turn.

        With `seen`, the notes as last read, it is refused if they have since been changed.
        """
        notes = check_notes(notes)
        with writing(self._database, self.campaign, seat=self.kingdom) as game:
            kingdom = game.kingdom(self.kingdom)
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
    ) -> None:
        """Enter a table battle's result for the other sides to confirm: health by name.

        `figures` says, by roster and name, who is `light`, `heavy`, `dead` or was `absent`.
        """
        with writing(self._database, self.campaign, seat=self.kingdom) as game:
            kingdom = acting(game, self.kingdom, turn).kingdom
            table_battles.enter(game, at, winner, casualties or {}, figures or {}, kingdom)

    def confirm_battle(
        self, at: str | Hex, result: BattleResult | None = None, *, turn: int | None = None
    ) -> None:
        """Agree to the result entered. With `result`, only if it is still that one."""
        with writing(self._database, self.campaign, seat=self.kingdom) as game:
            table_battles.confirm(game, at, acting(game, self.kingdom, turn).kingdom, result)
        resolve_if_ready(self._database, game)

    def _present(self, game: Game, turn: int | None) -> str:
        kingdom = game.kingdom(self.kingdom)
        if kingdom not in game.state(turn).world.kingdoms:
            raise Refused(f"{kingdom} had not joined the game by turn {turn}.")
        return kingdom


def acting(game: Game, kingdom: str, turn: int | None, revision: int | None = None) -> View:
    """The kingdom's view, if it may act on that turn and that revision of its orders."""
    game.check_turn(turn)
    kingdom = game.kingdom(kingdom)
    if revision is not None and revision != game.seats[kingdom].revision:
        raise Conflict("Your orders have changed elsewhere since this page was loaded.")
    if game.state().world.kingdoms[kingdom].out:
        raise Conflict(f"{kingdom} is out of the game, and gives no more orders.")
    return game.state().view(kingdom)


def sheet_of(game: Game, kingdom: str) -> Sheet:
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


def keep_orders(
    game: Game,
    kingdom: str,
    orders: Sequence[Order],
    passed_over: Iterable[Problem],
    *,
    ready: bool,
) -> Sheet:
    seals.check_frames(game, orders)
    revision = game.seats[kingdom].revision + 1
    game.change_seat(kingdom, orders=list(map(str, orders)), ready=ready, revision=revision)
    absence.welcome_back(game, kingdom)
    return replace(sheet_of(game, kingdom), passed_over=tuple(map(str, passed_over)))


def keep_ready(game: Game, kingdom: str, *, ready: bool) -> None:
    orders = game.seats[kingdom].orders
    game.change_seat(kingdom, ready=ready, orders=orders or [] if ready else orders)
    absence.welcome_back(game, kingdom)


def _understood(orders: str | Source | Iterable[Order], view: View) -> OrdersRead:
    if isinstance(orders, str | Source):
        return read_order_sheet(
            Source.from_text(orders) if isinstance(orders, str) else orders, view
        )
    orders = list(orders)
    check_orders(view, orders)
    return OrdersRead(orders)
