"""Does ten times the input cost at most 12 times the time and memory, for each reader?

Each reader gets a file at or near its limit, and one with a tenth as many entries. The two are
read in turn, several times. Time is the least CPU time of a reading, with the collector left on.
Memory is the peak that tracemalloc sees in one further reading.

Name some readers to run only those: `python -m benchmarks.readers Tiled orders`.
"""

import gc
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from benchmarks.samples import SAMPLES, as_source

TARGET = 12
_ROUNDS = 5


def _seconds(read: Callable[[], object], times: int) -> float:
    gc.collect()
    start = time.process_time()
    for _ in range(times):
        read()
    return (time.process_time() - start) / times


def _peak(read: Callable[[], object]) -> int:
    gc.collect()
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    print(f"Ten times the input; the target is at most ×{TARGET}.")
    for name, sample in SAMPLES.items():
        if sys.argv[1:] and not name.startswith(tuple(sys.argv[1:])):
            continue
        small, large = (partial(sample.read, as_source(sample.make(size))) for size in (1, 10))
        # Ten small readings against one large, so that both are timed over a like span.
        rounds = [(_seconds(small, 10), _seconds(large, 1)) for _ in range(_ROUNDS)]
        little, much = map(min, zip(*rounds, strict=True))
        peak = _peak(large)
        slower, larger = much / little, peak / _peak(small)
        print(
            f"{name:14} time ×{slower:4.1f} ({much:6.3f} s)  "
            f"memory ×{larger:4.1f} ({peak / 2**20:5.1f} MB)  "
            f"{'met' if max(slower, larger) <= TARGET else 'missed'}",
            flush=True,
        )


if __name__ == "__main__":
    main()
