"""Handing out secret links, and finding what one opens."""

from arcani.store import links
from arcani.store.database import Database
from arcani.store.links import Grant, Role

HOST = Grant(Role.HOST)

_PAGES = {
    Role.HOST: "/host",
    Role.SEAT: "/play",
    Role.ROSTER: "/roster",
    Role.OPPONENT: "/opponent",
    Role.RAID: "/raid",
    Role.SPECTATOR: "/watch",
    Role.INVITATION: "/join",
    Role.RAID_INVITATION: "/raid/invitation",
    Role.USED_RAID_INVITATION: "/raid/invitation",
}


def link_to(role: Role, token: str) -> str:
    """Return the link for a token, such as `/play#…`. Browsers send the part after `#` nowhere."""
    return f"{_PAGES[role]}#{token}"


class Links:
    """The secret links of one database. Each can be read only at the moment it is issued."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, grant: Grant) -> str:
        """Return a new link, such as `/play#…`, and revoke the previous one for this grant."""
        with self._database.writing() as connection:
            return link_to(grant.role, links.issue(connection, grant))

    def revoke(self, grant: Grant) -> None:
        with self._database.writing() as connection:
            links.revoke(connection, grant)

    def issued(self, role: Role, subject: str = "") -> list[Grant]:
        """Return the grants of this role and subject that have a link."""
        with self._database.reading() as connection:
            return links.issued(connection, role, subject)

    def look_up(self, token: str) -> Grant | None:
        """Return what a token gives access to, or None if it is unknown or revoked."""
        return links.look_up(self._database, token)
