"""A browser's drafts, in a table that only the pocket edition's backups have.

Restoring copies only the schema's own tables, so a server passes over this one.
"""

from collections.abc import Mapping

import sqlalchemy as sa

from arcani.store import engines, temp_folders

_DRAFTS = sa.Table(
    "device_drafts",
    sa.MetaData(),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)


def with_drafts(database: bytes, drafts: Mapping[str, str]) -> bytes:
    """Return a copy of a SQLite file that also holds these drafts."""
    if not drafts:
        return database
    with temp_folders.private_folder() as folder:
        (file := folder / "backup.db").write_bytes(database)
        engine = sa.create_engine(f"sqlite:///{file}", poolclass=sa.NullPool)
        with engines.translate_errors("for the backup"), engine.begin() as connection:
            _DRAFTS.create(connection)
            rows = [{"name": name, "value": value} for name, value in drafts.items()]
            connection.execute(_DRAFTS.insert(), rows)
        return file.read_bytes()


def drafts_in(backup: sa.Connection) -> dict[str, str]:
    """Return the drafts that a backup holds, by name."""
    if not sa.inspect(backup).has_table(_DRAFTS.name):
        return {}
    return {str(name): str(value) for name, value in backup.execute(_DRAFTS.select())}
