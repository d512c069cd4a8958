"""Write and read backup files: a SQLite database in gzip, even if taken from PostgreSQL."""

import gzip
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import sqlalchemy as sa

from arcani.errors import Failure, Problem, Refused
from arcani.formats.source import GZIP, SQLITE
from arcani.store import clock, drafts, engines, temp_folders, upgrade

SUFFIX = ".db.gz"

_ROWS_AT_A_TIME = 200


def dated_path(folder: Path, label: str) -> Path:
    """Return an unused path in the folder for a backup, named by the label and the time."""
    stem = f"{label}-{clock.now():%Y%m%dT%H%M%SZ}"
    paths = (folder / f"{stem}{f'_{n}' if n else ''}{SUFFIX}" for n in count())
    return next(path for path in paths if not os.path.lexists(path))


def write(source: sa.Connection, file: Path) -> Path:
    """Write all that the transaction sees to a backup file, which appears whole or not at all."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with temp_folders.private_folder(file.parent) as folder:
            plain, packed = folder / "arcani.db", folder / "packed"
            with _copy_to_sqlite(plain, source, str(file)):
                pass
            packed.touch(0o600)  # it holds every secret
            with plain.open("rb") as rows, packed.open("wb") as stream:
                with gzip.GzipFile("", "wb", compresslevel=3, fileobj=stream) as packing:
                    shutil.copyfileobj(rows, packing)
                stream.flush()
                os.fsync(stream.fileno())
            packed.replace(file)
    except OSError as error:
        raise Failure(f"Cannot write the backup {file}: {error.strerror}.") from None
    except Failure as failure:
        raise Failure(f"No backup was written. {failure}") from None
    return file


@contextmanager
def open_backup(file: Path) -> Iterator[sa.Connection]:
    """Open a checked copy of a backup, or of a plain database, migrated to the current schema."""
    with temp_folders.private_folder() as folder:
        plain, copy = _decompress(file, folder / "unpacked.db"), folder / "copy.db"
        try:
            with engines.inspect_file(plain) as source:
                engines.check_every_page(source, str(plain))
                if not upgrade.revision_of(source, str(file)):
                    raise Failure("It is empty.")
                with _copy_to_sqlite(copy, source, str(copy)) as connection:
                    upgrade.migrate(connection, upgrade.REVISIONS[-1])
        except engines.Damaged as damage:
            raise _refusal(file, f"It is damaged ({damage.cause}).") from None
        except Failure as failure:
            raise _refusal(file, str(failure)) from None
        with engines.inspect_file(copy) as connection:
            yield connection


def read_drafts(file: Path) -> dict[str, str]:
    """Return the drafts that a browser put in a backup, which `open_backup` has checked."""
    with (
        temp_folders.private_folder() as folder,
        engines.inspect_file(_decompress(file, folder / "unpacked.db")) as backup,
    ):
        return drafts.drafts_in(backup)


def replace_rows(source: sa.Connection, target: sa.Connection) -> None:
    """Replace every row of `target` with those of `source`. They must have the same schema."""
    shape = sa.MetaData()
    shape.reflect(target, only=lambda name, _: name != upgrade.VERSION_TABLE)
    for table in reversed(shape.sorted_tables):
        target.execute(table.delete())
    for table in shape.sorted_tables:
        columns = [sa.column(column.name, _portable(column.type)) for column in table.columns]
        alike = sa.table(table.name, *columns)
        everything = alike.select().execution_options(yield_per=_ROWS_AT_A_TIME)
        with source.execute(everything) as rows:
            for some in rows.mappings().partitions(_ROWS_AT_A_TIME):
                target.execute(alike.insert(), list(map(dict, some)))
        if (
            target.dialect.name == "postgresql"
            and (serial := table.autoincrement_column) is not None
        ):
            sequence = sa.func.pg_get_serial_sequence(table.name, serial.name)
            # A sequence is not rolled back with a failed restore, so it only ever goes up.
            highest = sa.func.greatest(sa.func.max(serial), sa.func.nextval(sequence))
            target.execute(sa.select(sa.func.setval(sequence, highest)))


def _portable(kind: sa.types.TypeEngine[object]) -> sa.types.TypeEngine[object]:
    """Return the equivalent of a column type that works on both databases."""
    return sa.JSON(none_as_null=True) if isinstance(kind, sa.JSON) else kind.as_generic()


@contextmanager
def _copy_to_sqlite(path: Path, source: sa.Connection, name: str) -> Iterator[sa.Connection]:
    """Copy the source's schema and rows to a new SQLite file, and yield a transaction on it."""
    engine = engines.sqlite_engine(sa.URL.create("sqlite", database=str(path)))
    revision = upgrade.known_revision(source, name)
    try:
        with engines.translate_errors(name), engine.begin() as connection:
            connection.exec_driver_sql(engines.begin_writing(engine))
            upgrade.migrate(connection, revision)
            replace_rows(source, connection)
            yield connection
        # Closing would fold the log into the file too, but says nothing if the disk is full.
        with engines.translate_errors(name), engine.connect() as connection:
            connection.connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        engine.dispose()


def _decompress(file: Path, plain: Path) -> Path:
    """Decompress a backup to `plain` and return that, or `file` if it is a plain database."""
    try:
        with file.open("rb") as stream:
            head = stream.read(len(SQLITE))
    except OSError as error:
        raise _refusal(file, f"Cannot read the file: {error.strerror}.") from None
    if head == SQLITE:
        return file
    if not head.startswith(GZIP):
        fault = "This is not an Arcani backup."
        if head.startswith(b"{"):
            fault += " For a campaign's export, use: arcani campaign import"
        raise _refusal(file, fault)
    try:
        with gzip.open(file) as packed, plain.open("wb") as rows:
            shutil.copyfileobj(packed, rows)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise _refusal(file, "The backup is cut short or damaged. Try an earlier one.") from None
    except OSError as error:
        raise Failure(f"Cannot unpack {file} into {plain.parent}: {error.strerror}.") from None
    return plain


def _refusal(file: Path, fault: str) -> Refused:
    return Refused(Problem(f"{fault} Nothing was restored.", str(file)))
