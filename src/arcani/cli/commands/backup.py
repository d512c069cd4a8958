"""`arcani backup`: everything in one file."""

from dataclasses import asdict
from typing import Annotated

import typer

from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.output import show
from arcani.referee.backups import back_up

app = Commands()


@app.command()
def backup(
    db: Db,
    to: Annotated[
        str | None,
        typer.Argument(metavar="[FILE|FOLDER]", help="Default: backups, beside the database."),
    ] = None,
    keep: Annotated[
        int | None, typer.Option(metavar="N", help="Keep only the newest N backups there.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    file, holdings = back_up(db.open(), to, keep=keep)
    show({"file": str(file), **asdict(holdings)}, f"Backed up {holdings} to {file}", as_json)
