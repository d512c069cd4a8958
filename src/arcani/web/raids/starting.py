"""Starting raids and handing out their links. A roster has its own, and the host has them all."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Form, UploadFile
from pydantic import BaseModel, Field

from arcani.analysis.raids.best_play import BestPlay, best_play
from arcani.errors import Refused
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.sites import bundled_site, bundled_sites, read_site, read_site_and_photograph
from arcani.formats.source import Source, load
from arcani.names import choose
from arcani.raid.site import Site
from arcani.raid.state import Phase, set_up
from arcani.referee.campaigns.season.looks import store_picture
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.raids.links import RaidLinks
from arcani.referee.rosters.roster import Roster, Rosters
from arcani.store.database import Database
from arcani.store.links import Grant, Role
from arcani.text.raids.best_play import step_in_words, taken_as_known
from arcani.text.raids.reports import skills_in_words
from arcani.text.raids.views import roughly, standing
from arcani.web.access import Store, holding
from arcani.web.bodies import Body, uploaded
from arcani.web.campaigns.founding import given
from arcani.web.encodings import TEXT_FILES
from arcani.web.raids.playing import own_raid
from arcani.web.raids.sheets import SiteSheet, site_sheet
from arcani.workers import PLANNER

RAIDS = "/api/raids"
OWN_SITE = f"{RAIDS}/site"
ODDS = f"{RAIDS}/odds"

router = APIRouter(include_in_schema=False)

Starter = Annotated[Grant, holding(Role.ROSTER, Role.HOST)]


@dataclass(frozen=True)
class RaidListed:
    name: str
    standing: str
    automatic: bool
    over: bool
    sentries_taken: bool
    one_phone: bool
    invited: bool


@dataclass(frozen=True)
class RaidLobby:
    host: bool
    rosters: list[str]
    raids: list[RaidListed]


class _SiteChoice(BaseModel):
    roster: str
    site: str = ""
    file: UploadFile | None = None
    guards: int = Field(0, ge=0)
    wary: bool = False

    def source(self) -> Source:
        """Return the uploaded site, or the bundled one of that name. A name is never a path."""
        sites = bundled_sites()
        return given(self.file) or load(sites[choose(self.site, sites, "a bundled site")])


class NewRaid(_SiteChoice):
    figure: list[str] = []
    play: Literal["alone", "two-phones", "one-phone"] = "alone"
    sentry_roster: str = ""
    sentry: list[str] = []
    friendly: bool = False


class RaidParty(_SiteChoice):
    figure: list[str] = []


@dataclass(frozen=True)
class RaidStarted:
    name: str


@dataclass(frozen=True)
class BestChance:
    success: str
    estimate: bool
    route: list[str]
    taken_as_known: list[str]

    @classmethod
    def of(cls, play: BestPlay, site: Site) -> Self:
        party = bool(play.playouts)
        route = [step_in_words(step, site, party) for step in play.route]
        return cls(roughly(play.success.value), party, route, list(taken_as_known(play)))


class RaidLinkWanted(Body):
    name: str
    holder: Literal["raiders", "sentries", "both"]
    shown: str = ""
    """The invitation that was shown last. It is given again if it still waits to be accepted."""


@dataclass(frozen=True)
class RaidLink:
    link: str


@router.get("/api/sites")
def sites() -> dict[str, SiteSheet]:
    rules = skirmish_rules()
    return {name: site_sheet(bundled_site(name, rules), rules) for name in bundled_sites()}


@router.post(OWN_SITE, dependencies=[TEXT_FILES])
def own_site(file: UploadFile, _link: Starter, database: Store) -> SiteSheet:
    """Read a club's own site to show it. Only its photograph is stored, for the page to fetch."""
    rules = skirmish_rules()
    site, photograph = read_site_and_photograph(uploaded(file), rules)
    if photograph:
        store_picture(database, photograph)
    return site_sheet(site, rules)


@router.get(RAIDS)
def lobby(link: Starter, database: Store) -> RaidLobby:
    host, links = link.role is Role.HOST, RaidLinks(database)
    taken, shared, invited = links.sentries_taken(), links.on_one_phone(), links.with_invitations()
    raids = [
        RaidListed(
            one.name,
            standing(one.turn, one.phase, one.winner),
            one.automatic,
            one.phase is Phase.OVER,
            one.name in taken,
            one.name in shared,
            one.name in invited,
        )
        for one in Raids(database).summaries(None if host else link.subject)
    ]
    return RaidLobby(host, list(Rosters(database).sizes()) if host else [link.subject], raids)


@router.get(f"{RAIDS}/figures")
def figures(roster: str, link: Starter, database: Store) -> dict[str, str]:
    """Each figure in play, and his skills."""
    sheet = _roster(database, link, roster).sheet()
    in_play = (one for one in sheet.figures.values() if one.in_play)
    return {one.name: skills_in_words(one, sheet.rules) for one in in_play}


@router.post(RAIDS, status_code=201, dependencies=[TEXT_FILES])
def start_raid(
    link: Starter, database: Store, form: Annotated[NewRaid, Form(media_type="multipart/form-data")]
) -> RaidStarted:
    if not form.figure:
        raise Refused("Choose at least one raider.")
    raiders = Pick(_roster(database, link, form.roster).name, form.figure)
    watch = (
        Pick(_roster(database, link, form.sentry_roster).name, form.sentry) if form.sentry else None
    )
    terms = Terms(
        automatic=form.play == "alone", guards=form.guards, wary=form.wary, friendly=form.friendly
    )
    return RaidStarted(Raids(database).new(None, form.source(), raiders, watch, terms).name)


@router.post(ODDS, dependencies=[TEXT_FILES])
def best_chance(
    link: Starter,
    database: Store,
    form: Annotated[RaidParty, Form(media_type="multipart/form-data")],
) -> BestChance:
    if not form.figure:
        raise Refused("Choose at least one raider.")
    roster = _roster(database, link, form.roster)
    cards = [roster.card(name) for name in form.figure]
    site = read_site(form.source(), cards[0].rules)
    site.check_guards(form.guards)
    setup = set_up(site, [card.figure for card in cards], guards=form.guards, wary=form.wary)
    play = PLANNER.run(best_play, setup, raid_rules(checks=cards[0].rules))
    return BestChance.of(play, site)


@router.post(f"{RAIDS}/links")
def raid_link(body: RaidLinkWanted, link: Starter, database: Store) -> RaidLink:
    """An invitation to one side, or the link for one phone."""
    name = own_raid(Raids(database), link, body.name).name
    links = RaidLinks(database)
    if links.is_waiting(body.shown, name, body.holder):
        return RaidLink(body.shown)
    return RaidLink(links.issue(name, body.holder, by_host=link.role is Role.HOST))


@router.delete(RAIDS, status_code=204)
def delete_raid(name: str, link: Starter, database: Store) -> None:
    raids = Raids(database)
    raids.delete(own_raid(raids, link, name).name)


def _roster(database: Database, link: Grant, name: str) -> Roster:
    """Open the named roster for the host, and for anyone else the link's own."""
    return Rosters(database).open(name if link.role is Role.HOST else link.subject)
