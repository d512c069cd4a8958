"""The keys of a scenario and their types. What the values mean is checked in `draft`."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from arcani import limits
from arcani.errors import Problem, Refused
from arcani.formats.toml import Document
from arcani.intrigue.rules import LATEST_EDITION
from arcani.names import hint, keyword, quote

MOST_PROBLEMS = 100
MOST_GOLD = 10**15

_Turn = Annotated[int, Field(ge=1, le=limits.TURNS)]
_Index = Annotated[int, Field(ge=0, le=999 - limits.MAP_SIDE)]
_AnyCase = BeforeValidator(lambda word: keyword(word) if isinstance(word, str) else word)


class _TomlTable(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, alias_generator=lambda name: name.replace("_", "-")
    )


class MapTable(_TomlTable):
    columns: int
    rows: int
    layout: str = "even-q"
    impassable: list[str] = Field(default_factory=list)
    first_column: _Index = Field(1, exclude_if=lambda first: first == 1)
    first_row: _Index = Field(1, exclude_if=lambda first: first == 1)
    holes: list[str] = Field(default_factory=list, exclude_if=lambda holes: not holes)
    terrain: dict[str, list[str]] = Field(default_factory=dict)


class VictoryTable(_TomlTable):
    cities: Annotated[int, Field(ge=1, le=limits.MAP_SIDE**2)] | None = None
    held: _Turn | None = None
    first_turn: _Turn | None = None
    last_turn: _Turn | None = None
    referee: bool | None = None


class KingdomEntry(_TomlTable):
    name: str
    gold: Annotated[int, Field(ge=0, le=MOST_GOLD)] | None = None
    capital: str | None = None


class PlaceEntry(_TomlTable):
    name: str
    kind: str | None = None
    at: str | None = None
    owner: str | None = None
    remove: bool = False


class LegionEntry(_TomlTable):
    name: str
    kingdom: str | None = None
    at: str | None = None
    remove: bool = False


class CharacterEntry(_TomlTable):
    name: str
    kingdom: str | None = None
    rank: str | None = None
    level: int | None = None
    base: str | None = None
    health: str | None = None
    remove: bool = False


class SightingEntry(_TomlTable):
    kingdom: str
    character: str
    remove: bool = False


class Changes(_TomlTable):
    kingdoms: list[KingdomEntry] = Field(default_factory=list)
    places: list[PlaceEntry] = Field(default_factory=list)
    legions: list[LegionEntry] = Field(default_factory=list)
    characters: list[CharacterEntry] = Field(default_factory=list)
    sightings: list[SightingEntry] = Field(default_factory=list)


class Scenario(Changes):
    name: str = "A campaign"
    edition: Annotated[int, Field(ge=1, le=LATEST_EDITION)] | None = None
    battles: Annotated[Literal["dice", "table"], _AnyCase] = "dice"
    map: MapTable
    victory: VictoryTable = Field(default_factory=VictoryTable)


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
    "missing": "is missing",
}


def validated(shape: type[_Shape], document: Document) -> _Shape:
    try:
        return shape.model_validate(document.data)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)[:MOST_PROBLEMS]
        raise Refused(*(_problem(shape, document, error) for error in errors)) from None


def _problem(shape: type[BaseModel], document: Document, error: Mapping[str, Any]) -> Problem:
    path = error["loc"]
    *tables, key = [part for part in path if isinstance(part, str)] or ["scenario"]
    where = f" in {'.'.join(tables)}" if tables else ""
    if error["type"] == "extra_forbidden":
        fault = f"There is no key {quote(key)}{where}.{hint(key, _keys(shape, tables))}"
    else:
        must = _MUST_BE.get(error["type"], "is not valid").format(key=key, **error.get("ctx", {}))
        fault = f"{quote(key)}{where} {must}."
    return document.problem(fault, *path)


def _keys(shape: Any, tables: list[str]) -> list[str]:
    for table in tables:
        annotation = shape.model_fields[table].annotation
        shape = next(iter(get_args(annotation)), annotation)
    return [field.alias for field in shape.model_fields.values()]
