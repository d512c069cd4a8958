"""The addresses that get notices (channels), and the queue of notices for each."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from arcani.store import clock
from arcani.store.campaign_tables import campaigns
from arcani.store.campaigns import StoredCampaign
from arcani.store.schema import Timestamp, metadata

# Neither table reuses an id, since a row may be deleted while its notice is being sent.

channels = sa.Table(
    "channels",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column(
        "campaign", sa.ForeignKey(campaigns.c.id, ondelete="CASCADE"), nullable=False, index=True
    ),
    sa.Column("kingdom", sa.Text),  # null for the whole group
    sa.Column("address", sa.Text, nullable=False),
    sa.Column("sent", Timestamp),
    sa.Column("failures", sa.Integer, nullable=False, default=0),  # in a row
    sa.Column("trouble", sa.Text),
    sa.Column("retry", Timestamp),
    sa.Column("claimed", Timestamp),  # reserved by one sending process until then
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
    sa.Column("expires", Timestamp, nullable=False),
    # A discreet notice leaves no trace on its channel, where a host who plays would see it.
    sa.Column("discreet", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("retry", Timestamp),  # for a discreet notice; the others use their channel's
    sqlite_autoincrement=True,
)

_NOT_DISCREET = sa.not_(notices.c.discreet)


class ChannelRow(NamedTuple):
    id: int
    kingdom: str | None
    address: str
    sent: datetime | None
    trouble: str | None
    waiting: int


class Claimed(NamedTuple):
    """A notice that one process has claimed, and is about to send."""

    id: int
    title: str
    body: str
    address: str
    discreet: bool


def channels_of(game: StoredCampaign) -> list[ChannelRow]:
    """Return the campaign's channels, each with a count of its queued notices."""
    waiting = sa.select(sa.func.count()).where(notices.c.channel == channels.c.id, _NOT_DISCREET)
    query = sa.select(*channels.c[ChannelRow._fields[:-1]], waiting.scalar_subquery())
    query = query.where(channels.c.campaign == game.row.id).order_by(channels.c.id)
    return list(map(ChannelRow._make, game.connection.execute(query)))


def add_channel(game: StoredCampaign, kingdom: str | None, address: str) -> int:
    """Store an address for a kingdom, or with None for the group, and return its id."""
    added = channels.insert().values(campaign=game.row.id, kingdom=kingdom, address=address)
    return int(game.connection.execute(added.returning(channels.c.id)).scalar_one())


def remove_channel(connection: sa.Connection, channel: int) -> None:
    connection.execute(channels.delete().filter_by(id=channel))


def change_channel(connection: sa.Connection, channel: int, **values: Any) -> None:
    """Set these columns of a channel's row."""
    connection.execute(channels.update().filter_by(id=channel).values(values))


def failures_of(connection: sa.Connection, channel: int) -> int:
    """Return how many attempts in a row have failed on this channel."""
    return connection.scalar(sa.select(channels.c.failures).filter_by(id=channel)) or 0


def enqueue(connection: sa.Connection, channel: int, **notice: Any) -> None:
    """Queue a notice, replacing any fleeting one that is still queued."""
    connection.execute(notices.delete().filter_by(channel=channel, fleeting=True))
    connection.execute(notices.insert().values(channel=channel, **notice))


def enqueue_discreet(connection: sa.Connection, channel: int, **notice: Any) -> None:
    """Queue a notice that the host must not see, replacing any other such that is queued."""
    connection.execute(notices.delete().filter_by(channel=channel, discreet=True))
    row = {"channel": channel, "fleeting": False, "discreet": True, **notice}
    connection.execute(notices.insert().values(row))


def postpone(connection: sa.Connection, notice: int, until: datetime) -> None:
    connection.execute(notices.update().filter_by(id=notice).values(retry=until))


def copy_waiting(connection: sa.Connection, sources: list[int], channel: int) -> int:
    """Copy the notices queued on the `sources` to a channel, each once, and return how many."""
    query = sa.select(*notices.c["title", "body", "fleeting", "expires"]).order_by(notices.c.id)
    rows = dict.fromkeys(
        connection.execute(query.where(notices.c.channel.in_(sources), _NOT_DISCREET))
    )
    for row in rows:
        connection.execute(notices.insert().values(channel=channel, **row._asdict()))
    return len(rows)


def waiting(connection: sa.Connection) -> dict[int, str]:
    """Return the campaign's name for each channel with a notice to send now. Failing ones last."""
    query = sa.select(channels.c.id, campaigns.c.name).join(campaigns)
    query = query.where(_free(), channels.c.id.in_(sa.select(notices.c.channel).where(_due())))
    rows = connection.execute(query.order_by(channels.c.failures, channels.c.id))
    return dict(rows.all())


def claim(connection: sa.Connection, channel: int, span: timedelta) -> Claimed | None:
    """Reserve a channel for `span` and return its oldest notice, or None if it is busy or empty."""
    free = sa.select(channels.c.address).filter_by(id=channel).where(_free())
    if not (address := connection.scalar(free.with_for_update(key_share=True))):
        return None
    ours = notices.c.channel == channel
    connection.execute(notices.delete().where(ours, notices.c.expires <= clock.now()))
    oldest = notices.select().where(ours, _due()).order_by(notices.c.id).limit(1)
    if not (row := connection.execute(oldest).first()):
        return None
    change_channel(connection, channel, claimed=clock.now() + span)
    return Claimed(row.id, row.title, row.body, address, row.discreet)


def delete(connection: sa.Connection, notice: int) -> None:
    connection.execute(notices.delete().filter_by(id=notice))


def delete_all(connection: sa.Connection) -> None:
    connection.execute(notices.delete())


def _due() -> sa.ColumnElement[bool]:
    """Build the condition that a notice is not postponed."""
    return notices.c.retry.is_(None) | (notices.c.retry <= clock.now())


def _free() -> sa.ColumnElement[bool]:
    """Build the condition that a channel is neither claimed nor waiting for a retry."""
    waits = (channels.c.retry, channels.c.claimed)
    return sa.and_(*(until.is_(None) | (until <= clock.now()) for until in waits))
