"""Find a database, and connect to it through SQLite or PostgreSQL."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from platformdirs import user_data_path

from arcani.errors import Failure, Refused

WAIT_FOR_WRITER_SECONDS = 60

_POSTGRESQL_DEFAULTS = {
    "application_name": "arcani",
    "client_encoding": "utf8",
    "connect_timeout": "10",
}
_POOL_SIZE = 30  # more than the writers that a server lets through at once
GARBLED = "some text in it is garbled"
_DAMAGE = ("SQLITE_CORRUPT", "XX001", "XX002")  # the last two are PostgreSQL's
# Text that is no file's path: libpq's "host=db password=x", or a mistyped URL.
_NO_PATH = re.compile(
    r"\s*(host|hostaddr|port|dbname|user|service|server|sslmode)\s*=|(.*[\s;])?password\s*="
    r"|postgres(ql)?:|[^/\\]+:[^/\\]*@",
    re.IGNORECASE | re.DOTALL,
)
_HOW_TO_NAME = (
    "The database must be a file's path, or a URL like postgresql://user:password@host/name. "
    "In a password, write @ as %40."
)
# How libpq and psycopg name a server, a user or a database when they cannot connect.
_WHICH_SERVER = re.compile(r"connection to server (on socket|at) .*? failed: ")
_QUOTED = re.compile(r""" (".*?"|'.*?')""")


class Damaged(Failure):
    """The database is corrupt, or is no database at all."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(
            f"The database {name} is damaged ({cause}). It was left untouched. "
            "Bring back a backup with: arcani restore FILE --replace"
        )
        self.cause = cause


def data_folder() -> Path:
    """Return Arcani's folder in the user's data directory."""
    return user_data_path("arcani", False)


def default_file() -> Path:
    """Return the database file that is used when none is named."""
    return data_folder() / "arcani.db"


def locate(where: str | PathLike[str] | None) -> sa.URL:
    """Return the database's URL from a path or a URL, else `ARCANI_DB`, else the default file."""
    given = os.fspath(where or os.environ.get("ARCANI_DB") or "")
    if "://" not in given:
        if _NO_PATH.match(given):
            raise Refused(_HOW_TO_NAME)
        path = Path(given).expanduser() if given else default_file()
        return sa.URL.create("sqlite", database=str(path))
    try:
        url = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("unreadable")
    # After a bare @ in a password, the rest of it would be shown as the host's name.
    if url.get_backend_name() in ("postgres", "postgresql") and "@" not in (url.host or ""):
        return url.set(drivername="postgresql")
    if url.get_backend_name() == "sqlite" and url.database:
        return url
    raise Refused(_HOW_TO_NAME)


def file_of(url: sa.URL) -> Path | None:
    """Return the path of a SQLite database, or None for PostgreSQL."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


@contextmanager
def translate_errors(name: str) -> Iterator[None]:
    """Turn a driver's error into a `Failure` that names the database and quotes no secret."""
    try:
        yield
    except (sa.exc.DBAPIError, sqlite3.Error) as error:
        raw = getattr(error, "orig", error)
        cause = str(raw).strip().partition("\n")[0].rstrip(".")
        code = getattr(raw, "sqlite_errorname", None) or getattr(raw, "sqlstate", None) or ""
        if code == "SQLITE_NOTADB":
            raise Damaged(name, "or is no database at all") from None
        if code.startswith(_DAMAGE):
            raise Damaged(name, cause) from None
        if cause.startswith("Could not decode"):  # it goes on to quote the text
            raise Damaged(name, GARBLED) from None
        if not isinstance(raw, sqlite3.Error):  # any visitor may be shown the cause
            cause = _QUOTED.sub("", _WHICH_SERVER.sub("", cause))
        if code.startswith("SQLITE_IOERR"):
            cause += "; the disk may be full"
        raise Failure(f"The database {name} cannot be used just now: {cause}.") from None
    except sa.exc.TimeoutError:
        raise Failure(f"The database {name} is too busy just now. Try again.") from None


