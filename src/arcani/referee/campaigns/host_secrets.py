"""Secret views that the players know the host has opened, or that are his as the umpire."""

from dataclasses import dataclass

from arcani.errors import Conflict
from arcani.intrigue.world import Dossier
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.log import lines_to_show, set_aside
from arcani.referee.campaigns.record.turn_state import TurnState
from arcani.referee.campaigns.status import awaited
from arcani.referee.campaigns.table_battles import ShownBattle
from arcani.referee.campaigns.transactions import reading
from arcani.referee.campaigns.waiting import Waiting, waiting_in
from arcani.store.database import Database
from arcani.store.entries import Edit, Import, Resolve, Rewind
from arcani.text.desk import edit_in_words


@dataclass(frozen=True)
class OpenMap:
    """What the host's page needs beside the full map."""

    head: str
    """The digest of the latest entry, which changes whenever the map may have."""
    battles: list[ShownBattle]
    by_dice_alone: list[str]
    """The kingdoms that cannot fight on the table."""


@dataclass(frozen=True)
class GivenOrders:
    kingdom: str
    turn: int
    lines: list[str]


@dataclass(frozen=True)
class OpenOrders:
    given: list[GivenOrders]
    dropped: list[GivenOrders]
    """Orders that were set aside by a rewind to this turn, or by an import during it."""


@dataclass(frozen=True)
class Unveiled:
    """The secrets that are open to the host this turn. A part that is not open is None."""

    name: str
    turn: int
    over: bool
    map: OpenMap | None
    orders: OpenOrders | None


@dataclass(frozen=True)
class EditMade:
    turn: int
    changes: list[str]


@dataclass(frozen=True)
class ShownCaptive:
    kingdom: str
    character: str
    captor: str


@dataclass(frozen=True)
class Files:
    """The dossiers and the captives, which are as secret as the full map."""

    subjects: dict[str, str | None]
    """The owner of each thing that a dossier can be about. Empty if the rules have no dossiers."""
    dossiers: list[Dossier]
    captives: list[ShownCaptive]


@dataclass(frozen=True)
class OpenPapers:
    """What the referee's desk shows. A part that the host has not opened this turn is None."""

    name: str
    turn: int
    over: bool
    kingdoms: list[str]
    awaited: list[str]
    """The kingdoms that are not ready, and so may still give or change a Task."""
    rolls_tasks: bool
    theme_slots: dict[str, str]
    waiting: Waiting | None
    files: Files | None


def open_papers(database: Database, name: str) -> OpenPapers:
    with reading(database, name) as game:
        looks, over, state = game.unveiled(), game.row.over, game.state()
        return OpenPapers(
            game.row.name,
            game.turn,
            over,
            [name for name, kingdom in state.world.kingdoms.items() if not kingdom.out],
            awaited(game),
            bool(state.rules.tasks),
            state.world.theme.slots,
            waiting_in(game) if over or "tasks" in looks else None,
            _files(state) if over or "map" in looks else None,
        )


def unveiled(database: Database, name: str) -> Unveiled:
    """Return the secrets that the host has opened this turn, or the map if the game is over."""
    with reading(database, name) as game:
        looks = game.unveiled()
        return Unveiled(
            game.row.name,
            game.turn,
            game.row.over,
            _open_map(game) if game.row.over or "map" in looks else None,
            _open_orders(game) if "orders" in looks and not game.row.over else None,
        )


def check_map_open(database: Database, name: str) -> None:
    """Raise `Conflict` unless the host has opened this turn's full map, or the game is over.

    Call this after reading a secret, since a new turn may open during the reading.
    """
    with reading(database, name) as game:
        if not (game.row.over or "map" in game.unveiled()):
            raise Conflict(f"Turn {game.turn} is open, and you have not opened its full map.")


def edits(database: Database, name: str) -> list[EditMade]:
    """Return the referee's edits in words, latest first. They may name any secret."""
    with reading(database, name) as game:
        return [
            EditMade(entry.turn, edit_in_words(entry.act.changes, game.state().world.theme))
            for entry in reversed(game.entries(Edit))
            if isinstance(entry.act, Edit)
        ]


def _files(state: TurnState) -> Files:
    world = state.world
    captives = [ShownCaptive(*one.id, one.captor) for one in world.captives]
    return Files(dict(world.owners) if state.rules.dossiers else {}, list(world.dossiers), captives)


def _open_map(game: Game) -> OpenMap:
    on_table = game.state().world.table_battles
    by_dice = [name for name, seat in game.seats.items() if seat.bot or not on_table]
    return OpenMap(game.row.head, table_battles.pending(game), by_dice)


def _open_orders(game: Game) -> OpenOrders:
    world = game.state().world
    given = [
        GivenOrders(kingdom, game.turn, lines_to_show(kingdom, seat.orders, world))
        for kingdom, seat in game.seats.items()
        if seat.orders
    ]
    dropped = [
        GivenOrders(kingdom, aside.turn, lines_to_show(kingdom, lines, world))
        for entry in game.entries(Rewind, Import, since=game.turn)
        for aside in set_aside(entry)
        if isinstance(aside.act, Resolve)
        for kingdom, lines in aside.act.orders.items()
    ]
    return OpenOrders(given, dropped)
