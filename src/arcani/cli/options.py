"""The options that several commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.output import complain
from arcani.errors import Refused

if TYPE_CHECKING:
    from arcani.store.database import Database

_DB = "arcani.db"


def _remember_db(ctx: typer.Context, where: str | None) -> str | None:
    if where and "=" in where:
        _check_name_of_database(where)
    if where:
        ctx.meta[_DB] = where
    return where


def _check_name_of_database(where: str) -> None:
    """At once, or an unquoted "host=db password=x" would be printed as an extra argument."""
    from arcani.store.engines import locate

    try:
        locate(where)
    except Refused as refusal:
        complain(str(refusal))
        raise typer.Exit(2) from None


Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH|URL",
        callback=_remember_db,
        help="The database. Default: ARCANI_DB, or a file in your data folder.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
RulesFile = Annotated[
    str | None, typer.Option("--rules", metavar="FILE", help="House rules over the defaults.")
]
ChartFile = Annotated[
    str | None, typer.Option("--chart", metavar="FILE", help="An Agent Odds chart.")
]
Edition = Annotated[
    int,
    typer.Option("--edition", metavar="N", help="An older edition of Intrigue's rules, such as 1."),
]


def group(about: str) -> typer.Typer:
    """The `app` of a command module. With one command in it, it is that command."""
    any_case = {"token_normalize_func": str.lower}
    return typer.Typer(
        help=about, add_completion=False, no_args_is_help=True, context_settings=any_case
    )


def named_database(ctx: typer.Context) -> str | None:
    """What `--db` names, whether it came before the command or after."""
    return ctx.meta.get(_DB)


def open_database(ctx: typer.Context, *, create: bool = False) -> "Database":
    """Only a command that starts something may `create` one outside the data folder."""
    from arcani import workers
    from arcani.store.database import Database, ExistingDatabase

    ctx.with_resource(workers.started(workers.OWN_BOTS))  # so that one which hangs can be stopped
    database = (Database if create else ExistingDatabase)(named_database(ctx))
    ctx.call_on_close(database.close)
    return database
