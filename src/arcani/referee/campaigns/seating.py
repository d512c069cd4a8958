"""Who can take each seat of a campaign."""

from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.transactions import writing
from arcani.referee.links import Links, link_to
from arcani.store import links
from arcani.store.database import Database
from arcani.store.links import Grant, Role


class Seating:
    def __init__(self, database: Database, campaign: Campaign) -> None:
        self._database = database
        self._name = campaign.name

    def linked(self) -> list[str]:
        """The kingdoms that have a link."""
        return [grant.kingdom for grant in Links(self._database).issued(Role.SEAT, self._name)]

    def issue(self, kingdom: str) -> str:
        """A new link to that seat, such as `/play#…`. It ends the one before."""
        with writing(self._database, self._name) as game:
            grant = Grant(Role.SEAT, self._name, game.kingdom(kingdom))
            return link_to(Role.SEAT, links.issue(game.connection, grant))

    def revoke(self, kingdom: str) -> None:
        with writing(self._database, self._name) as game:
            links.revoke(game.connection, Grant(Role.SEAT, self._name, game.kingdom(kingdom)))
