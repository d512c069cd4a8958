"""Send the queued notices. No transaction is open during a send, so none can hold up a turn.

A process claims a channel before it sends, so each notice goes once and in order however many
processes run. Only a process that dies between sending and recording it causes a repeat.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from arcani.referee.campaigns.notices import apprise_client
from arcani.referee.campaigns.notices.outbox import Notice
from arcani.store import clock, notices
from arcani.store.database import Connection, Database

_CLAIM_TIME = timedelta(minutes=5)
_TIMEOUT_SECONDS = 60  # a long gazette goes in many pieces
_RETRY_MINUTES = (1, 5, 15, 60)
_DISCREET_RETRY = timedelta(minutes=15)


@dataclass(frozen=True, slots=True)
class Delivery:
    """One attempt to send a notice. It names no address, so it may go in a log."""

    campaign: str
    channel: int
    sent: bool

    def __str__(self) -> str:
        why = "The campaign's list of addresses says why"
        what = "went out" if self.sent else f"failed, and will be tried again. {why}"
        return f"{self.campaign}: a notice to address {self.channel} {what}."


def deliver(database: Database) -> Iterator[Delivery]:
    """Send the queued notices and yield each attempt, skipping channels that failed recently.

    Notices of letters are not yielded, since the host could learn from them who gets letters.
    """
    with database.reading() as connection:
        waiting = notices.waiting(connection)
    for channel, campaign in waiting.items():
        while claimed := _claim(database, channel):
            notice = Notice(claimed.title, claimed.body)
            trouble = apprise_client.send(claimed.address, notice, _TIMEOUT_SECONDS)
            with database.writing() as connection:
                if claimed.discreet:
                    notices.change_channel(connection, channel, claimed=None)
                    notices.postpone(connection, claimed.id, clock.now() + _DISCREET_RETRY)
                else:
                    record_attempt(connection, channel, trouble, claimed=None)
                if not trouble:
                    notices.delete(connection, claimed.id)
            if not claimed.discreet:
                yield Delivery(campaign, channel, sent=not trouble)


def record_attempt(connection: Connection, channel: int, trouble: str | None, **more: Any) -> None:
    """Record how an attempt went on its channel, and after a failure when to try again."""
    if trouble:
        failures = notices.failures_of(connection, channel)
        wait = timedelta(minutes=_RETRY_MINUTES[min(failures, len(_RETRY_MINUTES) - 1)])
        more |= {"failures": failures + 1, "retry": clock.now() + wait}
    else:
        more |= {"failures": 0, "retry": None, "sent": clock.now()}
    notices.change_channel(connection, channel, trouble=trouble, **more)


def _claim(database: Database, channel: int) -> notices.Claimed | None:
    with database.writing() as connection:
        return notices.claim(connection, channel, _CLAIM_TIME)
