"""Which things have just changed, so that every server process can wake the pages that wait."""

import hashlib
import secrets
import time

import sqlalchemy as sa

from arcani.names import fold
from arcani.store.database import Database
from arcani.store.schema import metadata

pulses = sa.Table(
    "pulses",
    metadata,
    sa.Column("topic", sa.Text, primary_key=True),
    sa.Column("mark", sa.Text, nullable=False),  # another with each change
    sa.Column("at", sa.BigInteger, nullable=False, index=True),  # seconds since 1970
)

_REPLACE = sa.text(
    "INSERT INTO pulses (topic, mark, at) VALUES (:topic, :mark, :at)"
    " ON CONFLICT (topic) DO UPDATE SET mark = excluded.mark, at = excluded.at"
)


def topic(subject: str, kingdom: str = "") -> str:
    """A campaign, one seat of it, or a roster. It is a hash, since the row outlives the name."""
    return hashlib.sha256(f"{fold(subject)}\0{kingdom}".encode()).hexdigest()[:16]


def publish(connection: sa.Connection, subject: str, kingdom: str = "") -> None:
    """Call this last in a transaction, so that its time is close to the commit's."""
    row = {"topic": topic(subject, kingdom), "mark": secrets.token_hex(4), "at": int(time.time())}
    connection.execute(_REPLACE, row)


def changed_since(database: Database, at: float) -> dict[str, str]:
    """The mark of each topic that has changed since then."""
    return dict(database.rows("SELECT topic, mark FROM pulses WHERE at >= ?", int(at)))


def latest_marks(database: Database, subject: str, kingdom: str) -> dict[str, str]:
    """The marks of a campaign and of one seat. While they stay the same, so does all it sees."""
    topics = topic(subject), topic(subject, kingdom)
    return dict(database.rows("SELECT topic, mark FROM pulses WHERE topic IN (?, ?)", *topics))
