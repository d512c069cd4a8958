"""The front page, which opens all that the device holds, and the screen between two seats."""

from dataclasses import dataclass
from urllib.parse import urlencode

from fastapi import Request

from arcani.raid.state import Phase
from arcani.referee import practice
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.status import Status
from arcani.referee.links import HOST
from arcani.referee.raids.founding import Raids
from arcani.referee.raids.links import RaidLinks
from arcani.referee.rosters.roster import Rosters
from arcani.store.database import Database
from arcani.store.links import Grant, Role
from arcani.text.raids.views import standing
from arcani.web.access import Store
from arcani.web.pages import page_router
from arcani.web.pocket.links import open_link

router = page_router({"/": "pocket/home.html", "/pass": "pocket/pass.html"})


@dataclass(frozen=True)
class CampaignHeld:
    status: Status
    seats: dict[str, str]
    """The link of each kingdom that a person plays."""


@dataclass(frozen=True)
class RosterHeld:
    name: str
    figures: int
    link: str


@dataclass(frozen=True)
class RaidHeld:
    """A raid under way."""

    name: str
    standing: str
    link: str


@dataclass(frozen=True)
class Held:
    host: str
    campaigns: list[CampaignHeld]
    rosters: list[RosterHeld]
    raids: list[RaidHeld]


@dataclass(frozen=True)
class Opened:
    link: str


@router.get("/api/pocket")
def held(request: Request, database: Store) -> Held:
    request.state.grant = HOST  # so that a page can wait on it, as on the host's lists
    campaigns = [CampaignHeld(status, _seats(status)) for status in Campaigns(database).statuses()]
    rosters = [
        RosterHeld(name, size, open_link(Grant(Role.ROSTER, name)))
        for name, size in Rosters(database).sizes().items()
    ]
    return Held(open_link(HOST), campaigns, rosters, _raids(database))


@router.post("/api/pocket/practice-game")
def practice_game(database: Store) -> Opened:
    return Opened(open_link(practice.practice_seat(database)))


@router.post("/api/pocket/sample-roster")
def sample_roster(database: Store) -> Opened:
    return Opened(open_link(Grant(Role.ROSTER, practice.practice_patrol(database).name)))


def _raids(database: Database) -> list[RaidHeld]:
    """List the raids under way. One that was begun on two phones leads to the list, to be moved."""
    shared, token = RaidLinks(database).on_one_phone(), open_link(HOST).partition("#")[2]
    held = []
    for raid in Raids(database).summaries():
        if raid.phase is not Phase.OVER:
            playable = raid.automatic or raid.name in shared
            page = f"/raid?{urlencode({'raid': raid.name})}" if playable else "/raids"
            words = standing(raid.turn, raid.phase, raid.winner)
            held.append(RaidHeld(raid.name, words, f"{page}#{token}"))
    return held


def _seats(status: Status) -> dict[str, str]:
    people = (kingdom for kingdom in status.kingdoms if kingdom not in status.bots)
    return {kingdom: open_link(Grant(Role.SEAT, status.name, kingdom)) for kingdom in people}
