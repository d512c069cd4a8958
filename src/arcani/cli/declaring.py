"""How commands are declared, and how several of them share a set of options."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import typer

from arcani.cli.encodings import READS_TEXT, Encoding, telling_guesses

ANY_CASE = {"token_normalize_func": str.lower}
_Function = TypeVar("_Function", bound=Callable[..., Any])
_LISTED_LAST = {"rules": 1, "chart": 2, "edition": 3, "encoding": 4, "as_json": 5, "db": 6}
"""The order of the options with which `--help` ends."""


class OptionGroup(NamedTuple):
    """Marks a parameter, as `Annotated[T, Shared(build)]`, that stands for several others.

    The command line takes the arguments and options of `build`, and the command gets its result.
    `build` may have such parameters too.
    """

    build: Callable[..., object]


class Commands(typer.Typer):
    """The `app` of a module of commands, which may have `OptionGroup` parameters."""

    def __init__(self) -> None:
        super().__init__(add_completion=False, no_args_is_help=True, context_settings=ANY_CASE)

    def command(self, name: str | None = None, **settings: Any) -> Callable[[_Function], _Function]:
        register = super().command(name, **settings)

        def decorator(function: _Function) -> _Function:
            register(_with_encoding(_expanded(function)))
            return function

        return decorator


def _expanded(function: Callable[..., object]) -> Callable[..., object]:
    """Wrap `function` so that its signature has each `OptionGroup` parameter's own in its place."""
    own = inspect.signature(function).parameters
    builders = {
        name: _expanded(mark.build)
        for name, parameter in own.items()
        for mark in _marks(parameter)
        if isinstance(mark, OptionGroup)
    }
    inner = {name: inspect.signature(build).parameters for name, build in builders.items()}
    parameters = {
        key: parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for name in own
        for key, parameter in inner.get(name, {name: own[name]}).items()
    }

    @wraps(function)
    def call(**given: object) -> object:
        built = {
            name: build(**{key: given[key] for key in inner[name]})
            for name, build in builders.items()
        }
        return function(**{name: given[name] for name in own if name not in built}, **built)

    return _taking(parameters.values(), call)


def _with_encoding(command: Callable[..., object]) -> Callable[..., object]:
    """Add `--encoding` to a command, if one of its parameters is marked `READS_TEXT`."""
    own = inspect.signature(command).parameters.values()
    if not any(READS_TEXT in _marks(parameter) for parameter in own):
        return command

    @wraps(command)
    def call(encoding: str | None, **given: object) -> object:
        with telling_guesses(encoding):
            return command(**given)

    kind = inspect.Parameter.KEYWORD_ONLY
    option = inspect.Parameter("encoding", kind, default=None, annotation=Encoding)
    return _taking([*own, option], call)


def _marks(parameter: inspect.Parameter) -> tuple[object, ...]:
    """Return what `Annotated` has put after a parameter's type."""
    return getattr(parameter.annotation, "__metadata__", ())


def _taking(
    parameters: Iterable[inspect.Parameter], call: Callable[..., object]
) -> Callable[..., object]:
    """Give a function the signature from which Typer makes its arguments and options."""
    ordered = sorted(parameters, key=lambda one: _LISTED_LAST.get(one.name, 0))
    vars(call)["__signature__"] = inspect.Signature(ordered)
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in ordered}
    return call
