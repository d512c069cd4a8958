"""What the players are handed: links to their seats, and maps."""

from typing import Annotated

import typer

from arcani.cli.addresses import USUAL_URL, ServerUrl
from arcani.cli.campaign_options import CampaignName, PastTurn, open_campaign
from arcani.cli.options import AsJson, Db, open_database
from arcani.cli.output import say, say_json
from arcani.errors import Refused
from arcani.names import quote
from arcani.text.layout import columns

app = typer.Typer()

PANEL = "Handing out"


@app.command(rich_help_panel=PANEL)
def seats(
    ctx: typer.Context,
    name: CampaignName,
    issue: Annotated[
        str | None, typer.Option(metavar="KINGDOM", help="Print a new link. It ends the old one.")
    ] = None,
    revoke: Annotated[
        str | None, typer.Option(metavar="KINGDOM", help="End a link, and make no new one.")
    ] = None,
    url: ServerUrl = USUAL_URL,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Who plays each kingdom, and who has a link to the browser's map."""
    from arcani.referee.campaigns.founding import Campaigns
    from arcani.referee.campaigns.seating import Seating

    if issue is not None and revoke is not None:
        raise Refused("Give either --issue or --revoke.")
    database = open_database(ctx)
    campaign = Campaigns(database).open(name)
    seating = Seating(database, campaign)
    if issue is not None:
        issued = {"kingdom": campaign.seat(issue).kingdom, "link": url + seating.issue(issue)}
        return say_json(issued) if as_json else say(issued["link"])
    if revoke is not None:
        seating.revoke(revoke)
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
    from arcani.text.printable import printable

    with_report = file.lower().endswith((".html", ".htm"))
    if not (with_report or file.lower().endswith(".svg") or file == "-"):
        raise Refused(f"The file's name must end in .svg or .html, and {quote(file)} does not.")
    if referee == (kingdom is not None):
        raise Refused("Say whose map it is: either --kingdom KINGDOM or --referee.")
    campaign = open_campaign(ctx, name)
    if kingdom is not None:
        seat = campaign.seat(kingdom)
        view = seat.view(turn)
        drawn = (
            printable(seat.typed_report(view.turn), draw_view(view))
            if with_report
            else draw_view(view)
        )
    elif with_report:
        raise Refused("Only a kingdom has a report. For the referee's map, name a .svg file.")
    else:
        drawn = draw_world(campaign.world(turn))
    save(file, drawn.encode(), private=referee)
    if file != "-":
        say(f"Wrote {file}." + " It shows every secret." * referee)
