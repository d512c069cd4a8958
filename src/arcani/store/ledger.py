"""The ledger: every payment that a result has called for, and whether that result still stands."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic import Field, StrictBool

from arcani import limits
from arcani.declared import from_json, to_json
from arcani.store.campaign_tables import campaigns
from arcani.store.campaigns import StoredCampaign
from arcani.store.payments import Payment
from arcani.store.raids import StoredRaid, raids
from arcani.store.schema import metadata

# A row is a campaign's or a raid's, and goes with it. What it has paid then stays paid.
ledger = sa.Table(
    "ledger",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("campaign", sa.ForeignKey(campaigns.c.id, ondelete="CASCADE"), index=True),
    sa.Column("raid", sa.ForeignKey(raids.c.id, ondelete="CASCADE"), index=True),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("stands", sa.Boolean, nullable=False),
    sa.Column("uid", sa.Text, nullable=False),  # this and the next are copies, for queries
    sa.Column("roster", sa.Text, nullable=False, index=True),
    sa.Column("payment", sa.JSON, nullable=False),
)


@dataclass(frozen=True)
class Due:
    """A row of the ledger."""

    turn: Annotated[int, Field(ge=1, le=limits.TURNS + 1)]
    game: str
    """Which of that turn's games it was: a battle's hex, or a raid's name."""
    payment: Payment
    stands: StrictBool = True


def put(owner: StoredCampaign | StoredRaid, dues: Iterable[Due]) -> None:
    """Store these rows, each in place of any for the same payment."""
    for due in dues:
        ours = {**_owned_by(owner), "uid": due.payment.uid}
        owner.connection.execute(ledger.delete().filter_by(**ours))
        row = {**ours, **to_json(due), "roster": due.payment.roster}
        owner.connection.execute(ledger.insert().values(row))


def dues_of(game: StoredCampaign, turn: int | None = None) -> list[Due]:
    """Return a campaign's rows, or those of one turn, the oldest first."""
    query = _select().filter_by(campaign=game.row.id, **({"turn": turn} if turn else {}))
    return _dues(game.connection, query)


def withdraw(game: StoredCampaign, since: int) -> set[str]:
    """Mark the results of that turn and later ones as undone. Return their rosters' uids."""
    undone = ledger.update().filter_by(campaign=game.row.id, stands=True)
    undone = undone.where(ledger.c.turn >= since).values(stands=False)
    return set(game.connection.scalars(undone.returning(ledger.c.roster)))


def release(connection: sa.Connection, campaign: str, uids: Iterable[str]) -> None:
    """Delete these rows from the ledger of the campaign with that uid, if it is here."""
    owner = sa.select(campaigns.c.id).filter_by(uid=campaign).scalar_subquery()
    for uid in uids:
        connection.execute(ledger.delete().filter_by(campaign=owner, uid=uid))


def owed_to(connection: sa.Connection, roster: str) -> list[Due]:
    """Return the rows of one roster, from every campaign and raid."""
    return _dues(connection, _select().filter_by(roster=roster))


def _owned_by(owner: StoredCampaign | StoredRaid) -> dict[str, int]:
    return {"raid": owner.id} if isinstance(owner, StoredRaid) else {"campaign": owner.row.id}


def _select() -> sa.Select[Any]:
    return sa.select(*ledger.c["turn", "game", "payment", "stands"]).order_by(ledger.c.id)


def _dues(connection: sa.Connection, query: sa.Select[Any]) -> list[Due]:
    return [from_json(Due, dict(row)) for row in connection.execute(query).mappings()]
