"""What happened: as told to each side, and as the umpire saw it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from arcani.raid.state import Raid, Side
from arcani.skirmish.rolling import Roll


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


def witnessed(events: Iterable[Event], side: Side) -> tuple[Event, ...]:
    return tuple(event for event in events if event.witness is side)


def to_both(turn: int, kind: str, **facts: str) -> list[Event]:
    return [Event(turn, side, kind, facts) for side in Side]
