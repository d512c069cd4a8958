"""The keys of changes already made, so that one sent again after a lost answer is made once."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import sqlalchemy as sa

from arcani.errors import Conflict
from arcani.store.campaign_tables import campaigns
from arcani.store.campaigns import StoredCampaign
from arcani.store.schema import metadata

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
    """The first change to a campaign within this block is stored together with the key."""
    token = _unspent.set([key])
    try:
        yield
    finally:
        _unspent.reset(token)


def spend_key(game: StoredCampaign) -> None:
    if unspent := _unspent.get([]):
        row = {"campaign": game.row.id, "key": unspent.pop(), "at": int(time.time())}
        if not game.connection.execute(_ADD, row).first():
            raise AlreadyMade("That change has been made already.")


def forget_old(game: StoredCampaign) -> None:
    old = requests.c.at < int(time.time()) - _KEPT_SECONDS
    game.connection.execute(requests.delete().filter_by(campaign=game.row.id).where(old))
