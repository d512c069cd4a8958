"""A roster's log. Each entry keeps its figures as they were before it, so it can be undone."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, TypeAlias

import sqlalchemy as sa
from pydantic import Field

from arcani.declared import from_json, to_json
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.figures import Figure
from arcani.skirmish.log import Change, CheckMade, Entry, Kind, Milestone
from arcani.skirmish.rolling import Belief
from arcani.store.rosters import dump_figure, load_figure, of_a_roster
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
    sa.UniqueConstraint("roster", "request"),
    sa.Index(None, "roster", "kind", "number"),
    sa.Index(None, "about", "roster"),
)

# The part that one figure has in one entry. He has no `before` if the entry added him.
parts = sa.Table(
    "roster_parts",
    metadata,
    of_a_roster(),
    sa.Column("entry", sa.Integer, primary_key=True),
    sa.Column("figure", sa.Integer, primary_key=True),
    sa.Column("before", sa.Text),
    sa.Column("milestone", sa.Text, nullable=False),
    sa.Index(None, "roster", "figure", "entry"),
)

_STANDS = sa.not_(log.c.undone)
_answers = log.alias()
# Even by an answer that has been undone, so that undoing a blind check does not ask again.
_ANSWERED = sa.exists().where(_answers.c.about == log.c.number, _answers.c.roster == log.c.roster)


@dataclass(frozen=True)
class _Detail:
    checks: tuple[CheckMade, ...]
    belief: Belief | None
    attempt: Attempt | None


Serial: TypeAlias = Annotated[int, Field(ge=1, le=2**30)]


@dataclass(frozen=True)
class Part:
    before: Figure | None
    milestone: str


@dataclass(frozen=True)
class WholeEntry:
    """All that is stored of one."""

    entry: Entry
    attempt: Attempt | None
    key: str | None
    parts: dict[Serial, Part]


class Log:
    """One roster's log, within one transaction."""

    def __init__(self, connection: sa.Connection, roster: int) -> None:
        self._connection = connection
        self._roster = roster

    def append(
        self, change: Change, before: Mapping[int, Figure], day: date, request: str | None
    ) -> Entry:
        told = (change.kind, change.text, False, change.about, change.checks, change.belief)
        entry = Entry(self.length() + 1, day, *told)
        concerned = {n: Part(before.get(n), change.milestones.get(n, "")) for n in change.figures}
        self._insert([WholeEntry(entry, change.attempt, request, concerned)])
        return entry

    def whole(self) -> list[WholeEntry]:
        """The oldest first."""
        concerned: dict[int, dict[int, Part]] = defaultdict(dict)
        ours = parts.select().filter_by(roster=self._roster).order_by(parts.c.figure)
        for row in self._connection.execute(ours):
            before = load_figure(row.before) if row.before else None
            concerned[row.entry][row.figure] = Part(before, row.milestone)
        query = log.select().filter_by(roster=self._roster).order_by(log.c.number)
        return [
            WholeEntry(
                _entry(row),
                _detail(row["detail"]).attempt,
                row["request"],
                concerned[row["number"]],
            )
            for row in self._connection.execute(query).mappings()
        ]

    def replace(self, entries: Sequence[WholeEntry]) -> None:
        for table in (log, parts):
            self._connection.execute(table.delete().filter_by(roster=self._roster))
        self._insert(entries)

    def _insert(self, entries: Sequence[WholeEntry]) -> None:
        self._connection.execute(log.insert(), [_row(one, self._roster) for one in entries])
        concerned = [
            {
                "roster": self._roster,
                "entry": one.entry.number,
                "figure": figure,
                "before": dump_figure(part.before) if part.before else None,
                "milestone": part.milestone,
            }
            for one in entries
            for figure, part in one.parts.items()
        ]
        if concerned:
            self._connection.execute(parts.insert(), concerned)

    def strike(self, number: int) -> None:
        """Mark an entry as undone."""
        struck = log.update().filter_by(roster=self._roster, number=number).values(undone=True)
        self._connection.execute(struck)

    def length(self) -> int:
        return self._highest(log.c.number)

    def next_figure(self) -> int:
        """A number that no figure has had, even one whose adding was undone."""
        return self._highest(parts.c.figure) + 1

    def latest(self, most: int | None = None, before: int | None = None) -> list[Entry]:
        """The newest first."""
        return self._newest(*([log.c.number < before] if before else []), most=most)

    def numbered(self, number: int) -> Entry | None:
        return self._one(log.c.number == number)

    def made_by(self, request: str) -> Entry | None:
        return self._one(log.c.request == request)

    def standing_requests(self, prefix: str) -> list[tuple[str, int]]:
        """The key and number of each entry whose request's key begins so, the newest first."""
        query = sa.select(log.c.request, log.c.number).filter_by(roster=self._roster)
        query = query.where(_STANDS, log.c.request.startswith(prefix, autoescape=True))
        rows = self._connection.execute(query.order_by(log.c.number.desc()))
        return [(key, number) for key, number in rows]

    def last_standing(self) -> Entry | None:
        """What a plain undo takes back."""
        return self._one(_STANDS, log.c.kind != Kind.UNDO.value)

    def standing(self, *kinds: Kind, most: int | None = None) -> list[Entry]:
        """The newest first."""
        return self._newest(_STANDS, log.c.kind.in_([kind.value for kind in kinds]), most=most)

    def answer_to(self, question: int) -> Entry | None:
        return self._one(log.c.about == question, _STANDS, log.c.kind != Kind.UNDO.value)

    def open_questions(self) -> list[Entry]:
        return self._newest(log.c.kind == Kind.QUESTION.value, _STANDS, ~_ANSWERED)

    def attempt_of(self, question: int) -> Attempt:
        query = sa.select(log.c.detail).filter_by(roster=self._roster, number=question)
        attempt = _detail(self._connection.execute(query).scalar_one()).attempt
        assert attempt  # every question has one
        return attempt

    def figures_before(self, entry: int) -> dict[int, Figure | None]:
        rows = self._connection.execute(parts.select().filter_by(roster=self._roster, entry=entry))
        return {row.figure: load_figure(row.before) if row.before else None for row in rows}

    def built_on(self, entry: int) -> int | None:
        """The latest entry since this one that stands and concerns any of the same figures."""
        concerned = sa.select(parts.c.figure).filter_by(roster=self._roster, entry=entry)
        query = self._standing_parts(sa.func.max(parts.c.entry))
        later: int | None = self._connection.scalar(
            query.where(parts.c.entry > entry, parts.c.figure.in_(concerned.correlate(None)))
        )
        return later

    def checks_by(self, figure: int) -> int:
        # Asked in WHERE, the kind would lead SQLite through every check of the whole roster.
        checks = sa.func.count().filter(log.c.kind.in_([Kind.CHECK.value, Kind.BLIND.value]))
        query = self._standing_parts(checks).where(parts.c.figure == figure)
        return int(self._connection.execute(query).scalar_one())

    def history(self, figure: int) -> list[Milestone]:
        query = self._standing_parts(parts.c.entry, log.c.day, parts.c.milestone)
        query = query.where(parts.c.figure == figure, parts.c.milestone != "")
        rows = self._connection.execute(query.order_by(parts.c.entry))
        return [Milestone(row.entry, row.day, row.milestone) for row in rows]

    def _standing_parts(self, *columns: sa.ColumnElement[Any]) -> sa.Select[Any]:
        joined = parts.join(log, (log.c.roster == parts.c.roster) & (log.c.number == parts.c.entry))
        query = sa.select(*columns).select_from(joined)
        return query.where(parts.c.roster == self._roster, _STANDS)

    def _highest(self, column: sa.Column[int]) -> int:
        query = sa.select(sa.func.max(column)).where(column.table.c.roster == self._roster)
        return self._connection.scalar(query) or 0

    def _one(self, *conditions: sa.ColumnElement[bool]) -> Entry | None:
        return next(iter(self._newest(*conditions, most=1)), None)

    def _newest(self, *conditions: sa.ColumnElement[bool], most: int | None = None) -> list[Entry]:
        query = log.select().where(log.c.roster == self._roster, *conditions)
        rows = self._connection.execute(query.order_by(log.c.number.desc()).limit(most))
        return list(map(_entry, rows.mappings()))


def _detail(stored: str) -> _Detail:
    detail: _Detail = from_json(_Detail, json.loads(stored))
    return detail


def _row(whole: WholeEntry, roster: int) -> dict[str, object]:
    entry = whole.entry
    detail = json.dumps(to_json(_Detail(entry.checks, entry.belief, whole.attempt)))
    row = {"roster": roster, "number": entry.number, "day": entry.day, "kind": entry.kind.value}
    row |= {"text": entry.text, "undone": entry.undone, "about": entry.about}
    return row | {"detail": detail, "request": whole.key}


def _entry(row: Mapping[Any, Any]) -> Entry:
    detail = _detail(row["detail"])
    told = (row["number"], row["day"], Kind(row["kind"]), row["text"], row["undone"], row["about"])
    return Entry(*told, detail.checks, detail.belief)
