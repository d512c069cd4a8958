"""One campaign's rows, open inside one transaction."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import takewhile
from threading import Lock
from typing import Any, NamedTuple

import sqlalchemy as sa
from cachetools import LRUCache, cached

from arcani.errors import Conflict, NotFound
from arcani.hexes import HexMap
from arcani.intrigue.rules import Rules
from arcani.names import fold, hint, quote
from arcani.referee.campaigns.record.acts import Effect, Position, perform
from arcani.referee.campaigns.record.entries import Act, Json, RecordEntry, digest_of
from arcani.referee.campaigns.record.reports import Seal
from arcani.referee.campaigns.record.turn_state import TurnState
from arcani.rulebook.intrigue_rules import load_rules
from arcani.store import links
from arcani.store.campaigns import campaigns, entries, seats
from arcani.store.database import Database
from arcani.store.worlds import load_map

_THINGS_KEPT = 400_000


class SeatRow(NamedTuple):
    kingdom: str
    bot: str | None = None
    orders: list[str] | None = None
    ready: bool = False
    revision: int = 0
    notes: str = ""


@contextmanager
def reading(database: Database, name: str) -> Iterator["Game"]:
    with database.reading() as connection:
        yield Game(connection, name, lock=False)


@contextmanager
def writing(database: Database, name: str) -> Iterator["Game"]:
    """Nobody else changes this campaign until the block ends, whole or not at all."""
    with database.writing() as connection:
        yield Game(connection, name, lock=True)


_CAMPAIGN = campaigns.select().where(campaigns.c.key == sa.bindparam("key"))
_SEATS = sa.select(*seats.c[SeatRow._fields]).where(seats.c.campaign == sa.bindparam("id"))

_CHANGE_SEAT = seats.update().filter_by(campaign=sa.bindparam("id"), kingdom=sa.bindparam("whose"))


class Game:
    def __init__(self, connection: sa.Connection, name: str, *, lock: bool) -> None:
        self.connection = connection
        query = _CAMPAIGN.with_for_update() if lock else _CAMPAIGN
        # PostgreSQL rejects a zero byte in any text, and no name holds one.
        row = connection.execute(query, {"key": fold(name).replace("\0", "\ufffd")}).first()
        if row is None:
            names = connection.scalars(sa.select(campaigns.c.name).order_by(campaigns.c.key))
            raise NotFound(f"There is no campaign called {quote(name)}.{hint(name, names)}")
        self.row = row

    # The campaign

    @property
    def turn(self) -> int:
        return int(self.row.turn)

    @property
    def seal(self) -> Seal:
        return Seal(self.row.commitment, self.row.practice, self.row.secret)

    def update(self, **values: Any) -> None:
        change = campaigns.update().filter_by(id=self.row.id).values(values)
        self.row = self.connection.execute(change.returning(campaigns)).one()

    def check_running(self) -> None:
        if self.row.over:
            raise Conflict(f"The game of {self.row.name} is over, and can no longer be changed.")

    def check_turn(self, turn: int | None) -> None:
        """Refuse what was meant for another turn than the open one."""
        self.check_running()
        if turn is not None and turn != self.turn:
            raise Conflict(f"That was for turn {turn}, and turn {self.turn} is open.")

    # Seats

    @cached_property
    def seats(self) -> dict[str, SeatRow]:
        rows = map(SeatRow._make, self.connection.execute(_SEATS, {"id": self.row.id}))
        return {seat.kingdom: seat for seat in sorted(rows, key=lambda seat: seat.kingdom)}

    def kingdom(self, text: str) -> str:
        """A kingdom's name as it is spelled."""
        for name in self.seats:
            if fold(name) == fold(text):
                return name
        raise NotFound(f"There is no kingdom called {quote(text)}.{hint(text, self.seats)}")

    def add_seat(self, seat: SeatRow) -> None:
        self.connection.execute(seats.insert().values(campaign=self.row.id, **seat._asdict()))
        self.__dict__.pop("seats", None)

    def change_seat(self, kingdom: str, **values: Any) -> None:
        self.connection.execute(_CHANGE_SEAT, {"id": self.row.id, "whose": kingdom, **values})
        self.seats[kingdom] = self.seats[kingdom]._replace(**values)

    def keep_seats(self, kingdoms: Collection[str]) -> None:
        """A rewind may go back to before a kingdom joined."""
        for kingdom in self.seats.keys() - set(kingdoms):
            self.connection.execute(seats.delete().filter_by(campaign=self.row.id, kingdom=kingdom))
            links.revoke(self.connection, links.Grant(links.Role.SEAT, self.row.name, kingdom))
            del self.seats[kingdom]

    def clear_seats(self) -> None:
        """No order carries over, and every page that was open is now stale."""
        change = seats.update().filter_by(campaign=self.row.id)
        self.connection.execute(
            change.values(orders=None, ready=False, revision=seats.c.revision + 1)
        )
        self.__dict__.pop("seats", None)

    # The record

    def state(self, turn: int | None = None) -> TurnState:
        if turn is not None and not 1 <= turn <= self.turn:
            raise NotFound(f"There is no turn {turn}. The turns so far run from 1 to {self.turn}.")
        return _state(self, turn or self.turn)

    def rules(self, turn: int) -> Rules:
        """Those in force on that turn, which may be the coming one."""
        amended = sa.select(entries.c.digest).where(
            self._live, entries.c.act == Act.AMEND, entries.c.opens < turn
        )
        digest = self.connection.scalar(amended.order_by(entries.c.number.desc()).limit(1))
        return _rules(self, digest or self.row.origin)

    def entries(
        self, *conditions: sa.ColumnElement[bool], rewound: bool = False
    ) -> list[RecordEntry]:
        """In the order they were made. With `rewound`, those that a rewind undid as well."""
        scope = entries.c.campaign == self.row.id if rewound else self._live
        query = sa.select(entries.c.body, entries.c.digest).where(scope, *conditions)
        return list(
            map(RecordEntry._make, self.connection.execute(query.order_by(entries.c.number)))
        )

    def resolutions(self, turn: int | None = None) -> list[RecordEntry]:
        """How each turn was resolved, or that one."""
        which = [] if turn is None else [entries.c.opens == turn + 1]
        return self.entries(entries.c.act == Act.RESOLVE, *which)

    def unveiled(self) -> set[str]:
        """What the players know that the host has looked at since this turn last opened."""
        acts = entries.c.act.in_([Act.UNVEIL, Act.REWIND])
        latest_first = reversed(self.entries(acts, entries.c.opens == self.turn))
        return {e.body["what"] for e in takewhile(lambda e: e.act is Act.UNVEIL, latest_first)}

    def unveiled_after(self, turn: int) -> set[str]:
        """What the host has looked at in any later turn."""
        looks = self.entries(entries.c.act == Act.UNVEIL, entries.c.opens > turn)
        return {look.body["what"] for look in looks}

    def record(self, act: Act, effect: Effect | None = None, **given: Any) -> RecordEntry:
        """Do an act, unless its effect is already worked out, and put it on record."""
        self.check_running()
        body: Json = {"act": act.value, "turn": self.turn, **given}
        state = self.state()
        effect = effect or perform(body, Position(state.world, state.rules, self.row.secret))
        entry = RecordEntry.following(self.row.head, body | effect.as_json())
        self.append(entry, over=bool(effect.world and effect.world.outcome))
        return entry

    def append(self, entry: RecordEntry, *, over: bool = False) -> None:
        if entry.opens < self.turn:
            undone = entries.update().where(self._live, entries.c.opens > entry.opens)
            self.connection.execute(undone.values(rewound=True))
        self.connection.execute(
            entries.insert().values(
                campaign=self.row.id,
                number=self.row.entries,
                opens=entry.opens,
                act=entry.act.value,
                rewound=False,
                **entry._asdict(),
            )
        )
        self.update(entries=self.row.entries + 1, head=entry.digest, turn=entry.opens, over=over)

    @property
    def _live(self) -> sa.ColumnElement[bool]:
        return sa.and_(entries.c.campaign == self.row.id, sa.not_(entries.c.rewound))


