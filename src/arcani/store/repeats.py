"""Request keys, by which a change that is sent again after a lost answer is made only once.

A request's key goes to the first change that it makes, and is stored in the same transaction: a
campaign's in the table here, and a roster's with the entry in its log.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

import sqlalchemy as sa

from arcani.errors import Conflict
from arcani.store.campaign_tables import campaigns
from arcani.store.schema import metadata

if TYPE_CHECKING:  # a roster's commands need none of Intrigue
    from arcani.store.campaigns import StoredCampaign

KEY_PATTERN = r"^[!-~]{1,80}$"

_KEPT_SECONDS = 30 * 24 * 3600

requests = sa.Table(
    "requests",
    metadata,
    sa.Column("campaign", sa.ForeignKey(campaigns.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("at", sa.BigInteger, nullable=False),  # seconds since 1970
)

_ADD = sa.text(
    "INSERT INTO requests (campaign, key, at) VALUES (:campaign, :key, :at)"
    " ON CONFLICT DO NOTHING RETURNING key"
)
# A list, since a route's threads get copies of the context and must see the key taken.
_unspent: ContextVar[list[str]] = ContextVar("unspent")


class AlreadyMade(Conflict):
    """A change with this key is stored already."""


@contextmanager
def keyed(key: str) -> Iterator[None]:
    """Give this key to the first change that is made within the block."""
    token = _unspent.set([key])
    try:
        yield
    finally:
        _unspent.reset(token)


def take_key() -> str | None:
    """Return the current request's key, unless an earlier change has taken it."""
    unspent = _unspent.get([])
    return unspent.pop() if unspent else None


def spend_key(game: "StoredCampaign") -> None:
    """Store the request's key with a campaign, or raise `AlreadyMade` if it is there already."""
    if key := take_key():
        row = {"campaign": game.row.id, "key": key, "at": int(time.time())}
        if not game.connection.execute(_ADD, row).first():
            raise AlreadyMade("That change has been made already.")


def forget_old(game: "StoredCampaign") -> None:
    """Delete a campaign's keys that are over 30 days old."""
    old = requests.c.at < int(time.time()) - _KEPT_SECONDS
    game.connection.execute(requests.delete().filter_by(campaign=game.row.id).where(old))
