"""Is the newest edition a good game? Seeded games of 6 kingdoms, and then of other sizes.

The figures depend on the seeds alone, and not on the machine. No rule, bot or script was tuned or
chosen on the seeds that it is measured on. Every game has a new world, the bots move on one seat
from game to game, and a shared win is split. It takes about 15 minutes on two cores; name parts to
run only those.
"""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, median
from typing import NamedTuple

from arcani.analysis import Trial, findings, play, simulate
from arcani.analysis.bots import make_bot
from arcani.analysis.lab.estimates import Estimate, share
from arcani.analysis.lab.exploits import best_exploit
from arcani.analysis.lab.league import SCRIPTS, Field
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.scenario import read_scenario
from arcani.intrigue import generate_world, view_of
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.world import World
from benchmarks.report import report

RULES = intrigue_rules()
FIRST_SEED = 900_001
_GAMES = 600
_CHOOSING = range(FIRST_SEED - 80, FIRST_SEED)
"""The seeds on which the best of several scripts is chosen."""
_TRIES = 40

_Figures = dict[tuple[str, str], dict[str, Estimate]]


class _Seat(NamedTuple):
    """How one kingdom's game went."""

    won: float
    court: int
    """Its King and nobles after turn 2."""
    early_cities: int
    """After turn 2."""
    later_cities: int
    """After turn 8."""
    purse: tuple[int, int] | None
    """Its treasury and income as turn 16 opens, if the game lasts that long."""


def _follow(seed: int) -> list[_Seat]:
    """Play one game of six good bots."""
    first = generate_world(6, RULES, str(seed))
    turns = play(first, dict.fromkeys(first.kingdoms, "good"), RULES, str(seed))
    after = [first, *(turn.world for turn in turns)]
    outcome = after[-1].outcome
    assert outcome

    def seat(kingdom: str) -> _Seat:
        view = view_of(after[15], kingdom, RULES) if len(after) > 16 else None
        return _Seat(
            won=(kingdom in outcome.winners) / len(outcome.winners),
            court=sum(c.alive and c.rank in KING_AND_NOBLES for c in after[2].subjects[kingdom]),
            early_cities=after[2].cities_of(kingdom),
            later_cities=after[8].cities_of(kingdom),
            purse=(view.gold, view.income) if view else None,
        )

    return list(map(seat, first.kingdoms))


def comebacks() -> None:
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(_follow, range(FIRST_SEED, FIRST_SEED + _GAMES), chunksize=10))

    def wins(of: Callable[[_Seat], bool]) -> Estimate:
        chosen = (list(filter(of, game)) for game in games)
        return share([(sum(s.won for s in seats), len(seats)) for seats in chosen]) or Estimate(0)

    seats = [seat for game in games for seat in game]
    court = mean(seat.court for seat in seats)
    report("King and nobles left after turn 2", f"{court:.1f}", "at least 5.5", court >= 5.5)
    _at_least("Wins with no city after turn 8", wins(lambda seat: not seat.later_cities), 0.08)
    two, none = wins(lambda seat: seat.early_cities == 2), wins(lambda seat: not seat.early_cities)
    times = two.value / none.value
    shown = f"{times:.2f} times, {_share(two)} against {_share(none)}"
    report("Wins with two cities after turn 2, against none", shown, "at most 2", times <= 2)
    gold, income = map(median, zip(*(seat.purse for seat in seats if seat.purse), strict=True))
    shown = f"{gold:,.0f}, with a median income of {income:,.0f}"
    report("Median treasury on turn 16", shown, "at most two turns' income", gold <= 2 * income)


def endings() -> None:
    for kingdoms in (3, 4, 6):
        found = _run(300, "good", world=kingdoms)
        _at_most(f"Scored, with {kingdoms} kingdoms", found["ending", "games"]["score"], 0.2)
        print(f"Its median length is {found['length', 'turns']['median'].value:g} turns.")
    uses = ", ".join(f"{verb} {one.value:.1f}" for verb, one in found["order", "uses"].items())
    print(f"Orders of one kingdom in one game: {uses}")
    print("The half-time leader wins", _share(found["play", "wins"]["half-time leader"]))
    print("The best seat wins", _share(max(found["seat", "wins"].values())))


