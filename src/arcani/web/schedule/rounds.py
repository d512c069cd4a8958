"""What the server does unasked: the same as `arcani campaign tick`, and care of the database."""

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


def make_rounds(database: Database, stop: Event) -> None:
    """Notices have a thread of their own, so that a slow service delays no turn."""
    sender = Thread(target=_repeat, args=(deliver, database, stop), daemon=True)
    keeper = Thread(target=_look_after, args=(database, stop), daemon=True)
    sender.start()
    keeper.start()
    _repeat(tick, database, stop)
    keeper.join()
    sender.join(_SECONDS_FOR_A_LAST_NOTICE)


def back_up_nightly(database: Database, stop: Event, *, keep: int) -> None:
    _repeat(partial(back_up_if_due, keep=keep), database, stop, _SECONDS_BETWEEN_BACKUP_TRIES)


def _look_after(database: Database, stop: Event) -> None:
    """The whole file is checked once, after the first requests have had their answers."""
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
    """What stays the same from round to round, such as a held turn, is logged only once."""
    before: set[str] = set()
    while not stop.is_set():
        told: set[str] = set()
        for level, news in _round(chore, database):
            if news not in before:
                _log.log(level, "%s", news)
            told.add(news)
            if stop.is_set():
                return
        before = told
        stop.wait(seconds or SECONDS_BETWEEN)


def _round(
    chore: Callable[[Database], Iterable[object]], database: Database
) -> Iterator[tuple[int, str]]:
    try:
        for done in chore(database):
            yield logging.INFO, str(done)
    except Exception as error:  # noqa: BLE001 - the database may be back by the next round
        yield logging.ERROR, trouble_in(error)
