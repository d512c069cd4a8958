"""Finds the commands, and imports only the one that is run.

So `odds` loads no database or server, and `--help` lists commands without importing any.
"""

import ast
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from arcani.cli import commands
from arcani.cli.declaring import ANY_CASE

_ANY_MISSION = "mission"
"""The command that `odds kidnap --rules FILE` is short for."""


class LazyGroup(TyperGroup):
    """Lists stand-ins for its commands, and loads the real one when it is named."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._loaders: dict[str, Callable[[], Any]] = {}

    def add_lazy(
        self, name: str, about: str, load: Callable[[], Any], panel: str | None = None
    ) -> None:
        self.add_command(TyperCommand(name, help=about, rich_help_panel=panel))
        self._loaders[name] = load

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if self._names_a_clubs_mission(args):
            args = [_ANY_MISSION, *args]
        name, stand_in, rest = super().resolve_command(ctx, args)
        return name, self._loaders[name]() if name else stand_in, rest

    def _names_a_clubs_mission(self, args: list[str]) -> bool:
        """Whether the first word is no command, and a house rules file may define it."""
        has_rules = any(arg.lower().partition("=")[0] == "--rules" for arg in args[1:])
        return _ANY_MISSION in self.commands and has_rules and args[0].lower() not in self.commands


@cache
def load_command(name: str) -> Any:
    """The command or group `arcani NAME`, from the module or package of that name."""
    module = import_module(f"{commands.__name__}.{name}")
    if hasattr(module, "app"):
        command = typer.main.get_command(module.app)
    else:
        command = group = LazyGroup(no_args_is_help=True, context_settings=ANY_CASE)
        for part, panel in module.PANELS.items():
            for inner, about in _declared_in(Path(module.__path__[0], f"{part}.py")):
                load = partial(_load_from, f"{module.__name__}.{part}", inner)
                group.add_lazy(inner, about, load, panel)
    command.name, command.help = name, commands.SUMMARIES[name]
    return command


@cache
def _load_from(module: str, name: str) -> Any:
    return typer.main.get_group(import_module(module).app).commands[name]


def _declared_in(file: Path) -> Iterator[tuple[str, str]]:
    """The name and help of each `@app.command` in a module, read without importing it."""
    functions = (f for f in ast.parse(file.read_bytes()).body if isinstance(f, ast.FunctionDef))
    for function in functions:
        for call in function.decorator_list:
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "app.command":
                name = ast.literal_eval(call.args[0]) if call.args else function.name
                given = {word.arg: ast.literal_eval(word.value) for word in call.keywords}
                yield name, given.get("help") or ast.get_docstring(function) or ""
