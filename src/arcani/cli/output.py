"""Printing. Everything goes through here, so that a user's text cannot control the terminal."""

import json
import sys

from arcani.names import is_control


def say(text: str = "") -> None:
    print(_without_controls(text), flush=True)


def complain(text: str) -> None:
    """Print to standard error."""
    print(_without_controls(text), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    """Print JSON. Dicts and lists go as they are, and any other value by its declared type."""
    say(json.dumps(value, indent=2, ensure_ascii=False, default=_declared))


def _declared(value: object) -> object:
    from arcani.declared import to_json  # Pydantic is too slow to load for every command

    return to_json(value)


def show(data: object, text: str, as_json: bool) -> None:
    """Print `data` as JSON if that was asked for, and otherwise `text`."""
    if as_json:
        say_json(data)
    else:
        say(text)


def _without_controls(text: str) -> str:
    if text.replace("\n", "").isprintable():
        return text
    return "".join("\ufffd" if c not in "\n\t" and is_control(c) else c for c in text)
