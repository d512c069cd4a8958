"""What happened, as told to each witness."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

Fact: TypeAlias = str | int | bool


class Event(NamedTuple):
    """What one kingdom learns, or every kingdom where `witness` is None.

    Two witnesses of one deed get two events, each built from what that witness may know. The
    wording of each `kind` is in text/dispatches.toml.
    """

    kind: str
    witness: str | None
    facts: Mapping[str, Fact]
    step: int = 0
    """Its place in the sequence of events."""


def witnessed(events: Iterable[Event], kingdom: str | None) -> tuple[Event, ...]:
    """One kingdom's news, or with None the public news.

    Within a step it is sorted by what it says, since the order in which things were resolved
    would hint at who did them.
    """
    told = [event for event in events if event.witness is None or event.witness == kingdom]
    return tuple(sorted(told, key=lambda e: (e.step, e.kind, repr(sorted(e.facts.items())))))
