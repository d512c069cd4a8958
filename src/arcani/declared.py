"""Convert values of a declared type to JSON and back, for the database, the API and its schema.

Pydantic does the work. A dataclass needs nothing more; the annotations below are for values whose
JSON differs from their fields. Any other field is written as it is, and takes its default where
older JSON lacks it.
"""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, get_args, get_type_hints

from pydantic import GetCoreSchemaHandler, TypeAdapter, ValidationInfo
from pydantic_core import CoreSchema, core_schema

DAMAGE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What JSON of the wrong shape can raise as it is read and used."""

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(value: object, kind: Any = None) -> Any:
    """Convert a value to dicts and lists. Give `kind` if its class is not its declared type."""
    return _adapter(kind or type(value)).dump_python(value, mode="json", by_alias=True)


def from_json(kind: Any, data: object, **given: object) -> Any:
    """Build a value of type `kind` from JSON, or raise ValueError if the shape is wrong.

    `given` supplies the fields that the JSON leaves out.
    """
    return _adapter(kind).validate_python(data, context=given)


def as_text(parse: Callable[[str], object]) -> CoreSchema:
    """Return the schema of a value that is written as its `str` and read back by `parse`."""
    text = core_schema.str_schema()
    written = core_schema.plain_serializer_function_ser_schema(str, return_schema=text)
    return core_schema.no_info_after_validator_function(parse, text, serialization=written)


class Listed:
    """Annotation: write a mapping as a sorted list of its values, each of which holds its key."""

    def __init__(self, key: str) -> None:
        self._key = attrgetter(key)

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        items = core_schema.list_schema(handler.generate_schema(get_args(kind)[1]))
        written = core_schema.plain_serializer_function_ser_schema(
            lambda mapping: [mapping[key] for key in sorted(mapping)], return_schema=items
        )
        return core_schema.no_info_after_validator_function(
            lambda values: {self._key(v): v for v in values}, items, serialization=written
        )


class Key(NamedTuple):
    """How one field of a `Keys` object is written, where that differs from the default."""

    called: str = ""
    """The key's name in the JSON."""
    kind: Any = None
    of: Callable[[Any], object] | None = None
    """Computes the value to write from the whole object."""
    unless: object = MISSING
    """The key is left out when it has this value."""


class Keys:
    """Annotation: write a dataclass or named tuple, or a union of them, as one JSON object.

    Each field becomes a key, except those set to None here. An `id` becomes `name` and `kingdom`.
    """

    def __init__(self, title: str, /, **changes: Key | None) -> None:
        self._title = title
        self._changes = changes

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        kinds = get_args(kind) or (kind,)
        keys = {one: dict(self._keys_of(one)) for one in kinds}
        every = {field: key for own in keys.values() for field, key in own.items()}

        def shape(required: Callable[[str, Key], bool], ref: str | None = None) -> CoreSchema:
            parts = {
                key.called: core_schema.typed_dict_field(
                    handler.generate_schema(key.kind), required=required(field, key)
                )
                for field, key in every.items()
            }
            return core_schema.typed_dict_schema(parts, ref=ref, extra_behavior="forbid")

        def write(value: object) -> dict[str, object]:
            found = ((key, key.of(value)) for key in keys[type(value)].values() if key.of)
            return {key.called: held for key, held in found if held != key.unless}

        def read(raw: object, checked: Callable[[object], Any], info: ValidationInfo) -> object:
            if type(raw) in keys:  # FastAPI validates a response that is already built
                return raw
            data = checked(raw)
            values = {field: data[key.called] for field, key in every.items() if key.called in data}
            if "id" in hints:
                values["id"] = hints["id"](values.pop("kingdom"), values.pop("name"))
            return kinds[0](**values, **{field: (info.context or {})[field] for field in given})

        hints, needed = get_type_hints(kinds[0]), _required_fields(kinds[0])
        given = [field for field in needed if field in self._changes and field not in every]
        always = shape(
            lambda field, key: key.unless is MISSING and all(field in own for own in keys.values()),
            self._title,
        )
        return core_schema.with_info_wrap_validator_function(
            read,
            shape(lambda field, _: field in needed or field not in hints),
            serialization=core_schema.plain_serializer_function_ser_schema(
                write, return_schema=always
            ),
        )

    def _keys_of(self, kind: type) -> Iterator[tuple[str, Key]]:
        """Yield each field to be written, with a `Key` whose defaults are filled in."""
        hints = get_type_hints(kind, include_extras=True)
        if hints.pop("id", None):
            yield from ((p, Key(p, str, attrgetter(f"id.{p}"))) for p in ("name", "kingdom"))
        computed = (field for field, key in self._changes.items() if key and key.of)
        for field in dict.fromkeys([*hints, *computed]):
            if (key := self._changes.get(field, Key())) is not None:
                called, of = key.called or field, key.of or attrgetter(field)
                yield field, Key(called, key.kind or hints[field], of, key.unless)


def _required_fields(kind: Any) -> list[str]:
    """Return the names of the fields that have no default."""
    if is_dataclass(kind):
        return [f.name for f in fields(kind) if f.default is f.default_factory is MISSING]
    return [name for name in kind._fields if name not in kind._field_defaults]
