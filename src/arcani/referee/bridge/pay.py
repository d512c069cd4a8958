"""What a campaign's turn gives to rosters. A roster has at most one standing entry for each game.

The entry's request key says which game it was, so nothing else need be kept.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from arcani.errors import Conflict, NotFound
from arcani.names import fold
from arcani.referee.bridge.ties import rosters_of
from arcani.referee.campaigns.game import Game
from arcani.referee.rosters import changes
from arcani.referee.rosters.desk import Desk
from arcani.skirmish.experience import Result
from arcani.skirmish.figures import Wounds
from arcani.store import pulses


@dataclass(frozen=True, kw_only=True)
class Payment:
    roster: str
    turn: int
    game: str
    """Which of that turn's games it was."""
    title: str
    result: Result
    figures: Mapping[str, Wounds]
    """Those who took part, and the wounds that each took."""


def pay(game: Game, payments: Iterable[Payment]) -> None:
    for payment in sorted(payments, key=lambda one: fold(one.roster)):  # one order of locks
        with suppress(NotFound):
            _pay(game, Desk(game.connection, payment.roster, lock=True), payment)


def take_back(game: Game) -> None:
    """After a rewind. An entry that the roster has built on stands, and is not paid again."""
    tied = (roster for kingdom in game.seats for roster in rosters_of(game, kingdom))
    for roster in sorted(tied, key=fold):
        desk = Desk(game.connection, roster, lock=True)
        for key, number in desk.log.standing_requests(_key(game)):
            if int(key.removeprefix(_key(game)).partition(" ")[0]) >= game.turn:
                with suppress(Conflict):
                    desk.record(changes.undo(desk, number))
                    pulses.send(desk.connection, desk.name)


def _pay(game: Game, desk: Desk, payment: Payment) -> None:
    key = f"{_key(game)}{payment.turn} {payment.game} "
    took_part = {
        number: replace(figure, wounds=max(figure.wounds, wounds, key=list(Wounds).index))
        for number, figure in desk.muster.everyone().items()
        if figure.in_play and (wounds := payment.figures.get(figure.name))
    }
    if took_part and not desk.log.standing_requests(key):
        title = f"{game.row.name}, turn {payment.turn}: {payment.title}"
        change = changes.rewarding(desk, payment.result, took_part, title, heal=False)
        desk.record(change, f"{key}{desk.log.length()}")
        pulses.send(desk.connection, desk.name)


def _key(game: Game) -> str:
    """By its first entry, which an exported and imported campaign keeps."""
    return f"campaign {game.row.origin[:16]} "
