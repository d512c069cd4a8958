"""The arguments that the campaign commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.options import open_database

if TYPE_CHECKING:
    from arcani.referee.campaigns.campaign import Campaign
    from arcani.referee.campaigns.founding import Campaigns

CampaignName = Annotated[str, typer.Argument(metavar="NAME", help="The campaign.")]
KingdomName = Annotated[str, typer.Argument(metavar="KINGDOM")]
PastTurn = Annotated[
    int | None,
    typer.Option("--turn", metavar="N", help="As that turn opened. Default: the open one."),
]


def open_campaigns(ctx: typer.Context, *, create: bool = False) -> "Campaigns":
    from arcani.referee.campaigns.founding import Campaigns

    return Campaigns(open_database(ctx, create=create))


def open_campaign(ctx: typer.Context, name: str) -> "Campaign":
    return open_campaigns(ctx).open(name)
