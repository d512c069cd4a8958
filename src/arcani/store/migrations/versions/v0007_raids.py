"""Raids, their sides and their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    campaign = sa.ForeignKey("campaigns.id", name="fk_raids_campaign", ondelete="CASCADE")
    op.create_table(
        "raids",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("campaign", sa.Integer, campaign),
        sa.Column("kingdom", sa.Text, nullable=False),
        sa.Column("origin", sa.LargeBinary, nullable=False),
        sa.Column("friendly", sa.Boolean, nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("automatic", sa.Boolean, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("winner", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_raids"),
        sa.UniqueConstraint("key", name="uq_raids_key"),
    )
    op.create_index("ix_raids_campaign", "raids", ["campaign"])
    roster = sa.ForeignKey("rosters.id", name="fk_raid_sides_roster", ondelete="SET NULL")
    op.create_table(
        "raid_sides",
        _of_a_raid("raid_sides"),
        sa.Column("side", sa.Text, nullable=False),
        sa.Column("roster", sa.Integer, roster),
        sa.Column("numbers", sa.JSON, nullable=False),
        sa.Column("hand", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("raid", "side", name="pk_raid_sides"),
    )
    op.create_index("ix_raid_sides_roster", "raid_sides", ["roster"])
    op.create_table(
        "raid_acts",
        _of_a_raid("raid_acts"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("raid", "number", name="pk_raid_acts"),
    )


def _of_a_raid(table: str) -> sa.Column[int]:
    raid = sa.ForeignKey("raids.id", name=f"fk_{table}_raid", ondelete="CASCADE")
    return sa.Column("raid", sa.Integer, raid, nullable=False)
