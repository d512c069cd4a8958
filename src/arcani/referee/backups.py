"""Backing up and restoring everything: campaigns, rosters, raids, links and all the rest."""

import hashlib
import os
import re
import socket
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias

from arcani.errors import Conflict, Failure, Refused
from arcani.referee.campaigns.deadlines.ticking import renew_overdue
from arcani.store import campaigns, clock, engines, notices, raids, renumbering, rosters, snapshots
from arcani.store.database import Connection, Database
from arcani.text.layout import counted, listed

_WHICH_DATABASE = ("host", "hostaddr", "port", "dbname", "service", "options")

Occasion: TypeAlias = Literal["backup", "nightly", "download"]


@dataclass(frozen=True, slots=True)
class Holdings:
    """How many campaigns, rosters and raids a database holds. It is false if there are none."""

    campaigns: int
    rosters: int
    raids: int = 0

    def __bool__(self) -> bool:
        return bool(self.campaigns or self.rosters or self.raids)

    def __str__(self) -> str:
        held = [counted(self.campaigns, "campaign"), counted(self.rosters, "roster")]
        if self.raids:
            held.append(counted(self.raids, "raid"))
        return listed(held)


@dataclass(frozen=True, slots=True)
class Restored:
    """The result of a restore."""

    holdings: Holdings
    kept: Path | None
    """Where the database's previous contents were saved."""
    renewed: tuple[str, ...]
    """The campaigns whose deadline had passed, and which have a new one."""


def back_up(
    database: Database, to: str | PathLike[str] | None = None, *, keep: int | None = None
) -> tuple[Path, Holdings]:
    """Write a backup while the database stays in use, and return its path and what it holds.

    `to` is a new file or a folder. In a folder, the backup is named by the database and the time,
    and only that database's newest `keep` backups stay.
    """
    place = database.backups if to is None else Path(to).expanduser()
    in_folder = to is None or place.is_dir() or os.fspath(to).endswith(("/", os.sep))
    if keep is not None and not (in_folder and keep >= 1):
        raise Refused("To keep only so many backups, give a folder and a number from 1 up.")
    if not in_folder and os.path.lexists(place):
        raise Conflict(f"{place} exists already. Give a new name, or a folder.")
    label = _label(database)
    # Backups of an empty database, or of a damaged one, must not push out the good ones.
    database.check_every_page()
    with database.reading() as connection:
        if not (holdings := _count_holdings(connection)):
            raise Refused(
                f"{database} holds no campaign or roster, so there is nothing to back up."
            )
        campaigns.check_entries(connection)
        file = snapshots.write(
            connection, snapshots.dated_path(place, label) if in_folder else place
        )
    record_time(database, "backup")
    if keep:
        _prune(file, label, keep)
    return file, holdings


def record_time(database: Database, occasion: Occasion) -> None:
    """Record that a backup was made now, as the date of an empty file beside the database.

    It is not stored in the database, where a restore would bring back an older time.
    """
    with suppress(OSError):  # a backup of a database that can only be read is still a backup
        mark, now = _time_file(database, occasion), clock.now().timestamp()
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
        os.utime(mark, (now, now))


def last_time(database: Database, occasion: Occasion) -> datetime | None:
    """Return when the last backup of this kind was made, or None."""
    mark = _time_file(database, occasion)
    return datetime.fromtimestamp(mark.stat().st_mtime, UTC) if mark.exists() else None


def _time_file(database: Database, occasion: Occasion) -> Path:
    """Return the path of the empty file whose date records the last backup of this kind."""
    beside = database.file or engines.data_folder() / _label(database)
    return beside.with_name(f"{beside.name}.last-{occasion}")


def restore(
    file: str | PathLike[str], into: str | PathLike[str] | None = None, *, replace: bool = False
) -> Restored:
    """Replace a database's contents with a backup's, in one transaction.

    A database that holds anything needs `replace`, and is then backed up first.
    """
    file, target = Path(file).expanduser(), engines.file_of(engines.locate(into))
    if target and target.resolve() == file.resolve():
        raise Refused(f"{file} is the database itself. Name another with --db.")
    with snapshots.open_backup(file) as backup:
        database, kept = _open_target(into, target if replace else None)
        with closing(database), database.exclusive() as connection:
            if present := _count_holdings(connection):
                if not replace:
                    raise Conflict(
                        f"{database} holds {present}. Add --replace to back that up and restore "
                        "over it, or name an empty database with --db."
                    )
                kept = snapshots.write(
                    connection, snapshots.dated_path(database.backups, "before-restore")
                )
            with renumbering.preserve_counters(connection):
                snapshots.replace_rows(backup, connection)
            notices.delete_all(connection)  # they went out long ago
            return Restored(_count_holdings(connection), kept, tuple(renew_overdue(connection)))


def holdings_of(database: Database) -> Holdings:
    with database.reading() as connection:
        return _count_holdings(connection)


def _count_holdings(connection: Connection) -> Holdings:
    held = campaigns.names(connection), rosters.sizes(connection), raids.summaries(connection)
    return Holdings(*map(len, held))


def _label(database: Database) -> str:
    """Return the prefix of this database's backup files.

    It comes from the database's location and not its contents, so that a copy gets another.
    """
    url, file = database.url, database.file
    server = [url.host, url.port, url.database, *map(url.query.get, _WHICH_DATABASE)]
    place = repr([socket.gethostname(), str(file.resolve()) if file else server])
    name = re.sub(r"\W", "_", file.resolve().stem if file else url.database or "")[:40]
    return f"arcani-{name}-{hashlib.sha256(place.encode()).hexdigest()[:8]}"


def _prune(newest: Path, label: str, keep: int) -> None:
    """Delete all but the newest `keep` backups with this label."""
    ours = newest.parent.glob(f"{label}-????????T??????Z*{snapshots.SUFFIX}")
    for old in sorted(set(ours) - {newest}, reverse=True)[keep - 1 :]:
        try:
            old.unlink(missing_ok=True)
        except OSError as error:
            raise Failure(f"Wrote {newest}, but cannot delete {old}: {error.strerror}.") from None


def _open_target(
    into: str | PathLike[str] | None, file: Path | None
) -> tuple[Database, Path | None]:
    """Open the database to restore into, and return it with the path of any file moved aside.

    A damaged database cannot be backed up, so if `file` is given it is renamed, along with its log.
    """
    try:
        with closing(Database(into)) as database:
            database.check_every_page()
        return Database(into), None
    except engines.Damaged:
        if file is None:
            raise
    file = file.resolve()
    aside = file.with_name(f"{file.name}.damaged-{clock.now():%Y%m%dT%H%M%SZ}")
    try:
        for part in ("-wal", "-shm", ""):
            if Path(f"{file}{part}").exists():
                Path(f"{file}{part}").rename(f"{aside}{part}")
    except OSError as error:
        raise Failure(f"Cannot move the damaged {file} aside: {error.strerror}.") from None
    return Database(into), aside
