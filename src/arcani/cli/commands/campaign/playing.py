"""A turn: orders in, resolution, reports out."""

from dataclasses import asdict
from typing import Annotated

import typer

from arcani.cli.commands.campaign.shared import (
    DropOrders,
    KingdomName,
    OpenCampaign,
    OpenSeat,
    PastTurn,
    warn_of_orders,
)
from arcani.cli.commands.campaign.umpiring import task_in_words
from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.encodings import READS_TEXT
from arcani.cli.options import AsJson, Yes, confirm
from arcani.cli.output import complain, say, say_json, show
from arcani.formats.source import load
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.season.papers import read_gazette
from arcani.text import order_template
from arcani.text.layout import left_aside, listed, section
from arcani.text.order_sheets import Echo, echo

app = Commands()


@app.command()
def report(
    campaign: OpenCampaign,
    kingdom: KingdomName,
    turn: PastTurn = None,
    rolls: Annotated[
        bool, typer.Option("--rolls", help="Once the game is over, list each of its rolls.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print all that one kingdom knows, for its player."""
    seat = campaign.seat(kingdom)
    if as_json:
        say_json(seat.report(turn))
        return
    say(seat.dispatch(turn, rolls=rolls))
    if rolls and not seat.view(turn).outcome:
        complain("Only the game's last report lists rolls, since a miss could betray a guard.")
    if turn is None and campaign.club.night().tables is not None and seat.sheet().battles:
        complain("A report does not say which battles got a table. `campaign briefing` does.")


@app.command()
def template(
    seat: OpenSeat,
    everything: Annotated[
        bool, typer.Option("--all", help="List every legal order, target and deal.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print an order sheet with each character's useful orders."""
    view = seat.view()
    if as_json:
        say_json(order_template.template_json(view))
    else:
        say(order_template.template(view, everything=everything))


@app.command()
def advise(
    seat: OpenSeat,
    which: Annotated[
        str, typer.Option("--bot", metavar="BOT", help="easy, good or master.")
    ] = "good",
    as_json: AsJson = False,
) -> None:
    """Suggest orders for characters who have none, with fees, odds and reasons. None is stored."""
    from arcani.text.advice import advice, advice_as_sheet, warnings_for

    sheet = seat.sheet()
    advised = [] if sheet.view.outcome else advice(sheet.view, sheet.orders, which)
    text = advice_as_sheet(advised, sheet.view) or "# The bot has no more orders to suggest."
    warnings = warnings_for(sheet.view)
    text = "\n".join([*(f"# {warning}" for warning in warnings), text])
    show({"orders": advised, **({"warnings": warnings} if warnings else {})}, text, as_json)


@app.command()
def orders(
    seat: OpenSeat,
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="- is standard input. With none, show those given."),
        READS_TEXT,
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Check the orders, and store nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Replace a kingdom's orders, or show them. Each is echoed with its fee and odds."""
    if file is None:
        sheet = seat.sheet()
    else:
        sheet = seat.check_sheet(load(file)) if check else seat.give_orders(load(file))
    saved, dropped = (
        file is not None and not check,
        [one.line_in(sheet.view) for one in sheet.dropped],
    )
    if as_json:
        say_json(Echo.of(sheet.view, sheet.previews(), sheet.passed_over, dropped, saved=saved))
        return
    if saved and dropped and not sheet.orders:  # a download that failed looks like this
        complain("\n".join(["That sheet held no orders, so it cancelled these:", *dropped]))
        dropped = []
    say("\n\n".join([echo(sheet.view, sheet.previews()), *left_aside(sheet.passed_over, dropped)]))
    if file is not None:
        say("Saved." if saved else "Checked, and not saved.")
    if saved and seat.kingdom in sheet.bots:
        say("They stand in for the bot's on this turn only.")


@app.command()
def resolve(
    db: Db,
    campaign: OpenCampaign,
    turn: Annotated[
        int | None,
        typer.Option(metavar="N", help="Resolve only this turn, even without orders."),
    ] = None,
    dice: Annotated[
        bool, typer.Option("--dice", help="Roll for table battles with no agreed result.")
    ] = False,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Resolve the open turn, and print its gazette."""
    _warn_of_unruled_tasks(campaign, turn, yes)
    resolved = campaign.resolve(turn, dice_for_battles=dice)
    issue, tasks = campaign.gazette(resolved.turn + 1), campaign.tasks(resolved.turn)
    for trouble in resolved.troubles:
        complain(trouble)
    if as_json:
        say_json(asdict(resolved) | {"gazette": issue, "tasks": tasks})
    elif resolved.already:
        say(f"Turn {resolved.turn} was already resolved. Nothing was changed.")
    else:
        told = section(
            "Tasks, for the referee alone", (f"{t['witness']}: {t['text']}" for t in tasks)
        )
        news = read_gazette(db.open(), campaign.name, issue.turn)
        say("\n\n".join(filter(None, [f"Turn {resolved.turn} is resolved.", told, news])))


def _warn_of_unruled_tasks(campaign: Campaign, turn: int | None, yes: bool) -> None:
    """Name the Tasks that would not be rolled, and at a terminal ask whether to go on."""
    waiting = campaign.umpire.waiting()
    if turn in (None, waiting.turn) and waiting.unruled:
        complain(section("Tasks with no ruling", map(task_in_words, waiting.unruled)))
        complain("These are not rolled, and then wait for `campaign answer`.")
        confirm("Resolve the turn all the same?", yes)


@app.command()
def gazette(db: Db, campaign: OpenCampaign, turn: PastTurn = None, as_json: AsJson = False) -> None:
    """Print the public news."""
    if as_json:
        say_json(campaign.gazette(turn))
    else:
        say(read_gazette(db.open(), campaign.name, turn))


@app.command()
def bot(
    campaign: OpenCampaign,
    kingdoms: Annotated[list[str], typer.Argument(metavar="KINGDOM...")],
    which: Annotated[
        str,
        typer.Option("--bot", metavar="BOT", help="easy, good, master, random or module:Class."),
    ] = "good",
    human: Annotated[bool, typer.Option("--human", help="Hand them back to people.")] = False,
    drop_orders: DropOrders = False,
) -> None:
    """Hand kingdoms to the computer, or take them back. Their links and notices end."""
    campaign.set_bot(kingdoms, None if human else which, drop_orders=drop_orders)
    seats = [campaign.seat(kingdom) for kingdom in kingdoms]
    names = listed(seat.kingdom for seat in seats)
    say(f"People now play {names}." if human else f"The {which} bot now plays {names}.")
    for seat in seats:
        warn_of_orders(seat)
    status = campaign.status()
    if status.when_ready and not (status.awaited or status.battles_awaited):
        say(f"Nobody is awaited. Turn {status.turn} stays open until you resolve it, or it is due.")
