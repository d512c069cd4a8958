"""A campaign's record: each entry is one act with its results, chained to the last by a digest."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field

from arcani.chance.proofs import ShownRoll, digest_of
from arcani.declared import Keys, from_json, to_json
from arcani.formats.scenario.land import build_map
from arcani.formats.scenario.shape import MapTable
from arcani.formats.toml import TomlFile
from arcani.hexes import Hex, HexMap
from arcani.intrigue import sequence
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.events import Event
from arcani.intrigue.sway import Par
from arcani.intrigue.world import World
from arcani.raid.acts import Act as RaidAct
from arcani.store.payments import Payment
from arcani.store.worlds import StoredWorld

Secrets: TypeAlias = Literal[
    "map", "orders", "export", "letters", "tasks", "battles", "briefings", "backup", "import"
]

Holder: TypeAlias = Literal["bot", "person", "newcomer", "stand-in", "absentee"]
"""Who gets a seat. A stand-in is a bot that plays only until the absentee is back."""

_UNLESS_EMPTY = Field(exclude_if=lambda value: not value)
_UNLESS_NONE = Field(exclude_if=lambda value: value is None)


@dataclass(frozen=True)
class Start:
    """The first entry: the rules and the map."""

    rules: Any
    """In their stored form, exactly as the commitment covers them."""
    map: MapTable
    act: Literal["start"] = "start"

    @property
    def land(self) -> HexMap:
        return build_map(self.map, TomlFile({}))


@dataclass(frozen=True)
class BoundMission:
    """The order whose raid is played in its own turn, and what that raid is weighed by (I64)."""

    order: str
    par: Par


@dataclass(frozen=True)
class PlayedRaid:
    """A kingdom's mission as it was played. The rules and the setup are in their stored form."""

    kingdom: str
    rules: Any
    setup: Any
    acts: list[RaidAct]
    mission: Annotated[BoundMission | None, _UNLESS_EMPTY] = None


@dataclass(frozen=True)
class Resolve:
    """A turn is resolved, with these orders, table results and raids."""

    orders: dict[str, list[str]]
    bots: list[str]
    """The kingdoms whose orders a bot gave."""
    results: Annotated[list[BattleResult], Field(alias="battles")]
    raids: Annotated[list[PlayedRaid], _UNLESS_EMPTY] = field(default_factory=list)
    act: Literal["resolve"] = "resolve"


@dataclass(frozen=True)
class Edit:
    """The referee changes the world."""

    changes: dict[str, Any]
    """As the referee wrote them, in a scenario's shape."""
    act: Literal["edit"] = "edit"


@dataclass(frozen=True)
class Amend:
    """The referee changes the rules, from the next turn on."""

    rules: Any
    act: Literal["amend"] = "amend"


@dataclass(frozen=True)
class Rewind:
    """An earlier turn is opened again."""

    to: int
    dropped: Annotated[dict[str, list[str]], _UNLESS_EMPTY] = field(default_factory=dict)
    """The orders that had been given for the open turn."""
    edits: Annotated[Annotated[int, Field(ge=0, le=2**30)] | None, _UNLESS_NONE] = None
    """If it undoes some of that turn's edits and amendments too, how many of them stay."""
    act: Literal["rewind"] = "rewind"


@dataclass(frozen=True)
class Handover:
    """A seat changes hands."""

    kingdom: str
    to: Holder
    act: Literal["handover"] = "handover"

    @property
    def by_the_host(self) -> bool:
        return self.to not in ("stand-in", "absentee")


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
    """The host looks at some secrets."""

    what: Secrets
    act: Literal["unveil"] = "unveil"


@dataclass(frozen=True)
class End:
    """The referee ends the game."""

    winners: list[str]
    act: Literal["end"] = "end"


@dataclass(frozen=True)
class Lost:
    """A setting or a ruling that lost a clash, in words."""

    what: str
    act: Literal["lost"] = "lost"


@dataclass(frozen=True)
class Aside:
    """Something that lost a clash. Orders, results and raids are held in a `Resolve`."""

    turn: int
    act: Annotated[Resolve | Edit | Amend | Rewind | End | Lost, Field(discriminator="act")]


@dataclass(frozen=True)
class Import:
    """A file of this game, from another device, is joined to it."""

    passed: list[str]
    """The ids of the file's entries that were not added, so that none is new a second time."""
    aside: list[Aside]
    act: Literal["import"] = "import"


Act: TypeAlias = (
    Start | Resolve | Edit | Amend | Rewind | Handover | Overrule | Unveil | End | Import
)

_AnyAct = Annotated[Act, Field(discriminator="act")]
_Events = tuple[Annotated[Event, Keys("Event")], ...]


@dataclass(frozen=True)
class Consequence:
    """What came of an act. `world` is None where the act leaves it as it was."""

    events: _Events = ()
    world: Annotated[StoredWorld | None, _UNLESS_NONE] = None
    rolls: Annotated[tuple[ShownRoll, ...] | None, _UNLESS_NONE] = None


@dataclass(frozen=True)
class RecordEntry:
    """One act with what came of it. Each part is parsed when it is first asked for."""

    body: Mapping[str, Any] = field(repr=False)
    """The JSON as it was first written. It is never written anew, so its digest always holds."""
    digest: str

    @classmethod
    def following(cls, digest: str, turn: int, act: Act, effect: Consequence) -> Self:
        """Make the entry that comes after the one with that digest."""
        engine = {} if isinstance(act, Start) else {"engine": sequence.ENGINE}
        body = {"turn": turn, **to_json(act), **engine, **to_json(effect)}
        return cls(body, digest_of([digest, body]))

    def moved(self, digest: str, turn: int) -> Self:
        """Return this entry as it goes on another chain, after that digest. It keeps its id."""
        if self.follows(digest):
            return self
        body = {**self.body, "turn": turn, "was": self.uid}
        return type(self)(body, digest_of([digest, body]))

    @property
    def uid(self) -> str:
        """The digest that it had on the chain where it was made."""
        return str(self.body.get("was", self.digest))

    def follows(self, digest: str) -> bool:
        """Whether it is intact, and comes after the entry with that digest."""
        return self.digest == digest_of([digest, self.body])

    @cached_property
    def text(self) -> str:
        """The body as JSON with no spaces. It is large, so it is written only once."""
        return json.dumps(self.body, separators=(",", ":"))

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
    def rolls(self) -> tuple[ShownRoll, ...] | None:
        return (
            tuple(from_json(list[ShownRoll], self.body["rolls"])) if "rolls" in self.body else None
        )

    def world(self, land: HexMap) -> World | None:
        """Return the world after it, or None if it left the world as it was."""
        stored = self.body.get("world")
        return None if stored is None else from_json(StoredWorld, stored, map=land)


@dataclass(frozen=True)
class Claim:
    """Where a table battle stands while the turn is open. With no result, dice settle it."""

    result: BattleResult | None
    agreed: tuple[str, ...]
    payments: Annotated[tuple[Payment, ...] | None, _UNLESS_NONE] = None
    """What the result gives to rosters. None if it was entered before results recorded that."""
