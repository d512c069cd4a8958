"""A restore takes the games back, but gives out no number that a device may still hold.

A device names the revision of its orders, and a roster's figures by their numbers. If those came
round again, its stale change would be taken for a fresh one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from arcani.skirmish.log import Change, Entry, Kind
from arcani.store import campaigns, change_feed, clock, raids, rosters, versions
from arcani.store.campaign_tables import campaigns as campaign_rows
from arcani.store.campaign_tables import seats
from arcani.store.ids import new_uid
from arcani.store.roster_log import Log

_EPOCH = datetime(2026, 1, 1, tzinfo=UTC)  # seconds since then fit a figure's number until 2060


class _Reach(NamedTuple):
    """How far a roster's numbers have got."""

    roster: int
    figure: int
    last: list[Entry]


@contextmanager
def preserve_counters(connection: sa.Connection) -> Iterator[None]:
    """Wrap a restore so that no number is given out twice, and wake every page afterwards."""
    revisions, reaches = _revisions(connection), _reaches(connection)
    subjects = _all_names(connection)
    yield
    _raise_revisions(connection, revisions)
    for uid, restored in _reaches(connection).items():
        _raise_numbers(connection, restored, reaches.get(uid))
    versions.become_new_device(connection)
    for subject in subjects | _all_names(connection):
        change_feed.publish(connection, subject)


def _floor() -> int:
    """Return a number above any in a database that has been lost."""
    return int((clock.now() - _EPOCH).total_seconds())


def _all_names(connection: sa.Connection) -> set[str]:
    raided = (raid.name for raid in raids.summaries(connection))
    return {*campaigns.names(connection), *rosters.sizes(connection), *raided}


def _revisions(connection: sa.Connection) -> dict[tuple[str, str], int]:
    query = sa.select(campaign_rows.c.key, seats.c.kingdom, seats.c.revision).join(seats)
    return {(key, kingdom): revision for key, kingdom, revision in connection.execute(query)}


def _raise_revisions(connection: sa.Connection, before: dict[tuple[str, str], int]) -> None:
    """Each seat by itself, or it would learn how often a rival has saved."""
    floor = _floor()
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
    for stored in filter(
        None, (rosters.find(connection, name) for name in rosters.sizes(connection))
    ):
        figure = rosters.StoredFigures(connection, stored).next_number()
        found[stored.uid] = _Reach(stored.id, figure, Log(connection, stored.id).latest(1))
    return found


def _raise_numbers(connection: sa.Connection, restored: _Reach, before: _Reach | None) -> None:
    """A roster that is known to have gone back says so, in an entry after those that it lost."""
    above = max(_floor(), restored.figure, before.figure if before else 0)
    connection.execute(
        rosters.rosters.update().filter_by(id=restored.roster).values(restored=above)
    )
    if before and before.last and before.last != restored.last:
        log, today = Log(connection, restored.roster), clock.now().astimezone().date()
        went_back = Change(Kind.UNDO, f"Went back to a backup, which ends at entry {log.length()}.")
        log.append(went_back, today, new_uid(), after=before.last[0].number)
