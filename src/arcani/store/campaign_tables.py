"""The tables of a campaign: its own row, a seat for each kingdom, and its record of entries."""

import zlib
from typing import Any

import sqlalchemy as sa

from arcani.errors import Failure
from arcani.store.packed import pack, unpack
from arcani.store.schema import metadata


class PackedJson(sa.TypeDecorator[Any]):
    """A column of compressed JSON. The checksum of the compression also detects damage."""

    impl = sa.LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> bytes:
        return pack(value)

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Any:
        try:
            return unpack(value)
        except (TypeError, ValueError, zlib.error):
            raise Failure("A stored turn is damaged. Restore the database from a backup.") from None


def campaign_key() -> sa.Column[int]:
    """Make the column that ties a row to its campaign, as part of the primary key."""
    return sa.Column(
        "campaign", sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True
    )


campaigns = sa.Table(
    "campaigns",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("key", sa.Text, nullable=False, unique=True),  # the name, folded
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("secret", sa.Text, nullable=False),
    sa.Column("commitment", sa.Text, nullable=False),
    sa.Column("practice", sa.Boolean, nullable=False),
    sa.Column("when_ready", sa.Boolean, nullable=False),  # resolve as soon as all are ready
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("over", sa.Boolean, nullable=False),
    sa.Column("entries", sa.Integer, nullable=False),
    sa.Column("origin", sa.Text, nullable=False),  # the digests of its first and latest entries
    sa.Column("head", sa.Text, nullable=False),
    sa.Column("claims", sa.JSON, nullable=False),  # the open turn's results from outside
    sa.Column("status", sa.JSON(none_as_null=True)),  # for lists; null if 1.0 last changed it
    sa.Column("all_ready", sa.Boolean, nullable=False, server_default=sa.false()),
    # The same on every device. A copy beside its original has another, and the same `origin`.
    sa.Column("uid", sa.Text, nullable=False, server_default="0"),
    sa.Column("device", sa.Text, nullable=False, server_default="0"),  # this copy, in `versions`
    sa.Index(None, "uid", unique=True),
)

seats = sa.Table(
    "seats",
    metadata,
    campaign_key(),
    sa.Column("kingdom", sa.Text, primary_key=True),
    sa.Column("bot", sa.Text),
    sa.Column("orders", sa.JSON(none_as_null=True)),  # for the open turn; null until given
    sa.Column("ready", sa.Boolean, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("notes", sa.Text, nullable=False),
    sa.Column("post", sa.Integer, nullable=False, server_default="0"),  # a version for its letters
)

entries = sa.Table(
    "entries",
    metadata,
    campaign_key(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("opens", sa.Integer, nullable=False),  # the turn that is open after it
    sa.Column("act", sa.Text, nullable=False),
    sa.Column("rewound", sa.Boolean, nullable=False),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("body", PackedJson, nullable=False),
    sa.Column("rolls", PackedJson),  # copied from the body: the final report lists all rolls
    sa.Index("ix_entries_opens", "campaign", "opens"),
    sa.Index("ix_entries_act", "campaign", "act"),
)

versions = sa.Table(
    "versions",
    metadata,
    campaign_key(),
    sa.Column("part", sa.Text, primary_key=True),
    sa.Column("device", sa.Text, primary_key=True),
    sa.Column("changes", sa.Integer, nullable=False),
)
