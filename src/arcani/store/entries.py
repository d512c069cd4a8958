"""A campaign's record: each entry is one act with its results, chained to the last by a digest."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field

from arcani.declared import Keys, from_json, to_json
from arcani.formats.scenario.land import build_map
from arcani.formats.scenario.shape import MapTable
from arcani.formats.toml import Document
from arcani.hexes import Hex, HexMap
from arcani.intrigue import sequence
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.events import Event
from arcani.intrigue.world import World
from arcani.raid.acts import Act as RaidAct
from arcani.store.worlds import StoredWorld
from arcani.text.report import Roll

OutsideResult: TypeAlias = BattleResult
"""A result that a turn takes from outside. Each kind of them is listed here."""

Secrets: TypeAlias = Literal[
    "map", "orders", "export", "letters", "tasks", "battles", "briefings", "backup", "import"
]

Holder: TypeAlias = Literal["bot", "person", "newcomer", "stand-in", "absentee"]
"""Who gets a seat. A stand-in is a bot that plays only until the absentee is back."""

_UNLESS_EMPTY = Field(exclude_if=lambda value: not value)


@dataclass(frozen=True)
class Start:
    rules: Any
    """In their stored form, exactly as the commitment covers them."""
    map: MapTable
    act: Literal["start"] = "start"

    @property
    def land(self) -> HexMap:
        return build_map(self.map, Document({}))


@dataclass(frozen=True)
class PlayedRaid:
    """A kingdom's mission as it was played. The rules and the setup are in their stored form."""

    kingdom: str
    rules: Any
    setup: Any
    acts: list[RaidAct]


@dataclass(frozen=True)
class Resolve:
    orders: dict[str, list[str]]
    bots: list[str]
    """The kingdoms whose orders a bot gave."""
    results: Annotated[list[OutsideResult], Field(alias="battles")]
    raids: Annotated[list[PlayedRaid], _UNLESS_EMPTY] = field(default_factory=list)
    act: Literal["resolve"] = "resolve"


@dataclass(frozen=True)
class Edit:
    changes: dict[str, Any]
    """As the referee wrote them, in a scenario's shape."""
    act: Literal["edit"] = "edit"


@dataclass(frozen=True)
class Amend:
    rules: Any
    act: Literal["amend"] = "amend"


@dataclass(frozen=True)
class Rewind:
    to: int
    dropped: Annotated[dict[str, list[str]], _UNLESS_EMPTY] = field(default_factory=dict)
    """The orders that had been given for the open turn."""
    act: Literal["rewind"] = "rewind"


@dataclass(frozen=True)
class Handover:
    kingdom: str
    to: Holder
    act: Literal["handover"] = "handover"


@dataclass(frozen=True)
class Overrule:
    """The referee sets aside how a table battle stood."""

    at: Hex
    sides: list[str]
    by: Literal["result", "dice", "table", "paired", "unpaired"]
    winner: str | None = None
    act: Literal["overrule"] = "overrule"


@dataclass(frozen=True)
class Unveil:
    what: Secrets
    act: Literal["unveil"] = "unveil"


@dataclass(frozen=True)
class End:
    winners: list[str]
    act: Literal["end"] = "end"


Act: TypeAlias = Start | Resolve | Edit | Amend | Rewind | Handover | Overrule | Unveil | End

_AnyAct = Annotated[Act, Field(discriminator="act")]
_Events = tuple[Annotated[Event, Keys("Event")], ...]
_UNLESS_NONE = Field(exclude_if=lambda value: value is None)


@dataclass(frozen=True)
class Effect:
    """What came of an act. `world` is None where the act leaves it as it was."""

    events: _Events = ()
    world: Annotated[StoredWorld | None, _UNLESS_NONE] = None
    rolls: Annotated[tuple[Roll, ...] | None, _UNLESS_NONE] = None


@dataclass(frozen=True)
class RecordEntry:
    """Each part is parsed when it is first asked for, since most readers want only one."""

    body: Mapping[str, Any] = field(repr=False)
    """The JSON as it was first written. It is never written anew, so its digest always holds."""
    digest: str

    @classmethod
    def following(cls, digest: str, turn: int, act: Act, effect: Effect) -> Self:
        engine = {} if isinstance(act, Start) else {"engine": sequence.ENGINE}
        body = {"turn": turn, **to_json(act), **engine, **to_json(effect)}
        return cls(body, digest_of([digest, body]))

    def follows(self, digest: str) -> bool:
        return self.digest == digest_of([digest, self.body])

    @cached_property
    def act(self) -> Act:
        act: Act = from_json(_AnyAct, self.body)
        return act

    @property
    def turn(self) -> int:
        """The turn that was open when it was done."""
        return int(self.body["turn"])

    @property
    def opens(self) -> int:
        """The turn that is open after it."""
        if isinstance(self.act, Rewind):
            return self.act.to
        return self.turn + isinstance(self.act, Resolve)

    @property
    def engine(self) -> int:
        return int(self.body["engine"])

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(from_json(_Events, self.body["events"]))

    @property
    def rolls(self) -> tuple[Roll, ...] | None:
        return tuple(from_json(list[Roll], self.body["rolls"])) if "rolls" in self.body else None

    def world(self, land: HexMap) -> World | None:
        stored = self.body.get("world")
        return None if stored is None else from_json(StoredWorld, stored, map=land)


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def digest_of(value: object) -> str:
    return hashlib.sha256(canonical(value).encode()).hexdigest()


def commitment_to(secret: str, rules: object) -> str:
    """What players get at the start. It binds the referee to these dice and these rules."""
    return digest_of(["Arcani commitment", secret, rules])


@dataclass(frozen=True)
class Claim:
    """Where a result from outside stands while the turn is open. With no result, dice settle it."""

    result: OutsideResult | None
    agreed: tuple[str, ...]
