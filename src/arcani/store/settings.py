"""Tables that hold at most one row of settings for each campaign."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from arcani.store.campaigns import StoredCampaign

_Settings = TypeVar("_Settings")


class SettingsTable(Generic[_Settings]):
    """Loads and saves a campaign's row. `build` takes the row's columns as keyword arguments."""

    def __init__(self, table: sa.Table, build: Callable[..., _Settings]) -> None:
        self._table, self._build = table, build
        columns = [column for column in table.c if column is not table.c.campaign]
        self._select = sa.select(*columns).where(table.c.campaign == sa.bindparam("id"))
        self._cache: WeakKeyDictionary[StoredCampaign, _Settings] = WeakKeyDictionary()

    def load(self, game: StoredCampaign) -> _Settings:
        """Return the campaign's settings, or the defaults, cached for this transaction."""
        if game not in self._cache:
            row = game.connection.execute(self._select, {"id": game.row.id}).first()
            self._cache[game] = self._build(**row._asdict()) if row else self._build()
        return self._cache[game]

    def save(self, game: StoredCampaign, columns: Mapping[str, object]) -> None:
        """Replace the campaign's row with these values."""
        self._cache.pop(game, None)
        game.connection.execute(self._table.delete().filter_by(campaign=game.row.id))
        game.connection.execute(self._table.insert().values(campaign=game.row.id, **columns))
