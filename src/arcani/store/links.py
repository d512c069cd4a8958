"""Secret links. Only a hash is stored, so a copy of the database opens no seat."""

import hashlib
import secrets
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from arcani.store.schema import metadata

_TOKEN_BYTES = 20

links = sa.Table(
    "links",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("kingdom", sa.Text, nullable=False),
    sa.UniqueConstraint("role", "subject", "kingdom"),
)

_BY_DIGEST = links.select().where(links.c.digest == sa.bindparam("digest"))
# One statement, so that two who issue the same link at once do not collide. Both databases take it.
_REPLACE = sa.text(
    "INSERT INTO links (digest, role, subject, kingdom) VALUES (:digest, :role, :subject, :kingdom)"
    " ON CONFLICT (role, subject, kingdom) DO UPDATE SET digest = excluded.digest"
)


class Role(StrEnum):
    HOST = "host"
    SEAT = "seat"
    ROSTER = "roster"
    OPPONENT = "opponent"


class Grant(NamedTuple):
    """What a link opens. `subject` is the campaign's or roster's name; the host has none."""

    role: Role
    subject: str = ""
    kingdom: str = ""


def issue(connection: sa.Connection, grant: Grant, token: str | None = None) -> str:
    """A new token for `grant`, or the one given. It ends the one before."""
    token = token or secrets.token_hex(_TOKEN_BYTES)
    row = {"digest": _digest(token), **grant._asdict()}
    connection.execute(_REPLACE, row)
    return token


def revoke(connection: sa.Connection, grant: Grant) -> None:
    connection.execute(links.delete().filter_by(**grant._asdict()))


def revoke_all(connection: sa.Connection, role: Role, subject: str) -> None:
    connection.execute(links.delete().filter_by(role=role, subject=subject))


def issued(connection: sa.Connection, role: Role, subject: str = "") -> list[Grant]:
    rows = connection.scalars(sa.select(links.c.kingdom).filter_by(role=role, subject=subject))
    return [Grant(role, subject, kingdom) for kingdom in sorted(rows)]


def look_up(connection: sa.Connection, token: str) -> Grant | None:
    row = connection.execute(_BY_DIGEST, {"digest": _digest(token)}).first()
    return Grant(Role(row.role), row.subject, row.kingdom) if row else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
