"""A SQLite database as one run of bytes, for a browser that keeps it outside the file system."""

from pathlib import Path

from arcani.errors import Failure
from arcani.store import engines
from arcani.store.database import Database, damage_mark


def read_database(database: Database) -> bytes:
    """No transaction may be open."""
    with engines.translate_errors(str(database)), database.engine.connect() as connection:
        busy, *_ = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()
    if busy:
        raise Failure(f"The database {database} is too busy just now. Try again.")
    return _file(database).read_bytes()


def may_have_changed(database: Database) -> bool:
    """Since the last `image_of`. A change goes to SQLite's log first, and that emptied it."""
    log = Path(f"{_file(database)}-wal")
    return not log.exists() or log.stat().st_size > 0


def replace_database(database: Database, image: bytes) -> None:
    """In place of all that it holds. An empty one is set up, and an older one is migrated."""
    file = _file(database)
    database.engine.dispose()
    for part in (Path(f"{file}-wal"), Path(f"{file}-shm"), damage_mark(file)):
        part.unlink(missing_ok=True)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(image)
    Database(file).close()


def _file(database: Database) -> Path:
    assert database.file  # PostgreSQL has no image
    return database.file
