"""Reading and writing the rows of campaigns."""

import zlib
from collections.abc import Generator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import sqlalchemy as sa

from arcani.chance.proofs import Commitment
from arcani.declared import from_json, to_json
from arcani.errors import Conflict, Failure, NotFound
from arcani.names import fold, hint, quote
from arcani.store import links
from arcani.store.campaign_tables import campaigns, entries, seats
from arcani.store.entries import Act, Amend, Claim, Edit, RecordEntry, Resolve, Rewind, Start
from arcani.store.ids import new_uid
from arcani.store.packed import PackedEntry, unpack


class CampaignRow(NamedTuple):
    id: int
    name: str
    title: str
    secret: str
    commitment: str
    practice: bool
    when_ready: bool
    turn: int
    over: bool
    entries: int
    origin: str
    head: str
    claims: object
    status: object
    all_ready: bool
    uid: str
    device: str


class SeatRow(NamedTuple):
    kingdom: str
    bot: str | None = None
    orders: list[str] | None = None
    ready: bool = False
    revision: int = 0
    notes: str = ""
    post: int = 0


_COLUMNS = campaigns.c[CampaignRow._fields]
_CAMPAIGN = sa.select(*_COLUMNS).where(campaigns.c.key == sa.bindparam("key"))
_LOCKED = _CAMPAIGN.with_for_update()
_SEATS = sa.select(*seats.c[SeatRow._fields]).where(seats.c.campaign == sa.bindparam("id"))
_APPEND = entries.insert().values(
    {packed: sa.bindparam(packed, type_=sa.LargeBinary) for packed in ("body", "rolls")}
)
_CHANGE_SEAT = seats.update().filter_by(campaign=sa.bindparam("id"), kingdom=sa.bindparam("whose"))
_COUNT_CHANGE = sa.text(
    "INSERT INTO versions (campaign, part, device, changes) VALUES (:campaign, :part, :device, 1)"
    " ON CONFLICT (campaign, part, device) DO UPDATE SET changes = versions.changes + 1"
)
_VERSIONED = ("bot", "orders", "ready", "notes")


def name_of(connection: sa.Connection, uid: str) -> str | None:
    """Return the name of the campaign with that uid, if it is here."""
    name: str | None = connection.scalar(sa.select(campaigns.c.name).filter_by(uid=uid))
    return name


def names(connection: sa.Connection) -> list[str]:
    return sorted(connection.scalars(sa.select(campaigns.c.name)), key=fold)


def statuses(connection: sa.Connection) -> dict[str, object]:
    """Return each campaign's stored status, in the order of their names."""
    rows = connection.execute(sa.select(campaigns.c.name, campaigns.c.status))
    return dict(sorted(rows.all(), key=lambda row: fold(row[0])))


def all_ready(connection: sa.Connection) -> dict[str, int]:
    """Return the open turn of each campaign that waits only to be resolved."""
    query = sa.select(campaigns.c.name, campaigns.c.turn).where(campaigns.c.all_ready)
    return dict(connection.execute(query).all())


def create(
    connection: sa.Connection, name: str, title: str, seal: Commitment, origin: str, uid: str
) -> None:
    """Add a campaign with no entries. `origin` is the digest of its first."""
    row = {"key": fold(name), "name": name, "title": title, **seal._asdict()}
    row |= {"uid": uid, "device": new_uid()}
    row |= {"when_ready": False, "turn": 1, "over": False, "claims": {}}
    try:
        connection.execute(campaigns.insert().values(**row, entries=0, origin=origin, head=origin))
    except sa.exc.IntegrityError:
        taken = f"There is already a campaign called {quote(name)}. Choose another name."
        raise Conflict(taken) from None


