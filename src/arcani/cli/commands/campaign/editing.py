"""`arcani campaign edit`."""

from typing import Annotated, Any

import typer

from arcani.cli.commands.campaign.shared import (
    OpenCampaign,
)
from arcani.cli.declaring import Commands
from arcani.cli.encodings import READS_TEXT
from arcani.cli.options import AsJson
from arcani.cli.output import say, say_json
from arcani.errors import Refused

app = Commands()


def _subject_option(about: str, metavar: str = "NAME") -> Any:
    return typer.Option(metavar=metavar, help=about, rich_help_panel="What to change")


def _value_option(metavar: str, about: str) -> Any:
    return typer.Option(metavar=metavar, help=about, rich_help_panel="To what")


@app.command()
def edit(
    campaign: OpenCampaign,
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Several changes, in a scenario's shape."),
        READS_TEXT,
    ] = None,
    character: Annotated[str | None, _subject_option("A character, such as Huns/Bleda.")] = None,
    legion: Annotated[str | None, _subject_option("A legion.")] = None,
    place: Annotated[str | None, _subject_option("A village, town or city.")] = None,
    sighting: Annotated[str | None, _subject_option("Someone whom --kingdom can see.")] = None,
    kingdom: Annotated[
        str | None, _subject_option("The kingdom to change, or the subject's.")
    ] = None,
    health: Annotated[str | None, _value_option("HEALTH", "From good to dead.")] = None,
    level: Annotated[int | None, _value_option("N", "An agent's level.")] = None,
    rank: Annotated[str | None, _value_option("RANK", "A character's rank.")] = None,
    base: Annotated[str | None, _value_option("NAME", "A character's place or legion.")] = None,
    at: Annotated[str | None, _value_option("HEX|PLACE", "Where a legion or place is.")] = None,
    kind: Annotated[str | None, _value_option("KIND", "village, town or city.")] = None,
    owner: Annotated[str | None, _value_option("KINGDOM", "A place's owner, or neutral.")] = None,
    gold: Annotated[int | None, _value_option("N", "A kingdom's treasury.")] = None,
    capital: Annotated[str | None, _value_option("PLACE", "A kingdom's capital.")] = None,
    held_by: Annotated[str | None, _value_option("KINGDOM", "His captor, or nobody.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the subject.")] = False,
    as_json: AsJson = False,
) -> None:
    """Change, add or remove something in the world. Whoever could see the change is told."""
    fields = {"kingdom": kingdom, "health": health, "level": level, "rank": rank, "base": base}
    fields |= {"at": at, "kind": kind, "owner": owner, "gold": gold, "capital": capital}
    fields |= {"held-by": held_by}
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
    told = campaign.edit(changes if file is None else file)
    if as_json:
        say_json({"told": told})
        return
    say("Done, and logged." if told else "Done, and logged. No kingdom could see the change.")
    for event in told:
        say(f"Told {event['witness'] or 'everyone'}: {event['text']}")
