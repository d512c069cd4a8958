"""Letters, who holds each, and notices of post."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _campaign(table: str) -> sa.Column[int]:
    key = sa.ForeignKey("campaigns.id", name=f"fk_{table}_campaign", ondelete="CASCADE")
    return sa.Column("campaign", sa.Integer, key, nullable=False)


def upgrade() -> None:
    op.add_column("seats", sa.Column("post", sa.Integer, nullable=False, server_default="0"))
    op.add_column(
        "notices", sa.Column("discreet", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("notices", sa.Column("retry", sa.BigInteger))
    op.create_table(
        "letters",
        _campaign("letters"),
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("writer", sa.Text),
        sa.Column("sender", sa.Text),
        sa.Column("to", sa.JSON, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("answers", sa.Integer),
        sa.Column("task", sa.Text),
        sa.PrimaryKeyConstraint("campaign", "id", name="pk_letters"),
    )
    op.create_index("ix_letters_turn", "letters", ["campaign", "turn", "writer"])
    op.create_table(
        "letter_copies",
        _campaign("letter_copies"),
        sa.Column("holder", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("letter", sa.Integer, nullable=False),
        sa.Column("how", sa.Text, nullable=False),
        sa.Column("unread", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("campaign", "holder", "number", name="pk_letter_copies"),
    )
    op.create_index(
        "ix_letter_copies_letter", "letter_copies", ["campaign", "letter", "holder"], unique=True
    )
    op.create_table(
        "post_settings",
        _campaign("post_settings"),
        sa.Column("allowed", sa.Text, nullable=False),
        sa.Column("opens_at_end", sa.Boolean, nullable=False),
        sa.Column("muted", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("campaign", name="pk_post_settings"),
    )
