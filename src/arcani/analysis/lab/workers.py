"""Spreading seeds over cores or a cluster. A game depends only on its seed, never on a worker."""

import pickle
import signal
import sys
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from functools import lru_cache
from itertools import islice
from typing import Any

from arcani.analysis.lab.trials import GameResult, Trial
from arcani.errors import Failure, Refused
from arcani.garbage import collect_seldom
from arcani.names import quote

_Games = Generator[tuple[GameResult, ...], None, None]

_CONNECT_SECONDS = 10
_QUEUED_ON_A_CLUSTER = 2_000


def simulate(
    trials: Sequence[Trial],
    seeds: Iterable[int],
    *,
    workers: int | None = None,
    cluster: str | None = None,
) -> _Games:
    """For each seed in turn, its game under each trial.

    They are played on that many `workers` (by default every core), or on the Dask `cluster` at
    that address. Closing the generator abandons the rest.
    """
    if workers is not None and workers < 1:
        raise Refused(f"There must be at least 1 worker, not {workers}.")
    if cluster is not None:
        return _on_cluster(pickle.dumps(trials), seeds, cluster)
    if workers == 1:
        return (tuple(trial.play(seed) for trial in trials) for seed in seeds)
    return _on_cores(pickle.dumps(trials), seeds, workers)


def _play(packed: bytes, seed: int) -> tuple[GameResult, ...]:
    return tuple(trial.play(seed) for trial in _unpacked(packed))


@lru_cache(2)
def _unpacked(packed: bytes) -> Sequence[Trial]:
    """Odds are remembered for each Rules object, so a worker keeps to one."""
    trials: Sequence[Trial] = pickle.loads(packed)
    return trials


def _on_cores(packed: bytes, seeds: Iterable[int], workers: int | None) -> _Games:
    from joblib import Parallel, delayed

    pool = Parallel(workers or -1, return_as="generator", batch_size=1, initializer=_settle_in)
    games = pool(delayed(_play)(packed, seed) for seed in seeds)
    try:
        for played in games:  # noqa: UP028  (`yield from` would close it before the filter is set)
            yield played
    except BrokenExecutor:
        raise Failure("A worker died: a bot ended its process, or memory ran out.") from None
    finally:
        with warnings.catch_warnings(action="ignore"):  # that unfinished games are dropped
            games.close()


def _settle_in() -> None:
    """Ctrl-C is for the parent to act on, and what a bot prints must not mix with the results."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    collect_seldom()


def _on_cluster(packed: bytes, seeds: Iterable[int], address: str) -> _Games:
    with _connect(address) as client:
        jobs = (client.submit(_play, packed, seed, pure=False) for seed in seeds)
        queue = deque(islice(jobs, _QUEUED_ON_A_CLUSTER))
        while queue:
            try:
                played = queue.popleft().result()
            except (Exception, CancelledError) as error:  # noqa: BLE001  (raised far away)
                raise Failure(
                    f"The cluster could not play a game: {error}\n"
                    "Every worker needs this version of Arcani, and any bot of your own."
                ) from None
            queue.extend(islice(jobs, 1))
            yield played


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise Failure("A cluster needs Dask. Install the extra: arcani[cluster].") from None
    scheduler: Any = Client
    try:
        if not address.strip():
            raise ValueError(address)
        client = scheduler(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ValueError:
        raise Refused(
            f"{quote(address)} is not a cluster's address. Write it as tcp://HOST:PORT."
        ) from None
    except OSError:
        raise Failure(f"No Dask scheduler answers at {quote(address)}.") from None
    try:
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise Failure(f"The cluster at {quote(address)} has no workers.") from None
    return client
