"""Results that a turn awaits from outside. A battle fought on the table is one kind.

Resolving, rewinding, the deadline and the notices know only what is here. To add a kind, give it a
module with a `wanted` function, list that below, and add its result to `OutsideResult`.
"""

from collections.abc import Sequence

from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.outside import table_battles
from arcani.referee.campaigns.outside.wanted import Wanted
from arcani.store import ledger
from arcani.store.entries import Claim, OutsideResult

_KINDS = (table_battles.wanted,)


def awaited(game: Game, kingdom: str | None = None) -> list[Wanted]:
    """Those that hold up the turn: all of them, or those in which that kingdom is a side."""
    return [one for one in _wanted(game) if one.awaited and kingdom in (None, *one.sides)]


def agreed(game: Game) -> list[OutsideResult]:
    """What the turn takes as it resolves. Dice settle the rest."""
    return [one.agreed for one in _wanted(game) if one.agreed]


def reopen(game: Game, results: Sequence[OutsideResult]) -> None:
    """Put the open turn's claims back as they were when it was resolved with these results.

    Call it while the ledger still has that turn's payments standing.
    """
    taken = {str(result.at): result for result in results}
    paid = [due for due in ledger.dues_of(game, game.turn) if due.stands]

    def claim(one: Wanted) -> Claim:
        payments = tuple(due.payment for due in paid if due.game == one.key)
        return (
            Claim(taken[one.key], one.sides, payments)
            if one.key in taken
            else Claim(None, one.sides)
        )

    game.keep_claims({one.key: claim(one) for one in _wanted(game)})


def _wanted(game: Game) -> list[Wanted]:
    return [] if game.row.over else [one for kind in _KINDS for one in kind(game)]
