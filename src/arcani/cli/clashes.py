"""The options by which an import is told who wins a clash."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from arcani.errors import Clash, OneWayClash

Replace = Annotated[bool, typer.Option("--replace", help="Let the file win any clash.")]
Keep = Annotated[bool, typer.Option("--keep", help="Let the copy that is here win any clash.")]


@contextmanager
def offering_a_choice() -> Iterator[None]:
    """Add advice about --replace and --keep to the message of any clash raised inside."""
    try:
        yield
    except OneWayClash as clash:
        raise Clash(*clash.problems, "Add --keep to let this copy win.") from None
    except Clash as clash:
        how = "Add --replace to let the file win, or --keep to let this copy win."
        raise Clash(*clash.problems, how) from None
