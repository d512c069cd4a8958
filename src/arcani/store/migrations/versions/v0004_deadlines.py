"""Deadlines and notices."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "timers",
        _owner("timers", "campaign"),
        sa.Column("schedule", sa.Text),
        sa.Column("paused", sa.Boolean, nullable=False),
        sa.Column("remind_hours", sa.Integer, nullable=False),
        sa.Column("bot_after", sa.Integer, nullable=False),
        sa.Column("missed", sa.JSON, nullable=False),
        sa.Column("stand_ins", sa.JSON, nullable=False),
        sa.Column("due", sa.BigInteger),
        sa.Column("reminder", sa.BigInteger),
        sa.Column("held", sa.Boolean, nullable=False),
        sa.Column("trouble", sa.Text),
        sa.PrimaryKeyConstraint("campaign", name="pk_timers"),
    )
    op.create_table(
        "channels",
        sa.Column("id", sa.Integer, nullable=False),
        _owner("channels", "campaign"),
        sa.Column("kingdom", sa.Text),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("sent", sa.BigInteger),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("trouble", sa.Text),
        sa.Column("retry", sa.BigInteger),
        sa.Column("claimed", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_channels"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_channels_campaign", "channels", ["campaign"])
    op.create_table(
        "notices",
        sa.Column("id", sa.Integer, nullable=False),
        _owner("notices", "channel"),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("fleeting", sa.Boolean, nullable=False),
        sa.Column("expires", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_notices"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_notices_channel", "notices", ["channel"])


def _owner(table: str, column: str) -> sa.Column[int]:
    owner = sa.ForeignKey(f"{column}s.id", name=f"fk_{table}_{column}", ondelete="CASCADE")
    return sa.Column(column, sa.Integer, owner, nullable=False)
