"""Each campaign's deadline settings, and the state of its current deadline."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from arcani.store.campaign_tables import campaign_key, campaigns
from arcani.store.campaigns import StoredCampaign
from arcani.store.schema import Timestamp, metadata
from arcani.store.settings import SettingsTable

timers = sa.Table(
    "timers",
    metadata,
    campaign_key(),
    sa.Column("schedule", sa.Text),
    sa.Column("paused", sa.Boolean, nullable=False),
    sa.Column("remind_hours", sa.Integer, nullable=False),
    sa.Column("bot_after", sa.Integer, nullable=False),
    sa.Column("missed", sa.JSON, nullable=False),
    sa.Column("stand_ins", sa.JSON, nullable=False),
    sa.Column("due", Timestamp),
    sa.Column("reminder", Timestamp),
    sa.Column("held", sa.Boolean, nullable=False),
    sa.Column("trouble", sa.Text),
)


class Timer(NamedTuple):
    schedule: str | None = None
    paused: bool = False
    remind_hours: int = 24
    bot_after: int = 0
    """A bot takes over a kingdom after this many missed turns in a row. 0 means never."""
    missed: Mapping[str, int] = {}
    """How many turns in a row each absent player has missed."""
    stand_ins: Sequence[str] = ()
    """The kingdoms that a bot plays only until their players return."""
    due: datetime | None = None
    reminder: datetime | None = None
    held: bool = False
    """Whether the players have been told that the turn waits for a table battle."""
    trouble: str | None = None
    """Why the turn failed to resolve when it was due."""

    @property
    def choices(self) -> dict[str, Any]:
        """The fields that the host sets."""
        chosen = ("schedule", "paused", "remind_hours", "bot_after")
        return {what: getattr(self, what) for what in chosen}


_TIMERS = SettingsTable(timers, Timer)


def timer_of(game: StoredCampaign) -> Timer:
    """Return the deadline settings, cached for this transaction."""
    return _TIMERS.load(game)


def save_timer(game: StoredCampaign, timer: Timer) -> None:
    game.note_changes("timer", timer_of(game).choices, timer.choices)
    _TIMERS.save(game, timer._asdict())


def due(connection: sa.Connection, now: datetime, *, reminders: bool) -> dict[str, int]:
    """Return the open turn of each campaign whose deadline has passed, earliest first.

    With `reminders`, campaigns whose reminder is due are included.
    """
    come = (timers.c.due <= now) | (timers.c.reminder <= now if reminders else sa.false())
    query = sa.select(campaigns.c.name, campaigns.c.turn).join(timers)
    query = query.where(~campaigns.c.over, ~timers.c.paused, come).order_by(timers.c.due)
    return dict(connection.execute(query).all())
