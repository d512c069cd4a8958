"""A turn's events as a reader should hear them, where one event changes how another is told.

Stored events and a report's JSON never change, so this is done as they are put into words. It uses
only the events that it is given, which the reader may all know, so it can betray no secret.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from arcani.intrigue.events import Event, Fact
from arcani.intrigue.terms import Name

_ALARMS = ("assassin", "mission-suffered")
"""The events that can tell a kingdom of a killing among its own."""

_OWN_LOSSES = {"exile": "forfeit", "restoration": "coronation"}
"""For public events that take a kingdom's gold, the kind that tells it so."""


def is_killing(kind: str, facts: Mapping[str, Fact]) -> bool:
    """Whether an event tells of a death by Assassinate, or by a mission of the club's own."""
    deadly = kind in ("assassin", "assassinate") or facts.get("effect") == "kill"
    return deadly and bool(facts["success"])


def with_one_death_each(events: Sequence[Event]) -> Iterator[Event]:
    """Yield the events so that nobody dies twice, and no dead man gets away.

    All missions happen at once (I38), so an agent can be cornered as he is himself struck down.
    """
    murdered = set(filter(None, map(_victim, events)))
    dead = murdered | {_cornered(one) for one in events if one.facts.get("fate") == "killed"}
    fallen: set[Name] = set()
    for event in (_marked_if_slain(one, dead) for one in with_one_murder_each(events)):
        agent = _cornered(event)
        if agent is None or agent not in dead:
            yield event
        elif event.facts["fate"] == "killed" and agent not in murdered and agent not in fallen:
            fallen.add(agent)
            yield event
        else:
            yield _unfollowed(event._replace(facts={**event.facts, "fate": "cornered"}))


def with_one_murder_each(events: Iterable[Event]) -> Iterator[Event]:
    """Yield the events, with the fact `again` on each blow at a victim after the first."""
    slain: set[Name | None] = set()
    for event in events:
        victim = _victim(event)
        again = victim and victim in slain
        yield event._replace(facts={**event.facts, "again": True}) if again else event
        slain.add(victim)


def with_own_losses(events: Iterable[Event], kingdom: str) -> Iterator[Event]:
    """Yield the events, and what the kingdom's own exile or restoration took from it."""
    for event in events:
        yield event
        if event.kind in _OWN_LOSSES and event.facts["kingdom"] == kingdom:
            yield event._replace(kind=_OWN_LOSSES[event.kind])


def with_lapsed_escorts(events: Iterable[Event], riding: Collection[str]) -> Iterator[Event]:
    """Yield the events, with the fact `lapsed` on the ride of any agent who is not `riding`."""
    for event in events:
        lapsed = event.kind == "ride-and-guard" and event.facts["agent"] not in riding
        yield event._replace(facts={**event.facts, "lapsed": True}) if lapsed else event


def with_trails(events: Iterable[Event], in_sight: Collection[Name]) -> Iterator[Event]:
    """Yield the events, with the fact `followed` on the trail of any agent who is `in_sight`."""
    for event in events:
        facts = event.facts
        seen = event.kind == "trailed" and (facts["kingdom"], facts["agent"]) in in_sight
        yield event._replace(facts={**facts, "followed": True}) if seen else event


def with_no_turn_to_come(events: Iterable[Event]) -> Iterator[Event]:
    """Yield the events of a game's last turn, which make nobody a target."""
    return map(_unfollowed, events)


def _unfollowed(event: Event) -> Event:
    return event._replace(facts={k: fact for k, fact in event.facts.items() if k != "followed"})


def _victim(event: Event) -> Name | None:
    return _target(event) if is_killing(event.kind, event.facts) else None


def _marked_if_slain(event: Event, dead: Collection[Name | None]) -> Event:
    """Add the fact `slain` to the seizing of someone who died that turn, and so is not held."""
    slain = event.facts.get("effect") == "hold" and _target(event) in dead
    return event._replace(facts={**event.facts, "slain": True}) if slain else event


def _target(event: Event) -> Name:
    # In an alarm the victim is the witness's own, and `kingdom` is the culprit's.
    kingdom = event.witness if event.kind in _ALARMS else event.facts["kingdom"]
    return Name(str(kingdom), str(event.facts["target"]))


def _cornered(event: Event) -> Name | None:
    if event.facts.get("fate", "unseen") == "unseen":
        return None
    if "culprit" in event.facts:
        return Name(str(event.facts["kingdom"]), str(event.facts["culprit"]))
    return Name(str(event.witness), str(event.facts["agent"]))
