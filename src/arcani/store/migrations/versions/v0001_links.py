"""Secret links."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "links",
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("kingdom", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_links"),
        sa.UniqueConstraint("role", "subject", "kingdom", name="uq_links_role"),
    )