class StoredCampaign:
    """One campaign's rows, within one transaction. With `lock`, other writers of it wait."""

    def __init__(self, connection: sa.Connection, name: str, *, lock: bool) -> None:
        self.connection = connection
        query = _LOCKED if lock else _CAMPAIGN
        # PostgreSQL rejects a zero byte in any text, and no name holds one.
        row = connection.execute(query, {"key": fold(name).replace("\0", "\ufffd")}).first()
        if row is None:
            known = hint(name, names(connection))
            raise NotFound(f"There is no campaign called {quote(name)}.{known}")
        self.row = CampaignRow._make(row)

    def update(self, **values: Any) -> None:
        """Set columns of the campaign's own row."""
        self.connection.execute(campaigns.update().filter_by(id=self.row.id).values(values))
        self.row = self.row._replace(**values)

    def note_change(self, part: str, before: object = None, after: object = True) -> None:
        """Raise the version of one part of the campaign, unless its value stays the same."""
        if before != after:
            row = {"campaign": self.row.id, "part": part, "device": self.row.device}
            self.connection.execute(_COUNT_CHANGE, row)

    def note_changes(
        self, kind: str, before: Mapping[str, object], after: Mapping[str, object]
    ) -> None:
        """Raise the versions of the parts of one kind that differ, such as each kingdom's."""
        for key in sorted({*before, *after}):
            self.note_change(f"{kind} {key}", before.get(key), after.get(key))

    def delete(self) -> None:
        for role in (links.Role.SEAT, links.Role.SPECTATOR, links.Role.INVITATION):
            links.revoke_all(self.connection, role, self.row.name)
        self.connection.execute(campaigns.delete().filter_by(id=self.row.id))

    @property
    def claims(self) -> dict[str, Claim]:
        return dict(from_json(dict[str, Claim], self.row.claims))

    def save_claims(self, claims: Mapping[str, Claim]) -> None:
        """Store the open turn's table results, in place of all others."""
        self.note_changes("battle", self.claims, claims)
        self.update(claims=to_json(claims, dict[str, Claim]))

    # Seats

    @cached_property
    def seats(self) -> dict[str, SeatRow]:
        rows = map(SeatRow._make, self.connection.execute(_SEATS, {"id": self.row.id}))
        return {seat.kingdom: seat for seat in sorted(rows, key=lambda seat: seat.kingdom)}

    def add_seat(self, seat: SeatRow) -> None:
        self.connection.execute(seats.insert().values(campaign=self.row.id, **seat._asdict()))
        self.__dict__.pop("seats", None)

    def change_seat(self, kingdom: str, **values: Any) -> None:
        """Set columns of a seat's row."""
        before = self.seats[kingdom]._asdict()
        for part in values.keys() & _VERSIONED:
            self.note_change(f"{part} {kingdom}", before[part], values[part])
        self.connection.execute(_CHANGE_SEAT, {"id": self.row.id, "whose": kingdom, **values})
        self.seats[kingdom] = self.seats[kingdom]._replace(**values)

    def remove_seat(self, kingdom: str) -> None:
        self.connection.execute(seats.delete().filter_by(campaign=self.row.id, kingdom=kingdom))
        del self.seats[kingdom]

    def clear_seats(self) -> None:
        """Clear all orders and readiness, and make every open page stale."""
        change = seats.update().filter_by(campaign=self.row.id)
        self.connection.execute(
            change.values(orders=None, ready=False, revision=seats.c.revision + 1)
        )
        self.__dict__.pop("seats", None)

    # The record. Entries come in the order they were made.

    def entries(
        self, *kinds: type[Act], since: int = 1, until: int | None = None
    ) -> list[RecordEntry]:
        """Return the standing entries, of these kinds if any, after which these turns were open."""
        turns = entries.c.opens.between(since, until or self.row.turn)
        return self._entries(self._live, turns, *([_is(*kinds)] if kinds else []))

    def whole_record(self) -> Generator[RecordEntry, None, None]:
        """Yield every entry, even those that a rewind undid."""
        query = sa.select(entries.c.body, entries.c.digest).filter_by(campaign=self.row.id)
        query = query.order_by(entries.c.number).execution_options(yield_per=1)
        with self.connection.execute(query) as rows:
            yield from (RecordEntry(body, digest) for body, digest in rows)

    def entry(self, number: int) -> RecordEntry:
        """Return an entry by its place in the whole record, from 0."""
        return self._entries(entries.c.campaign == self.row.id, entries.c.number == number)[0]

    def recent(self, turn: int) -> list[RecordEntry]:
        """Return the entries after the one that opened the turn before, to the end of this one."""
        opened_the_last = _is(Start, Resolve) & (entries.c.opens < turn)
        return self._entries(self._live, entries.c.opens.between(turn - 1, turn), ~opened_the_last)

    def rules_digest(self, turn: int) -> str:
        """Return the digest of the entry with the rules for a turn, which may be the next."""
        amended = sa.select(entries.c.digest).where(self._live, _is(Amend), entries.c.opens < turn)
        latest = self.connection.scalar(amended.order_by(entries.c.number.desc()).limit(1))
        return latest or self.row.origin

    def entry_with_rules(self, digest: str) -> Start | Amend:
        """Return the start or amendment that has that digest."""
        act = self._entries(self._live, _is(Start, Amend), entries.c.digest == digest)[0].act
        assert isinstance(act, Start | Amend)
        return act

    def append(self, entry: RecordEntry | PackedEntry, *, over: bool = False) -> None:
        """Add an entry to the record. A rewind also marks those that it undoes."""
        entry = PackedEntry.of(entry) if isinstance(entry, RecordEntry) else entry
        if entry.act == Rewind.act:
            self._undo(from_json(Rewind, unpack(entry.body)))
        place = {"campaign": self.row.id, "number": self.row.entries, "rewound": False}
        self.connection.execute(_APPEND, place | entry._asdict())
        self.update(entries=self.row.entries + 1, head=entry.digest, turn=entry.opens, over=over)

    def _undo(self, rewind: Rewind) -> None:
        undone = entries.c.opens > rewind.to
        if rewind.edits is not None:
            edits = sa.select(entries.c.number).where(self._live, _is(Edit, Amend))
            edits = edits.filter_by(opens=rewind.to).order_by(entries.c.number)
            first = self.connection.scalar(edits.offset(rewind.edits).limit(1))
            undone = undone if first is None else entries.c.number >= first
        self.connection.execute(entries.update().where(self._live, undone).values(rewound=True))

    def _entries(self, *conditions: sa.ColumnElement[bool]) -> list[RecordEntry]:
        query = sa.select(entries.c.body, entries.c.digest).where(*conditions)
        rows = self.connection.execute(query.order_by(entries.c.number))
        return [RecordEntry(body, digest) for body, digest in rows]

    @property
    def _live(self) -> sa.ColumnElement[bool]:
        return sa.and_(entries.c.campaign == self.row.id, sa.not_(entries.c.rewound))


def _is(*kinds: type[Act]) -> sa.ColumnElement[bool]:
    return entries.c.act.in_([kind.act for kind in kinds])


def check_entries(connection: sa.Connection) -> None:
    """Read every turn of every campaign against its checksum."""
    packed = sa.type_coerce(entries.c.body, sa.LargeBinary)
    query = sa.select(campaigns.c.name, entries.c.opens, packed).join(entries)
    with connection.execute(query.execution_options(yield_per=100)) as rows:
        for name, turn, body in rows:
            try:
                zlib.decompress(body)
            except (TypeError, zlib.error):
                fault = f"Turn {turn} of {name} is damaged. Restore the database from a backup."
                raise Failure(fault) from None
