"""Exports: writing, importing and verifying them."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.campaign_options import CampaignName, open_campaign, open_campaigns
from arcani.cli.clashes import Keep, Replace, offering_a_choice
from arcani.cli.options import AsJson, Db
from arcani.cli.output import complain, say, say_json
from arcani.errors import Refused
from arcani.text.layout import counted, listed

if TYPE_CHECKING:
    from arcani.referee.campaigns.record.proof import Proof

app = typer.Typer()

PANEL = "Proof"
_DEEDS = {
    "edit": "edited the world",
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


@app.command(rich_help_panel=PANEL)
def export(
    ctx: typer.Context,
    name: CampaignName,
    file: File,
    whole: Annotated[
        bool,
        typer.Option("--whole", help="To move a finished game: with its private post and rosters."),
    ] = False,
    db: Db = None,
) -> None:
    """Write the game to one file. Until it ends, that holds every secret and the rosters."""
    from arcani.referee.campaigns.record.exports import PRIVATE, WARNING

    campaign = open_campaign(ctx, name)
    finished = PRIVATE if whole else "It is for the players. To move the game, add --whole."
    about = finished if campaign.status().outcome else WARNING
    campaign.save_export(file, whole=whole)
    tell = complain if file == "-" else say
    tell(f"Exported {campaign.name} to {file}. {about}")


@app.command("import", rich_help_panel=PANEL)
def import_(
    ctx: typer.Context,
    file: File,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="In place of the export's own.")
    ] = None,
    replace: Replace = False,
    keep: Keep = False,
    db: Db = None,
) -> None:
    """Bring in an export, once it verifies. If the same game is here, the two are joined."""
    campaigns = open_campaigns(ctx, create=True)
    with offering_a_choice():
        name, notes = campaigns.bring_in(file, name, replace=replace, keep=keep)
    say("\n".join([f"Imported {name}, at turn {campaigns.open(name).status().turn}.", *notes]))


@app.command(rich_help_panel=PANEL)
def verify(
    file: File,
    commitment: Annotated[
        list[str] | None, typer.Option(metavar="HEX", help="The one you were given at the start.")
    ] = None,
    report: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A report you were given, text or JSON. Repeatable."),
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Play an export again, and check it against what you were given. Needs no database."""
    from arcani.formats.source import load
    from arcani.referee.campaigns.record import proof
    from arcani.referee.campaigns.record.export_reader import Unreadable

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


def _in_words(found: "Proof", commitment: bool, reports: int) -> str:
    true = "The report is" if reports == 1 else f"All {reports} reports are"
    proven = counted(found.turns - len(found.older), "turn")
    lines = [
        f"{'Partly verified' if found.older else 'Verified'}: {proven} played again "
        "with the same dice and the same results.",
        "The commitment is the one you kept."
        if commitment
        else f"Compare this commitment with the one you kept: {found.commitment}",
        f"{true} true to this game." if reports else "",
        *(f"Turn {turn}: the referee {_DEEDS[act]}." for turn, act in found.interventions),
        "This was a practice game: whoever knew its seed could foresee the dice." * found.practice,
        "The game is still running, and the file holds every secret." * (not found.over),
    ]
    return "\n".join(filter(None, lines))
