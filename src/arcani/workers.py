"""Run heavy work in other processes, so that it slows no request and can be stopped.

Each kind of work has its own pool, so none can crowd out another. Until a pool is started, its jobs
run in the caller's process, as they do for a program that uses the library.
"""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from threading import BoundedSemaphore, Thread
from typing import Any, ParamSpec, TypeVar

from arcani.errors import Failure, Refused, trouble_in
from arcani.garbage import collect_seldom
from arcani.limits import MEGABYTE

_P = ParamSpec("_P")
_T = TypeVar("_T")

_IDLE_SECONDS = 300
_NICENESS = 10
_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]
"""Ctrl+C, systemd and a closed terminal send these to workers too. Only the server acts on them."""


class Busy(Failure):
    """A pool's queue is full."""


class TimedOut(Failure):
    """A job took longer than its pool allows, and was stopped."""


class WorkerDied(Failure):
    """A worker's process ended in the middle of a job."""


class WorkerPool:
    """Worker processes: `size` jobs run at once, and `queue` more may wait.

    Each has `seconds` to run and, where the system can limit it, `megabytes` of memory.
    """

    def __init__(self, size: int, queue: int, seconds: float, megabytes: int = 2048) -> None:
        self.seconds = seconds
        self.megabytes = megabytes
        self._admitted = BoundedSemaphore(size + queue)
        self._running = BoundedSemaphore(size)
        self._starts = 0
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        # At exit, multiprocessing would send SIGTERM to any that are left, and wait in vain.
        atexit.register(self._end_workers)

    @property
    def working(self) -> bool:
        """Whether a worker is running a job."""
        return bool(self._busy)

    def run(self, job: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Run the job and return its result, or raise what it raised. All of them must pickle."""
        if not self._starts:
            return job(*args, **kwargs)
        if not self._admitted.acquire(blocking=False):
            raise Busy("The server is busy with other long work. Try again in a few seconds.")
        try:
            with self._running:
                result: _T = self._run_in_worker(partial(job, *args, **kwargs))
        finally:
            self._admitted.release()
        return result

    def _run_in_worker(self, job: Callable[[], object]) -> Any:
        worker = self._idle_worker() or _Worker(self.megabytes)
        self._busy.add(worker)
        try:
            done, answer = worker.run(job, self.seconds)
        except BaseException:
            worker.stop()
            raise
        finally:
            self._busy.discard(worker)
        self._idle.append(worker)
        if done:
            return answer
        raise answer

    def _end_workers(self) -> None:
        """Kill every worker. Idle ones are waited for, or a later job could get one as it dies."""
        for worker in list(self._busy):
            worker.process.kill()
        while idle := self._idle_worker():
            idle.stop()

    def _idle_worker(self) -> "_Worker | None":
        """Take a usable idle worker, if there is one, and stop any unusable ones on the way."""
        with suppress(IndexError):
            while not (worker := self._idle.pop()).usable:
                worker.stop()
            return worker
        return None


# A caller waits in one of the server's 40 threads, so the pools together admit fewer than that.
VISITORS = WorkerPool(size=1, queue=3, seconds=60, megabytes=1024)
"""All that is asked with no link, which is only the planner."""
PLANNER = WorkerPool(size=1, queue=3, seconds=60, megabytes=1024)
"""The planner and the raid solver, for those who have a link."""
TURNS = WorkerPool(size=2, queue=12, seconds=300)
"""The built-in bots, and resolving a turn."""
OWN_BOTS = WorkerPool(size=2, queue=4, seconds=10, megabytes=4096)
"""A club's own bots, which may never return."""
FILES = WorkerPool(size=2, queue=6, seconds=900)
"""New worlds, exports, imports and replays."""
POOLS = (VISITORS, PLANNER, TURNS, OWN_BOTS, FILES)


@contextmanager
def started(*pools: WorkerPool) -> Iterator[None]:
    """Send these pools' jobs to worker processes within this block. Workers start on demand."""
    for pool in pools:
        pool._starts += 1
    try:
        yield
    finally:
        for pool in pools:
            pool._starts -= 1
            if not pool._starts:
                pool._end_workers()


class _Worker:
    def __init__(self, megabytes: int) -> None:
        # A fork would copy the server's locks and connections in whatever state they are in.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, megabytes), daemon=True)
        with _stops_blocked():
            self.process.start()
        theirs.close()
        self._idle_since: float | None = None

    @property
    def usable(self) -> bool:
        """Whether the process is alive and not about to exit for being idle."""
        idle = time.monotonic() - (self._idle_since or 0)
        return idle < _IDLE_SECONDS - 10 and self.process.is_alive()

    def run(self, job: Callable[[], object], seconds: float) -> tuple[bool, Any]:
        """Run a job in the process, and return (True, its result) or (False, its error)."""
        try:
            self._pipe.send(job)
            self._pipe.recv()  # the job's code is loaded, and only now does its time start
            if not self._pipe.poll(seconds):
                raise TimedOut(f"That took over {seconds:g} seconds, and was stopped.")
            done, answer = self._pipe.recv()
        except (EOFError, OSError):
            raise WorkerDied(
                "A worker process ended before its work was done. Try again."
            ) from None
        self._idle_since = time.monotonic()
        return done, answer

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()


@contextmanager
def _stops_blocked() -> Iterator[None]:
    """Block the signals to stop in this thread, and so in any process that it starts."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker  # the pocket edition cannot import it

    resource_tracker.ensure_running()  # starting it would unblock them
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _disregard_stops() -> None:
    """Make the signals to stop do nothing in this process.

    They are neither ignored nor left blocked, since a program that a bot starts would inherit that.
    """
    for stop in _STOPS:
        signal.signal(stop, lambda *_: None)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)


def _limit_memory(megabytes: int) -> None:
    """Make this process raise MemoryError past that size. A lower limit stands."""
    if sys.platform != "win32":
        import resource

        limit, most = resource.getrlimit(resource.RLIMIT_DATA)
        if limit == resource.RLIM_INFINITY or limit > megabytes * MEGABYTE:
            with suppress(ValueError):  # macOS may refuse
                resource.setrlimit(resource.RLIMIT_DATA, (megabytes * MEGABYTE, most))


def _serve(pipe: Connection, megabytes: int) -> None:
    """Run the jobs that come down the pipe, until it closes or stays idle. A worker's main loop."""
    _disregard_stops()
    _limit_memory(megabytes)
    collect_seldom()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while pipe.poll(_IDLE_SECONDS):
            job = pipe.recv()
            pipe.send(None)
            pipe.send(_outcome(job))
            gc.collect()  # a solver is one large cycle, and a few of them would fill the limit


def _outcome(job: Callable[[], object]) -> tuple[bool, object]:
    """Run a job, and return (True, its result) or (False, an error that is safe to show)."""
    try:
        return True, job()
    except Refused as refusal:
        return False, refusal
    except MemoryError as error:
        return False, Failure(trouble_in(error.with_traceback(None)))  # frees the job's memory
    except Exception as error:  # noqa: BLE001 - the caller is told, in words that hold no secret
        return False, Failure(trouble_in(error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
