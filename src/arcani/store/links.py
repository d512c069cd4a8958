"""Secret links. Only a hash is stored, so a copy of the database opens no seat."""

import hashlib
import secrets
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from arcani.store.database import Database
from arcani.store.schema import metadata

_TOKEN_BYTES = 20

links = sa.Table(
    "links",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("kingdom", sa.Text, nullable=False, key="holder"),
    sa.UniqueConstraint("role", "subject", "holder"),
)

# One statement, which both databases accept, so that two issuers of one link cannot collide.
_UPSERT = sa.text(
    "INSERT INTO links (digest, role, subject, kingdom) VALUES (:digest, :role, :subject, :holder)"
    " ON CONFLICT (role, subject, kingdom) DO UPDATE SET digest = excluded.digest"
)


class Role(StrEnum):
    HOST = "host"
    SEAT = "seat"
    ROSTER = "roster"
    OPPONENT = "opponent"
    RAID = "raid"
    SPECTATOR = "spectator"
    INVITATION = "invitation"
    RAID_INVITATION = "raid-invitation"
    USED_RAID_INVITATION = "used-raid-invitation"


class Grant(NamedTuple):
    """What a link gives access to."""

    role: Role
    subject: str = ""
    """The name of the campaign, roster or raid. The host's link has none."""
    holder: str = ""
    """The kingdom in a campaign, or the side in a raid."""


def issue(connection: sa.Connection, grant: Grant, token: str | None = None) -> str:
    """Store and return a token for `grant`, a new one unless given. The old one is revoked."""
    token = token or secrets.token_hex(_TOKEN_BYTES)
    row = {"digest": _digest(token), **grant._asdict()}
    connection.execute(_UPSERT, row)
    return token


def revoke(connection: sa.Connection, grant: Grant) -> None:
    connection.execute(links.delete().filter_by(**grant._asdict()))


def revoke_all(connection: sa.Connection, role: Role, subject: str) -> None:
    connection.execute(links.delete().filter_by(role=role, subject=subject))


def spend(connection: sa.Connection, token: str, role: Role) -> bool:
    """Revoke this token if it has that role, and return whether it had."""
    ended = connection.execute(links.delete().filter_by(digest=_digest(token), role=role))
    return ended.rowcount > 0


def subjects(connection: sa.Connection, role: Role, holder: str) -> set[str]:
    """Return every subject that has a link of this role for this kingdom or side."""
    return set(connection.scalars(sa.select(links.c.subject).filter_by(role=role, holder=holder)))


def issued(connection: sa.Connection, role: Role, subject: str = "") -> list[Grant]:
    """Return the grants of this role and subject that have a link."""
    rows = connection.scalars(sa.select(links.c.holder).filter_by(role=role, subject=subject))
    return [Grant(role, subject, holder) for holder in sorted(rows)]


def look_up(database: Database, token: str) -> Grant | None:
    """Return what a token gives access to, or None if it is unknown or revoked."""
    rows = database.rows(
        "SELECT role, subject, kingdom FROM links WHERE digest = ?", _digest(token)
    )
    return next((Grant(Role(role), subject, holder) for role, subject, holder in rows), None)


def in_use(connection: sa.Connection, token: str) -> bool:
    """Whether the token belongs to a link that still works."""
    return bool(connection.scalar(sa.select(links.c.role).filter_by(digest=_digest(token))))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
