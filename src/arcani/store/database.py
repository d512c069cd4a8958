"""Connections and transactions, alike on SQLite and PostgreSQL."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from platformdirs import user_data_path

from arcani.errors import Failure, Refused
from arcani.store.upgrade import bring_up_to_date

_WAIT_FOR_WRITER_SECONDS = 60


class Database:
    """One Arcani database: a file path or a URL, else `ARCANI_DB`, else the user's data folder."""

    def __init__(self, where: str | PathLike[str] | None = None) -> None:
        self.url = locate(where)
        self.engine = _sqlite(self.url) if self.is_sqlite else _postgresql(self.url)
        try:
            bring_up_to_date(self)
        except BaseException:
            self.close()
            raise

    @property
    def is_sqlite(self) -> bool:
        return self.url.get_backend_name() == "sqlite"

    def __str__(self) -> str:
        return str(self.url.database if self.is_sqlite else self.url.set(query={}))

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """A transaction that sees one moment, whatever is written meanwhile."""
        if self.is_sqlite:
            return self._transaction(begin="BEGIN")
        return self._transaction(isolation_level="REPEATABLE READ")

    def writing(self) -> AbstractContextManager[sa.Connection]:
        """A transaction that happens whole or not at all.

        SQLite admits one writer at a time. On PostgreSQL, begin by selecting the campaign's or
        roster's row `with_for_update()`, which gives the same guarantee for that one.
        """
        return self._transaction(begin="BEGIN IMMEDIATE")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self, **options: Any) -> Iterator[sa.Connection]:
        try:
            with (
                self.engine.connect() as connection,
                connection.execution_options(**options).begin(),
            ):
                yield connection
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            raise Failure(f"The database {self} cannot be used just now: {cause}.") from None


def locate(where: str | PathLike[str] | None) -> sa.URL:
    given = os.fspath(where or os.environ.get("ARCANI_DB") or "")
    if "://" not in given:
        path = Path(given).expanduser() if given else user_data_path("arcani", False) / "arcani.db"
        return sa.URL.create("sqlite", database=str(path))
    try:
        url = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("unreadable")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database:
        return url
    raise Refused("The database must be a file's path, or a URL like postgresql://user@host/name.")


def _sqlite(url: sa.URL) -> sa.Engine:
    path = Path(url.database or "")
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # it holds every secret
    except OSError as error:
        raise Failure(f"Cannot create the database {path}: {error.strerror}.") from None
    # Errors would otherwise quote their statement's values, secrets among them.
    engine = sa.create_engine(
        url, connect_args={"timeout": _WAIT_FOR_WRITER_SECONDS}, hide_parameters=True
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None  # transactions begin below, not when the driver guesses
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        if connection.execute("PRAGMA page_count").fetchone() == (0,):
            _use_write_ahead_log(connection)

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))

    return engine


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Let readers and a writer work at once. SQLite will not wait for a lock here, so we do."""
    give_up = time.monotonic() + _WAIT_FOR_WRITER_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.01)


def _postgresql(url: sa.URL) -> sa.Engine:
    try:
        return sa.create_engine(url, pool_pre_ping=True, hide_parameters=True)
    except ImportError:
        raise Failure("PostgreSQL needs Arcani's postgresql extra; see docs/hosting.md.") from None
