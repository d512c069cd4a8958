"""The options that commands of every kind share. Importing this loads nothing heavy."""

import sys
from typing import Annotated, TypeVar

import typer

from arcani.cli.encodings import READS_TEXT
from arcani.cli.output import complain
from arcani.errors import Refused
from arcani.formats.omissions import hearing_omissions

_Files = TypeVar("_Files")

NAMED_DATABASE = "arcani.db"
"""The key of `Context.meta` that holds `--db`, whether it came before the command or after."""


def _remember_db(ctx: typer.Context, where: str | None) -> str | None:
    if where and "=" in where:
        _check_name_of_database(where)
    if where:
        ctx.meta[NAMED_DATABASE] = where
    return where


def _check_name_of_database(where: str) -> None:
    """Refuse an unquoted "host=db password=x" before Typer prints its rest as an extra argument."""
    from arcani.store.engines import locate  # loads SQLAlchemy

    try:
        locate(where)
    except Refused as refusal:
        complain(str(refusal))
        raise typer.Exit(2) from None


def print_omissions(ctx: typer.Context, files: _Files) -> _Files:
    """Print to standard error whatever the command leaves out of these files as it reads them."""
    if files:
        ctx.with_resource(hearing_omissions(complain))
    return files


DbOption = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH|URL",
        callback=_remember_db,
        help="The database: by default ARCANI_DB, or a file in your data folder.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
RulesFile = Annotated[
    str | None,
    typer.Option("--rules", metavar="FILE", help="A house rules file, or example-missions."),
    READS_TEXT,
]
ChartFile = Annotated[
    str | None,
    typer.Option("--chart", metavar="FILE", callback=print_omissions, help="An Agent Odds chart."),
    READS_TEXT,
]
EditionOverScenario = Annotated[
    int | None,
    typer.Option(
        "--edition",
        metavar="N",
        help="An edition of the rules. Default: the scenario's, or the newest.",
    ),
]
Seed = Annotated[
    str | None,
    typer.Option("--seed", metavar="TEXT", help="For practice: the same seed gives the same dice."),
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def confirm(question: str, yes: bool) -> bool:
    """At a terminal and without `--yes`, ask and stop on a no. Return whether it asked."""
    asking = not yes and sys.stdin.isatty()
    if asking:
        typer.confirm(question, abort=True)
    return asking
