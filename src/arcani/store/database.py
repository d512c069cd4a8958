"""Transactions, alike on SQLite and PostgreSQL."""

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
"""A transaction. Outside the store it is only handed on."""

_log = logging.getLogger("arcani")
_SOLE_USE = int.from_bytes(b"arcani")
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
            self._look_over(self.file)
        self._connect()
        try:
            self._bring_up_to_date()
        except BaseException:
            self.engine.dispose()
            raise

    def _before_creating(self) -> None:
        """Called if there is no database yet. A subclass may refuse to make one."""

    def _look_over(self, file: Path) -> None:
        """A large file is read whole only if it has been found damaged, or must be upgraded."""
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
        # SQLite's own writers wait by sleeping and looking again, which is slow and unfair.
        self._one_writer: AbstractContextManager[Any] = RLock() if self.file else nullcontext()

    def __reduce__(self) -> tuple[object, tuple[sa.URL]]:
        """A worker process gets the address, and connects for itself."""
        return _joined, (self.url,)

    def __str__(self) -> str:
        return self._name

    @cached_property
    def _name(self) -> str:
        return str(self.file or self.url.set(query={}))

    @property
    def backups(self) -> Path:
        """The folder for backups that are given no other."""
        return (self.file.parent if self.file else engines.data_folder()) / "backups"

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """A transaction that sees one moment, whatever is written meanwhile."""
        return self._transaction(engines.begin_reading(self.engine))

    def rows(self, sql: str, *values: object) -> list[Any]:
        """One SELECT by itself, with `?` for each value, at a fraction of a transaction's cost."""
        with self._explained():
            connection, rows = engines.connect_and_run(self.engine, sql, *values)
            connection.close()
            return rows

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that happens whole or not at all.

        SQLite admits one writer at a time. On PostgreSQL, begin by selecting the campaign's or
        roster's row `with_for_update()`, which gives the same guarantee for that one.
        """
        with self._changing() as connection:
            upgrade.known_revision(connection, str(self))  # a newer Arcani may have come meanwhile
            yield connection

    @contextmanager
    def exclusive(self) -> Iterator[sa.Connection]:
        """A transaction beside which nobody writes anything at all."""
        with self._changing() as connection:
            if not self.file:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_SOLE_USE)))
                _lock_tables(connection)
            yield connection

    def check(self) -> None:
        """Raise `Failure` unless it can be read just now."""
        self._refuse_if_damaged()
        with self.reading() as connection:
            upgrade.known_revision(connection, str(self))

    def check_every_page(self) -> None:
        """Raise `Failure` if a SQLite file is damaged anywhere."""
        if self.file:
            with self.reading() as connection:
                engines.check_every_page(connection, str(self))

    def checkpoint(self) -> None:
        """Fold SQLite's log into the file, so that a copy of the file alone holds everything."""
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
    def _changing(self) -> Iterator[sa.Connection]:
        self._refuse_if_damaged()
        with self._one_writer, self._transaction(engines.begin_writing(self.engine)) as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sa.Connection]:
        with self._explained():
            connection, _ = engines.connect_and_run(self.engine, begin)
            with connection, connection.begin():
                yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with engines.translate_errors(self._name):
                yield
        except engines.Damaged as damage:
            if self.file and damage.cause != engines.GARBLED:  # which spoils only one value
                with suppress(OSError):
                    damage_mark(self.file).touch()
            raise

    def _bring_up_to_date(self) -> None:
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
    """For work that starts nothing, where a mistyped name must not make a new database."""

    def _before_creating(self) -> None:
        if self.file != engines.default_file():
            raise NotFound(
                f"There is no Arcani database at {self}. Check --db or ARCANI_DB. "
                "To start one there, use: arcani campaign new, roster new or restore"
            )


def damage_mark(file: Path) -> Path:
    """While this empty file exists, no process writes to the database."""
    return Path(f"{file}-damaged")


@cache
def _joined(url: sa.URL) -> Database:
    """One that the process which sent it has already checked and brought up to date."""
    database = Database.__new__(Database)
    database.url, database.file = url, engines.file_of(url)
    database._connect()
    return database


def _lock_tables(connection: sa.Connection) -> None:
    """Those that other writers lock first come first, or each could wait for the other."""
    quoted = connection.dialect.identifier_preparer.quote
    tables = sa.inspect(connection).get_table_names()
    for table in sorted(
        tables, key=lambda name: (name not in ("campaigns", "raids", "rosters"), name)
    ):
        connection.exec_driver_sql(f"LOCK TABLE {quoted(table)} IN EXCLUSIVE MODE")
