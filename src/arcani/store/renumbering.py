"""A restore takes the games back, but no number that a device may hold is given out again.

A device names the revision of its orders, and a roster's entries and figures by their numbers. If
those came round again, its stale change would be taken for a fresh one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from arcani.skirmish.log import Change, Entry, Kind
from arcani.store import campaigns, clock, pulses, raids, roster_log, rosters
from arcani.store.campaign_tables import campaigns as campaign_rows
from arcani.store.campaign_tables import seats

_EPOCH = datetime(2026, 1, 1, tzinfo=UTC)  # seconds since then fit a 32-bit column until 2094
_LEAP = 10_000  # more entries or figures than a roster gains between two backups


class _Reach(NamedTuple):
    """How far a roster's numbers have got."""

    roster: int
    entry: int
    figure: int
    last: list[Entry]


@contextmanager
def onward(connection: sa.Connection, *, rosters_too: bool) -> Iterator[None]:
    """Around the replacing of every row. Each page that waits is then told to look again."""
    revisions, reaches = _revisions(connection), _reaches(connection)
    subjects = _subjects(connection)
    yield
    _raise_revisions(connection, revisions)
    for key, restored in _reaches(connection).items() if rosters_too else ():
        _raise_numbers(connection, restored, reaches.get(key))
    for subject in subjects | _subjects(connection):
        pulses.send(connection, subject)


def _subjects(connection: sa.Connection) -> set[str]:
    raided = (raid.name for raid in raids.summaries(connection))
    return {*campaigns.names(connection), *rosters.sizes(connection), *raided}


def _revisions(connection: sa.Connection) -> dict[tuple[str, str], int]:
    query = sa.select(campaign_rows.c.key, seats.c.kingdom, seats.c.revision).join(seats)
    return {(key, kingdom): revision for key, kingdom, revision in connection.execute(query)}


def _raise_revisions(connection: sa.Connection, before: dict[tuple[str, str], int]) -> None:
    """Each seat by itself, or it would learn how often a rival has saved."""
    floor = int((clock.now() - _EPOCH).total_seconds())  # above any in a database that is lost
    owner = sa.select(campaign_rows.c.id).filter_by(key=sa.bindparam("key")).scalar_subquery()
    rows = [
        {"key": seat[0], "whose": seat[1], "revision": max(now, before.get(seat, 0), floor) + 1}
        for seat, now in _revisions(connection).items()
    ]
    if rows:
        change = seats.update().filter_by(campaign=owner, kingdom=sa.bindparam("whose"))
        connection.execute(change, rows)


def _reaches(connection: sa.Connection) -> dict[str, _Reach]:
    found = {}
    for key, roster in connection.execute(sa.select(*rosters.rosters.c["key", "id"])).all():
        log = roster_log.Log(connection, roster)
        found[key] = _Reach(roster, log.length(), log.next_figure() - 1, log.latest(1))
    return found


def _raise_numbers(connection: sa.Connection, restored: _Reach, before: _Reach | None) -> None:
    """By an entry in the log, which also tells the player what has happened."""
    if before and before.last == restored.last:
        return
    entry = max(restored.entry, before.entry if before else restored.entry + _LEAP) + 1
    figure = before.figure if before else restored.figure + _LEAP
    went_back = Change(Kind.UNDO, f"Went back to a backup, which ends at entry {restored.entry}.")
    today = clock.now().astimezone().date()
    made = roster_log.Log(connection, restored.roster).append(went_back, {}, today, None)
    ours = roster_log.log.update().filter_by(roster=restored.roster, number=made.number)
    connection.execute(ours.values(number=entry))
    if figure > restored.figure:
        taken = {"roster": restored.roster, "entry": entry, "figure": figure, "milestone": ""}
        connection.execute(roster_log.parts.insert(), taken)
