"""Summaries for lists and last reports, pulses for waiting pages, and the keys of changes."""

import json
import zlib

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("status", sa.JSON(none_as_null=True)))
    op.add_column(
        "campaigns", sa.Column("all_ready", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("entries", sa.Column("rolls", sa.LargeBinary))
    _copy_rolls(op.get_bind())
    op.create_table(
        "pulses",
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("mark", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("topic", name="pk_pulses"),
    )
    op.create_index("ix_pulses_at", "pulses", ["at"])
    campaign = sa.ForeignKey("campaigns.id", name="fk_requests_campaign", ondelete="CASCADE")
    op.create_table(
        "requests",
        sa.Column("campaign", sa.Integer, campaign, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("campaign", "key", name="pk_requests"),
    )


def _copy_rolls(connection: sa.Connection) -> None:
    packed = (sa.column(name, sa.LargeBinary) for name in ("body", "rolls"))
    entries = sa.table("entries", *map(sa.column, ("campaign", "number", "act")), *packed)
    turns = sa.select(entries.c.campaign, entries.c.number).filter_by(act="resolve")
    for campaign, number in connection.execute(turns).all():
        which = (entries.c.campaign == campaign) & (entries.c.number == number)
        body = connection.execute(sa.select(entries.c.body).where(which)).scalar_one()
        try:
            rolls = json.loads(zlib.decompress(body))["rolls"]
        except (TypeError, ValueError, zlib.error):
            continue  # one damaged turn must not shut every campaign; its readers are told
        copy = zlib.compress(json.dumps(rolls).encode())
        connection.execute(entries.update().where(which).values(rolls=copy))
