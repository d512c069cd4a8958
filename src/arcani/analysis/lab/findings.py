"""What a run of games shows: wins by bot and seat, length, and each order's use and yield."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from arcani.analysis.lab import estimates
from arcani.analysis.lab.estimates import Estimate, Sample
from arcani.analysis.lab.trials import GameResult
from arcani.intrigue.orders.catalogue import ORDERS

SHARES = frozenset({"wins", "games", "worked", "stopped", "attacks"})
"""The measures that run from 0 to 1."""

_ENDINGS = ("cities", "survival", "score")
_NOTHING: Counter[str] = Counter()

_OutOf = tuple[float, float]
_Reading = Callable[[GameResult], _OutOf]


class Figure(NamedTuple):
    """One measure of one subject, such as the `wins` of the `seat` Franks."""

    topic: str
    bot: str
    subject: str
    measure: str
    values: tuple[Estimate | None, ...]
    """Under each trial. None where there was nothing to measure."""
    change: Estimate | None = None
    """From the first trial to the second."""


def findings(results: Sequence[Sequence[GameResult]]) -> list[Figure]:
    """The figures for what `simulate` gave."""
    if not results:
        return []
    runs = list(zip(*results, strict=True))
    lengths = tuple(estimates.middle([game.turns for game in run]) for run in runs)
    figures = [Figure("length", "", "median", "turns", lengths)]
    for topic, bot, subject, measure, read in _readings(results[0][0]):
        samples: list[Sample] = [[read(game) for game in run] for run in runs]
        values = tuple(map(estimates.share if measure in SHARES else estimates.ratio, samples))
        change = estimates.difference(*samples) if len(samples) == 2 else None
        figures.append(Figure(topic, bot, subject, measure, values, change))
    return figures


def _readings(first: GameResult) -> Iterator[tuple[str, str, str, str, _Reading]]:
    bots = sorted(set(first.seats.values()))
    yield "length", "", "mean", "turns", lambda game: (game.turns, 1)
    for ending in _ENDINGS:
        yield "ending", "", ending, "games", partial(_ended, ending)
    yield "play", "", "battles", "each turn", lambda game: (game.battles, game.turns)
    yield "play", "", "at agents", "attacks", lambda game: (game.attacks_on_agents, game.attacks)
    yield "play", "", "half-time leader", "wins", _leader_won
    for bot in bots:
        yield "bot", bot, "", "wins", partial(_wins, bot=bot)
    for kingdom in first.seats:
        yield "seat", "", kingdom, "wins", partial(_wins, kingdom=kingdom)
    for bot in bots:
        for verb in ORDERS:
            yield "order", bot, verb, "uses", partial(_uses, bot, verb)
            for measure in ("worked", "stopped", "fees", "loot"):
                yield "order", bot, verb, measure, partial(_for_each_order, bot, verb, measure)


def _ended(ending: str, game: GameResult) -> _OutOf:
    return game.ending == ending, 1


def _leader_won(game: GameResult) -> _OutOf:
    """Where several were level, the average of their wins."""
    ahead = game.half_time_leaders
    return sum(_wins(game, kingdom=one)[0] for one in ahead) / (len(ahead) or 1), 1


def _wins(game: GameResult, *, bot: str = "", kingdom: str = "") -> _OutOf:
    """A shared win is split."""
    won = sum(winner == kingdom or game.seats[winner] == bot for winner in game.winners)
    return won and won / len(game.winners), 1


def _uses(bot: str, verb: str, game: GameResult) -> _OutOf:
    """By one kingdom in one game."""
    return game.tallies.get((bot, verb), _NOTHING)["given"], list(game.seats.values()).count(bot)


def _for_each_order(bot: str, verb: str, measure: str, game: GameResult) -> _OutOf:
    tally = game.tallies.get((bot, verb), _NOTHING)
    return tally[measure], tally["given"]
