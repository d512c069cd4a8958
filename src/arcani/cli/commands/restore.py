"""`arcani restore`: a backup, into a database of either kind."""

from dataclasses import asdict
from typing import Annotated

import typer

from arcani.cli.options import AsJson, Db, group, named_database
from arcani.cli.output import say, say_json
from arcani.text.layout import listed

app = group("Bring back a backup.")


@app.command()
def restore(
    ctx: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup, or a SQLite database.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Restore over what is there, keeping a copy of it.")
    ] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Bring back a backup, into SQLite or PostgreSQL."""
    from arcani.referee import backups

    done = backups.restore(file, named_database(ctx), replace=replace)
    if as_json:
        kept = str(done.kept) if done.kept else None
        say_json({**asdict(done.holdings), "kept": kept, "renewed": done.renewed})
        return
    say(f"Restored {done.holdings}.")
    if done.kept:
        say(f"What was there before is kept as {done.kept}")
    if done.renewed:
        say(f"The deadline had passed in {listed(done.renewed)}, so the turn has a new one.")
    say("Links are as they were at the backup. Issue afresh any that you have replaced since.")
