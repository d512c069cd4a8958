"""`arcani campaign edit`."""

from typing import Annotated, Any

import typer

from arcani.cli.campaign_options import CampaignName, open_campaign
from arcani.cli.commands.campaign.desk import PANEL
from arcani.cli.options import AsJson, Db
from arcani.cli.output import say, say_json
from arcani.errors import Refused

app = typer.Typer()


def _what(about: str, metavar: str = "NAME") -> Any:
    return typer.Option(metavar=metavar, help=about, rich_help_panel="What to change")


def _to(metavar: str, about: str) -> Any:
    return typer.Option(metavar=metavar, help=about, rich_help_panel="To what")


@app.command(rich_help_panel=PANEL)
def edit(
    ctx: typer.Context,
    name: CampaignName,
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="Several changes, in a scenario's shape.")
    ] = None,
    character: Annotated[str | None, _what("Bleda, or Huns/Bleda.")] = None,
    legion: Annotated[str | None, _what("A legion.")] = None,
    place: Annotated[str | None, _what("A village, town or city.")] = None,
    sighting: Annotated[str | None, _what("Whom --kingdom has in sight this turn.")] = None,
    kingdom: Annotated[str | None, _what("By itself, or whose the other is.")] = None,
    health: Annotated[str | None, _to("HEALTH", "From good to dead.")] = None,
    level: Annotated[int | None, _to("N", "An agent's level.")] = None,
    rank: Annotated[str | None, _to("RANK", "A character's rank.")] = None,
    base: Annotated[str | None, _to("NAME", "A character's place or legion.")] = None,
    at: Annotated[str | None, _to("HEX", "Where a legion or place is.")] = None,
    kind: Annotated[str | None, _to("KIND", "village, town or city.")] = None,
    owner: Annotated[str | None, _to("KINGDOM", "A place's owner, or neutral.")] = None,
    gold: Annotated[int | None, _to("N", "A kingdom's treasury.")] = None,
    capital: Annotated[str | None, _to("PLACE", "A kingdom's capital.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take it away.")] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Change, add or remove something. Whoever could see the change is told."""
    fields = {"kingdom": kingdom, "health": health, "level": level, "rank": rank, "base": base}
    fields |= {"at": at, "kind": kind, "owner": owner, "gold": gold, "capital": capital}
    entry = {key: value for key, value in fields.items() if value is not None}
    entry |= {"remove": True} if remove else {}
    subjects = {"characters": character, "legions": legion, "places": place, "sightings": sighting}
    named = {table: subject for table, subject in subjects.items() if subject is not None}
    if not named and kingdom is not None:
        named = {"kingdoms": str(entry.pop("kingdom"))}
    if len(named) + (file is not None) != 1 or (file is not None and entry):
        raise Refused(
            "Give a file of changes, or one of --character, --legion, --place, --sighting and "
            "--kingdom with its new values. For example: --character Edeco --health dead."
        )
    changes = {
        table: [{"character" if table == "sightings" else "name": subject, **entry}]
        for table, subject in named.items()
    }
    told = open_campaign(ctx, name).edit(changes if file is None else file)
    if as_json:
        say_json({"told": told})
        return
    say("Done, and logged." if told else "Done, and logged. No kingdom could see the change.")
    for event in told:
        say(f"Told {event['witness'] or 'everyone'}: {event['text']}")
