"""An entry is one act with its results, as JSON. Digests chain each to all that came before."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple, Self, TypeAlias

from arcani.intrigue.events import Event

Json: TypeAlias = dict[str, Any]


class Act(StrEnum):
    START = "start"
    RESOLVE = "resolve"
    EDIT = "edit"
    AMEND = "amend"
    REWIND = "rewind"
    UNVEIL = "unveil"
    END = "end"


class RecordEntry(NamedTuple):
    """`body` is never written anew, so its digest holds in every later release."""

    body: Json
    digest: str

    @classmethod
    def following(cls, digest: str, body: Json) -> Self:
        return cls(body, digest_of([digest, body]))

    @property
    def act(self) -> Act:
        return Act(self.body["act"])

    @property
    def turn(self) -> int:
        """The turn that was open when it was done."""
        return int(self.body["turn"])

    @property
    def opens(self) -> int:
        """The turn that is open after it."""
        if self.act is Act.REWIND:
            return int(self.body["to"])
        return self.turn + (self.act is Act.RESOLVE)

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(Event(**event) for event in self.body["events"])


def digest_of(value: object) -> str:
    canonical = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()


def commitment_to(secret: str, rules: Mapping[str, Any]) -> str:
    """What players get at the start. It binds the referee to these dice and these rules."""
    return digest_of(["Arcani commitment", secret, rules])


def dump_events(events: Iterable[Event]) -> list[Json]:
    return [
        {"kind": e.kind, "witness": e.witness, "step": e.step, "facts": dict(e.facts)}
        for e in events
    ]
