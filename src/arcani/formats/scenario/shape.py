"""The keys of a scenario and their types. What the values mean is checked in `building`."""

from operator import not_
from typing import Annotated, Any, Literal

from pydantic import Field, SerializeAsAny, SkipValidation

from arcani import limits
from arcani.formats.pictures import Extent, Offset
from arcani.formats.toml_tables import AnyCase, TomlTable
from arcani.intrigue.rules import LATEST_EDITION
from arcani.intrigue.theme import Theme

MOST_GOLD = 10**15
LISTS = ("kingdoms", "places", "legions", "characters", "sightings", "dossiers")

_Missions = dict[str, dict[str, str | int] | bool]
_Turn = Annotated[int, Field(ge=1, le=limits.TURNS)]
_Index = Annotated[int, Field(ge=0, le=999 - limits.MAP_SIDE)]
_Flag = Annotated[bool, Field(exclude_if=not_)]
_Percent = Annotated[int, Field(ge=0, le=100)]


class MapTable(TomlTable):
    columns: int
    rows: int
    layout: str = "even-q"
    impassable: list[str] = Field(default_factory=list)
    first_column: _Index = Field(1, exclude_if=lambda first: first == 1)
    first_row: _Index = Field(1, exclude_if=lambda first: first == 1)
    holes: list[str] = Field(default_factory=list, exclude_if=not_)
    terrain: dict[str, list[str]] = Field(default_factory=dict)
    listed: _Flag = False


class VictoryTable(TomlTable):
    cities: Annotated[int, Field(ge=1, le=limits.MAP_SIDE**2)] | None = None
    held: _Turn | None = None
    first_turn: _Turn | None = None
    last_turn: _Turn | None = None
    referee: bool | None = None


class PictureTable(TomlTable):
    x: Offset
    y: Offset
    width: Extent
    height: Extent
    data: str


class KingdomEntry(TomlTable):
    name: str
    gold: Annotated[int, Field(ge=0, le=MOST_GOLD)] | None = None
    capital: str | None = None
    remove: _Flag = False


class PlaceEntry(TomlTable):
    name: str
    kind: str | None = None
    at: str | None = None
    owner: str | None = None
    remove: _Flag = False


class LegionEntry(TomlTable):
    name: str
    kingdom: str | None = None
    at: str | None = None
    remove: _Flag = False


class CharacterEntry(TomlTable):
    name: str
    kingdom: str | None = None
    rank: str | None = None
    level: int | None = None
    base: str | None = None
    health: str | None = None
    held_by: str | None = Field(None, exclude_if=not_)
    remove: _Flag = False


class SightingEntry(TomlTable):
    kingdom: str
    character: str
    remove: _Flag = False


class DossierEntry(TomlTable):
    about: str
    text: str | None = None
    false: _Flag = False
    remove: _Flag = False


class RulingEntry(TomlTable):
    character: str
    task: str
    success: _Percent
    corner: _Percent = 0
    answer: str = ""
    against: str | None = None


class AnswerEntry(TomlTable):
    character: str
    turn: _Turn | None = None
    text: str


class Changes(TomlTable):
    """The part of a scenario that the referee can also change in a running game."""

    battles: Annotated[Literal["dice", "table"], AnyCase] | None = None
    kingdoms: list[KingdomEntry] = Field(default_factory=list)
    places: list[PlaceEntry] = Field(default_factory=list)
    legions: list[LegionEntry] = Field(default_factory=list)
    characters: list[CharacterEntry] = Field(default_factory=list)
    sightings: list[SightingEntry] = Field(default_factory=list)
    dossiers: list[DossierEntry] = Field(default_factory=list)


class Edit(Changes):
    """The referee's changes to a running game, with his word on its Tasks."""

    rulings: list[RulingEntry] = Field(default_factory=list)
    answers: list[AnswerEntry] = Field(default_factory=list)
    words: dict[str, Any] = Field(default_factory=dict)


class Scenario(Changes):
    name: str = "A campaign"
    edition: Annotated[int, Field(ge=1, le=LATEST_EDITION)] | None = None
    spies: _Flag = False
    # These two have readers of their own, which give better messages.
    theme: SerializeAsAny[SkipValidation[str | Theme | None]] = None
    intrigue: dict[str, SerializeAsAny[SkipValidation[int | _Missions]]] = Field(
        default_factory=dict
    )
    picture: PictureTable | None = None
    map: MapTable | None = None
    victory: VictoryTable = Field(default_factory=VictoryTable)
