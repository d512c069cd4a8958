"""Printing. Everything goes through here, so that nobody's text can steer the terminal."""

import sys
from collections.abc import Callable
from typing import TypeVar

from arcani.names import is_control

_T = TypeVar("_T")


def say(text: str = "") -> None:
    print(_inert(text), flush=True)


def complain(text: str) -> None:
    print(_inert(text), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    """Dicts and lists go as they are, and any other value as its declared type."""
    import json

    say(json.dumps(value, indent=2, ensure_ascii=False, default=_declared))


def _declared(value: object) -> object:
    from arcani.declared import to_json  # Pydantic is too slow to load for every command

    return to_json(value)


def show(value: _T, in_words: Callable[[_T], str], as_json: bool) -> None:
    if as_json:
        say_json(value)
    else:
        say(in_words(value))


def _inert(text: str) -> str:
    if text.replace("\n", "").isprintable():
        return text
    return "".join("\ufffd" if c not in "\n\t" and is_control(c) else c for c in text)
