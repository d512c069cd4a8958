"""Is it a good game? Three runs of 300 seeded games of 6 kingdoms, under the default rules.

Each is what `arcani simulate --games 300` plays with the bots named here, so the figures depend
on the seeds alone and not on the machine. Every game has a new world, and the bots move on one
seat from game to game. A shared win is split.
"""

from arcani.analysis import Trial, findings, simulate
from arcani.analysis.bots.good import GoodBot, legions, nobles
from arcani.analysis.lab.estimates import Estimate
from arcani.rulebook.intrigue_rules import intrigue_rules
from benchmarks.report import report

GAMES = 300
KINGDOMS = 6
AGENTLESS = "benchmarks.balance:Agentless"


class Agentless(GoodBot):
    """The good bot, but it gives its agents no orders, and so wastes no turn on hiring them."""

    rounds = ((nobles.advise, legions.advise),)


def main() -> None:
    wins = _run("good", "random")["bot", "wins"]["good"]
    report(
        "One good bot's wins among five random ones",
        _share(wins),
        "at least 80%",
        wins.value >= 0.8,
    )

    wins = _run(AGENTLESS, "good")["bot", "wins"][AGENTLESS]
    half = 1 / KINGDOMS / 2
    report("A good bot's wins without agents", _share(wins), f"under {half:.1%}", wins.value < half)

    equals = _run("good")
    wins, most = max(equals["seat", "wins"].values()), 1.5 / KINGDOMS
    report(
        "The best seat's wins among good bots",
        _share(wins),
        f"at most {most:.1%}",
        wins.value <= most,
    )

    turns, low, high = equals["length", "turns"]["median"]
    report("The median game", f"{turns:g} turns ({low}–{high})", "10 to 20", 10 <= turns <= 20)

    uses, rarest = min((uses.value, verb) for verb, uses in equals["order", "uses"].items())
    given = f"{rarest}, {uses * KINGDOMS * GAMES:,.0f} times"
    report("The good bot's rarest order", given, "every order given", uses > 0)


def _run(*bots: str) -> dict[tuple[str, str], dict[str, Estimate]]:
    """By topic and measure, then by subject."""
    results = list(simulate([Trial(intrigue_rules(), bots, KINGDOMS)], range(1, GAMES + 1)))
    if faults := [fault for (game,) in results for fault in game.faults]:
        raise SystemExit(f"A bot went wrong: {faults[0]}")
    found: dict[tuple[str, str], dict[str, Estimate]] = {}
    for topic, bot, subject, measure, (estimate,), _ in findings(results):
        if estimate:
            found.setdefault((topic, measure), {})[subject or bot] = estimate
    return found


def _share(estimate: Estimate) -> str:
    return "{:.1%} ({:.1%}–{:.1%})".format(*estimate)


if __name__ == "__main__":
    main()
