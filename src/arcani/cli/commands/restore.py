"""`arcani restore`: a backup, into a database of either kind."""

from dataclasses import asdict
from typing import Annotated

import typer

from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.output import say, say_json
from arcani.referee import backups
from arcani.text.layout import listed

app = Commands()


@app.command()
def restore(
    db: Db,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup, or a SQLite database.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the database. A copy is kept.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    done = backups.restore(file, db.named, replace=replace)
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
