"""Bringing a database to this release's schema."""

from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa

from arcani.errors import Failure

if TYPE_CHECKING:
    from arcani.store.database import Database

MIGRATIONS = Path(__file__).with_name("migrations")
# Read from the files' names, because importing Alembic would slow every command.
REVISIONS = sorted(file.name[1:5] for file in MIGRATIONS.glob("versions/v????_*.py"))
_MIGRATION_LOCK = int.from_bytes(b"arcani")


def bring_up_to_date(database: "Database") -> None:
    with database.reading() as connection:
        if _revision(database, connection) == REVISIONS[-1]:
            return
    with database.writing() as connection:
        if not database.is_sqlite:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        migrate(connection, REVISIONS[-1])


def migrate(connection: sa.Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def _revision(database: "Database", connection: sa.Connection) -> str | None:
    tables = sa.inspect(connection).get_table_names()
    if not tables:
        return None
    if "arcani_version" not in tables:
        raise Failure(f"{database} is not an Arcani database. It was left untouched.")
    revision: str = connection.scalar(sa.text("SELECT version_num FROM arcani_version"))
    if revision not in REVISIONS:
        raise Failure(
            f"{database} was written by a newer Arcani. It was left untouched; upgrade to open it."
        )
    return revision
