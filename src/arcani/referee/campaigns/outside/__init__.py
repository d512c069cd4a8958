"""Results that a turn awaits from outside. A battle fought on the table is one kind.

Resolving, rewinding, the deadline and the notices know only what is here. To add a kind, give it a
module with a `wanted` function, list that below, and add its result to `OutsideResult`.
"""

from collections.abc import Sequence

from arcani.referee.bridge import battles, pay
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.outside import table_battles
from arcani.referee.campaigns.outside.wanted import Wanted
from arcani.store.entries import Claim, OutsideResult

_KINDS = (table_battles.wanted,)


def awaited(game: Game, kingdom: str | None = None) -> list[Wanted]:
    """Those that hold up the turn: all of them, or those in which that kingdom is a side."""
    return [one for one in _wanted(game) if one.awaited and kingdom in (None, *one.sides)]


def agreed(game: Game) -> list[OutsideResult]:
    """What the turn takes as it resolves. Dice settle the rest."""
    return [one.agreed for one in _wanted(game) if one.agreed]


def closing(game: Game, results: Sequence[OutsideResult]) -> None:
    """Just before the turn is stored with these results, which the rosters get too."""
    pay.pay(game, battles.payments(game, results))


def reopen(game: Game, results: Sequence[OutsideResult]) -> None:
    """After a rewind, all stands as it did when the turn was resolved with these results."""
    pay.take_back(game)
    taken = {str(result.at): result for result in results}
    game.keep_claims({one.key: Claim(taken.get(one.key), one.sides) for one in _wanted(game)})


def _wanted(game: Game) -> list[Wanted]:
    return [] if game.row.over else [one for kind in _KINDS for one in kind(game)]
