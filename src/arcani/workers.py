"""Heavy work in other processes, so that it slows no request and can be stopped.

Each kind of work has a lane of its own, so none can crowd out another. Until a lane is started its
jobs run in the caller's process, as they do for a program that uses the library.
"""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from threading import BoundedSemaphore, Thread
from typing import Any, ParamSpec, TypeVar

from arcani.errors import Failure, Refused, trouble_in

_P = ParamSpec("_P")
_T = TypeVar("_T")

_IDLE_SECONDS = 300
_NICENESS = 10


class Busy(Failure):
    """A lane's queue is full."""


class TimedOut(Failure):
    """A job took longer than its lane allows, and was stopped."""


class WorkerDied(Failure):
    """A worker's process ended in the middle of a job."""


class WorkerPool:
    """`size` jobs run at once, `queue` more may wait, and each may take `seconds`."""

    def __init__(self, size: int, queue: int, seconds: float) -> None:
        self.seconds = seconds
        self._admitted = BoundedSemaphore(size + queue)
        self._running = BoundedSemaphore(size)
        self._starts = 0
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    def run(self, job: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """The job's result or refusal. The job, its arguments and its result must pickle."""
        if not self._starts:
            return job(*args, **kwargs)
        if not self._admitted.acquire(blocking=False):
            raise Busy("The server is busy with other long work. Try again in a few seconds.")
        try:
            with self._running:
                result: _T = self._hand_over(partial(job, *args, **kwargs))
        finally:
            self._admitted.release()
        return result

    def _hand_over(self, job: Callable[[], object]) -> Any:
        worker = self._rested() or _Worker()
        self._busy.add(worker)
        try:
            done, answer = worker.do(job, self.seconds)
        except BaseException:
            worker.stop()
            raise
        finally:
            self._busy.discard(worker)
        self._idle.append(worker)
        if done:
            return answer
        raise answer

    def _rested(self) -> "_Worker | None":
        with suppress(IndexError):
            while not (worker := self._idle.pop()).fit:
                worker.stop()
            return worker
        return None


# A caller waits in one of the server's 40 threads, so the lanes together admit fewer than that.
PLANNER = WorkerPool(size=1, queue=3, seconds=60)
"""The planner, which any visitor may ask."""
TURNS = WorkerPool(size=2, queue=12, seconds=300)
"""The built-in bots, and resolving a turn."""
OWN_BOTS = WorkerPool(size=2, queue=4, seconds=10)
"""A club's own bots, which may never return."""
FILES = WorkerPool(size=2, queue=6, seconds=900)
"""New worlds, exports, imports and replays."""


@contextmanager
def started(*lanes: WorkerPool) -> Iterator[None]:
    """Within this block the lanes' jobs go to workers, each of which starts when first needed."""
    for lane in lanes:
        lane._starts += 1
    try:
        yield
    finally:
        for lane in lanes:
            lane._starts -= 1
            for worker in () if lane._starts else [*lane._busy, *lane._idle]:
                worker.process.kill()


class _Worker:
    def __init__(self) -> None:
        # A fork would copy the server's locks and connections in whatever state they are in.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self._since: float | None = None

    @property
    def fit(self) -> bool:
        """Alive, and not about to leave for want of work."""
        idle = time.monotonic() - (self._since or 0)
        return idle < _IDLE_SECONDS - 10 and self.process.is_alive()

    def do(self, job: Callable[[], object], seconds: float) -> tuple[bool, Any]:
        try:
            self._pipe.send(job)
            self._pipe.recv()  # it has loaded the job's code, which is not counted against the job
            if not self._pipe.poll(seconds):
                raise TimedOut(f"That took over {seconds:g} seconds, and was stopped.")
            done, answer = self._pipe.recv()
        except (EOFError, OSError):
            raise WorkerDied(
                "A worker process ended before its work was done. Try again."
            ) from None
        self._since = time.monotonic()
        return done, answer

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends this
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while pipe.poll(_IDLE_SECONDS):
            job = pipe.recv()
            pipe.send(None)
            pipe.send(_outcome(job))


def _outcome(job: Callable[[], object]) -> tuple[bool, object]:
    try:
        return True, job()
    except Refused as refusal:
        return False, refusal
    except Exception as error:  # noqa: BLE001 - the caller is told, in words that hold no secret
        return False, Failure(trouble_in(error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
