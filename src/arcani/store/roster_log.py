"""A roster's log. Each entry has a permanent id, and keeps what it did to each figure."""

import json
import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeAlias

import sqlalchemy as sa
from pydantic import Field

from arcani.declared import Key, Keys, from_json, to_json
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.effects import Effect
from arcani.skirmish.log import Change, CheckMade, Entry, Kind, Milestone, Reversal
from arcani.skirmish.rolling import Belief
from arcani.store.ids import Uid
from arcani.store.rosters import of_a_roster
from arcani.store.schema import metadata

log = sa.Table(
    "roster_log",
    metadata,
    of_a_roster(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("day", sa.Date, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("about", sa.Integer),
    sa.Column("detail", sa.Text, nullable=False),
    sa.Column("request", sa.Text),
    sa.Column("uid", sa.Text, nullable=False, server_default="0"),
    sa.Column("at", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("reversal", sa.Text),
    sa.UniqueConstraint("roster", "request"),
    sa.Index(None, "roster", "kind", "number"),
    sa.Index(None, "about", "roster"),
    sa.Index(None, "uid", "roster", unique=True),
)

# The part that one figure has in one entry. Most checks have no effect on him.
parts = sa.Table(
    "roster_parts",
    metadata,
    of_a_roster(),
    sa.Column("entry", sa.Integer, primary_key=True),
    sa.Column("figure", sa.Integer, primary_key=True),
    sa.Column("effect", sa.Text),
    sa.Column("milestone", sa.Text, nullable=False),
    sa.Index(None, "roster", "figure", "entry"),
)

_STANDS = sa.not_(log.c.undone)
_ORDER = log.c.at, log.c.uid
_answers = log.alias()
_ABOUT_IT = (_answers.c.about == log.c.number) & (_answers.c.roster == log.c.roster)
# Even by an answer that has been undone, so that undoing a blind check does not ask again.
_ANSWERED = sa.exists().where(_ABOUT_IT)

Serial: TypeAlias = Annotated[int, Field(ge=1, le=2**30)]
# Written without the fields that do nothing, which are most of them.
_Brief: TypeAlias = Annotated[
    Effect, Keys("Effect", **{what: Key(unless=idle) for what, idle in asdict(Effect()).items()})
]


@dataclass(frozen=True)
class _Detail:
    checks: tuple[CheckMade, ...]
    belief: Belief | None
    attempt: Attempt | None


@dataclass(frozen=True)
class Part:
    """What one entry does to one figure, and his line of history for it."""

    effect: _Brief
    milestone: str


@dataclass(frozen=True)
class WholeEntry:
    """An entry with all that is stored about it."""

    entry: Entry
    attempt: Attempt | None
    key: str | None
    parts: dict[Serial, Part]
    uid: Uid
    at: Annotated[int, Field(ge=0, le=2**53)]
    """Milliseconds since 1970. Effects apply in this order, whichever device made them."""
    reversal: Reversal | None = None

    @property
    def order(self) -> tuple[int, str]:
        """Its place among the entries of all devices."""
        return self.at, self.uid

    @property
    def stands(self) -> bool:
        """Whether it is a deed that has not been undone."""
        return not self.entry.undone and self.entry.kind is not Kind.UNDO


class Award(NamedTuple):
    """An entry that paid for a scenario or a result."""

    number: int
    undone: bool
    taken_back: bool
    """It was last undone by Arcani, and not by its player."""


class Log:
    """One roster's log, within one transaction."""

    def __init__(self, connection: sa.Connection, roster: int) -> None:
        self._connection = connection
        self._roster = roster
        self._latest = 0

    def append(
        self, change: Change, day: date, uid: str, request: str | None = None, *, after: int = 0
    ) -> Entry:
        """Add an entry. Its number is the next that is also above `after`."""
        number, at = self._last()
        told = (change.kind, change.text, False, change.about, change.checks, change.belief)
        entry = Entry(max(number, after) + 1, day, *told)
        concerned = {n: Part(e, change.milestones.get(n, "")) for n, e in change.effects.items()}
        at = max(at + 1, time.time_ns() // 1_000_000)  # a clock that is wrong reorders nothing
        self._insert(
            [WholeEntry(entry, change.attempt, request, concerned, uid, at, change.reversal)]
        )
        return entry

    def whole(self) -> list[WholeEntry]:
        """Return every entry, the oldest first."""
        concerned: dict[int, dict[int, Part]] = defaultdict(dict)
        ours = parts.select().filter_by(roster=self._roster).order_by(parts.c.figure)
        for row in self._connection.execute(ours):
            concerned[row.entry][row.figure] = Part(load_effect(row.effect), row.milestone)
        query = log.select().filter_by(roster=self._roster).order_by(log.c.number)
        return [
            WholeEntry(
                _entry(row),
                _detail(row["detail"]).attempt,
                row["request"],
                concerned[row["number"]],
                row["uid"],
                row["at"],
                row["reversal"],
            )
            for row in self._connection.execute(query).mappings()
        ]

    def put(self, entries: Sequence[WholeEntry]) -> None:
        """Store these entries, each in place of any of the same number."""
        last, at = self._last()
        self._latest = max([at, *(one.at for one in entries)])
        if held := [{"n": one.entry.number} for one in entries if one.entry.number <= last]:
            for table, number in ((log, log.c.number), (parts, parts.c.entry)):
                same = table.delete().filter_by(roster=self._roster)
                self._connection.execute(same.where(number == sa.bindparam("n")), held)
        if entries:
            self._insert(entries)

    def _last(self) -> tuple[int, int]:
        """Return the highest number and the latest time in the log."""
        query = sa.select(log.c.number, log.c.at).filter_by(roster=self._roster)
        last = self._connection.execute(query.order_by(log.c.number.desc()).limit(1)).first()
        return (last.number, max(last.at, self._latest)) if last else (0, self._latest)

    def _insert(self, entries: Sequence[WholeEntry]) -> None:
        self._connection.execute(log.insert(), [_row(one, self._roster) for one in entries])
        concerned = [
            {
                "roster": self._roster,
                "entry": one.entry.number,
                "figure": figure,
                "effect": dump_effect(part.effect),
                "milestone": part.milestone,
            }
            for one in entries
            for figure, part in one.parts.items()
        ]
        if concerned:
            self._connection.execute(parts.insert(), concerned)

    def mark(self, number: int, *, undone: bool) -> None:
        """Mark an entry as undone, or as standing again."""
        marked = log.update().filter_by(roster=self._roster, number=number).values(undone=undone)
        self._connection.execute(marked)

    def length(self) -> int:
        """Return the last entry's number."""
        return self._last()[0]

    def latest(self, most: int | None = None, before: int | None = None) -> list[Entry]:
        """Return the entries, or those before a number, the newest first."""
        return self._newest(*([log.c.number < before] if before else []), most=most)

    def numbered(self, number: int) -> Entry | None:
        return self._one(log.c.number == number)

    def made_by(self, request: str) -> Entry | None:
        """Return the entry that the request with that key made, if any."""
        return self._one(log.c.request == request)

    def awards(self) -> dict[str, Award]:
        """Return each entry that paid experience, by its uid."""
        last = sa.select(_answers.c.reversal).where(_ABOUT_IT)
        last = last.order_by(_answers.c.at.desc(), _answers.c.uid.desc()).limit(1)
        query = sa.select(log.c.uid, log.c.number, log.c.undone, last.scalar_subquery())
        rows = self._connection.execute(
            query.where(log.c.roster == self._roster, log.c.kind == Kind.FINISH.value)
        )
        return {uid: Award(n, undone, how == "take-back") for uid, n, undone, how in rows}

    def last_standing(self) -> Entry | None:
        """Return the entry that a plain undo takes back."""
        return self._one(_STANDS, log.c.kind != Kind.UNDO.value)

    def standing(self, *kinds: Kind, most: int | None = None) -> list[Entry]:
        """Return the entries of these kinds that are not undone, the newest first."""
        return self._newest(_STANDS, log.c.kind.in_([kind.value for kind in kinds]), most=most)

    def answer_to(self, question: int) -> Entry | None:
        return self._one(log.c.about == question, _STANDS, log.c.kind != Kind.UNDO.value)

    def open_questions(self) -> list[Entry]:
        """Return the blind checks that wait for the opponent, the newest first."""
        return self._newest(log.c.kind == Kind.QUESTION.value, _STANDS, ~_ANSWERED)

    def questions(self) -> list[tuple[Entry, bool]]:
        """Return every question ever asked, the oldest first, and whether it still waits."""
        query = sa.select(log, (_STANDS & ~_ANSWERED).label("waits"))
        query = query.where(log.c.roster == self._roster, log.c.kind == Kind.QUESTION.value)
        rows = self._connection.execute(query.order_by(log.c.number)).mappings()
        return [(_entry(row), bool(row["waits"])) for row in rows]

    def attempt_of(self, question: int) -> Attempt:
        query = sa.select(log.c.detail).filter_by(roster=self._roster, number=question)
        attempt = _detail(self._connection.execute(query).scalar_one()).attempt
        assert attempt  # every question has one
        return attempt

    def concerned(self, entry: int) -> list[int]:
        """Return the numbers of the figures that an entry concerns."""
        query = sa.select(parts.c.figure).filter_by(roster=self._roster, entry=entry)
        return list(self._connection.scalars(query))

    def effects_on(self, figures: Collection[int], before: int = 0) -> dict[int, list[Effect]]:
        """Return the effects that stand on these figures, in order, or those before one entry."""
        query = self._standing_parts(parts.c.figure, parts.c.effect)
        query = query.where(parts.c.figure.in_(figures), parts.c.effect.is_not(None))
        if before:
            its = sa.select(_answers.c.at).filter_by(roster=self._roster, number=before)
            query = query.where(log.c.at < its.scalar_subquery())
        found: dict[int, list[Effect]] = {figure: [] for figure in figures}
        load = cache(load_effect)  # a scenario pays everyone alike
        for row in self._connection.execute(query.order_by(*_ORDER)):
            found[row.figure].append(load(row.effect))
        return found

    def built_on(self, entry: int) -> int | None:
        """Return the latest entry since this one that stands and concerns any of its figures."""
        concerned = sa.select(parts.c.figure).filter_by(roster=self._roster, entry=entry)
        query = self._standing_parts(sa.func.max(parts.c.entry))
        later: int | None = self._connection.scalar(
            query.where(parts.c.entry > entry, parts.c.figure.in_(concerned.correlate(None)))
        )
        return later

    def checks_by(self, figure: int) -> int:
        # Asked in WHERE, the kind would lead SQLite through every check of the whole roster.
        """Return how many of a figure's checks stand."""
        checks = sa.func.count().filter(log.c.kind.in_([Kind.CHECK.value, Kind.BLIND.value]))
        query = self._standing_parts(checks).where(parts.c.figure == figure)
        return int(self._connection.execute(query).scalar_one())

    def history(self, figure: int) -> list[Milestone]:
        """Return the lines on a figure's card, the oldest first."""
        query = self._standing_parts(parts.c.entry, log.c.day, parts.c.milestone)
        query = query.where(parts.c.figure == figure, parts.c.milestone != "")
        rows = self._connection.execute(query.order_by(*_ORDER))
        return [Milestone(row.entry, row.day, row.milestone) for row in rows]

    def _standing_parts(self, *columns: sa.ColumnElement[Any]) -> sa.Select[Any]:
        joined = parts.join(log, (log.c.roster == parts.c.roster) & (log.c.number == parts.c.entry))
        query = sa.select(*columns).select_from(joined)
        return query.where(parts.c.roster == self._roster, _STANDS)

    def _one(self, *conditions: sa.ColumnElement[bool]) -> Entry | None:
        return next(iter(self._newest(*conditions, most=1)), None)

    def _newest(self, *conditions: sa.ColumnElement[bool], most: int | None = None) -> list[Entry]:
        query = log.select().where(log.c.roster == self._roster, *conditions)
        rows = self._connection.execute(query.order_by(log.c.number.desc()).limit(most))
        return list(map(_entry, rows.mappings()))


def dump_effect(effect: Effect) -> str | None:
    """Return an effect as JSON text, or None if it does nothing."""
    return None if effect == Effect() else json.dumps(to_json(effect, _Brief))


def load_effect(stored: str | None) -> Effect:
    effect: Effect = from_json(Effect, json.loads(stored)) if stored else Effect()
    return effect


def _detail(stored: str) -> _Detail:
    detail: _Detail = from_json(_Detail, json.loads(stored))
    return detail


def _row(whole: WholeEntry, roster: int) -> dict[str, object]:
    entry = whole.entry
    detail = json.dumps(to_json(_Detail(entry.checks, entry.belief, whole.attempt)))
    row = {"roster": roster, "number": entry.number, "day": entry.day, "kind": entry.kind.value}
    row |= {"text": entry.text, "undone": entry.undone, "about": entry.about, "detail": detail}
    return row | {
        "request": whole.key,
        "uid": whole.uid,
        "at": whole.at,
        "reversal": whole.reversal,
    }


def _entry(row: Mapping[Any, Any]) -> Entry:
    detail = _detail(row["detail"])
    told = (row["number"], row["day"], Kind(row["kind"]), row["text"], row["undone"], row["about"])
    return Entry(*told, detail.checks, detail.belief)
