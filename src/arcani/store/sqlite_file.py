"""Read and replace a whole SQLite database as bytes, for a browser that stores it itself."""

from pathlib import Path

from arcani.errors import Failure
from arcani.store import engines
from arcani.store.database import Database, damage_mark


def read_database(database: Database) -> bytes:
    """Return the bytes of the SQLite file, with every change in it. No transaction may be open."""
    with engines.translate_errors(str(database)), database.engine.connect() as connection:
        busy, *_ = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()
    if busy:
        raise Failure(f"The database {database} is too busy just now. Try again.")
    return _file(database).read_bytes()


def may_have_changed(database: Database) -> bool:
    """Whether anything may have been written since the last `read_database`."""
    # Every change goes to SQLite's log first, and `read_database` empties the log.
    log = Path(f"{_file(database)}-wal")
    return not log.exists() or log.stat().st_size > 0


def replace_database(database: Database, data: bytes) -> None:
    """Overwrite the SQLite file with these bytes, and create or migrate its schema if need be."""
    file = _file(database)
    database.engine.dispose()
    for part in (Path(f"{file}-wal"), Path(f"{file}-shm"), damage_mark(file)):
        part.unlink(missing_ok=True)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    Database(file).close()


def _file(database: Database) -> Path:
    assert database.file  # never used with PostgreSQL
    return database.file
