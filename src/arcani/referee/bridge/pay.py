"""A campaign's results go in the ledger, which pays the rosters, and a rewind withdraws them."""

from collections.abc import Iterable

from arcani.referee.campaigns.game import Game
from arcani.referee.rosters.paying import settle
from arcani.store import ledger
from arcani.store.ledger import Due


def pay(game: Game, dues: Iterable[Due]) -> None:
    """Pay for the open turn's results, as that turn or the whole game closes."""
    dues = list(dues)
    ledger.put(game, dues)
    settle(game.connection, (due.payment.roster for due in dues))


def take_back(game: Game) -> None:
    """Take back the pay for every turn that a rewind has just undone."""
    settle(game.connection, ledger.withdraw(game, since=game.turn))


def title_of(game: Game, what: str) -> str:
    """Return the heading of a roster's entry for a game of the open turn."""
    return f"{game.row.name}, turn {game.turn}: {what}"
