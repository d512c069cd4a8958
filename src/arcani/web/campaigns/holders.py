"""What campaign routes ask for: a player's own seat, or the host's campaign."""

from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import Field

from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seat import Seat
from arcani.web.access import HostLink, SeatLink, Store

SEAT = "/api/campaigns/seat"
HOSTED = "/api/host/campaigns"


async def _seat(link: SeatLink, request: Request) -> Seat:
    return Seat(request.app.state.database, link.subject, link.holder)


async def _campaigns(_link: HostLink, database: Store) -> Campaigns:
    return Campaigns(database)


OwnSeat = Annotated[Seat, Depends(_seat)]
AllCampaigns = Annotated[Campaigns, Depends(_campaigns)]


def _hosted(campaign: str, campaigns: AllCampaigns) -> Campaign:
    return campaigns.open(campaign)


Hosted = Annotated[Campaign, Depends(_hosted)]
OpenTurn = Annotated[int | None, Field(description="If given, any but the open turn is refused.")]
Rewinds = Annotated[
    int | None, Field(description="As `status` gave it. If given, 409 after another rewind.")
]
PastTurn = Annotated[int | None, Query(description="As that turn opened. Default: the open one.")]
