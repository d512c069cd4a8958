"""Find which revision of the schema a database has, and migrate it to a later one."""

from pathlib import Path
from threading import Lock

import sqlalchemy as sa

from arcani.errors import Failure

MIGRATIONS = Path(__file__).with_name("migrations")
# Read from the files' names, because importing Alembic would slow every command.
REVISIONS = sorted(file.name[1:5] for file in MIGRATIONS.glob("versions/v????_*.py"))
VERSION_TABLE = "arcani_version"

_ALEMBIC = Lock()  # Alembic keeps its state in globals


def revision_of(connection: sa.Connection, name: str) -> str | None:
    """Return the schema's revision, or None if the database is empty.

    Raises `Failure` if it belongs to another program, or to a newer Arcani.
    """
    tables = sa.inspect(connection).get_table_names()
    if tables and VERSION_TABLE not in tables:
        raise Failure(f"{name} is not an Arcani database. It was left untouched.")
    return known_revision(connection, name) if tables else None


def known_revision(connection: sa.Connection, name: str) -> str:
    """Return the revision of an Arcani database, or raise `Failure` if it is newer than we know."""
    revision = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if revision not in REVISIONS:
        raise Failure(
            f"The database {name} was written by a newer Arcani. "
            "It was left untouched; upgrade Arcani to open it."
        )
    return str(revision)


def migrate(connection: sa.Connection, revision: str) -> None:
    """Upgrade the schema to that revision."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _ALEMBIC:
        command.upgrade(config, revision)
