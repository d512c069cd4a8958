"""The front page, which opens all that the device holds, and the screen between two seats."""

from dataclasses import dataclass

from fastapi import Request

from arcani.referee import practice
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.status import Status
from arcani.referee.links import HOST
from arcani.referee.rosters.roster import Rosters
from arcani.store.links import Grant, Role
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
class Held:
    host: str
    campaigns: list[CampaignHeld]
    rosters: list[RosterHeld]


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
    return Held(open_link(HOST), campaigns, rosters)


@router.post("/api/pocket/practice-game")
def practice_game(database: Store) -> Opened:
    return Opened(open_link(practice.practice_seat(database)))


@router.post("/api/pocket/sample-roster")
def sample_roster(database: Store) -> Opened:
    return Opened(open_link(Grant(Role.ROSTER, practice.practice_patrol(database).name)))


def _seats(status: Status) -> dict[str, str]:
    people = (kingdom for kingdom in status.kingdoms if kingdom not in status.bots)
    return {kingdom: open_link(Grant(Role.SEAT, status.name, kingdom)) for kingdom in people}
