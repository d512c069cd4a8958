"""Raids: a setup that never changes, a log that only grows, and what each side has handed in."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic import Field

from arcani.declared import Key, Keys, from_json, to_json
from arcani.names import fold, is_control
from arcani.raid.acts import Act, Fight
from arcani.raid.events import Played
from arcani.raid.orders import Order
from arcani.raid.rules import Rules
from arcani.raid.state import Phase, Raid, Setup, Side
from arcani.store.campaign_tables import PackedJson, campaigns
from arcani.store.entries import BoundMission
from arcani.store.ids import Uid
from arcani.store.rosters import rosters
from arcani.store.rules import load_raid
from arcani.store.schema import metadata

raids = sa.Table(
    "raids",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("key", sa.Text, nullable=False, unique=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("campaign", sa.ForeignKey(campaigns.c.id, ondelete="CASCADE"), index=True),
    sa.Column("kingdom", sa.Text, nullable=False),  # whose mission it is, in a campaign
    sa.Column("origin", PackedJson, nullable=False),
    sa.Column("friendly", sa.Boolean, nullable=False),  # nothing goes back to the rosters
    sa.Column("site", sa.Text, nullable=False),  # this and the rest are copies, for lists
    sa.Column("automatic", sa.Boolean, nullable=False),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("phase", sa.Text, nullable=False),
    sa.Column("winner", sa.Text),
    sa.Column("uid", sa.Text, nullable=False, server_default="0"),
)


def _of_a_raid() -> sa.Column[int]:
    return sa.Column("raid", sa.ForeignKey(raids.c.id, ondelete="CASCADE"), primary_key=True)


sides = sa.Table(
    "raid_sides",
    metadata,
    _of_a_raid(),
    sa.Column("side", sa.Text, primary_key=True),
    sa.Column("roster", sa.Text, index=True),  # its uid
    sa.Column("figures", sa.JSON, nullable=False),
    sa.Column("hand", sa.JSON, nullable=False),
)

acts = sa.Table(
    "raid_acts",
    metadata,
    _of_a_raid(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("body", PackedJson, nullable=False),
)

_ITS_ROSTER = sides.c.roster == rosters.c.uid
_Raid = Annotated[Raid, Keys("Raid", setup=None)]


@dataclass(frozen=True, slots=True)
class RaidStart:
    """All that a raid starts from. It is kept as JSON, since the commitment is to that."""

    secret: str
    commitment: str
    practice: bool
    engine: int
    rules: Any
    setup: Any
    mission: Annotated[BoundMission | None, Field(exclude_if=lambda value: not value)] = None


@dataclass(frozen=True, slots=True)
class RaidEntry:
    """An act, and what came of it."""

    act: Act
    played: Annotated[Played, Keys("Played", raid=Key(kind=_Raid))]


@dataclass(frozen=True, slots=True)
class Hand:
    """What one side has handed in since the last act."""

    orders: tuple[Order, ...] = ()
    ready: bool = False
    fight: Fight | None = None


@dataclass(frozen=True, slots=True)
class Party:
    """The roster that a side's figures came from, and each one's uid by his name in the raid."""

    roster: Uid
    figures: Mapping[str, Uid]


@dataclass(frozen=True, slots=True)
class Summary:
    """A raid's line in a list. Both sides know all of it, but for the rosters."""

    name: str
    site: str
    automatic: bool
    turn: int
    phase: Phase
    winner: Side | None
    rosters: dict[Side, str] = field(default_factory=dict)


def key_of(name: str, campaign: int | None = None) -> str:
    """Return a raid's lookup key. A campaign's raids have a prefix that no name can have."""
    key = fold(name)
    if campaign is not None:
        return f"{campaign}/{key}"
    return "" if "/" in key or any(map(is_control, key)) else key


def create(
    connection: sa.Connection,
    name: str,
    uid: str,
    origin: RaidStart,
    parties: Mapping[Side, Party],
    *,
    friendly: bool,
    campaign: int | None = None,
    kingdom: str = "",
) -> bool:
    """Add a raid. Return False if the name is taken, even by a transaction running now."""
    row = {"key": key_of(name, campaign), "name": name, "campaign": campaign, "kingdom": kingdom}
    row |= {"site": origin.setup["site"]["name"], "automatic": origin.setup["automatic"]}
    opening = {"uid": uid, "turn": 1, "phase": Phase.SNEAKING.value, "friendly": friendly}
    insert = raids.insert().values(**row, **opening, origin=to_json(origin))
    try:
        with connection.begin_nested():
            raid = connection.execute(insert.returning(raids.c.id)).scalar_one()
    except sa.exc.IntegrityError:
        return False
    for side in Side:
        party = to_json(parties[side]) if side in parties else {"figures": {}}
        row = {"raid": raid, "side": side.value, "hand": to_json(Hand())}
        connection.execute(sides.insert().values(**row, **party))
    return True


