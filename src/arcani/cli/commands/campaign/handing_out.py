"""What the players are handed: links to their seats, and maps."""

from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.addresses import USUAL_URL, ServerUrl
from arcani.cli.campaign_options import CampaignName, PastTurn, open_campaign
from arcani.cli.options import AsJson, Db, open_database
from arcani.cli.output import complain, say, say_json
from arcani.errors import Refused
from arcani.names import quote
from arcani.text.layout import columns

if TYPE_CHECKING:
    from arcani.referee.campaigns.seat import Seat

app = typer.Typer()

PANEL = "Handing out"
DropOrders = Annotated[
    bool, typer.Option("--drop-orders", help="Drop the orders already given for this turn.")
]


def warn_of_orders(seat: "Seat") -> None:
    """For a seat that has just changed hands."""
    sheet = seat.sheet()
    if sheet.orders:
        until = (
            "in place of the bot's"
            if seat.kingdom in sheet.bots
            else "until the player changes them"
        )
        complain(
            f"The orders given for {seat.kingdom} on turn {sheet.view.turn} still stand, {until}. "
            "To drop them, give this command again with --drop-orders."
        )


@app.command(rich_help_panel=PANEL)
def seats(
    ctx: typer.Context,
    name: CampaignName,
    issue: Annotated[
        str | None,
        typer.Option(metavar="KINGDOM", help="Print a new link for its player. It ends the old."),
    ] = None,
    new_player: Annotated[
        bool,
        typer.Option(
            "--new-player", help="The link is for someone else: erase notes and addresses."
        ),
    ] = False,
    drop_orders: DropOrders = False,
    revoke: Annotated[
        str | None, typer.Option(metavar="KINGDOM", help="End a link, and make no new one.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Print a new link for spectators. It ends the old.")
    ] = False,
    invite: Annotated[
        bool, typer.Option("--invite", help="Print a new link by which to claim the free seats.")
    ] = False,
    url: ServerUrl = USUAL_URL,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Who plays each kingdom, and who has a link to the browser's map."""
    from arcani.referee.campaigns.founding import Campaigns
    from arcani.referee.campaigns.seating import Seating
    from arcani.store.links import Role

    if (issue is not None) + (revoke is not None) + watch + invite > 1:
        raise Refused("Give either --issue or --revoke or --watch or --invite.")
    if issue is None and (new_player or (drop_orders and revoke is None)):
        raise Refused("--new-player goes with --issue, and --drop-orders with that or --revoke.")
    database = open_database(ctx)
    campaign = Campaigns(database).open(name)
    seating = Seating(database, campaign)
    if watch or invite:
        link = url + seating.share(Role.SPECTATOR if watch else Role.INVITATION)
        return say_json({"link": link}) if as_json else say(link)
    if issue is not None:
        seat = campaign.seat(issue)
        before = seat.sheet()
        link = url + seating.issue(issue, newcomer=new_player, drop_orders=drop_orders)
        if seat.kingdom in before.bots and not before.view.outcome:
            complain(f"A person plays {seat.kingdom} in place of the bot, and is waited for.")
        if before.notes and not (new_player or before.view.outcome):
            complain("The link opens the player's notes. If it is for another, add --new-player.")
        warn_of_orders(seat)
        return say_json({"kingdom": seat.kingdom, "link": link}) if as_json else say(link)
    if revoke is not None:
        seating.revoke(revoke, drop_orders=drop_orders)
        warn_of_orders(campaign.seat(revoke))
    status, linked = campaign.status(), seating.linked()
    if as_json:
        rows = [
            {"kingdom": kingdom, "bot": status.bots.get(kingdom), "linked": kingdom in linked}
            for kingdom in status.kingdoms
        ]
        return say_json({"seats": rows})
    players = {kingdom: f"the {bot} bot" for kingdom, bot in status.bots.items()}
    return say(
        columns(
            [
                kingdom,
                players.get(kingdom, "a person"),
                "has a link" if kingdom in linked else "no link",
            ]
            for kingdom in status.kingdoms
        )
    )


@app.command(rich_help_panel=PANEL)
def draw(
    ctx: typer.Context,
    name: CampaignName,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A .svg for the map, or .html for the report too.")
    ],
    kingdom: Annotated[
        str | None,
        typer.Option("--kingdom", metavar="KINGDOM", help="What that kingdom knows, under fog."),
    ] = None,
    referee: Annotated[bool, typer.Option("--referee", help="Everything, secrets too.")] = False,
    turn: PastTurn = None,
    db: Db = None,
) -> None:
    """Draw a kingdom's map or the referee's, or a report with its map to mail or print."""
    from arcani.drawing.maps import draw_view, draw_world
    from arcani.formats.saving import save
    from arcani.referee.campaigns.season.looks import file_look
    from arcani.text.news import retold
    from arcani.text.printable import printable
    from arcani.text.theming import glossary_of

    with_report = file.lower().endswith((".html", ".htm"))
    if not (with_report or file.lower().endswith(".svg") or file == "-"):
        raise Refused(f"The file's name must end in .svg or .html, and {quote(file)} does not.")
    if referee == (kingdom is not None):
        raise Refused("Say whose map it is: either --kingdom KINGDOM or --referee.")
    campaign = open_campaign(ctx, name)
    look = file_look(open_database(ctx), name)
    if kingdom is not None:
        seat = campaign.seat(kingdom)
        view = seat.view(turn)
        drawn = draw_view(view, look)
        if with_report:
            report = retold(seat.report(view.turn), view.title)
            drawn = printable(report, drawn, glossary_of(view))
    elif with_report:
        raise Refused("Only a kingdom has a report. For the referee's map, name a .svg file.")
    else:
        drawn = draw_world(campaign.world(turn), look)
    save(file, drawn.encode(), private=referee)
    if file != "-":
        say(f"Wrote {file}." + " It shows every secret." * referee)
