"""Commands about raids as they are kept: the list, links, replays and records."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from arcani.cli.addresses import USUAL_URL, ServerUrl
from arcani.cli.commands.raid.playing import Name, raids_of
from arcani.cli.options import AsJson, Db, named_database, open_database
from arcani.cli.output import say, say_json
from arcani.names import choose


def list_raids(ctx: typer.Context, as_json: AsJson = False, db: Db = None) -> None:
    """List the raids, the newest first."""
    from arcani.text.layout import columns
    from arcani.text.raids.views import standing

    found = raids_of(ctx, create=not named_database(ctx)).summaries()
    if as_json:
        say_json({"raids": found})
    else:
        rows = ((one.name, one.site, standing(one.turn, one.phase, one.winner)) for one in found)
        say(columns(rows) or "There are no raids. Start one with: arcani raid new NAME")


def link(
    ctx: typer.Context,
    name: Name,
    side: Annotated[
        str, typer.Argument(metavar="raiders|sentries|both", help="Both is for one shared phone.")
    ],
    url: ServerUrl = USUAL_URL,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Print an invitation to one side, or a link for one shared phone.

    An invitation works once, and accepting it ends that side's old link. A link for one phone ends
    all the others at once.
    """
    from arcani.raid.state import Side
    from arcani.referee.raids.links import BOTH, RaidLinks

    holder = choose(side, [*Side, BOTH], "a side")
    address = url + RaidLinks(open_database(ctx)).issue(name, holder)
    if as_json:
        say_json({"link": address})
    else:
        say(address)


def replay(ctx: typer.Context, name: Name, as_json: AsJson = False, db: Db = None) -> None:
    """Once it is over: both sides turn by turn, with every secret roll and near miss."""
    from arcani.text.raids.replays import frames, replay_in_words

    told = frames(raids_of(ctx).open(name).replay())
    if as_json:
        say_json({"turns": told})
    else:
        say(replay_in_words(told))


def export(
    ctx: typer.Context,
    name: Name,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A JSON file; - is a pipe.")],
    db: Db = None,
) -> None:
    """Once it is over: write its whole record, which anyone can verify."""
    from arcani.formats.saving import save

    game = raids_of(ctx).open(name)
    save(file, game.export())
    if file != "-":
        say(f"Wrote the record of {game.name} to {file}.")


def verify(
    ctx: typer.Context,
    what: Annotated[str, typer.Argument(metavar="NAME|FILE", help="A raid, or its record.")],
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The one that you got at the start.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Play a finished raid again from its secret, and check every roll."""
    from arcani.formats.source import load
    from arcani.referee.raids.records import verified
    from arcani.text.raids.replays import proof_in_words

    if what == "-" or "/" in what or what.lower().endswith(".json") or Path(what).is_file():
        proof = verified(load(what).text(), commitment)
    else:
        proof = raids_of(ctx).open(what).verify(commitment)
    if as_json:
        say_json(proof)
    else:
        say(f"{proof_in_words(proof)}\nCommitment to the dice: {proof.commitment}")


def delete(
    ctx: typer.Context,
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    db: Db = None,
) -> None:
    """Delete a raid for good. What it gave to the rosters stays."""
    raids = raids_of(ctx)
    name = raids.open(name).name
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Delete {name} with its record and links for good?", abort=True)
    raids.delete(name)
    say(f"Deleted {name}.")


COMMANDS: dict[str, Callable[..., None]] = {
    "list": list_raids,
    "link": link,
    "replay": replay,
    "export": export,
    "verify": verify,
    "delete": delete,
}