def summaries(connection: sa.Connection) -> list[Summary]:
    """List the raids that are no campaign's, the newest first."""
    shown = raids.c["id", "name", "site", "automatic", "turn", "phase", "winner"]
    rows = connection.execute(sa.select(*shown).filter_by(campaign=None).order_by(-raids.c.id))
    found = {
        raid: Summary(name, site, automatic, turn, Phase(phase), Side(winner) if winner else None)
        for raid, name, site, automatic, turn, phase, winner in rows
    }
    for raid, side, roster in connection.execute(
        sa.select(sides.c.raid, sides.c.side, rosters.c.name).join(rosters, _ITS_ROSTER)
    ):
        if raid in found:
            found[raid].rosters[Side(side)] = roster
    return list(found.values())


def pictures_in_use(connection: sa.Connection) -> set[str]:
    """Return the digest of each photograph that a raid's site has."""
    origins = connection.scalars(sa.select(raids.c.origin).filter_by(campaign=None))
    return {digest for one in origins if (digest := one["setup"]["site"].get("picture"))}


class StoredRaid:
    """One raid, within one transaction."""

    def __init__(self, connection: sa.Connection, row: sa.Row[Any]) -> None:
        self.connection = connection
        self.id: int = row.id
        self.uid: str = row.uid
        self.name: str = row.name
        self.kingdom: str = row.kingdom
        self.friendly: bool = row.friendly
        self.in_campaign = row.campaign is not None
        self.origin: RaidStart = from_json(RaidStart, row.origin)
        self.setup: Setup = from_json(Setup, self.origin.setup)
        self.rules = _rules(json.dumps(self.origin.rules))
        self.audience: tuple[str, str] = (row.campaign_name or row.name, row.kingdom)
        """The subject and the seat whose pages a change concerns."""
        bodies = sa.select(acts.c.body).filter_by(raid=row.id).order_by(acts.c.number)
        self.steps: list[RaidEntry] = [
            from_json(RaidEntry, body, setup=self.setup) for body in connection.scalars(bodies)
        ]
        held = connection.execute(sides.select().filter_by(raid=row.id)).all()
        self.hands: dict[Side, Hand] = {Side(s.side): from_json(Hand, s.hand) for s in held}
        self.parties = {Side(s.side): Party(s.roster, s.figures) for s in held if s.roster}

    def hand_in(self, side: Side, hand: Hand) -> None:
        """Store what a side has handed in, in place of what it had."""
        self.hands[side] = hand
        ours = sides.update().filter_by(raid=self.id, side=side.value)
        self.connection.execute(ours.values(hand=to_json(hand)))

    def append(self, step: RaidEntry) -> None:
        self.steps.append(step)
        row = {"raid": self.id, "number": len(self.steps), "body": to_json(step)}
        self.connection.execute(acts.insert(), row)
        for side in Side:
            self.hand_in(side, Hand())
        now = step.played.raid
        copied = {"turn": now.turn, "phase": now.phase.value}
        ours = raids.update().filter_by(id=self.id)
        self.connection.execute(ours.values(**copied, winner=now.winner and now.winner.value))

    def delete(self) -> None:
        self.connection.execute(raids.delete().filter_by(id=self.id))


def of_campaign(connection: sa.Connection, campaign: int) -> Iterator[StoredRaid]:
    """Yield each raid that a campaign's kingdoms have begun, the oldest first."""
    query = sa.select(raids.c.key).filter_by(campaign=campaign).order_by(raids.c.id)
    for key in connection.scalars(query).all():
        if stored := find(connection, key):
            yield stored


def find(connection: sa.Connection, key: str, *, lock: bool = False) -> StoredRaid | None:
    """Return a raid. With `lock`, whoever else would change it waits for this transaction."""
    owner = sa.select(campaigns.c.name).where(campaigns.c.id == raids.c.campaign)
    query = sa.select(raids, owner.scalar_subquery().label("campaign_name")).filter_by(key=key)
    row = connection.execute(query.with_for_update() if lock else query).first()
    return None if row is None else StoredRaid(connection, row)


@lru_cache(maxsize=32)
def _rules(stored: str) -> Rules:
    return load_raid(json.loads(stored))
