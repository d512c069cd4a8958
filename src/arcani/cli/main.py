"""The entry point: finds the command, and turns errors into an exit status."""

import io
import signal
import sys
from functools import partial
from typing import Annotated, Any

import typer

from arcani.cli import commands
from arcani.cli.loading import LazyGroup, load_command
from arcani.cli.options import DbOption
from arcani.cli.output import complain, say
from arcani.errors import Failure, Refused, trouble_in
from arcani.garbage import collect_seldom

_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]


class _Arcani(LazyGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, summary in commands.SUMMARIES.items():
            self.add_lazy(name, summary, partial(load_command, name))

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (Refused, Failure) as error:
            complain(str(error))
            raise typer.Exit(2 if isinstance(error, Refused) else 1) from None
        except MemoryError:
            pass  # the work's memory is freed only once this block ends
        complain(trouble_in(MemoryError()))
        raise typer.Exit(1)


app = typer.Typer(
    cls=_Arcani,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # a traceback with local variables would show secrets
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # slow, and seldom needed

        say(f"Arcani {version('arcani')}")
        raise typer.Exit


@app.callback()
def arcani(
    db: DbOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A referee for covert actions in wargames: secret orders, exact odds, dice you can check."""


def main() -> None:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a redirected stream defaults to a code page that lacks many names.
            stream.reconfigure(encoding="utf-8", errors="replace")
    for stop in _STOPS:
        if signal.getsignal(stop) is signal.SIG_DFL:  # nohup has SIGHUP ignored
            signal.signal(stop, _unwind)
    # On Windows, Typer would expand $, %, ~ and * in every argument, a notice's address included.
    app(prog_name="arcani", windows_expand_args=False)


def _unwind(number: int, _frame: object) -> None:
    """Leave as on Ctrl+C, closing the database and deleting any half-made copy of it."""
    for stop in _STOPS:  # a closing terminal sends two
        signal.signal(stop, signal.SIG_IGN)
    sys.exit(128 + number)
