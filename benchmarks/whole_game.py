"""A game of 12 good bots over all 24 turns, in memory.

Nobody may win before the last turn, so that none is skipped. The time is by the clock, from
loading the rules to the last turn, the making of the world included. The memory is the peak
resident size of this whole process.
"""

import resource
import sys
from dataclasses import replace
from time import perf_counter

from arcani.analysis import play
from arcani.formats import intrigue_rules
from arcani.intrigue import generate_world
from benchmarks.report import report

SECONDS = 5
MEGABYTES = 200


def main() -> None:
    start = perf_counter()
    rules = intrigue_rules()
    world = generate_world(12, rules, "whole game")
    world = replace(world, victory=replace(world.victory, first_turn=world.victory.last_turn))
    turns = list(play(world, dict.fromkeys(world.kingdoms, "good"), rules, "whole game"))
    seconds = perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)

    what = f"12 good bots, {len(turns)} turns, {sum(len(turn.orders) for turn in turns):,} orders"
    report(what, f"{seconds:.2f} s", f"under {SECONDS}", seconds < SECONDS)
    report("Its memory", f"{megabytes:.0f} MB", f"under {MEGABYTES}", megabytes < MEGABYTES)


if __name__ == "__main__":
    main()
