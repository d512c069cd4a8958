"""The rules that a public page should show: a seat's or a roster's own, or the latest edition."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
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


def _in_force(request: Request, database: Store) -> InForce:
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
