"""What happened: as told to each side, and as the umpire saw it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from arcani.raid.state import Raid, Side
from arcani.skirmish.rolling import Roll

_AS_THE_SENTRY_SAW = {
    "called-face": ("face", "stranger"),
    "called-glimpse": ("glimpse",),
}
"""For each event in which a raider is spotted, those that tell the sentries of it."""
_CALLS = ("trail", "noise", "glimpse", "stranger", "commotion")
"""What a player's sentries call out, so that both sides know it (R12)."""


@dataclass(frozen=True, slots=True)
class Die:
    """One check that was made."""

    figure: str
    check: str
    face: int
    needs: int
    real: bool = False
    secret: bool = False

    @classmethod
    def of(cls, figure: str, roll: Roll, *, secret: bool = False) -> "Die":
        needs = int(roll.check.needs(roll.difficulty))
        return cls(figure, roll.check.name, roll.face, needs, roll.real, secret)

    @property
    def success(self) -> bool:
        return self.face >= self.needs


@dataclass(frozen=True, slots=True)
class Event:
    """What one side learns. The wording of each `kind` is in text/raids/events.toml."""

    turn: int
    witness: Side
    kind: str
    facts: Mapping[str, str] = field(default_factory=dict)
    dice: tuple[Die, ...] = ()
    """Only open checks."""


@dataclass(frozen=True, slots=True)
class NearMiss:
    """A raider was there to be noticed, and the sentry's check failed."""

    raider: str
    zone: str
    die: Die


@dataclass(frozen=True, slots=True)
class Played:
    """One act's whole result. Until the raid is over, a side may see only its own events."""

    turn: int
    raid: Raid
    events: tuple[Event, ...]
    dice: tuple[Die, ...] = ()
    near_misses: tuple[NearMiss, ...] = ()


def as_told(played: Played) -> tuple[Event, ...]:
    """Return an act's events, with a raider who was spotted placed where that happened.

    The record has the zone where he ended the turn, but a runner may be spotted on his way there.
    Nor has it the calls of a player's sentries. Both are put right only here, so that every stored
    raid still verifies.
    """
    events = (_where_spotted(event, played) for event in played.events)
    return tuple(told for event in events for told in _with_call(event, played.raid))


def _with_call(event: Event, raid: Raid) -> list[Event]:
    """Return an event. One that is called out gains the caller's zone, and the raiders hear it."""
    if raid.setup.automatic or event.kind not in _CALLS:
        return [event]
    zones = {sentry.name: sentry.zone for sentry in raid.sentries}
    if caller := event.facts["sentry"]:
        event = replace(event, facts={**event.facts, "post": zones[caller]})
    return [event, replace(event, witness=Side.RAIDERS, kind=f"warns-{event.kind}")]


def _where_spotted(event: Event, played: Played) -> Event:
    if (kinds := _AS_THE_SENTRY_SAW.get(event.kind)) is None:
        return event
    sentry, end = event.facts["sentry"], event.facts["zone"]
    seen = [
        one.facts["zone"]
        for one in played.events
        if one.kind in kinds and one.facts["sentry"] == sentry
    ]
    site = played.raid.setup.site
    zone = end if end in seen else next(one for one in seen if end in site.ways_from(one))
    return replace(event, facts={**event.facts, "zone": zone})


def witnessed(events: Iterable[Event], side: Side) -> tuple[Event, ...]:
    return tuple(event for event in events if event.witness is side)


def to_both(turn: int, kind: str, **facts: str) -> list[Event]:
    return [Event(turn, side, kind, facts) for side in Side]
