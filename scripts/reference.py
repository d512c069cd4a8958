"""Write docs/reference.md from the commands' help and the public OpenAPI schema.

python -m scripts.reference
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from posixpath import commonpath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import typer

from arcani.cli.main import app
from arcani.store.database import Database
from arcani.web.app import create_app

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"

_OPENING = """\
# Reference

`python -m scripts.reference` writes this page from the program.

## Commands

Each begins with `arcani`, and its `--help` says more. Square brackets mark what may be left out,
`...` what may be repeated, and * an option that must be given. Bare options are explained
[below](#shared-options)."""
_ROUTES = """\
## Routes

A running server describes every key and answer at `/openapi.json`. Routes that are not listed here
belong to the pages, and may change."""
_ROUTE_GROUPS = {
    "playing": "A player's routes",
    "hosting": "The host's routes",
    "rosters": "A roster's routes",
    "rolling": "One roll",
}


class Option(NamedTuple):
    flag: str
    value: str
    about: str

    def __str__(self) -> str:
        return f"`{self.flag}{self.value}` {self.about}".rstrip()


class Command(NamedTuple):
    usage: str
    about: str
    options: tuple[Option, ...]


def reference_page() -> str:
    return "\n\n".join([_OPENING, *_command_sections(), _ROUTES, *_route_sections()]) + "\n"


def _command_sections() -> Iterator[str]:
    """A table for each group of commands, then one of the options that several take."""
    groups: dict[str, list[Command]] = defaultdict(list)
    for name, command in _subcommands(typer.main.get_command(app)).items():
        for inner, subcommand in _subcommands(command).items():
            groups[name].append(_describe(inner, subcommand))
        if name not in groups:
            groups[""].append(_describe(name, command))
    option_lists = {command.options for commands in groups.values() for command in commands}
    uses = Counter(option for options in option_lists for option in options)
    # A flag may mean different things. Only its commonest meaning goes in the shared table.
    commonest = {option.flag: option for option, n in reversed(uses.most_common()) if n > 1}
    shared = sorted(commonest.values())
    for name, commands in sorted(groups.items()):
        if name:
            yield f"### arcani {name}"
        if len(commands) > 1 and (by_all := _taken_by_all(commands)):
            yield f"All take `{' '.join(option.flag for option in by_all)}`."
            commands = [
                command._replace(options=tuple(o for o in command.options if o not in by_all))
                for command in commands
            ]
        yield _table(["command", "does", "options"], _command_rows(commands, shared))
    yield "### Shared options"
    yield _table(["option", "means"], ([f"`{o.flag}{o.value}`", o.about] for o in shared))


def _taken_by_all(commands: Sequence[Command]) -> list[Option]:
    return [o for o in commands[0].options if all(o in command.options for command in commands)]


def _subcommands(command: Any) -> dict[str, Any]:
    if not hasattr(command, "list_commands"):
        return {}
    ctx = typer.Context(command)
    return {name: command.resolve_command(ctx, [name])[1] for name in command.list_commands(ctx)}


def _describe(name: str, command: Any) -> Command:
    arguments = [p.metavar for p in command.params if p.param_type_name == "argument"]
    options = tuple(_option(p) for p in command.params if p.param_type_name == "option")
    return Command(" ".join([name, *arguments]), _first_sentence(command.help), options)


def _option(parameter: Any) -> Option:
    flag = "/".join([parameter.opts[0], *parameter.secondary_opts])
    value = "" if parameter.is_flag else f" {parameter.metavar or 'N'}"
    marks = ("..." if parameter.multiple else "") + ("*" if parameter.required else "")
    return Option(flag, value + marks, _first_sentence(parameter.help or ""))


def _command_rows(commands: Iterable[Command], shared: Sequence[Option]) -> Iterator[list[str]]:
    first_with: dict[tuple[Option, ...], str] = {}
    for usage, about, options in commands:
        name = usage.split()[0]
        own = [str(option) for option in options if option not in shared]
        common = " ".join(option.flag for option in options if option in shared)
        if len(options) > 3 and first_with.setdefault(options, name) != name:
            yield [f"`{usage}`", about, f"As `{first_with[options]}`."]
        else:
            yield [f"`{usage}`", about, "<br>".join([*own, f"`{common}`"] if common else own)]


def _route_sections() -> Iterator[str]:
    schema = _public_schema()
    groups: dict[str, list[tuple[str, str, Any]]] = defaultdict(list)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            title = _ROUTE_GROUPS.get(operation["tags"][0]) if path.startswith("/api/") else None
            groups[title or "Other routes"].append((method.upper(), path, operation))
    for title in [*_ROUTE_GROUPS.values(), "Other routes"]:
        prefix = commonpath([path for _, path, _ in groups[title]]).rstrip("/")
        yield f"### {title}"
        if prefix:
            yield f"Each path follows `{prefix}`."
        rows = (
            [
                f"`{f'{method} {path.removeprefix(prefix)}{_query(operation)}'.rstrip()}`",
                _first_sentence(operation.get("description") or _title(operation)),
            ]
            for method, path, operation in groups[title]
        )
        yield _table(["route", "does"], rows)


def _public_schema() -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        database = Database(str(Path(folder) / "empty.db"))
        try:
            return create_app(database, background=False).openapi()
        finally:
            database.close()


def _title(operation: Any) -> str:
    return f"{operation['summary'].capitalize()}."


def _query(operation: Any) -> str:
    """The route's query parameters, as `?turn&after`."""
    names = [p["name"] for p in operation.get("parameters", ()) if p["in"] == "query"]
    return f"?{'&'.join(names)}" if names else ""


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=\.) (?=[A-Z`])", " ".join(text.split()), maxsplit=1)[0]


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "|" + "|".join(cell.replace("|", r"\|") for cell in line) + "|" for line in lines
    )


if __name__ == "__main__":
    PAGE.write_text(reference_page(), "utf-8")
