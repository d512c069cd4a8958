"""The host's evening. Where the battles are is shown only once the players are told of the look."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import Field

from arcani import limits
from arcani.referee.campaigns import host_secrets
from arcani.referee.campaigns.club import papers
from arcani.referee.campaigns.club.papers import ShownForce
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import HOSTED, Hosted, OpenTurn
from arcani.web.campaigns.unveiling import unveil_for_change
from arcani.web.pages import page

CAMPAIGN = f"{HOSTED}/{{campaign}}"

router = APIRouter(tags=["hosting"])


class Tables(Body):
    tables: int | None = Field(description="Null sends every battle between people to the table.")
    turn: OpenTurn = None


class Paired(Body):
    battles: list[str]
    turn: int


class KingdomRosters(Body):
    kingdom: str
    rosters: list[str]


@router.api_route("/host/club", methods=["GET", "HEAD"], include_in_schema=False)
async def club_page() -> HTMLResponse:
    return page("club/host.html", most=limits.TABLES)


@router.put(f"{CAMPAIGN}/tables", status_code=204)
def set_tables(body: Tables, hosted: Hosted) -> None:
    """How many battles a turn go to the table. This turn's are picked anew."""
    hosted.club.set_tables(body.tables, turn=body.turn)


@router.get(f"{CAMPAIGN}/secrets/club", include_in_schema=False)
def hosted_evening(hosted: Hosted, database: Store) -> papers.HostedEvening:
    return papers.hosted_evening(database, hosted.name)


@router.put(f"{CAMPAIGN}/secrets/pairings", status_code=204, include_in_schema=False)
def pair(body: Paired, hosted: Hosted) -> None:
    unveil_for_change(hosted, body.turn, "battles")
    hosted.club.pair(body.battles, turn=body.turn)


@router.get(f"{CAMPAIGN}/secrets/forces", include_in_schema=False)
def all_forces(hosted: Hosted, database: Store) -> dict[str, list[ShownForce]]:
    forces = papers.forces(database, hosted.name, None)
    host_secrets.check_map_open(database, hosted.name)
    return forces


@router.put(f"{CAMPAIGN}/rosters", status_code=204, include_in_schema=False)
def give_rosters(body: KingdomRosters, hosted: Hosted) -> None:
    hosted.club.give_rosters(body.kingdom, body.rosters)
