"""Secret views that the players already know the host has opened."""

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


def _open_map(game: Game) -> OpenMap:
    on_table = game.state().world.table_battles
    by_dice = [name for name, seat in game.seats.items() if seat.bot or not on_table]
    return OpenMap(game.row.head, table_battles.pending(game), by_dice)


def _open_orders(game: Game) -> OpenOrders:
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
