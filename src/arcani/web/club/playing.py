"""A player's evening: whom he fights, on what ground, and with which figures."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from arcani.referee.campaigns.club import papers
from arcani.referee.campaigns.club.papers import ShownForce
from arcani.text.briefing import Briefing
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat
from arcani.web.pages import page

router = APIRouter(tags=["playing"])


class Briefings(BaseModel):
    briefings: list[Briefing]


class LegionTie(Body):
    legion: str
    roster: str


@router.api_route("/briefing", methods=["GET", "HEAD"], include_in_schema=False)
async def briefing_page() -> HTMLResponse:
    return page("club/briefing.html")


@router.get(f"{SEAT}/briefings")
def briefings(seat: OwnSeat, database: Store) -> Briefings:
    """One for each battle that the kingdom is to fight on the table this turn."""
    return Briefings(briefings=papers.evening(database, seat).briefings)


@router.get(f"{SEAT}/evening", include_in_schema=False)
def evening(seat: OwnSeat, database: Store) -> papers.Evening:
    return papers.evening(database, seat)


@router.get(f"{SEAT}/forces", include_in_schema=False)
def own_forces(seat: OwnSeat, database: Store) -> dict[str, list[ShownForce]]:
    return papers.forces(database, seat.campaign, seat.kingdom)


@router.put(f"{SEAT}/legion-roster", status_code=204, include_in_schema=False)
def tie_legion(body: LegionTie, seat: OwnSeat, database: Store) -> None:
    papers.choose_roster(database, seat, body.legion, body.roster)
