"""How a campaign meets the table: how many battles go there, and with which rosters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from arcani.store.campaign_tables import campaigns
from arcani.store.campaigns import StoredCampaign
from arcani.store.ids import Uid
from arcani.store.schema import metadata

clubs = sa.Table(
    "clubs",
    metadata,
    sa.Column("campaign", sa.ForeignKey(campaigns.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("tables", sa.Integer),
    sa.Column("rosters", sa.JSON, nullable=False),
    sa.Column("legions", sa.JSON, nullable=False),
    sa.Column("rolled", sa.JSON, nullable=False),
)


class ClubRow(NamedTuple):
    tables: int | None = None
    """With None, every battle between people goes to the table."""
    rosters: Mapping[str, Sequence[Uid]] = {}
    """Each kingdom's. The first is its main one, and any may have been deleted since."""
    legions: Mapping[str, Uid] = {}
    """By `Kingdom/Legion`, the roster that it has in place of the main one."""
    rolled: Sequence[str] = ()
    """The raids that were left to the chart, by name. No rewind offers one again."""


_CLUB = sa.select(*clubs.c[ClubRow._fields]).where(clubs.c.campaign == sa.bindparam("id"))
_read: WeakKeyDictionary[StoredCampaign, ClubRow] = WeakKeyDictionary()


def club_of(game: StoredCampaign) -> ClubRow:
    """Return the club's settings, cached for this transaction."""
    if game not in _read:
        row = game.connection.execute(_CLUB, {"id": game.row.id}).first()
        _read[game] = ClubRow._make(row) if row else ClubRow()
    return _read[game]


def save_club(game: StoredCampaign, club: ClubRow) -> None:
    before = club_of(game)
    game.note_change("tables", before.tables, club.tables)
    game.note_changes("rosters", before.rosters, club.rosters)
    game.note_changes("legion", before.legions, club.legions)
    del _read[game]
    game.connection.execute(clubs.delete().filter_by(campaign=game.row.id))
    game.connection.execute(clubs.insert().values(campaign=game.row.id, **club._asdict()))
