"""A campaign that runs by itself: deadlines and notices."""

import sys
from typing import Annotated

import typer

from arcani.cli.commands.campaign.shared import (
    OpenCampaign,
)
from arcani.cli.commands.campaign.timetable import channels_in_words, timing_in_words
from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.output import complain, say, say_json, show
from arcani.errors import Failure, Refused
from arcani.formats.source import load
from arcani.referee.campaigns.deadlines import ticking
from arcani.referee.campaigns.notices.delivery import deliver

app = Commands()


@app.command()
def schedule(
    campaign: OpenCampaign,
    when: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WHEN]", help='Like "Wednesday 20:00 Europe/London", or off.'),
    ] = None,
    paused: Annotated[
        bool | None, typer.Option("--pause/--resume", help="Stop the clock, or start it again.")
    ] = None,
    extend: Annotated[
        str | None,
        typer.Option(metavar="BY|TO", help='Move this deadline: "2 days" or "2026-10-29 20:00".'),
    ] = None,
    remind: Annotated[
        int | None, typer.Option(metavar="HOURS", help="How far ahead to remind; 0 for never.")
    ] = None,
    bot_after: Annotated[
        int | None,
        typer.Option(metavar="TURNS", help="Missed turns before a bot stands in; 0 for never."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show or set the deadlines, and what an absent player's kingdom does."""
    timetable = campaign.timetable
    times = " ".join(when) if when else None
    if all(given is None for given in (times, paused, extend, remind, bot_after)):
        timing = timetable.timing()
    else:
        timing = timetable.change(
            times, paused=paused, extend=extend, remind_hours=remind, bot_after=bot_after
        )
    show(timing, timing_in_words(timing, campaign.status().kingdom_words[0]), as_json)
    if times and timing.deadline and not as_json:
        say("To keep it, leave arcani serve running, or have cron run arcani campaign tick.")


@app.command()
def tick(db: Db, as_json: AsJson = False) -> None:
    """Resolve whatever is due in every campaign, and send the notices. Made for cron."""
    database = db.open()
    turns = list(ticking.tick(database))
    for turn in turns:
        if turn.outcome == "failed":
            complain(str(turn))
        elif not as_json:
            say(str(turn))
    deliveries = list(deliver(database))
    for delivery in deliveries:
        if not delivery.sent:
            complain(str(delivery))
    if as_json:
        say_json({"turns": turns, "notices": deliveries})
    elif not turns and sys.stdout.isatty():  # cron would mail it
        say("No turn is due.")
    if any(turn.outcome == "failed" for turn in turns):
        raise typer.Exit(1)


@app.command()
def notices(
    campaign: OpenCampaign,
    add: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="Add an Apprise address. A dash reads standard input."
        ),
    ] = None,
    kingdom: Annotated[
        str | None,
        typer.Option(
            "--kingdom", metavar="KINGDOM", help="Whose address it is. Default: the group's."
        ),
    ] = None,
    remove: Annotated[int | None, typer.Option(metavar="NUMBER", help="Drop an address.")] = None,
    test: Annotated[int | None, typer.Option(metavar="NUMBER", help="Send a trial notice.")] = None,
    as_json: AsJson = False,
) -> None:
    """List, add or test the addresses that get notices. Those tell of turns and battles."""
    if [add, remove, test].count(None) < 2 or (kingdom is not None and add is None):
        raise Refused("Give one of --add (perhaps with --kingdom), --remove and --test.")
    channels = campaign.channels
    if add is not None:
        channels.add(load(add).text() if add == "-" else add, kingdom)
    if remove is not None:
        channels.remove(remove)
    if test is not None and (trouble := channels.test(test)):
        raise Failure(f"The trial notice failed: {trouble}")
    every = channels.all()
    show({"channels": every}, channels_in_words(every), as_json)
