"""What the roster's commands have in common."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from arcani.cli.options import open_database
from arcani.cli.output import say, say_json

if TYPE_CHECKING:
    from arcani.referee.rosters.roster import Roster, Rosters
    from arcani.skirmish.log import Entry

Commands: TypeAlias = Mapping[str, Callable[..., None]]

Name = Annotated[str, typer.Argument(metavar="NAME", help="The roster.")]
FigureName = Annotated[str, typer.Argument(metavar="FIGURE", help="The figure's name.")]


def rosters_of(ctx: typer.Context, *, create: bool = False) -> "Rosters":
    from arcani.referee.rosters.roster import Rosters

    return Rosters(open_database(ctx, create=create))


def open_roster(ctx: typer.Context, name: str) -> "Roster":
    return rosters_of(ctx).open(name)


def tell(entry: "Entry", as_json: bool) -> None:
    """Show what was done, as the log has it."""
    from arcani.text.skirmish import entry_json

    if as_json:
        say_json(entry_json(entry))
    else:
        say(entry.text)
