"""A member picks a free seat from the invitation and gets its link, and says who he is."""

from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import Field

from arcani.referee.campaigns.season import invitations, players
from arcani.store.links import Grant, Role
from arcani.web.access import Store, holding
from arcani.web.bodies import Body
from arcani.web.campaigns.handovers import Issued
from arcani.web.campaigns.holders import SEAT, OwnSeat
from arcani.web.pages import page

router = APIRouter(include_in_schema=False)

Invited = Annotated[Grant, holding(Role.INVITATION)]


class Claimant(Body):
    key: Annotated[str, Field(min_length=16, max_length=100)]


class SeatClaim(Claimant):
    kingdom: str
    player: str


class PlayerName(Body):
    player: str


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


@router.post("/api/invitation/claimed")
def claimed(body: Claimant, link: Invited, database: Store) -> list[invitations.ClaimedSeat]:
    """Read back a device's own seats. It is a POST to keep the key out of logs."""
    return invitations.claimed(database, link.subject, body.key)


@router.get(f"{SEAT}/player/wanted")
def name_wanted(seat: OwnSeat, database: Store) -> bool:
    return players.wants_name(database, seat.campaign, seat.kingdom)


@router.put(f"{SEAT}/player", status_code=204)
def give_name(body: PlayerName, seat: OwnSeat, database: Store) -> None:
    players.give_name(database, seat.campaign, seat.kingdom, body.player)
