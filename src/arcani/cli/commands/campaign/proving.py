"""Exports: writing, importing and verifying them."""

from dataclasses import asdict
from typing import Annotated

import typer

from arcani.cli.clashes import Keep, Replace, offering_a_choice
from arcani.cli.commands.campaign.shared import (
    OpenCampaign,
)
from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.encodings import READS_TEXT
from arcani.cli.options import AsJson
from arcani.cli.output import complain, say, say_json
from arcani.errors import Refused
from arcani.formats.source import load
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.record import proof
from arcani.referee.campaigns.record.export_reader import Unreadable
from arcani.referee.campaigns.record.exports import PRIVATE, WARNING
from arcani.referee.campaigns.record.proof import Proof
from arcani.text.layout import counted, listed

app = Commands()

_DEEDS = {
    "edit": "edited the world",
    "ruling": "set the chances of a Task",
    "answer": "answered an order",
    "dossier": "wrote or removed a dossier",
    "amend": "amended the rules",
    "rewind": "rewound the game",
    "handover": "changed who plays a kingdom",
    "overrule": "overruled a table battle",
    "unveil": "looked at the secrets from the host's pages",
    "end": "ended the game",
    "import": "brought the game back from another device",
    "import-aside": "brought the game back from another device, and set some of it aside",
}
File = Annotated[str, typer.Argument(metavar="FILE")]


@app.command()
def export(
    campaign: OpenCampaign,
    file: File,
    whole: Annotated[
        bool,
        typer.Option("--whole", help="Include a finished game's private post and rosters."),
    ] = False,
) -> None:
    """Write the game to one file. Until it ends, that holds every secret and the rosters."""
    finished = PRIVATE if whole else "It is for the players. To move the game, add --whole."
    about = finished if campaign.status().outcome else WARNING
    campaign.save_export(file, whole=whole)
    tell = complain if file == "-" else say
    tell(f"Exported {campaign.name} to {file}. {about}")


@app.command("import")
def import_(
    db: Db,
    file: File,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Import under this name.")
    ] = None,
    replace: Replace = False,
    keep: Keep = False,
) -> None:
    """Import an export that verifies. If the same game is here, the two are joined."""
    campaigns = Campaigns(db.open(create=True))
    with offering_a_choice():
        name, notes = campaigns.bring_in(file, name, replace=replace, keep=keep)
    say("\n".join([f"Imported {name}, at turn {campaigns.open(name).status().turn}.", *notes]))


@app.command()
def verify(
    db: Db,  # unused, but every campaign command takes --db
    file: File,
    commitment: Annotated[
        list[str] | None, typer.Option(metavar="HEX", help="The commitment that you were given.")
    ] = None,
    report: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A report to check, as text or JSON. Repeatable."),
        READS_TEXT,
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Replay an export to check it. This needs no database."""
    if commitment and len(commitment) > 1:
        raise Refused("A game has only one commitment. Give --commitment once.")
    kept = [load(one) for one in report or ()]
    try:
        found = proof.verify(file, commitment=commitment[0] if commitment else None, reports=kept)
    except Unreadable:
        raise
    except Refused as failure:
        if as_json:
            say_json({"verified": False, "problem": str(failure)})
        complain(str(failure))
        raise typer.Exit(1) from None
    if as_json:
        say_json({"verified": not found.older, **asdict(found)})
    else:
        say(_in_words(found, bool(commitment), len(kept)))
    if found.older:
        complain(
            f"An older engine resolved turn {listed(map(str, found.older))} differently from this "
            "one. That is no sign of forgery: check it with the release that played it."
        )
        raise typer.Exit(1)


def _in_words(found: Proof, commitment: bool, reports: int) -> str:
    subject = {1: "The report is", 2: "Both reports are"}.get(reports, f"All {reports} reports are")
    proven = counted(found.turns - len(found.older), "turn")
    lines = [
        f"{'Partly verified' if found.older else 'Verified'}: {proven} played again "
        "with the same dice and the same results.",
        "The commitment is the one you kept."
        if commitment
        else f"Compare this commitment with the one you kept: {found.commitment}",
        f"{subject} true to this game." if reports else "",
        *(f"Turn {turn}: the referee {_DEEDS[act]}." for turn, act in found.interventions),
        "This was a practice game: whoever knew its seed could foresee the dice."
        if found.practice
        else "",
        "The game is still running, and the file holds every secret." if not found.over else "",
    ]
    return "\n".join(filter(None, lines))
