"""The keys and types of a TOML file, declared as tables and refused in plain words."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from arcani.errors import Problem, Refused
from arcani.formats.toml import TomlFile
from arcani.names import hint, keyword, quote

MOST_PROBLEMS = 100

AnyCase = BeforeValidator(lambda word: keyword(word) if isinstance(word, str) else word)
"""Annotation: accept a keyword in any letter case."""


class TomlTable(BaseModel):
    """The base of a declared TOML table: strict types, hyphens in keys, and no unknown keys."""

    model_config = ConfigDict(
        extra="forbid",
        strict=True,
        alias_generator=lambda name: name.replace("_", "-"),
        defer_build=True,  # most commands read no such file
    )


_Shape = TypeVar("_Shape", bound=BaseModel)

_MUST_BE = {
    "string_type": 'must be text in quotes, like "Trier" or "0304"',
    "int_type": "must be a whole number, without quotes",
    "bool_type": "must be true or false",
    "list_type": "must be a list in square brackets, or tables headed [[{key}]]",
    "dict_type": "must be a table",
    "model_type": "must be a table",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "too_long": "has {actual_length:,} entries; the limit is {max_length:,}",
    "too_short": "cannot be empty",
    "missing": "is missing",
}


def validated(shape: type[_Shape], document: TomlFile) -> _Shape:
    """Check a file against its declared tables, or refuse it with each problem and its line."""
    try:
        return shape.model_validate(document.data)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)[:MOST_PROBLEMS]
        raise Refused(*(_problem(shape, document, error) for error in errors)) from None


def _problem(shape: type[BaseModel], document: TomlFile, error: Mapping[str, Any]) -> Problem:
    """Put one of Pydantic's errors into plain words, with its line."""
    path = error["loc"]
    *tables, key = [part for part in path if isinstance(part, str)] or ["file"]
    where = f" in {'.'.join(tables)}" if tables else ""
    if error["type"] == "extra_forbidden":
        fault = f"There is no key {quote(key)}{where}.{hint(key, _keys(shape, tables))}"
    else:
        must = _MUST_BE.get(error["type"], "is not valid").format(key=key, **error.get("ctx", {}))
        fault = f"{quote(key)}{where} {must}."
    return document.problem(fault, *path)


def _keys(shape: Any, tables: list[str]) -> list[str]:
    """Return the keys that are allowed in the table at that path."""
    for table in tables:
        annotation = shape.model_fields[table].annotation
        shape = next(iter(get_args(annotation)), annotation)
    return [field.alias for field in shape.model_fields.values()]
