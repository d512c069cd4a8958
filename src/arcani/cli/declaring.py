"""How commands are declared, and how several of them share a set of options."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import typer

ANY_CASE = {"token_normalize_func": str.lower}
_Function = TypeVar("_Function", bound=Callable[..., Any])
_LISTED_LAST = {"rules": 1, "chart": 2, "edition": 3, "as_json": 4, "db": 5}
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
            register(_expanded(function))
            return function

        return decorator


def _expanded(function: Callable[..., object]) -> Callable[..., object]:
    """Wrap `function` so that its signature has each `OptionGroup` parameter's own in its place."""
    own = inspect.signature(function).parameters
    builders = {
        name: _expanded(mark.build)
        for name, parameter in own.items()
        for mark in getattr(parameter.annotation, "__metadata__", ())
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

    ordered = sorted(parameters.values(), key=lambda one: _LISTED_LAST.get(one.name, 0))
    vars(call)["__signature__"] = inspect.Signature(ordered)
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in ordered}
    return call
