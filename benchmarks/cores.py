"""`arcani simulate` on 2 cores, beside itself on 1.

The whole command is timed by the clock, the start of its workers included, for its default of 100
games between 6 good bots. The two take turns, and the best time of each is compared. It needs two
idle cores: two threads of one core will not do.
"""

import subprocess
import sys
from time import perf_counter

from benchmarks.report import report

ROUNDS = 2
TARGET = 1.7


def main() -> None:
    rounds = [(_simulate(1), _simulate(2)) for _ in range(ROUNDS)]
    if len({output for runs in rounds for _, output in runs}) > 1:
        raise SystemExit("The results depend on the number of workers.")
    one, two = (min(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True))
    figure = f"{two:.1f} s against {one:.1f} s, {one / two:.2f} times as fast"
    report("simulate on 2 cores", figure, f"at least {TARGET}", one / two >= TARGET)


def _simulate(workers: int) -> tuple[float, bytes]:
    command = [sys.executable, "-m", "arcani", "simulate", "--json", "--workers", str(workers)]
    start = perf_counter()
    output = subprocess.check_output(command)
    return perf_counter() - start, output


if __name__ == "__main__":
    main()
