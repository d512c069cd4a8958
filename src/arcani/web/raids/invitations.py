"""The routes that an invitation to one side of a raid opens: reading it, and accepting it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from arcani.raid.state import Side
from arcani.referee.raids.links import INVITATIONS, RaidLinks
from arcani.store.links import Grant, Role
from arcani.web.access import Store, holding, token_of
from arcani.web.bodies import Body
from arcani.web.raids.starting import RaidLink

router = APIRouter(prefix="/api/raid/invitation", include_in_schema=False)

Invited = Annotated[Grant, holding(*INVITATIONS)]


@dataclass(frozen=True)
class RaidInvitation:
    raid: str
    side: Side
    used: bool


class RaidAcceptance(Body):
    key: str = Field(pattern=r"^[0-9a-z]{16,64}$")


@router.get("")
async def raid_invitation(link: Invited) -> RaidInvitation:
    return RaidInvitation(link.subject, Side(link.holder), link.role is Role.USED_RAID_INVITATION)


@router.post("")
def accept_raid_invitation(
    body: RaidAcceptance, _link: Invited, request: Request, database: Store
) -> RaidLink:
    return RaidLink(RaidLinks(database).accept(token_of(request), body.key))
