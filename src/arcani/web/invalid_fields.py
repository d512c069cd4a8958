"""Pydantic's errors about a request, in words for the person who filled in the form."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from arcani.errors import Problem
from arcani.names import quote

_LABELS = {"rolls": "die", "at": "hex", "body": "request"}
"""What a page calls the fields whose keys would not tell a player."""
_KEY = re.compile(r"(?!(?:int|str|bool|float)$)[a-z][a-z_-]{0,40}")
"""A field's key. A location also has positions, and the names of a union's types."""
_WHOLE, _NUMBER = "must be a whole number", "must be a number"
_MUST_BE = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), _NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("literal_error", "enum"), "must be {expected}"),
    **dict.fromkeys(("list_type", "tuple_type"), "must be a list"),
    "int_parsing_size": "is too large",
    "string_type": "must be text",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "string_too_short": "must have at least {min_length:,} characters",
    "string_too_long": "can have at most {max_length:,} characters",
    "too_short": "must have at least {min_length:,}",
    "too_long": "can have at most {max_length:,}",
}


class InvalidField(NamedTuple):
    message: str
    """It names the field itself, so a page shows it alone."""
    path: str | None = None
    """For a program, such as `orders.0.rolls.0`."""

    @classmethod
    def of(cls, error: Mapping[str, Any]) -> "InvalidField":
        if error["type"] == "json_invalid":
            return cls("The request's body is not valid JSON.")
        if error["loc"] == ("body",) and isinstance(error["input"], bytes):
            return cls('Send the body as JSON, with "Content-Type: application/json".')
        path = ".".join(map(str, error["loc"][1:] or error["loc"]))
        return cls(_in_words(error), quote(path).strip('"'))

    @property
    def problem(self) -> Problem:
        return Problem(self.message, self.path)


def _in_words(error: Mapping[str, Any]) -> str:
    kind, entered, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "extra_forbidden":
        return f"There is no field called {quote(str(error['loc'][-1]))}."
    if kind == "value_error":  # one of Arcani's own parsers, which has said what is wrong
        return str(context["error"])
    key = [part for part in error["loc"] if _KEY.fullmatch(str(part))][-1]
    field = f"The {_LABELS.get(key) or re.sub('[_-]', ' ', key)}"
    if kind == "missing" or entered is None or (entered == "" and kind != "string_too_short"):
        return f"{field} must be filled in."
    must = _MUST_BE.get(kind, "cannot be read").format(**context).replace("'", '"')
    if isinstance(entered, str | int | float) and not kind.startswith("string_too"):
        return f"{field} {must}. You entered {quote(str(entered))}."
    return f"{field} {must}."
