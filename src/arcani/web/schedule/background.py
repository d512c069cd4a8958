"""The server's background work: the same as `arcani campaign tick`, and database upkeep."""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from threading import Event, Thread

from arcani.errors import trouble_in
from arcani.referee.campaigns.deadlines.ticking import tick
from arcani.referee.campaigns.notices.delivery import deliver
from arcani.referee.server_backups import back_up_if_due
from arcani.store.database import Database

SECONDS_BETWEEN = 5.0

_SECONDS_FOR_A_LAST_NOTICE = 5
_SECONDS_BETWEEN_BACKUP_TRIES = 600

_log = logging.getLogger(__name__)


def run_chores(database: Database, stop: Event) -> None:
    """Act on deadlines, send notices and maintain the database, each in a thread, until stopped."""
    sender = Thread(target=_repeat, args=(deliver, database, stop), daemon=True)
    maintainer = Thread(target=_maintain_database, args=(database, stop), daemon=True)
    sender.start()
    maintainer.start()
    _repeat(tick, database, stop)
    maintainer.join()
    sender.join(_SECONDS_FOR_A_LAST_NOTICE)


def back_up_nightly(database: Database, stop: Event, *, keep: int) -> None:
    _repeat(partial(back_up_if_due, keep=keep), database, stop, _SECONDS_BETWEEN_BACKUP_TRIES)


def _maintain_database(database: Database, stop: Event) -> None:
    """Check the whole database once, shortly after the start, and then checkpoint it regularly."""
    unchecked = True

    def chore(database: Database) -> Iterable[object]:
        nonlocal unchecked
        if unchecked:
            database.check_every_page()
            unchecked = False
        database.checkpoint()
        return ()

    stop.wait(SECONDS_BETWEEN)
    _repeat(chore, database, stop)


def _repeat(
    chore: Callable[[Database], Iterable[object]],
    database: Database,
    stop: Event,
    seconds: float | None = None,
) -> None:
    """Run a chore at intervals until stopped, and log each report that is new."""
    before: set[str] = set()
    while not stop.is_set():
        told: set[str] = set()
        for level, news in _run_once(chore, database):
            if news not in before:
                _log.log(level, "%s", news)
            told.add(news)
            if stop.is_set():
                return
        before = told
        stop.wait(seconds or SECONDS_BETWEEN)


def _run_once(
    chore: Callable[[Database], Iterable[object]], database: Database
) -> Iterator[tuple[int, str]]:
    """Run a chore, and yield each report or error with its log level."""
    try:
        for done in chore(database):
            yield logging.INFO, str(done)
    except Exception as error:  # noqa: BLE001 - the database may be back by the next round
        yield logging.ERROR, trouble_in(error)
