"""Rosters and their figures."""

import json
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from arcani.declared import from_json, to_json
from arcani.names import fold, is_control
from arcani.skirmish.figures import Figure
from arcani.skirmish.rules import Rules
from arcani.store.rules import dump_skirmish, load_skirmish
from arcani.store.schema import metadata

rosters = sa.Table(
    "rosters",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("key", sa.Text, nullable=False, unique=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),
    sa.Column("secret", sa.LargeBinary, nullable=False),
    sa.Column("uid", sa.Text, nullable=False, server_default="0"),  # the same on every device
    # New figures are numbered above this. Each restore raises it.
    sa.Column("restored", sa.Integer, nullable=False, server_default="0"),
    sa.Index(None, "uid", unique=True),
)


def of_a_roster() -> sa.Column[int]:
    """Return the key column of a table whose rows belong to a roster."""
    return sa.Column("roster", sa.ForeignKey(rosters.c.id, ondelete="CASCADE"), primary_key=True)


figures = sa.Table(
    "roster_figures",
    metadata,
    of_a_roster(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("figure", sa.Text, nullable=False),
    sa.UniqueConstraint("roster", "key"),
)


# Every figure that a roster has ever had. His number is this database's, and his uid everyone's.
numbers = sa.Table(
    "roster_numbers",
    metadata,
    of_a_roster(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("uid", sa.Text, nullable=False),
    sa.UniqueConstraint("roster", "uid"),
)


class StoredRoster(NamedTuple):
    id: int
    name: str
    rules: Rules
    secret: bytes
    uid: str
    restored: int


def create(connection: sa.Connection, name: str, rules: Rules, secret: str, uid: str) -> bool:
    """Add an empty roster. Return False if its name or uid is taken, even at the same moment."""
    row = {"key": fold(name), "name": name, "rules": json.dumps(dump_skirmish(rules))}
    try:
        with connection.begin_nested():
            connection.execute(
                rosters.insert().values(**row, secret=bytes.fromhex(secret), uid=uid)
            )
    except sa.exc.IntegrityError:
        return False
    return True


def find(connection: sa.Connection, name: str, *, lock: bool = False) -> StoredRoster | None:
    """Return the roster of that name. With `lock`, other writers wait for this transaction."""
    query = rosters.select().filter_by(key=_key(name))
    row = connection.execute(query.with_for_update() if lock else query).first()
    if row is None:
        return None
    return StoredRoster(row.id, row.name, _rules(row.rules), row.secret, row.uid, row.restored)


def names_of(connection: sa.Connection, uids: Iterable[str]) -> dict[str, str]:
    """Return the name of each of these rosters that is in the database, in the order given."""
    wanted = list(uids)
    query = sa.select(rosters.c.uid, rosters.c.name).where(rosters.c.uid.in_(wanted))
    found = dict(connection.execute(query).all()) if wanted else {}
    return {uid: found[uid] for uid in wanted if uid in found}


def sizes(connection: sa.Connection) -> dict[str, int]:
    """Return how many figures each roster has, in the order of their names."""
    size = sa.select(sa.func.count()).where(figures.c.roster == rosters.c.id).scalar_subquery()
    rows = connection.execute(sa.select(rosters.c.key, rosters.c.name, size))
    return {name: count for _, name, count in sorted(rows)}


def delete(connection: sa.Connection, roster: StoredRoster) -> None:
    connection.execute(rosters.delete().filter_by(id=roster.id))


class StoredFigures:
    """One roster's figures, within one transaction. A figure keeps his number for good."""

    def __init__(self, connection: sa.Connection, roster: StoredRoster) -> None:
        self._connection = connection
        self._roster, self._restored = roster.id, roster.restored
        self._ours = figures.c.roster == roster.id

    def everyone(self) -> dict[int, Figure]:
        """Return every figure, by his number."""
        return self._where()

    def numbered(self, numbers: Collection[int]) -> dict[int, Figure]:
        """Return those of these figures who are on the roster."""
        return self._where(figures.c.number.in_(numbers))

    def named(self, name: str) -> dict[int, Figure]:
        """Return the figure of that name by his number, or nothing."""
        return self._where(figures.c.key == _key(name))

    def numbers(self) -> dict[str, int]:
        """Return each figure's number, by his folded name."""
        query = sa.select(figures.c.key, figures.c.number).where(self._ours)
        return {row.key: row.number for row in self._connection.execute(query)}

    def uids(self) -> dict[int, str]:
        """Return the uid of every figure that the roster has ever had, by his number."""
        query = sa.select(numbers.c.number, numbers.c.uid).filter_by(roster=self._roster)
        return dict(self._connection.execute(query.order_by(numbers.c.number)).all())

    def next_number(self) -> int:
        """Return a number that no figure has had, even one who was lost in a restore."""
        query = sa.select(sa.func.max(numbers.c.number)).filter_by(roster=self._roster)
        return max(self._connection.scalar(query) or 0, self._restored) + 1

    def register(self, uids: Mapping[int, str]) -> None:
        """Give these numbers to new figures."""
        if rows := [{"roster": self._roster, "number": n, "uid": uid} for n, uid in uids.items()]:
            self._connection.execute(numbers.insert(), rows)

    def put(self, changed: Mapping[int, Figure | None]) -> None:
        """Add or replace each figure. None strikes one off."""
        self._connection.execute(figures.delete().where(self._ours, figures.c.number.in_(changed)))
        rows = [
            {"roster": self._roster, "number": n, "key": fold(f.name), "figure": dump_figure(f)}
            for n, f in changed.items()
            if f
        ]
        if rows:
            self._connection.execute(figures.insert(), rows)

    def _where(self, *conditions: sa.ColumnElement[bool]) -> dict[int, Figure]:
        query = figures.select().where(self._ours, *conditions).order_by(figures.c.number)
        return {row.number: load_figure(row.figure) for row in self._connection.execute(query)}


def dump_figure(figure: Figure) -> str:
    return json.dumps(to_json(figure))


def load_figure(stored: str) -> Figure:
    figure: Figure = from_json(Figure, json.loads(stored))
    return figure


@lru_cache(maxsize=32)
def _rules(stored: str) -> Rules:
    return load_skirmish(json.loads(stored))


def _key(name: str) -> str:
    """Return a name's lookup key, without the control characters that a driver would refuse."""
    key = fold(name)
    return "" if any(map(is_control, key)) else key
