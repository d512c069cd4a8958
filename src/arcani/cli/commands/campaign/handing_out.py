"""What the players are handed: links to their seats, and maps."""

from typing import Annotated

import typer

from arcani.cli.commands.campaign.shared import (
    DropOrders,
    OpenCampaign,
    PastTurn,
    warn_of_orders,
)
from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.links import USUAL_URL, ServerUrl, show_link
from arcani.cli.options import AsJson
from arcani.cli.output import complain, say, say_json, show
from arcani.drawing.maps import draw_view, draw_world
from arcani.errors import Refused
from arcani.formats.saving import save
from arcani.names import quote
from arcani.referee.campaigns.season.looks import page_look, with_picture
from arcani.referee.campaigns.seating import Seating
from arcani.store.links import Role
from arcani.text.dispatch import dispatch
from arcani.text.document import as_html
from arcani.text.layout import columns

app = Commands()


@app.command()
def seats(
    db: Db,
    campaign: OpenCampaign,
    issue: Annotated[
        str | None,
        typer.Option(metavar="KINGDOM", help="Print a new link for its player. The old one ends."),
    ] = None,
    new_player: Annotated[
        bool,
        typer.Option("--new-player", help="Erase the last player's notes and addresses."),
    ] = False,
    drop_orders: DropOrders = False,
    revoke: Annotated[
        str | None, typer.Option(metavar="KINGDOM", help="End its player's link.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Print a new link for spectators. The old one ends.")
    ] = False,
    invite: Annotated[
        bool, typer.Option("--invite", help="Print a link for claiming free seats.")
    ] = False,
    url: ServerUrl = USUAL_URL,
    as_json: AsJson = False,
) -> None:
    """Show who plays each kingdom, or issue links."""
    if (issue is not None) + (revoke is not None) + watch + invite > 1:
        raise Refused("Give either --issue or --revoke or --watch or --invite.")
    if issue is None and (new_player or (drop_orders and revoke is None)):
        raise Refused("--new-player goes with --issue, and --drop-orders with that or --revoke.")
    seating = Seating(db.open(), campaign)
    if watch or invite:
        link = url + seating.share(Role.SPECTATOR if watch else Role.INVITATION)
        return show_link(link, as_json)
    if issue is not None:
        seat = campaign.seat(issue)
        before = seat.sheet()
        link = url + seating.issue(issue, newcomer=new_player, drop_orders=drop_orders)
        if seat.kingdom in before.bots and not before.view.outcome:
            complain(f"A person plays {seat.kingdom} in place of the bot, and is waited for.")
        if before.notes and not (new_player or before.view.outcome):
            complain("The link opens the player's notes. If it is for another, add --new-player.")
        warn_of_orders(seat)
        return show({"kingdom": seat.kingdom, "link": link}, link, as_json)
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


@app.command()
def draw(
    db: Db,
    campaign: OpenCampaign,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A .svg for the map, or .html for the report too.")
    ],
    kingdom: Annotated[
        str | None,
        typer.Option("--kingdom", metavar="KINGDOM", help="Draw what that kingdom knows."),
    ] = None,
    referee: Annotated[bool, typer.Option("--referee", help="Draw every secret.")] = False,
    turn: PastTurn = None,
) -> None:
    """Draw a map as .svg, or a report with its map as .html."""
    with_report = file.lower().endswith((".html", ".htm"))
    if not (with_report or file.lower().endswith(".svg") or file == "-"):
        raise Refused(f"The file's name must end in .svg or .html, and {quote(file)} does not.")
    if referee == (kingdom is not None):
        raise Refused("Say whose map it is: either --kingdom KINGDOM or --referee.")
    look = page_look(db.open(), campaign.name)
    if kingdom is not None:
        seat = campaign.seat(kingdom)
        view = seat.view(turn)
        drawn = draw_view(view, look)
        if with_report:
            drawn = as_html(dispatch(seat.report(view.turn, rolls=False), view.theme, drawn))
    elif with_report:
        raise Refused("Only a kingdom has a report. For the referee's map, name a .svg file.")
    else:
        drawn = draw_world(campaign.world(turn), look)
    save(file, b"".join(with_picture(db.open(), look, drawn)), private=referee)
    if file != "-":
        say(f"Wrote {file}. It shows every secret." if referee else f"Wrote {file}.")
