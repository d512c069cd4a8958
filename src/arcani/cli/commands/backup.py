"""`arcani backup`: everything in one file."""

from dataclasses import asdict
from typing import Annotated

import typer

from arcani.cli.options import AsJson, Db, group, open_database
from arcani.cli.output import say, say_json

app = group("Back up everything, even while the server runs.")


@app.command()
def backup(
    ctx: typer.Context,
    to: Annotated[
        str | None,
        typer.Argument(metavar="[FILE|FOLDER]", help="Default: backups, beside the database."),
    ] = None,
    keep: Annotated[
        int | None, typer.Option(metavar="N", help="Keep only this database's newest N there.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Back up everything, even while the server runs. The file holds every secret."""
    from arcani.referee.backups import back_up

    file, holdings = back_up(open_database(ctx), to, keep=keep)
    if as_json:
        say_json({"file": str(file), **asdict(holdings)})
    else:
        say(f"Backed up {holdings} to {file}")
