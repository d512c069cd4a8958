"""Campaigns, their seats and their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("commitment", sa.Text, nullable=False),
        sa.Column("practice", sa.Boolean, nullable=False),
        sa.Column("when_ready", sa.Boolean, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("over", sa.Boolean, nullable=False),
        sa.Column("entries", sa.Integer, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("head", sa.Text, nullable=False),
        sa.Column("claims", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_campaigns"),
        sa.UniqueConstraint("key", name="uq_campaigns_key"),
    )
    op.create_table(
        "seats",
        _campaign("seats"),
        sa.Column("kingdom", sa.Text, nullable=False),
        sa.Column("bot", sa.Text),
        sa.Column("orders", sa.JSON),
        sa.Column("ready", sa.Boolean, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("notes", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("campaign", "kingdom", name="pk_seats"),
    )
    op.create_table(
        "entries",
        _campaign("entries"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("opens", sa.Integer, nullable=False),
        sa.Column("act", sa.Text, nullable=False),
        sa.Column("rewound", sa.Boolean, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("campaign", "number", name="pk_entries"),
    )
    op.create_index("ix_entries_opens", "entries", ["campaign", "opens"])
    op.create_index("ix_entries_act", "entries", ["campaign", "act"])


def _campaign(table: str) -> sa.Column[int]:
    owner = sa.ForeignKey("campaigns.id", name=f"fk_{table}_campaign", ondelete="CASCADE")
    return sa.Column("campaign", sa.Integer, owner, nullable=False)
