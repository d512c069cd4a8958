"""The entry point: finds the command, and turns errors into an exit status."""

import io
import signal
import sys
from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from arcani.cli import commands
from arcani.cli.options import Db
from arcani.cli.output import complain, say
from arcani.errors import Failure, Refused

_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]


@cache
def _load(name: str) -> Any:
    module = f"{commands.__name__}.{name}"
    try:
        command = typer.main.get_command(import_module(module).app)
    except ModuleNotFoundError as error:
        if error.name == module:
            return None
        raise
    command.name = name
    return command


class _Commands(TyperGroup):
    """Imports only the command that is asked for, so that `odds` loads no server or database."""

    def list_commands(self, ctx: Any) -> list[str]:
        from pkgutil import iter_modules

        return [module.name for module in iter_modules(commands.__path__)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return _load(cmd_name) if cmd_name.isalpha() else None

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (Refused, Failure) as error:
            complain(str(error))
            raise typer.Exit(2 if isinstance(error, Refused) else 1) from None


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # a traceback with local variables would show secrets
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"Arcani {version('arcani')}")
        raise typer.Exit


@app.callback()
def arcani(
    db: Db = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A referee for covert actions in wargames: secret orders, exact odds, dice you can check."""


def main() -> None:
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
