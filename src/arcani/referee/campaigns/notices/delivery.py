"""Emptying the outbox. No transaction is open while a notice is on its way, so none holds a turn.

A sender claims a channel before it sends, so each notice goes once and in order however many
processes run. Only a sender that dies between sending and noting it causes a repeat.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from arcani.referee.campaigns.notices import courier
from arcani.referee.campaigns.notices.outbox import Notice
from arcani.store import clock
from arcani.store.campaigns import campaigns
from arcani.store.database import Database
from arcani.store.deadlines import channels, notices

_CLAIM = timedelta(minutes=5)
_RETRY_MINUTES = (1, 5, 15, 60)


@dataclass(frozen=True, slots=True)
class Delivery:
    """One attempt. It names no address, so it may go in a log."""

    campaign: str
    channel: int
    sent: bool

    def __str__(self) -> str:
        what = "went out" if self.sent else "failed, and will be tried again"
        return f"{self.campaign}: a notice to address {self.channel} {what}."


def deliver(database: Database) -> Iterator[Delivery]:
    """Send whatever waits, but to channels that failed a short while ago."""
    waiting = sa.select(channels.c.id, campaigns.c.name).join(campaigns)
    waiting = waiting.where(_free(), channels.c.id.in_(sa.select(notices.c.channel)))
    with database.reading() as connection:
        found = connection.execute(waiting.order_by(channels.c.failures, channels.c.id)).all()
    for channel, campaign in found:
        while claimed := _claim(database, channel):
            address, row = claimed
            trouble = courier.send(address, Notice(row.title, row.body))
            with database.writing() as connection:
                note(connection, channel, trouble, claimed=None)
                if not trouble:
                    connection.execute(notices.delete().filter_by(id=row.id))
            yield Delivery(campaign, channel, sent=not trouble)


def note(connection: sa.Connection, channel: int, trouble: str | None, **more: Any) -> None:
    """How an attempt went, for the host to see and for the next attempt to wait by."""
    if trouble:
        failures = connection.scalar(sa.select(channels.c.failures).filter_by(id=channel)) or 0
        wait = timedelta(minutes=_RETRY_MINUTES[min(failures, len(_RETRY_MINUTES) - 1)])
        more |= {"failures": failures + 1, "retry": clock.now() + wait}
    else:
        more |= {"failures": 0, "retry": None, "sent": clock.now()}
    connection.execute(channels.update().filter_by(id=channel).values(trouble=trouble, **more))


def _free() -> sa.ColumnElement[bool]:
    waits = (channels.c.retry, channels.c.claimed)
    return sa.and_(*(until.is_(None) | (until <= clock.now()) for until in waits))


def _claim(database: Database, channel: int) -> tuple[str, sa.Row[*tuple[Any, ...]]] | None:
    """The channel's address and its oldest notice, unless another sender has it."""
    ours = notices.c.channel == channel
    with database.writing() as connection:
        free = sa.select(channels.c.address).filter_by(id=channel).where(_free())
        if not (address := connection.scalar(free.with_for_update(key_share=True))):
            return None
        connection.execute(notices.delete().where(ours, notices.c.expires <= clock.now()))
        oldest = notices.select().where(ours).order_by(notices.c.id).limit(1)
        if not (row := connection.execute(oldest).first()):
            return None
        until = clock.now() + _CLAIM
        connection.execute(channels.update().filter_by(id=channel).values(claimed=until))
        return address, row
