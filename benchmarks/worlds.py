"""A world for 64 kingdoms, the most there can be, from each of the seeds 0 to 19.

A country that cannot be shared out evenly is drawn again, so seeds differ tenfold and the slowest
is the figure. Each is timed once, in CPU time, all in one process.
"""

from statistics import median
from time import process_time

from arcani import limits
from arcani.formats import intrigue_rules
from arcani.intrigue import generate_world
from benchmarks.report import report

SEEDS = 20
SECONDS = 3


def main() -> None:
    rules = intrigue_rules()
    times = []
    for seed in range(SEEDS):
        start = process_time()
        generate_world(limits.KINGDOMS, rules, str(seed))
        times.append(process_time() - start)
    what = f"A world for {limits.KINGDOMS} kingdoms, the slowest of {SEEDS} seeds"
    figure = f"{max(times):.2f} s (median {median(times):.2f})"
    report(what, figure, f"under {SECONDS}", max(times) < SECONDS)


if __name__ == "__main__":
    main()
