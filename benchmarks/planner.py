"""The best plan for 4 agents of different levels over 6 turns: its time and its memory.

Each question is a whole run of `arcani plan` in a new process, start-up included. The time is the
median CPU time of several runs, and the memory is the most that any of them held. Low levels two
apart are hard: all four can train on every turn, and they seldom meet at one level.
"""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter
from typing import NamedTuple

from arcani.limits import MEGABYTE

RUNS = 5
MOST_SECONDS, MOST_MEGABYTES = 0.5, 200
QUESTIONS = [
    ("baron", (5, 3, 2, 1), ""),
    ("duke", (8, 6, 4, 2), "--guard 2"),
    ("king", (7, 5, 3, 1), ""),
    ("king", (10, 7, 4, 1), "--health exhausted"),
    ("count", (7, 5, 3, 1), "--goal stop"),
    ("baron", (15, 5, 3, 1), ""),  # sure to succeed, so gold must be weighed throughout
]


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(flags: str) -> Run:
    start = perf_counter()
    command = [sys.executable, "-m", "arcani", "plan", *flags.split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"arcani plan {flags} failed.")
    held = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(perf_counter() - start, used.ru_utime + used.ru_stime, held / MEGABYTE)


def main() -> None:
    for target, agents, more in QUESTIONS:
        flags = f"--target {target} {' '.join(f'--agent {a}' for a in agents)} --turns 6 {more}"
        seconds, cpu_seconds, megabytes = zip(*(run(flags) for _ in range(RUNS)), strict=True)
        met = median(cpu_seconds) < MOST_SECONDS and max(megabytes) < MOST_MEGABYTES
        print(
            f"arcani plan {flags.strip()}\n"
            f"  {median(cpu_seconds):.2f} s of CPU ({median(seconds):.2f} s by the clock), "
            f"{max(megabytes):.0f} MB; under {MOST_SECONDS} s and {MOST_MEGABYTES} MB: "
            f"{'met' if met else 'missed'}"
        )


if __name__ == "__main__":
    main()
