"""What a club adds to a campaign, and no rule reads: shields, its players' names and a picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import sqlalchemy as sa

from arcani.declared import from_json, to_json
from arcani.errors import NotFound
from arcani.formats.pictures import Backdrop, Picture
from arcani.store import clock, raids
from arcani.store.campaign_tables import campaign_key
from arcani.store.campaigns import StoredCampaign
from arcani.store.schema import metadata
from arcani.store.settings import SettingsTable

SPARE_PICTURE_DAYS = 90
"""How long an unused picture is kept, since an editor's draft may still refer to it."""

pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
    sa.Column("day", sa.Integer, nullable=False),  # when it was last saved, as a date's ordinal
)

seasons = sa.Table(
    "seasons",
    metadata,
    campaign_key(),
    sa.Column("shields", sa.JSON, nullable=False),
    sa.Column("players", sa.JSON, nullable=False),
    sa.Column("backdrop", sa.JSON(none_as_null=True)),
)

_UPSERT_PICTURE = sa.text(
    "INSERT INTO pictures (digest, data, day) VALUES (:digest, :data, :day)"
    " ON CONFLICT (digest) DO UPDATE SET day = excluded.day"
)


@dataclass(frozen=True)
class Season:
    """A campaign's shields, players' names and map picture."""

    shields: Mapping[str, int] = field(default_factory=dict)
    players: Mapping[str, str] = field(default_factory=dict)
    """The name of the player who claimed each kingdom's seat."""
    backdrop: Backdrop | None = None


_SEASONS: SettingsTable[Season] = SettingsTable(seasons, lambda **row: from_json(Season, row))


def season_of(game: StoredCampaign) -> Season:
    return _SEASONS.load(game)


def save_season(game: StoredCampaign, season: Season) -> None:
    before = season_of(game)
    game.note_change("shields", before.shields, season.shields)
    game.note_change("picture", before.backdrop, season.backdrop)
    game.note_changes("player", before.players, season.players)
    _SEASONS.save(game, to_json(season))


def save_picture(connection: sa.Connection, picture: Picture) -> None:
    """Store a picture under its digest, and delete any that have long been unused."""
    today = clock.now().toordinal()
    used = [one["digest"] for one in connection.scalars(sa.select(seasons.c.backdrop)) if one]
    spare = pictures.c.digest.not_in(used) & (pictures.c.day < today - SPARE_PICTURE_DAYS)
    if digests := set(connection.scalars(sa.select(pictures.c.digest).where(spare))):
        # Finding a raid's picture means unpacking the raid, so one that is in use is dated afresh.
        in_raids = pictures.c.digest.in_(digests & raids.pictures_in_use(connection))
        connection.execute(pictures.update().where(in_raids).values(day=today))
        connection.execute(pictures.delete().where(spare))
    connection.execute(
        _UPSERT_PICTURE, {"digest": picture.digest, "data": picture.data, "day": today}
    )


def load_picture(connection: sa.Connection, digest: str) -> Picture:
    data = connection.scalar(sa.select(pictures.c.data).filter_by(digest=digest))
    if data is None:
        raise NotFound("The server does not have that picture. Choose its file again.")
    return Picture(bytes(data))
