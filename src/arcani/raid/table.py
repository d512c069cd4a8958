"""What stands on the players' table, and what each turn changes there.

Against automatic sentries it shows what the raiders know. Against a player it shows what both sides
have been told, and each side works that out from its own events.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from arcani.raid import watch
from arcani.raid.events import Event, Played, as_told, witnessed
from arcani.raid.fallen import Fate
from arcani.raid.state import FigureStatus, Phase, Raid, Setup, Side, begin
from arcani.raid.view import stands_of


class Model(StrEnum):
    RAIDER = "raider"
    SENTRY = "sentry"
    LOAD = "load"
    ROPE = "rope"
    STRANGER = "stranger"
    """Any figure, for a raider who is challenged. The sentries do not learn his name."""
    NOISE = "noise"
    GLIMPSE = "glimpse"
    TRAIL = "trail"


_MARKERS = {
    "noise": Model.NOISE,
    "commotion": Model.NOISE,
    "glimpse": Model.GLIMPSE,
    "trail": Model.TRAIL,
    "stranger": Model.STRANGER,
}
"""What each of the sentries' calls puts on the table for one turn."""


@dataclass(frozen=True, slots=True)
class Piece:
    model: Model
    zone: str
    name: str = ""
    """That of a figure or a load. A rope has the zone at its other end."""
    down: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    """With no `old` the piece is put on, and with no `new` it is taken off."""

    old: Piece | None
    new: Piece | None


@dataclass(frozen=True, slots=True)
class Tabletop:
    pieces: tuple[Piece, ...] = ()
    changes: tuple[Change, ...] = ()
    """What the last turn changed, or before the first the set-up."""


def tabletop(setup: Setup, record: Sequence[Played], side: Side) -> Tabletop:
    """Return the table after the turns in `record`. It is cleared once the raid is over."""
    if record and record[-1].raid.phase is Phase.OVER:
        return Tabletop()
    before = _pieces(setup, record[:-1], side) if record else []
    after = _pieces(setup, record, side)
    return Tabletop(tuple(after), tuple(_changes(before, after)))


def _pieces(setup: Setup, record: Sequence[Played], side: Side) -> list[Piece]:
    raids = [begin(setup), *(played.raid for played in record)]
    raid = raids[-1]
    if raid.phase is Phase.FIGHT:
        return [*_fighters(raid), *(_things(raid) if setup.automatic else _carried(raid))]
    if setup.automatic and record:
        return [*_raiders(raid), *_sentries_known(raids[-2], record[-1]), *_things(raid)]
    return _common(setup, witnessed((e for played in record for e in as_told(played)), side))


def _common(setup: Setup, told: Iterable[Event]) -> list[Piece]:
    """Return each sentry where both sides last knew him to be, and the last turn's markers."""
    posts = {duty.figure.name: duty.round[0] for duty in setup.watch}
    markers: set[tuple[Model, str]] = set()
    for _, events in groupby(told, lambda event: event.turn):
        markers = set()
        for event in events:
            kind, facts = event.kind.removeprefix("warns-"), event.facts
            if kind in _MARKERS:
                markers.add((_MARKERS[kind], facts["zone"]))
            if "post" in facts:
                posts[facts["sentry"]] = facts["post"]
            elif kind in tuple(Fate):  # a man who is missed has no zone
                posts[facts["sentry"]] = facts["zone"]
    sentries = (Piece(Model.SENTRY, zone, name) for name, zone in posts.items() if zone)
    return [*sentries, *(Piece(*marker) for marker in sorted(markers))]


def _fighters(raid: Raid) -> Iterator[Piece]:
    for stand in stands_of(raid):
        model = Model.RAIDER if stand.side is Side.RAIDERS else Model.SENTRY
        yield Piece(model, stand.zone, stand.name, stand.down)


def _raiders(raid: Raid) -> Iterator[Piece]:
    """Yield the raiders who are inside, and the sentries whom they have knocked out."""
    return (one for one in _fighters(raid) if one.model is Model.RAIDER or one.down)


def _sentries_known(before: Raid, played: Played) -> Iterator[Piece]:
    """Yield each automatic sentry who was seen or heard, or whose round leaves no doubt."""
    raid, told = played.raid, witnessed(played.events, Side.RAIDERS)
    found = {one.name: one.zone for one in raid.sightings if one.witness is Side.RAIDERS}
    roused = (event.facts for event in told if event.kind in (Fate.FOUND, Fate.WAKES))
    found |= {facts["sentry"]: facts["zone"] for facts in roused}
    for sentry, duty in zip(before.sentries, raid.setup.watch, strict=True):
        alarms = (before.alarm, raid.alarm)  # a sleeper may have woken before or after the walk
        due = {zone for one in alarms for zone in watch.due(duty, before.turn, one, sentry.heading)}
        zones = {found[sentry.name]} if sentry.name in found else due
        if len(zones) == 1 and sentry.name not in raid.progress.down:
            yield Piece(Model.SENTRY, zones.pop(), sentry.name)


def _carried(raid: Raid) -> Iterator[Piece]:
    for raider in raid.raiders:
        if raider.status is FigureStatus.INSIDE and raider.load and not raider.load.sentry:
            yield Piece(Model.LOAD, raider.zone, raider.load.name)


def _things(raid: Raid) -> Iterator[Piece]:
    """Yield the loads and ropes."""
    progress = raid.progress
    yield from _carried(raid)
    yield from (Piece(Model.LOAD, one.zone, one.name) for one in progress.lying if not one.sentry)
    for way in raid.setup.site.ropes(progress.opened):
        yield Piece(Model.ROPE, way.start, way.end)


def _changes(before: Sequence[Piece], after: Sequence[Piece]) -> Iterator[Change]:
    """Yield what turns one table into the other. A figure or a load is moved, not replaced."""
    gone = list((Counter(before) - Counter(after)).elements())
    for new in (Counter(after) - Counter(before)).elements():
        same = (one for one in gone if new.name and (one.model, one.name) == (new.model, new.name))
        if old := next(same, None):
            gone.remove(old)
        yield Change(old, new)
    yield from (Change(old, None) for old in gone)
