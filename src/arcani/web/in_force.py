"""The rules that a public page should show: a seat's or a roster's own, or an edition's."""

from dataclasses import dataclass, field, replace
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Query, Request

from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.intrigue.rules import EDITIONS, LATEST_EDITION
from arcani.intrigue.rules import Rules as IntrigueRules
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.view import View
from arcani.raid.rules import Rules as RaidRules
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.rosters.roster import Roster
from arcani.skirmish.rules import Rules as SkirmishRules
from arcani.store.links import Grant, Role
from arcani.web.access import DEAD_LINK, Store


@dataclass(frozen=True)
class InForce:
    """The rules to show for one request, and whose they are."""

    intrigue: IntrigueRules = field(default_factory=intrigue_rules)
    skirmish: SkirmishRules = field(default_factory=skirmish_rules)
    raid: RaidRules = field(default_factory=raid_rules)
    view: View | None = None
    """With a seat's link."""
    owner: str = ""
    """The campaign or roster whose rules these are."""
    game: str = ""
    """The rule set that it plays."""

    @property
    def theme(self) -> Theme:
        return self.view.theme if self.view else ROME

    @property
    def home(self) -> str:
        return "/play" if self.view else "/roster"

    @property
    def query(self) -> list[tuple[str, int]]:
        """What an address must hold to keep these rules: an older edition's number."""
        edition = self.intrigue.edition
        return [] if self.view or edition == LATEST_EDITION else [("edition", edition)]

    def address(self, path: str) -> str:
        """Return the address of another page under the same rules."""
        return f"{path}?{urlencode(self.query)}" if self.query else path

    def under(self, edition: int) -> "InForce":
        """Return these with another edition of Intrigue. A seat keeps its campaign's."""
        return self if self.view else replace(self, intrigue=intrigue_rules(edition=edition))


def _in_force(
    request: Request,
    database: Store,
    edition: Annotated[
        str, Query(description="Of Intrigue, with no seat's link. By default the newest.")
    ] = "",
) -> InForce:
    in_force = _of_link(request, database)
    if not (number := edition.strip()):
        return in_force
    if number not in map(str, EDITIONS):
        raise Refused(f"The address names no known edition. Give one from 1 to {LATEST_EDITION}.")
    return in_force.under(int(number))


def _of_link(request: Request, database: Store) -> InForce:
    grant: Grant | None = request.state.grant
    if grant is None:
        if request.headers.get("authorization", "").lower().startswith("bearer"):
            raise HTTPException(401, DEAD_LINK, {"WWW-Authenticate": "Bearer"})
        return InForce()
    if grant.role is Role.SEAT:
        view = Campaigns(database).open(grant.subject).seat(grant.holder).view()
        return InForce(intrigue=view.rules, view=view, owner=grant.subject, game="intrigue")
    if grant.role is Role.ROSTER:
        rules = Roster(database, grant.subject).rules()
        return InForce(skirmish=rules, owner=grant.subject, game="skirmish")
    return InForce()


RulesInForce = Annotated[InForce, Depends(_in_force)]
