"""The invitation: a member picks a free seat, and gets its link."""

from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import Field

from arcani.referee.campaigns.season import invitations
from arcani.store.links import Grant, Role
from arcani.web.access import Store, holding
from arcani.web.bodies import Body
from arcani.web.campaigns.handovers import Issued
from arcani.web.pages import page

router = APIRouter(include_in_schema=False)

Invited = Annotated[Grant, holding(Role.INVITATION)]


class SeatClaim(Body):
    kingdom: str
    player: str
    key: Annotated[str, Field(min_length=16, max_length=100)]


@router.api_route("/join", methods=["GET", "HEAD"])
async def join_page() -> HTMLResponse:
    return page("season/join.html")


@router.get("/api/invitation")
def invitation(link: Invited, database: Store) -> invitations.Invitation:
    return invitations.invitation(database, link.subject)


@router.post("/api/invitation/claims", status_code=201)
def claim(body: SeatClaim, link: Invited, database: Store) -> Issued:
    return Issued(
        link=invitations.claim(database, link.subject, body.kingdom, body.player, body.key)
    )
