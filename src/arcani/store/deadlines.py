"""Each campaign's timer."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from arcani.store.campaign_tables import campaigns
from arcani.store.campaigns import StoredCampaign
from arcani.store.schema import metadata


class Moment(sa.TypeDecorator[datetime]):
    """Whole seconds since 1970, which no database can read in a zone of its own."""

    impl = sa.BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> int | None:
        return None if value is None else int(value.timestamp())

    def process_result_value(self, value: int | None, dialect: sa.Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


timers = sa.Table(
    "timers",
    metadata,
    sa.Column("campaign", sa.ForeignKey(campaigns.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("schedule", sa.Text),
    sa.Column("paused", sa.Boolean, nullable=False),
    sa.Column("remind_hours", sa.Integer, nullable=False),
    sa.Column("bot_after", sa.Integer, nullable=False),
    sa.Column("missed", sa.JSON, nullable=False),
    sa.Column("stand_ins", sa.JSON, nullable=False),
    sa.Column("due", Moment),
    sa.Column("reminder", Moment),
    sa.Column("held", sa.Boolean, nullable=False),
    sa.Column("trouble", sa.Text),
)


class Timer(NamedTuple):
    schedule: str | None = None
    paused: bool = False
    remind_hours: int = 24
    bot_after: int = 0
    """So many missed turns in a row hand a kingdom to a bot. With 0, none do."""
    missed: Mapping[str, int] = {}
    stand_ins: Sequence[str] = ()
    """The kingdoms that a bot plays only until their players return."""
    due: datetime | None = None
    reminder: datetime | None = None
    held: bool = False
    """The players have been told that the turn waits for a table battle."""
    trouble: str | None = None

    @property
    def choices(self) -> dict[str, Any]:
        """The fields that the host sets."""
        chosen = ("schedule", "paused", "remind_hours", "bot_after")
        return {what: getattr(self, what) for what in chosen}


_TIMER = sa.select(*timers.c[Timer._fields]).where(timers.c.campaign == sa.bindparam("id"))
_read: WeakKeyDictionary[StoredCampaign, Timer] = WeakKeyDictionary()


def timer_of(game: StoredCampaign) -> Timer:
    """Return the deadline settings, cached for this transaction."""
    if game not in _read:
        row = game.connection.execute(_TIMER, {"id": game.row.id}).first()
        _read[game] = Timer._make(row) if row else Timer()
    return _read[game]


def save_timer(game: StoredCampaign, timer: Timer) -> None:
    game.note_change("schedule", timer_of(game).choices, timer.choices)
    del _read[game]
    game.connection.execute(timers.delete().filter_by(campaign=game.row.id))
    game.connection.execute(timers.insert().values(campaign=game.row.id, **timer._asdict()))


def due(connection: sa.Connection, now: datetime, *, reminders: bool) -> dict[str, int]:
    """The open turn of each campaign whose deadline has come, or its reminder. Earliest first."""
    come = (timers.c.due <= now) | (timers.c.reminder <= now if reminders else sa.false())
    query = sa.select(campaigns.c.name, campaigns.c.turn).join(timers)
    query = query.where(~campaigns.c.over, ~timers.c.paused, come).order_by(timers.c.due)
    return dict(connection.execute(query).all())
