"""Rosters, their figures and their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "rosters",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("secret", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_rosters"),
        sa.UniqueConstraint("key", name="uq_rosters_key"),
    )
    op.create_table(
        "roster_figures",
        *_of_a_roster("roster_figures"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("figure", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("roster", "number", name="pk_roster_figures"),
        sa.UniqueConstraint("roster", "key", name="uq_roster_figures_roster"),
    )
    op.create_table(
        "roster_log",
        *_of_a_roster("roster_log"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("about", sa.Integer),
        sa.Column("detail", sa.Text, nullable=False),
        sa.Column("request", sa.Text),
        sa.PrimaryKeyConstraint("roster", "number", name="pk_roster_log"),
        sa.UniqueConstraint("roster", "request", name="uq_roster_log_roster"),
    )
    op.create_index("ix_roster_log_roster", "roster_log", ["roster", "kind", "number"])
    op.create_index("ix_roster_log_about", "roster_log", ["about", "roster"])
    op.create_table(
        "roster_parts",
        *_of_a_roster("roster_parts"),
        sa.Column("entry", sa.Integer, nullable=False),
        sa.Column("figure", sa.Integer, nullable=False),
        sa.Column("before", sa.Text),
        sa.Column("milestone", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("roster", "entry", "figure", name="pk_roster_parts"),
    )
    op.create_index("ix_roster_parts_roster", "roster_parts", ["roster", "figure", "entry"])


def _of_a_roster(table: str) -> tuple[sa.Column[int], sa.ForeignKeyConstraint]:
    return (
        sa.Column("roster", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(
            ["roster"], ["rosters.id"], name=f"fk_{table}_roster", ondelete="CASCADE"
        ),
    )
