"""The keys of a site file and their types. What the values mean is checked in `building`."""

from typing import Annotated, Literal

from pydantic import Field

from arcani import limits
from arcani.formats.toml_tables import AnyCase, TomlTable
from arcani.skirmish.rules import DIFFICULTIES, MOST_LISTED

_Coordinate = Annotated[int, Field(ge=0, le=100)]
_Turn = Annotated[int, Field(ge=1, le=limits.RAID_TURNS)]
_Difficulty = Annotated[int, Field(ge=DIFFICULTIES[0], le=DIFFICULTIES[-1])]


class ZoneEntry(TomlTable):
    letter: str
    name: str
    x: _Coordinate
    y: _Coordinate
    dark: bool = False
    cover: bool = False
    overlooks: list[str] = Field(default_factory=list, max_length=limits.SITE_ZONES)
    entry: bool = False
    exit: bool = False
    clothes: bool = False
    hint: str = ""
    scenery: str = ""
    size: str = ""


class FeatureEntry(TomlTable):
    scenery: str
    x: _Coordinate
    y: _Coordinate
    size: str


class WayEntry(TomlTable):
    between: list[str]
    kind: str = "open"
    difficulty: _Difficulty | None = None
    key: str = ""


class TaskEntry(TomlTable):
    id: str
    name: str
    zone: str
    action: str = ""
    difficulty: _Difficulty | None = None
    skill: str = ""
    language: str = ""
    goal: bool = False
    after: list[str] = Field(default_factory=list, max_length=limits.SITE_TASKS)
    key: str = ""
    mishap: str = ""
    loud: bool = False
    done: str = ""
    load: str = ""
    bearers: Annotated[int, Field(ge=1, le=limits.RAID_FIGURES - 1)] = 1


class SentryEntry(TomlTable):
    name: str
    round: list[str] = Field(min_length=1, max_length=limits.RAID_TURNS)
    skills: dict[str, int] = Field(default_factory=dict, max_length=MOST_LISTED)
    reserve: bool = False
    quality: str = "average"
    sleeps_until: Annotated[Literal["", "wary", "raised"], AnyCase] = ""
    goal: bool = False


class BriefingsEntry(TomlTable):
    raiders: str = ""
    sentries: str = ""


class SiteFile(TomlTable):
    name: str
    about: str = ""
    table: str = ""
    language: str
    dawn: _Turn
    earliest_dawn: _Turn | None = None
    escape: bool = True
    mission: Annotated[Literal["", "assassinate", "poison", "steal", "sabotage"], AnyCase] = ""
    picture: str = ""
    briefings: BriefingsEntry = Field(default_factory=BriefingsEntry)
    zones: list[ZoneEntry] = Field(min_length=1, max_length=limits.SITE_ZONES)
    features: list[FeatureEntry] = Field(default_factory=list, max_length=limits.SITE_FEATURES)
    ways: list[WayEntry] = Field(default_factory=list, max_length=limits.SITE_WAYS)
    tasks: list[TaskEntry] = Field(default_factory=list, max_length=limits.SITE_TASKS)
    sentries: list[SentryEntry] = Field(min_length=1, max_length=limits.RAID_FIGURES - 1)


class UnfinishedSiteFile(SiteFile):
    """A site that is still being drawn, and may have no zone or sentry yet."""

    zones: list[ZoneEntry] = Field(max_length=limits.SITE_ZONES)
    sentries: list[SentryEntry] = Field(max_length=limits.RAID_FIGURES - 1)
