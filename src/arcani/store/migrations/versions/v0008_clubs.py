"""Each campaign's tables, and the rosters tied to it."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    campaign = sa.ForeignKey("campaigns.id", name="fk_clubs_campaign", ondelete="CASCADE")
    op.create_table(
        "clubs",
        sa.Column("campaign", sa.Integer, campaign, nullable=False),
        sa.Column("tables", sa.Integer),
        sa.Column("rosters", sa.JSON, nullable=False),
        sa.Column("legions", sa.JSON, nullable=False),
        sa.Column("rolled", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("campaign", name="pk_clubs"),
    )
