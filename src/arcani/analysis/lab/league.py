"""The league: how often each script wins, alone among good bots."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from arcani.analysis.bots.scripts.habits import LEAGUE, PREFIX
from arcani.analysis.lab import estimates
from arcani.analysis.lab.estimates import Estimate
from arcani.analysis.lab.trials import GameResult, Trial
from arcani.analysis.lab.workers import simulate

SCRIPTS = tuple(PREFIX + name for name in LEAGUE)

TOO_GOOD = 1.5
"""A script breaks the rules if it wins more than this many times its fair share."""


class Result(NamedTuple):
    bot: str
    games: Sequence[GameResult]

    @property
    def wins(self) -> Estimate:
        return estimates.share([(g.share_won(self.bot), 1) for g in self.games]) or Estimate(0)

    @property
    def merit(self) -> float:
        """Its wins, and a little for each city that it ended with, which is less down to luck."""
        held = (g.seats[owner] == self.bot for g in self.games for owner in g.cities if owner)
        return self.wins.value + 0.1 * sum(held) / len(self.games)


@dataclass(frozen=True)
class Field:
    """Where a challenger is tried: it takes one seat, and the `trial`'s last bot has the rest."""

    trial: Trial
    workers: int | None = None
    on_game: Callable[[], object] = lambda: None

    @property
    def limit(self) -> float:
        """The most that a script may win. With two kingdoms that is 75%."""
        return TOO_GOOD / self.trial.kingdoms

    def challenge(self, bot: str, seeds: Iterable[int]) -> Result:
        trial = replace(self.trial, bots=(bot, self.trial.bots[-1]))
        games = []
        with closing(simulate([trial], seeds, workers=self.workers)) as playing:
            for (game,) in playing:
                games.append(game)
                self.on_game()
        return Result(bot, games)
