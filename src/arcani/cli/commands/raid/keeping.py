"""Commands about raids as they are kept: the list, links, replays and records."""

from pathlib import Path
from typing import Annotated

import typer

from arcani.cli.commands.raid.shared import (
    OpenRaid,
    RaidName,
)
from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.encodings import READS_TEXT
from arcani.cli.links import USUAL_URL, ServerUrl, show_link
from arcani.cli.options import AsJson, Yes, confirm
from arcani.cli.output import say, say_json, show
from arcani.formats.saving import save
from arcani.formats.source import load
from arcani.names import choose
from arcani.raid.state import Side
from arcani.referee.raids.founding import Raids
from arcani.referee.raids.links import BOTH, RaidLinks
from arcani.referee.raids.records import verified
from arcani.text.layout import columns
from arcani.text.raids.replays import frames, proof_in_words, replay_in_words
from arcani.text.raids.views import standing

app = Commands()


@app.command("list")
def list_raids(db: Db, as_json: AsJson = False) -> None:
    """List the raids, the newest first."""
    found = Raids(db.open(create=not db.named)).summaries()
    if as_json:
        say_json({"raids": found})
    else:
        rows = ((one.name, one.site, standing(one.turn, one.phase, one.winner)) for one in found)
        say(columns(rows) or "There are no raids. Start one with: arcani raid new NAME")


@app.command()
def link(
    db: Db,
    name: RaidName,
    side: Annotated[
        str, typer.Argument(metavar="raiders|sentries|both", help="Both is for one shared phone.")
    ],
    url: ServerUrl = USUAL_URL,
    as_json: AsJson = False,
) -> None:
    """Print an invitation to one side, or a link for one shared phone.

    An invitation works once, and accepting it ends that side's old link. A link for one phone ends
    all the others at once.
    """
    holder = choose(side, [*Side, BOTH], "a side")
    show_link(url + RaidLinks(db.open()).issue(name, holder), as_json)


@app.command()
def replay(game: OpenRaid, as_json: AsJson = False) -> None:
    """Show a finished raid turn by turn, with every secret roll."""
    told = frames(game.replay())
    show({"turns": told}, replay_in_words(told), as_json)


@app.command()
def export(
    game: OpenRaid,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A JSON file; - is a pipe.")],
) -> None:
    """Write a finished raid's record, which anyone can verify."""
    save(file, game.export())
    if file != "-":
        say(f"Wrote the record of {game.name} to {file}.")


@app.command()
def verify(
    db: Db,
    what: Annotated[
        str, typer.Argument(metavar="NAME|FILE", help="A raid, or its record."), READS_TEXT
    ],
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment that you were given.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Replay a finished raid, and check every roll."""
    if what == "-" or "/" in what or what.lower().endswith(".json") or Path(what).is_file():
        proof = verified(load(what).text(), commitment)
    else:
        proof = Raids(db.open()).open(what).verify(commitment)
    show(proof, f"{proof_in_words(proof)}\nCommitment to the dice: {proof.commitment}", as_json)


@app.command()
def delete(db: Db, name: RaidName, yes: Yes = False) -> None:
    """Delete a raid for good. What it gave to the rosters stays."""
    raids = Raids(db.open())
    name = raids.open(name).name
    confirm(f"Delete {name} with its record and links for good?", yes)
    raids.delete(name)
    say(f"Deleted {name}.")