def league() -> None:
    field = Field(Trial(RULES))

    def ranked(scripts: Iterable[str]) -> list[str]:
        return sorted(scripts, key=lambda one: -field.challenge(one, _CHOOSING).merit)

    scripts = ranked(SCRIPTS)
    best = ranked([scripts[0], best_exploit(field, _TRIES, FIRST_SEED, scripts)])[0]
    wins = _wins(_GAMES, best)
    report(f"The best script, {best}", _share(wins), "12% to 25%", 0.12 <= wins.value <= 0.25)

    def best_with(change: str) -> str:
        return ranked(f"{one},{change}" for one in dict.fromkeys([best, *scripts[:2]]))[0]

    peaceful = best_with("weapon=none")
    _at_most(f"Never kills or poisons, {peaceful}", _wins(_GAMES, peaceful), 0.06)
    for change in ("weapon=assassinate", "guards=0,counters=0"):
        without = _wins(_GAMES, script := best_with(change))
        lost = 1 - without.value / wins.value
        report(script, f"{_share(without)}, a loss of {lost:.0%}", "a third", lost >= 1 / 3)


def strengths() -> None:
    _at_least("The master among good bots", _wins(200, "master"), 0.35)
    for bots in (("easy", "good"), ("easy", "random"), ("good", "random")):
        print("{} among five {}:".format(*bots), _share(_wins(60, *bots)))
    world, seconds = generate_world(6, RULES, "time"), []
    for turn in play(world, dict.fromkeys(world.kingdoms, "good"), RULES, "time"):
        for view in (view_of(turn.world, kingdom, RULES) for kingdom in turn.world.contenders):
            began = time.process_time()
            make_bot("master", "").orders(view)
            seconds.append(time.process_time() - began)
    shown = f"{mean(seconds):.2f} s on average, {max(seconds):.2f} s at most"
    report("The master's turn", shown, "about 0.3 s", mean(seconds) <= 0.3)


def sizes() -> None:
    scenarios = {name: read_scenario(name, RULES) for name in ("two-kings", "twelve-kingdoms")}
    worlds: dict[str, World | int] = {"2 kingdoms": 2, "12 kingdoms": 12}
    for title, world in (worlds | scenarios).items():
        found = _run(120, "good", world=world)
        seats = found["seat", "wins"].values()
        print(
            f"{title}: median {found['length', 'turns']['median'].value:g} turns,",
            f"scored {_share(found['ending', 'games']['score'])},",
            f"best seat {_share(max(seats))}, worst {min(seats).value:.1%}",
        )


def _run(games: int, *bots: str, world: World | int = 6) -> _Figures:
    """By topic and measure, then by subject."""
    results = list(simulate([Trial(RULES, bots, world)], range(FIRST_SEED, FIRST_SEED + games)))
    if faults := [fault for (game,) in results for fault in game.faults]:
        raise SystemExit(f"A bot went wrong: {faults[0]}")
    found: _Figures = {}
    for topic, bot, subject, measure, (estimate,), _ in findings(results):
        if estimate:
            found.setdefault((topic, measure), {})[subject or bot] = estimate
    return found


def _wins(games: int, bot: str, among: str = "good") -> Estimate:
    return _run(games, bot, among)["bot", "wins"][bot]


def _at_most(what: str, estimate: Estimate, most: float) -> None:
    report(what, _share(estimate), f"at most {most:.0%}", estimate.value <= most)


def _at_least(what: str, estimate: Estimate, least: float) -> None:
    report(what, _share(estimate), f"at least {least:.0%}", estimate.value >= least)


def _share(estimate: Estimate) -> str:
    return "{:.1%} ({:.1%}–{:.1%})".format(*estimate)


PARTS: dict[str, Callable[[], None]] = {
    part.__name__: part for part in (comebacks, endings, league, strengths, sizes)
}


def main(names: Sequence[str] = ()) -> None:
    for name in names or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
