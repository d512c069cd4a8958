"""The secrets that the host may read without a word more, since the players know of the look."""

from dataclasses import dataclass

from arcani.errors import Conflict
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.log import set_aside
from arcani.referee.campaigns.table_battles import ShownBattle
from arcani.referee.campaigns.transactions import reading
from arcani.store.database import Database
from arcani.store.entries import Edit, Import, Resolve, Rewind
from arcani.text.desk import edit_in_words


@dataclass(frozen=True)
class OpenMap:
    head: str
    """Changes whenever the map may have."""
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
    """By a rewind to this turn, or an import in it."""


@dataclass(frozen=True)
class Unveiled:
    """A part is None until the players have been told of a look at it on this turn."""

    name: str
    turn: int
    over: bool
    map: OpenMap | None
    orders: OpenOrders | None


@dataclass(frozen=True)
class EditMade:
    turn: int
    changes: list[str]


def unveiled(database: Database, name: str) -> Unveiled:
    with reading(database, name) as game:
        looks = game.unveiled()
        return Unveiled(
            game.row.name,
            game.turn,
            game.row.over,
            _map(game) if game.row.over or "map" in looks else None,
            _orders(game) if "orders" in looks and not game.row.over else None,
        )


def check_map_open(database: Database, name: str) -> None:
    """Ask after a secret is read, since a new turn may open while it is."""
    with reading(database, name) as game:
        if not (game.row.over or "map" in game.unveiled()):
            raise Conflict(f"Turn {game.turn} is open, and you have not opened its full map.")


def edits(database: Database, name: str) -> list[EditMade]:
    """The referee's own, latest first. They may name any secret."""
    with reading(database, name) as game:
        return [
            EditMade(entry.turn, edit_in_words(entry.act.changes))
            for entry in reversed(game.entries(Edit))
            if isinstance(entry.act, Edit)
        ]


def _map(game: Game) -> OpenMap:
    on_table = game.state().world.table_battles
    by_dice = [name for name, seat in game.seats.items() if seat.bot or not on_table]
    return OpenMap(game.row.head, table_battles.pending(game), by_dice)


def _orders(game: Game) -> OpenOrders:
    given = [
        GivenOrders(k, game.turn, seat.orders) for k, seat in game.seats.items() if seat.orders
    ]
    dropped = [
        GivenOrders(kingdom, aside.turn, lines)
        for entry in game.entries(Rewind, Import, since=game.turn)
        for aside in set_aside(entry)
        if isinstance(aside.act, Resolve)
        for kingdom, lines in aside.act.orders.items()
    ]
    return OpenOrders(given, dropped)
