"""Does ten times the input cost at most 12 times the time and memory, for each reader?

Each reader gets three pairs of files: at 60%, 80% and 100% of a size at or near its limit, and at
a tenth of each. Python's hash tables double as they fill, so the ratio of any one pair depends on
where its sizes fall between two doublings. The three span one doubling and are judged by their
totals, and the worst pair is shown too.

Time is the least CPU time of several readings, with the collector on but kept from sweeping what
the benchmark itself has loaded. Memory is the peak that tracemalloc sees in one further reading.

Name some readers to run only those: `python -m benchmarks.readers Tiled orders`.
"""

import gc
import sys
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from benchmarks.samples import SAMPLES, Sample, as_source

TARGET = 12
_ROUNDS = 3
_SIZES = (60, 80, 100)


class _Costs(NamedTuple):
    small: float
    large: float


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


def _pair(sample: Sample, percent: int) -> tuple[_Costs, _Costs]:
    """Time, then memory."""
    sizes = (percent // 10, percent)
    small, large = (partial(sample.read, as_source(sample.make(size))) for size in sizes)
    gc.collect()
    gc.freeze()
    # Ten small readings against one large, so that both are timed over a like span.
    rounds = [(_seconds(small, 10), _seconds(large, 1)) for _ in range(_ROUNDS)]
    return _Costs(*map(min, zip(*rounds, strict=True))), _Costs(_peak(small), _peak(large))


def _growth(pairs: Sequence[_Costs]) -> float:
    return sum(pair.large for pair in pairs) / sum(pair.small for pair in pairs)


def _shown(pairs: Sequence[_Costs]) -> str:
    return f"×{_growth(pairs):4.1f} (worst ×{max(_growth([pair]) for pair in pairs):4.1f})"


def main() -> None:
    print(f"Ten times the input; the target is at most ×{TARGET}.")
    for name, sample in SAMPLES.items():
        if sys.argv[1:] and not name.startswith(tuple(sys.argv[1:])):
            continue
        times, peaks = zip(*(_pair(sample, percent) for percent in _SIZES), strict=True)
        print(
            f"{name:13} time {_shown(times)}  memory {_shown(peaks)}  "
            f"largest {times[-1].large:5.2f} s, {peaks[-1].large / 2**20:5.1f} MB  "
            f"{'met' if max(_growth(times), _growth(peaks)) <= TARGET else 'missed'}",
            flush=True,
        )


if __name__ == "__main__":
    main()
