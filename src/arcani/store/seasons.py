"""What a club adds to a campaign, and no rule reads: shields, its players' names and a picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import sqlalchemy as sa

from arcani.declared import from_json, to_json
from arcani.errors import NotFound
from arcani.formats.pictures import Backdrop, Picture
from arcani.store import clock
from arcani.store.campaign_tables import campaigns
from arcani.store.campaigns import StoredCampaign
from arcani.store.schema import metadata

SPARE_PICTURE_DAYS = 90
"""One that no campaign has may still be in an editor's draft."""

pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
    sa.Column("day", sa.Integer, nullable=False),  # when it last came, as a date's ordinal
)

seasons = sa.Table(
    "seasons",
    metadata,
    sa.Column("campaign", sa.ForeignKey(campaigns.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("shields", sa.JSON, nullable=False),
    sa.Column("players", sa.JSON, nullable=False),
    sa.Column("backdrop", sa.JSON(none_as_null=True)),
)

_KEEP_PICTURE = sa.text(
    "INSERT INTO pictures (digest, data, day) VALUES (:digest, :data, :day)"
    " ON CONFLICT (digest) DO UPDATE SET day = excluded.day"
)
_SEASON = sa.select(*seasons.c["shields", "players", "backdrop"]).where(
    seasons.c.campaign == sa.bindparam("id")
)


@dataclass(frozen=True)
class Season:
    shields: Mapping[str, int] = field(default_factory=dict)
    players: Mapping[str, str] = field(default_factory=dict)
    """By kingdom, the name under which its seat was claimed."""
    backdrop: Backdrop | None = None


def season_of(game: StoredCampaign) -> Season:
    row = game.connection.execute(_SEASON, {"id": game.row.id}).mappings().first()
    season: Season = from_json(Season, dict(row or {}))
    return season


def save_season(game: StoredCampaign, season: Season) -> None:
    before = season_of(game)
    game.note_change("shields", before.shields, season.shields)
    game.note_change("picture", before.backdrop, season.backdrop)
    game.note_changes("player", before.players, season.players)
    game.connection.execute(seasons.delete().filter_by(campaign=game.row.id))
    game.connection.execute(seasons.insert().values(campaign=game.row.id, **to_json(season)))


def save_picture(connection: sa.Connection, picture: Picture) -> None:
    today = clock.now().toordinal()
    used = [one["digest"] for one in connection.scalars(sa.select(seasons.c.backdrop)) if one]
    spare = pictures.c.digest.not_in(used) & (pictures.c.day < today - SPARE_PICTURE_DAYS)
    connection.execute(pictures.delete().where(spare))
    connection.execute(
        _KEEP_PICTURE, {"digest": picture.digest, "data": picture.data, "day": today}
    )


def load_picture(connection: sa.Connection, digest: str) -> Picture:
    data = connection.scalar(sa.select(pictures.c.data).filter_by(digest=digest))
    if data is None:
        raise NotFound("The server does not have that picture. Choose its file again.")
    return Picture(bytes(data))
