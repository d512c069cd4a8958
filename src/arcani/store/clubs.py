"""A campaign's club settings: how many battles go to the table, and with which rosters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from arcani.store.campaign_tables import campaign_key
from arcani.store.campaigns import StoredCampaign
from arcani.store.ids import Uid
from arcani.store.schema import metadata
from arcani.store.settings import SettingsTable

clubs = sa.Table(
    "clubs",
    metadata,
    campaign_key(),
    sa.Column("tables", sa.Integer),
    sa.Column("rosters", sa.JSON, nullable=False),
    sa.Column("legions", sa.JSON, nullable=False),
    sa.Column("rolled", sa.JSON, nullable=False),
)


class ClubRow(NamedTuple):
    tables: int | None = None
    """With None, every battle between people goes to the table."""
    rosters: Mapping[str, Sequence[Uid]] = {}
    """Each kingdom's rosters, the main one first. Any may have been deleted since."""
    legions: Mapping[str, Uid] = {}
    """The roster that a legion uses instead of the main one, by `Kingdom/Legion`."""
    rolled: Sequence[str] = ()
    """The names of the raids that were rolled on the chart. No rewind offers one again."""


_CLUBS = SettingsTable(clubs, ClubRow)


def club_of(game: StoredCampaign) -> ClubRow:
    """Return the club's settings, cached for this transaction."""
    return _CLUBS.load(game)


def save_club(game: StoredCampaign, club: ClubRow) -> None:
    before = club_of(game)
    game.note_change("tables", before.tables, club.tables)
    game.note_changes("rosters", before.rosters, club.rosters)
    game.note_changes("legion", before.legions, club.legions)
    _CLUBS.save(game, club._asdict())
