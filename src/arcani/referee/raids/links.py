"""Handing out a raid's links.

One side is handed over by an invitation, which its holder exchanges once for a link that the giver
never sees. A used invitation is kept for as long as the link that it gave, so that it can say so.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from arcani.errors import Conflict, NotFound, Refused
from arcani.raid.checking import players
from arcani.raid.state import Side
from arcani.referee.links import link_to
from arcani.referee.raids.table import RaidTable, announce, named
from arcani.store import links, raids
from arcani.store.database import Connection, Database
from arcani.store.links import Grant, Role
from arcani.store.raids import StoredRaid

BOTH = "both"
"""In place of a side: the link for one phone that is passed across the table."""

INVITATIONS = (Role.RAID_INVITATION, Role.USED_RAID_INVITATION)

_TOKEN_LENGTH = 40
_TAKEN = "A friend has taken the sentries. If he has lost his link, ask your host for a new one."
_USED = "This invitation has been used, and it works only once. Ask for a new one."


class RaidLinks:
    """The links and invitations of the raids that are no campaign's."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, name: str, holder: str, *, by_host: bool = True) -> str:
        """Return an invitation to one side, or for `BOTH` the link for one phone.

        An invitation ends only the side's unused one. The link for one phone ends all the others.
        Once the sentries are taken, only the host may issue anything that shows them.
        """
        with self._changing(name) as stored:
            connection = stored.connection
            if holder != Side.RAIDERS:
                if Side.SENTRIES not in players(stored.setup):
                    raise Refused("The sentries of this raid are automatic, so they have no link.")
                if not by_host and stored.name in _sentries_taken(connection):
                    raise Conflict(_TAKEN)
            if holder == BOTH:
                end_links(connection, stored.name)
            role = Role.RAID if holder == BOTH else Role.RAID_INVITATION
            return link_to(role, links.issue(connection, Grant(role, stored.name, str(holder))))

    def accept(self, invitation: str, key: str) -> str:
        """Exchange an invitation's token for the side's link, which ends any other that shows it.

        The link is made from `key`, a random secret of the caller's. Asking again with the same key
        gives the same link, and any other key is refused.
        """
        grant = links.look_up(self._database, invitation)
        if grant is None or grant.role not in INVITATIONS:
            raise NotFound("This invitation has ended. Ask for a new one.")
        token = hashlib.sha256(f"{invitation} {key}".encode()).hexdigest()[:_TOKEN_LENGTH]
        with self._changing(grant.subject) as stored:
            connection = stored.connection
            if links.spend(connection, invitation, Role.RAID_INVITATION):
                links.issue(connection, grant._replace(role=Role.USED_RAID_INVITATION), invitation)
                links.issue(connection, grant._replace(role=Role.RAID), token)
                links.revoke(connection, Grant(Role.RAID, stored.name, BOTH))
            elif not links.in_use(connection, token):
                raise Conflict(_USED)
        return link_to(Role.RAID, token)

    def is_waiting(self, link: str, name: str, side: str) -> bool:
        """Whether a link is the unused invitation to that side of that raid."""
        grant = links.look_up(self._database, link.partition("#")[2])
        return grant == Grant(Role.RAID_INVITATION, name, side)

    def with_invitations(self) -> set[str]:
        """Return the names of the raids that have an invitation out, used or not."""
        with self._database.reading() as connection:
            return {
                name
                for role in INVITATIONS
                for side in Side
                for name in links.subjects(connection, role, side.value)
            }

    def sentries_taken(self) -> set[str]:
        """Return the names of the raids in which someone has accepted the sentries."""
        with self._database.reading() as connection:
            return _sentries_taken(connection)

    def on_one_phone(self) -> set[str]:
        """Return the names of the raids whose two sides share a phone."""
        with self._database.reading() as connection:
            return links.subjects(connection, Role.RAID, BOTH)

    @contextmanager
    def _changing(self, name: str) -> Iterator[StoredRaid]:
        with self._database.writing() as connection:
            stored = RaidTable(connection, raids.key_of(named(connection, name)), lock=True).stored
            yield stored
            announce(stored)


def end_links(connection: Connection, name: str) -> None:
    """End every link and invitation of a raid."""
    for role in (Role.RAID, *INVITATIONS):
        links.revoke_all(connection, role, name)


def _sentries_taken(connection: Connection) -> set[str]:
    return links.subjects(connection, Role.USED_RAID_INVITATION, Side.SENTRIES.value)
