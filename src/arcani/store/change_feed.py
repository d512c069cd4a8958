"""Record what has just changed, so that every server process can update the pages that wait.

A topic stands for a campaign, one seat of it, or a roster. Its mark is a random value that is
replaced at each change. The rows are in the table `pulses`.
"""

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
    sa.Column("mark", sa.Text, nullable=False),  # random, and new with each change
    sa.Column("at", sa.BigInteger, nullable=False, index=True),  # seconds since 1970
)

_UPSERT = sa.text(
    "INSERT INTO pulses (topic, mark, at) VALUES (:topic, :mark, :at)"
    " ON CONFLICT (topic) DO UPDATE SET mark = excluded.mark, at = excluded.at"
)


def topic(subject: str, kingdom: str = "") -> str:
    """Return the topic of a campaign, a seat or a roster: a hash, as the row outlives the name."""
    return hashlib.sha256(f"{fold(subject)}\0{kingdom}".encode()).hexdigest()[:16]


def publish(connection: sa.Connection, subject: str, kingdom: str = "") -> None:
    """Record a change to a campaign or roster, or to one kingdom's seat.

    Call this last in a transaction, so that its time is close to the commit's.
    """
    row = {"topic": topic(subject, kingdom), "mark": secrets.token_hex(4), "at": int(time.time())}
    connection.execute(_UPSERT, row)


def changed_since(database: Database, at: float) -> dict[str, str]:
    """Return the mark of each topic that has changed since `at`, in seconds since 1970."""
    return dict(database.rows("SELECT topic, mark FROM pulses WHERE at >= ?", int(at)))
