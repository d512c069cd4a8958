"""Is edition 2 a good game? Seeded games of 6 kingdoms, and then of other sizes and scenarios.

The figures depend on the seeds alone, and not on the machine. No rule or bot was tuned on these
seeds. Every game has a new world, the bots move on one seat from game to game, and a shared win is
split. It takes about 20 minutes on two cores; name parts to run only those.
"""

import sys
import time
from collections.abc import Callable, Sequence
from statistics import mean

from arcani.analysis import Trial, findings, play, simulate
from arcani.analysis.bots import make_bot
from arcani.analysis.bots.good import Adviser, GoodBot, agents, shields
from arcani.analysis.bots.scripts.habits import read_habits
from arcani.analysis.lab.estimates import Estimate
from arcani.analysis.lab.exploits import best_exploit
from arcani.analysis.lab.league import SCRIPTS, Field
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.scenario import read_scenario
from arcani.intrigue import Assassinate, Order, Poison, View, generate_world, view_of
from arcani.intrigue.world import World
from benchmarks.report import report

RULES = intrigue_rules(edition=2)
FIRST_SEED = 800_001
_TRIES = 40

_Figures = dict[tuple[str, str], dict[str, Estimate]]


def _without(adviser: Adviser) -> tuple[tuple[Adviser, ...], ...]:
    return tuple(tuple(one for one in round_ if one is not adviser) for round_ in GoodBot.rounds)


class NoPoison(GoodBot):
    """It assassinates wherever it would poison."""

    def orders(self, view: View) -> list[Order]:
        given = super().orders(view)
        return [Assassinate(o.actor, o.target) if isinstance(o, Poison) else o for o in given]


class NoShields(GoodBot):
    """It never guards or counters, and gives those agents its next best orders."""

    rounds = _without(shields.advise)


class NoScouts(GoodBot):
    rounds = _without(agents.advise_scouting)


def equals() -> None:
    found = _run(600, "good")
    _at_most("Six good bots: games scored at the last turn", found["ending", "games"]["score"], 0.2)
    turns, low, high = found["length", "turns"]["median"]
    report("The median game", f"{turns:g} turns ({low}–{high})", "12 to 18", 12 <= turns <= 18)
    _at_most("The best seat", max(found["seat", "wins"].values()), 0.22)
    leader = found["play", "wins"]["half-time leader"]
    report("The half-time leader wins", _share(leader), "30% to 60%", 0.3 <= leader.value <= 0.6)
    _at_least("Attacks aimed at agents", found["play", "attacks"]["at agents"], 0.1)
    battles = found["play", "each turn"]["battles"]
    shown = "{:.2f} ({:.2f}–{:.2f})".format(*battles)
    report("Battles a turn", shown, "at most 2", battles.value <= 2)
    uses = ", ".join(f"{verb} {one.value:.1f}" for verb, one in found["order", "uses"].items())
    print(f"Orders of one kingdom in one game: {uses}")


def orders() -> None:
    for kind in (NoPoison, NoShields, NoScouts):
        _at_most(
            f"{kind.__name__} among good bots",
            _wins(600, f"benchmarks.balance:{kind.__name__}"),
            0.13,
        )


def league() -> None:
    field = Field(Trial(RULES))
    seeds = range(FIRST_SEED - 60, FIRST_SEED)
    ranked = sorted((field.challenge(one, seeds) for one in SCRIPTS), key=lambda one: -one.merit)
    print("The league:", ", ".join(f"{one.bot} {one.wins.value:.0%}" for one in ranked))
    best = ranked[0].bot
    exploit = best_exploit(field, _TRIES, FIRST_SEED, [one.bot for one in ranked[:3]])
    agentless = next(one.bot for one in ranked if read_habits(one.bot).weapon == "none")
    # Each is measured again, on seeds that had no part in choosing it.
    for bot, most in ((best, 0.25), (exploit, 0.25), (agentless, 0.08)):
        _at_most(f"{bot} among good bots", _wins(300, bot), most)
    _at_most(f"Six of {best}: scored", _run(300, best)["ending", "games"]["score"], 0.2)
    _at_least(f"The master among five of {best}", _wins(60, "master", best), 0.4)


def strengths() -> None:
    _at_least("The master among good bots", _wins(200, "master"), 0.4)
    for bots in (("easy", "good"), ("easy", "random"), ("good", "random")):
        print("{} among five {}:".format(*bots), _share(_wins(60, *bots)))
    world, seconds = generate_world(6, RULES, "time"), []
    for turn in play(world, dict.fromkeys(world.kingdoms, "good"), RULES, "time"):
        for view in (view_of(turn.world, kingdom, RULES) for kingdom in turn.world.contenders):
            began = time.perf_counter()
            make_bot("master", "").orders(view)
            seconds.append(time.perf_counter() - began)
    shown = f"{mean(seconds):.2f} s on average, {max(seconds):.2f} s at most"
    report("The master's turn", shown, "about 0.3 s", mean(seconds) <= 0.3)


def sizes() -> None:
    scenarios = {name: read_scenario(name, RULES) for name in ("two-kings", "twelve-kingdoms")}
    worlds: dict[str, World | int] = {"2 kingdoms": 2, "3 kingdoms": 3, "12 kingdoms": 12}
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
    part.__name__: part for part in (equals, orders, league, strengths, sizes)
}


def main(names: Sequence[str] = ()) -> None:
    for name in names or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
