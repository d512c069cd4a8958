"""Each campaign's timer, and the notices that wait to go out."""

from datetime import UTC, datetime

import sqlalchemy as sa

from arcani.store.campaigns import campaigns
from arcani.store.schema import metadata


class Moment(sa.TypeDecorator[datetime]):
    """Whole seconds since 1970, which no database can read in a zone of its own."""

    impl = sa.BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> int | None:
        return None if value is None else int(value.timestamp())

    def process_result_value(self, value: int | None, dialect: sa.Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


timers = sa.Table(
    "timers",
    metadata,
    sa.Column("campaign", sa.ForeignKey(campaigns.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("schedule", sa.Text),
    sa.Column("paused", sa.Boolean, nullable=False),
    sa.Column("remind_hours", sa.Integer, nullable=False),
    sa.Column("bot_after", sa.Integer, nullable=False),
    sa.Column("missed", sa.JSON, nullable=False),
    sa.Column("stand_ins", sa.JSON, nullable=False),
    sa.Column("due", Moment),
    sa.Column("reminder", Moment),
    sa.Column("held", sa.Boolean, nullable=False),
    sa.Column("trouble", sa.Text),
)

# Neither table gives a number out twice, for a row may be deleted while a sender has it in hand.

channels = sa.Table(
    "channels",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column(
        "campaign", sa.ForeignKey(campaigns.c.id, ondelete="CASCADE"), nullable=False, index=True
    ),
    sa.Column("kingdom", sa.Text),  # null for the whole group
    sa.Column("address", sa.Text, nullable=False),
    sa.Column("sent", Moment),
    sa.Column("failures", sa.Integer, nullable=False, default=0),  # in a row
    sa.Column("trouble", sa.Text),
    sa.Column("retry", Moment),
    sa.Column("claimed", Moment),  # one sender has it until then
    sqlite_autoincrement=True,
)

notices = sa.Table(
    "notices",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column(
        "channel", sa.ForeignKey(channels.c.id, ondelete="CASCADE"), nullable=False, index=True
    ),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("fleeting", sa.Boolean, nullable=False),  # the next notice makes it pointless
    sa.Column("expires", Moment, nullable=False),
    sqlite_autoincrement=True,
)
