"""Each campaign's shields, players' names and picture."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "pictures",
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.Column("day", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_pictures"),
    )
    campaign = sa.ForeignKey("campaigns.id", name="fk_seasons_campaign", ondelete="CASCADE")
    op.create_table(
        "seasons",
        sa.Column("campaign", sa.Integer, campaign, nullable=False),
        sa.Column("shields", sa.JSON, nullable=False),
        sa.Column("players", sa.JSON, nullable=False),
        sa.Column("backdrop", sa.JSON),
        sa.PrimaryKeyConstraint("campaign", name="pk_seasons"),
    )