@contextmanager
def inspect_file(path: Path) -> Iterator[sa.Connection]:
    """Open a SQLite file for reading, without changing a byte of it."""
    # A writer folds the log into the file as it closes, and a reader would leave a new log behind.
    mode = "ro" if Path(f"{path.resolve()}-wal").exists() else "rw"
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    connect = partial(sqlite3.connect, uri, timeout=WAIT_FOR_WRITER_SECONDS, uri=True)
    engine = sa.create_engine("sqlite://", creator=connect, poolclass=sa.NullPool)
    with translate_errors(str(path)), engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")
        try:
            # This reads the header and the schema, and notices a file that is cut short.
            connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").all()
        except UnicodeDecodeError:  # SQLite's complaint quotes the damage
            raise Damaged(str(path), GARBLED) from None
        yield connection


def check_every_page(connection: sa.Connection, name: str) -> None:
    """Read a whole SQLite file, and raise `Damaged` if any of it is corrupt."""
    verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
    if verdict != "ok":
        raise Damaged(name, verdict.splitlines()[-1])


def create_file(path: Path) -> None:
    """Create an empty database file that only its owner can read, unless it exists."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # it holds every secret
    except OSError as error:
        raise Failure(f"Cannot create the database {path}: {error.strerror}.") from None


def sqlite_engine(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url,
        connect_args={"timeout": WAIT_FOR_WRITER_SECONDS},
        hide_parameters=True,  # errors would quote their statement's values, secrets among them
        max_overflow=-1,  # a reader never waits for a connection
        pool_use_lifo=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None  # a transaction begins only when we say BEGIN
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        _use_write_ahead_log(connection)

    return engine


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Switch SQLite to WAL mode, retrying while it is locked, so that reads never block writes."""
    give_up = time.monotonic() + WAIT_FOR_WRITER_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_READONLY"):  # so it has no writer
                return
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.01)


def postgresql_engine(url: sa.URL) -> sa.Engine:
    """Make an engine that keeps no state in a session, so that it works behind a pooler."""
    url = url.set(drivername="postgresql+psycopg", query={**_POSTGRESQL_DEFAULTS, **url.query})
    try:
        return sa.create_engine(
            url,
            connect_args={"prepare_threshold": None, "autocommit": True},
            hide_parameters=True,
            pool_size=_POOL_SIZE,
            max_overflow=0,  # one past the pool's size would be closed after each use
            pool_use_lifo=True,
        )
    except ImportError:
        raise Failure("PostgreSQL needs Arcani's postgresql extra; see docs/hosting.md.") from None


def connect_and_run(
    engine: sa.Engine, sql: str, *values: object
) -> tuple[sa.Connection, list[Any]]:
    """Take a connection, run one statement, and return both it and the rows. The caller closes it.

    The statement has `?` for each value, and goes straight to the driver. It doubles as a ping: if
    the server has dropped a pooled connection, the next is tried. So it must be safe to send twice.
    """
    dialect, tries = engine.dialect, 0
    sql = sql if dialect.name == "sqlite" else sql.replace("?", "%s")
    while True:
        connection, tries = engine.connect(), tries + 1
        driver: Any = connection.connection.driver_connection
        try:
            cursor = driver.execute(sql, values)
            return connection, cursor.fetchall() if cursor.description else []
        except BaseException as error:
            if not isinstance(error, dialect.loaded_dbapi.Error):
                connection.close()
                raise
            if dropped := dialect.is_disconnect(error, driver, None):
                connection.invalidate()
            connection.close()
            if not dropped or tries > _POOL_SIZE:
                raise sa.exc.DBAPIError(None, None, error) from None


def begin_reading(engine: sa.Engine) -> str:
    """Return the SQL that starts a read transaction."""
    return "BEGIN" if engine.name == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"


def begin_writing(engine: sa.Engine) -> str:
    """Return the SQL that starts a write transaction, which waits a limited time for locks."""
    if engine.name == "sqlite":
        return "BEGIN IMMEDIATE"
    return f"BEGIN; SET LOCAL lock_timeout = '{WAIT_FOR_WRITER_SECONDS}s'"