# A digest stands for all that came before it, so nothing kept under one can ever be out of date.


def _size(state: TurnState) -> int:
    world = state.world
    known = sum(len(knows.places) + len(knows.characters) for knows in world.knowledge.values())
    return min(_THINGS_KEPT, 1000 + len(world.characters) + known)


@cached(LRUCache(_THINGS_KEPT, _size), lambda game, turn: (game.row.head, turn), Lock())
def _state(game: Game, turn: int) -> TurnState:
    opened_the_last = entries.c.act.in_([Act.START, Act.RESOLVE]) & (entries.c.opens < turn)
    recent = game.entries(entries.c.opens.between(turn - 1, turn), ~opened_the_last)
    return TurnState.of(recent, _land(game), game.rules(turn))


@cached(
    LRUCache(_THINGS_KEPT, lambda land: 1000 + len(land.terrain)),
    lambda game: game.row.origin,
    Lock(),
)
def _land(game: Game) -> HexMap:
    return load_map(game.entries(entries.c.number == 0)[0].body["map"])


@cached(LRUCache(128), lambda game, digest: digest, Lock())
def _rules(game: Game, digest: str) -> Rules:
    laws = entries.c.act.in_([Act.START, Act.AMEND])
    return _shared(game.entries(laws, entries.c.digest == digest)[0].body["rules"])


@cached(LRUCache(128), digest_of, Lock())
def _shared(stored: Json) -> Rules:
    """Campaigns under the same rules share one value, and so the odds worked out under it."""
    return load_rules(stored)
