"""The arguments and output that the roster commands share."""

from typing import Annotated

import typer

from arcani.cli.database import Db
from arcani.cli.declaring import OptionGroup
from arcani.cli.output import show
from arcani.referee.rosters.roster import Roster, Rosters
from arcani.skirmish.log import Entry
from arcani.text.skirmish import entry_json

RosterName = Annotated[str, typer.Argument(metavar="NAME", help="The roster.")]
FigureName = Annotated[str, typer.Argument(metavar="FIGURE", help="The figure's name.")]


def _open_roster(db: Db, name: RosterName) -> Roster:
    return Rosters(db.open()).open(name)


OpenRoster = Annotated[Roster, OptionGroup(_open_roster)]


def show_entry(entry: Entry, as_json: bool) -> None:
    """Show what was done, as the roster's log has it."""
    show(entry_json(entry), entry.text, as_json)
