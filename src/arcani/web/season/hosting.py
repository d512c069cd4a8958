"""The host's links for the whole club, and kingdoms that come late or leave."""

from typing import Literal

from fastapi import APIRouter, Response

from arcani.referee.campaigns.season.latecomers import add_latecomer
from arcani.referee.campaigns.seating import Seating
from arcani.store.links import Role
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.handovers import Issued
from arcani.web.campaigns.holders import HOSTED, Hosted
from arcani.web.season.watching import chronicle_file

router = APIRouter(prefix=f"{HOSTED}/{{campaign}}/season", include_in_schema=False)


class ClubLink(Body):
    role: Literal["spectator", "invitation"]


class KingdomOnTurn(Body):
    kingdom: str
    turn: int


@router.post("/links", status_code=201)
def share(body: ClubLink, hosted: Hosted, database: Store) -> Issued:
    return Issued(link=Seating(database, hosted).share(Role(body.role)))


@router.post("/links/ending", status_code=204)
def unshare(body: ClubLink, hosted: Hosted, database: Store) -> None:
    Seating(database, hosted).unshare(Role(body.role))


@router.post("/latecomers", status_code=204)
def latecomer(body: KingdomOnTurn, hosted: Hosted, database: Store) -> None:
    add_latecomer(database, hosted.name, body.kingdom, turn=body.turn)


@router.post("/leavers", status_code=204)
def leaver(body: KingdomOnTurn, hosted: Hosted) -> None:
    """Retire a kingdom. The answer leaves out who was told what, so the host sees no secret."""
    hosted.edit({"kingdoms": [{"name": body.kingdom, "remove": True}]}, turn=body.turn)


@router.get("/chronicle", response_class=Response)
def hosts_chronicle(hosted: Hosted, database: Store) -> Response:
    return chronicle_file(database, hosted.name)
