"""How often a campaign has been rewound, which tells two openings of one turn apart."""

from threading import Lock

import sqlalchemy as sa
from cachetools import LRUCache, cached

from arcani.store.campaign_tables import entries
from arcani.store.campaigns import StoredCampaign
from arcani.store.entries import Rewind

_CACHE_SIZE = 1024


@cached(LRUCache(_CACHE_SIZE), lambda game: game.row.head, Lock())
def count_rewinds(game: StoredCampaign) -> int:
    """Count the campaign's rewinds, including any that were undone, so the count never falls."""
    rewinds = (entries.c.campaign == game.row.id) & (entries.c.act == Rewind.act)
    return game.connection.scalar(sa.select(sa.func.count()).where(rewinds)) or 0
