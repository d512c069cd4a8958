"""The arguments and options that the campaign commands share."""

from typing import Annotated

import typer

from arcani.cli.database import Db
from arcani.cli.declaring import OptionGroup
from arcani.cli.output import complain
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seat import Seat

CampaignName = Annotated[str, typer.Argument(metavar="NAME", help="The campaign.")]
KingdomName = Annotated[str, typer.Argument(metavar="KINGDOM")]
PastTurn = Annotated[
    int | None,
    typer.Option(
        "--turn", metavar="N", help="Show an earlier turn as it opened. Default: the open one."
    ),
]
DropOrders = Annotated[
    bool, typer.Option("--drop-orders", help="Drop the orders already given this turn.")
]


def _open_campaign(db: Db, name: CampaignName) -> Campaign:
    return Campaigns(db.open()).open(name)


OpenCampaign = Annotated[Campaign, OptionGroup(_open_campaign)]


def _open_seat(campaign: OpenCampaign, kingdom: KingdomName) -> Seat:
    return campaign.seat(kingdom)


OpenSeat = Annotated[Seat, OptionGroup(_open_seat)]


def warn_of_orders(seat: Seat) -> None:
    """Warn if a seat that has just changed hands still has orders for this turn."""
    sheet = seat.sheet()
    if sheet.orders:
        is_bot = seat.kingdom in sheet.bots
        until = "in place of the bot's" if is_bot else "until the player changes them"
        complain(
            f"The orders given for {seat.kingdom} on turn {sheet.view.turn} still stand, {until}. "
            "To drop them, give this command again with --drop-orders."
        )
