"""The database that `--db` names, opened when a command asks for it."""

from typing import Annotated

import typer

from arcani import workers
from arcani.cli.declaring import OptionGroup
from arcani.cli.options import NAMED_DATABASE, DbOption
from arcani.store.database import Database, ExistingDatabase

_OPENED = "arcani.database"


class ChosenDatabase:
    """The database that a command is to use. `named` is what `--db` gave, if anything."""

    def __init__(self, ctx: typer.Context) -> None:
        self._ctx = ctx
        self.named: str | None = ctx.meta.get(NAMED_DATABASE)

    def open(self, *, create: bool = False) -> Database:
        """Open the database until the command ends.

        Outside the data folder, only `create` makes one.
        """
        ctx = self._ctx
        if _OPENED not in ctx.meta:
            # A club's own bot runs in a worker, so that one which hangs can be stopped.
            ctx.with_resource(workers.started(workers.OWN_BOTS))
            ctx.meta[_OPENED] = (Database if create else ExistingDatabase)(self.named)
            ctx.call_on_close(ctx.meta[_OPENED].close)
        database: Database = ctx.meta[_OPENED]
        return database


def _chosen(ctx: typer.Context, db: DbOption = None) -> ChosenDatabase:
    """Declare `--db`, whose callback has already put its value in the context."""
    return ChosenDatabase(ctx)


Db = Annotated[ChosenDatabase, OptionGroup(_chosen)]
