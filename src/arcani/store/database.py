"""The database and its transactions, which work alike on SQLite and PostgreSQL."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any, TypeAlias

import sqlalchemy as sa

from arcani.errors import Failure, NotFound
from arcani.store import engines, snapshots, upgrade

Connection: TypeAlias = sa.Connection
"""An open transaction. Code outside the store only passes it on."""

_log = logging.getLogger("arcani")
_EXCLUSIVE_LOCK_ID = int.from_bytes(b"arcani")
_CHECKED_ON_OPENING_BYTES = 4_000_000  # a few milliseconds' work


class Database:
    """One Arcani database: a file path or a URL, else `ARCANI_DB`, else the user's data folder.

    One from an older Arcani is backed up and brought up to date. One that is damaged, or from a
    newer Arcani, raises `Failure` and is left as it is.
    """

    def __init__(self, where: str | PathLike[str] | None = None) -> None:
        self.url = engines.locate(where)
        self.file = engines.file_of(self.url)
        if self.file:
            if not self.file.exists():
                self._before_creating()
            engines.create_file(self.file)
            self._check_file(self.file)
        self._connect()
        try:
            self._bring_up_to_date()
        except BaseException:
            self.engine.dispose()
            raise

    def _before_creating(self) -> None:
        """Called if there is no database yet. A subclass may refuse to make one."""

    def _check_file(self, file: Path) -> None:
        """Check a SQLite file for damage before it is opened.

        Every page is read only if the file is small, was found damaged before, or needs an upgrade.
        """
        mark = damage_mark(file)
        with engines.inspect_file(file) as connection:
            revision = upgrade.revision_of(connection, str(self))
            small = file.stat().st_size <= _CHECKED_ON_OPENING_BYTES
            if small or mark.exists() or revision != upgrade.REVISIONS[-1]:
                engines.check_every_page(connection, str(self))
                with suppress(OSError):
                    mark.unlink()

    def _connect(self) -> None:
        self.engine = (
            engines.sqlite_engine(self.url) if self.file else engines.postgresql_engine(self.url)
        )
        # Writers queue on this lock, since SQLite's own wait polls, which is slow and unfair.
        self._writer_lock: AbstractContextManager[Any] = RLock() if self.file else nullcontext()

    def __reduce__(self) -> tuple[object, tuple[sa.URL]]:
        """Pickle only the URL, so that a worker process makes its own connections."""
        return _connect_worker, (self.url,)

    def __str__(self) -> str:
        return self._name

    @cached_property
    def _name(self) -> str:
        return str(self.file or self.url.set(query={}))

    @property
    def backups(self) -> Path:
        """The default folder for backups."""
        return (self.file.parent if self.file else engines.data_folder()) / "backups"

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """Open a read transaction, which sees one moment whatever is written meanwhile."""
        return self._transaction(engines.begin_reading(self.engine))

    def rows(self, sql: str, *values: object) -> list[Any]:
        """Run one SELECT, with `?` for each value, and return its rows. Cheaper than `reading`."""
        with self._translate_errors():
            connection, rows = engines.connect_and_run(self.engine, sql, *values)
            connection.close()
            return rows

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Open a write transaction, which commits when the block ends or rolls back on error.

        SQLite admits one writer at a time. On PostgreSQL, begin by selecting the campaign's or
        roster's row `with_for_update()`, which gives the same guarantee for that one.
        """
        with self._write_transaction() as connection:
            upgrade.known_revision(connection, str(self))  # a newer Arcani may have come meanwhile
            yield connection

    @contextmanager
    def exclusive(self) -> Iterator[sa.Connection]:
        """Open a write transaction that locks out every other writer, on PostgreSQL too."""
        with self._write_transaction() as connection:
            if not self.file:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_EXCLUSIVE_LOCK_ID)))
                _lock_tables(connection)
            yield connection

    def check(self) -> None:
        """Raise `Failure` unless the database can be read now."""
        self._refuse_if_damaged()
        with self.reading() as connection:
            upgrade.known_revision(connection, str(self))

    def check_every_page(self) -> None:
        """Raise `Failure` if a SQLite file is damaged anywhere."""
        if self.file:
            with self.reading() as connection:
                engines.check_every_page(connection, str(self))

    def checkpoint(self) -> None:
        """Move the changes in SQLite's log into the main file, so that a copy of that has them."""
        if self.file and Path(f"{self.file.resolve()}-wal").exists():
            self.check()
            with engines.translate_errors(str(self)), self.engine.connect() as connection:
                connection.connection.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)").close()

    def close(self) -> None:
        # SQLite does this itself only for the last connection, and a worker may have another.
        with suppress(Failure):
            self.checkpoint()
        self.engine.dispose()

    def _refuse_if_damaged(self) -> None:
        if self.file and damage_mark(self.file).exists():
            raise engines.Damaged(str(self), "as an earlier reading found")

    @contextmanager
    def _write_transaction(self) -> Iterator[sa.Connection]:
        """Open a write transaction without checking the schema's revision, as `writing` does."""
        self._refuse_if_damaged()
        with self._writer_lock, self._transaction(engines.begin_writing(self.engine)) as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sa.Connection]:
        """Open a transaction that starts with the SQL `begin`, and commits when the block ends."""
        with self._translate_errors():
            connection, _ = engines.connect_and_run(self.engine, begin)
            with connection, connection.begin():
                yield connection

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        """Turn driver errors into `Failure`, and mark the file if one shows it to be damaged."""
        try:
            with engines.translate_errors(self._name):
                yield
        except engines.Damaged as damage:
            if self.file and damage.cause != engines.GARBLED:  # garbled text spoils only one value
                with suppress(OSError):
                    damage_mark(self.file).touch()
            raise

    def _bring_up_to_date(self) -> None:
        """Create the schema, or back up an older one and migrate it."""
        latest = upgrade.REVISIONS[-1]
        with self.reading() as connection:
            revision = upgrade.revision_of(connection, str(self))
        if revision == latest:
            return
        if revision is None:
            self._before_creating()
        with self.exclusive() as connection:
            if upgrade.revision_of(connection, str(self)) not in (None, latest):
                backup = snapshots.write(
                    connection, snapshots.dated_path(self.backups, "before-upgrade")
                )
                _log.warning("Upgrading the database. Its backup is %s", backup)
            upgrade.migrate(connection, latest)


class ExistingDatabase(Database):
    """A database that must exist already, so that a mistyped name does not create a new one."""

    def _before_creating(self) -> None:
        if self.file != engines.default_file():
            raise NotFound(
                f"There is no Arcani database at {self}. Check --db or ARCANI_DB. "
                "To start one there, use: arcani campaign new, roster new or restore"
            )


def damage_mark(file: Path) -> Path:
    """Return the path of the marker file that stops all writing to a damaged database."""
    return Path(f"{file}-damaged")


@cache
def _connect_worker(url: sa.URL) -> Database:
    """Connect a worker process to a database that its parent has already checked and upgraded."""
    database = Database.__new__(Database)
    database.url, database.file = url, engines.file_of(url)
    database._connect()
    return database


def _lock_tables(connection: sa.Connection) -> None:
    """Lock every PostgreSQL table, in the order that other writers use, to avoid a deadlock."""
    quoted = connection.dialect.identifier_preparer.quote
    tables = sa.inspect(connection).get_table_names()
    for table in sorted(
        tables, key=lambda name: (name not in ("campaigns", "raids", "rosters"), name)
    ):
        connection.exec_driver_sql(f"LOCK TABLE {quoted(table)} IN EXCLUSIVE MODE")
