"""A campaign's letters, with a copy for each holder: the writer, the readers, any interceptor.

Letters are outside the record, so a rewind leaves them alone. A letter's `id` counts everyone's
letters, so no player may see it. A copy's `number` counts only its holder's.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import Any, Literal, NamedTuple, TypeAlias

import sqlalchemy as sa

from arcani.intrigue.letters import ALL, How
from arcani.store.campaign_tables import campaign_key
from arcani.store.campaigns import StoredCampaign
from arcani.store.schema import metadata
from arcani.store.settings import SettingsTable

Allowed: TypeAlias = Literal["all", "signed", "off"]

HIGHEST_NUMBER = 2**31 - 1


letters = sa.Table(
    "letters",
    metadata,
    campaign_key(),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("writer", sa.Text),
    sa.Column("sender", sa.Text),
    sa.Column("to", sa.JSON, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("answers", sa.Integer),
    sa.Column("task", sa.Text),
    sa.Index("ix_letters_turn", "campaign", "turn", "writer"),
)

copies = sa.Table(
    "letter_copies",
    metadata,
    campaign_key(),
    sa.Column("holder", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("letter", sa.Integer, nullable=False),
    sa.Column("how", sa.Text, nullable=False),
    sa.Column("unread", sa.Boolean, nullable=False),
    sa.Index("ix_letter_copies_letter", "campaign", "letter", "holder", unique=True),
)

post_settings = sa.Table(
    "post_settings",
    metadata,
    campaign_key(),
    sa.Column("allowed", sa.Text, nullable=False),
    sa.Column("opens_at_end", sa.Boolean, nullable=False),
    sa.Column("muted", sa.JSON, nullable=False),
)


class LetterRow(NamedTuple):
    turn: int
    writer: str | None
    """Who really wrote it. None where a finished game's export withheld that."""
    sender: str | None
    """Whose seal it bears. None for an unsigned letter."""
    to: Sequence[str | None]
    text: str
    answers: int | None = None
    """The id of the letter before, in an exchange with an unknown writer."""
    task: str | None = None

    @property
    def forged(self) -> bool:
        """Whether it bears the seal of someone other than its writer."""
        return self.sender not in (None, self.writer)


class CopyRow(NamedTuple):
    holder: str
    number: int
    how: How
    unread: bool = False


class HeldLetter(NamedTuple):
    """A letter together with one holder's copy of it."""

    id: int
    letter: LetterRow
    copy: CopyRow
    answers: int | None
    """The holder's number for the letter that it answers, if it holds that too."""


class PostSettings(NamedTuple):
    allowed: Allowed = "all"
    opens_at_end: bool = False
    muted: Mapping[str, Sequence[str | None]] = {}
    """For each reader, the senders that it has muted. None stands for all unsigned post."""


_SETTINGS = SettingsTable(post_settings, PostSettings)
_LETTER, _COPY = letters.c[LetterRow._fields], copies.c[CopyRow._fields]
_JOINED = (letters.c.campaign == copies.c.campaign) & (letters.c.id == copies.c.letter)


def settings_of(game: StoredCampaign) -> PostSettings:
    return _SETTINGS.load(game)


def save_settings(game: StoredCampaign, settings: PostSettings) -> None:
    before = settings_of(game)
    game.note_change("post", before.allowed, settings.allowed)
    game.note_changes("muted", before.muted, settings.muted)
    _SETTINGS.save(game, settings._asdict())


def add(game: StoredCampaign, letter: LetterRow) -> int:
    """Store a letter and return its id, which counts from 1 in each campaign."""
    last = sa.select(sa.func.max(letters.c.id)).filter_by(campaign=game.row.id)
    new = (game.connection.scalar(last) or 0) + 1
    game.connection.execute(
        letters.insert(), {"campaign": game.row.id, "id": new, **letter._asdict()}
    )
    return new


def fill_in(game: StoredCampaign, letter_id: int, letter: LetterRow) -> None:
    """Complete a letter that came with its writer or its words withheld."""
    ours = letters.update().filter_by(campaign=game.row.id, id=letter_id)
    game.connection.execute(ours.values(letter._asdict()))


def add_copies(game: StoredCampaign, letter: int, made: Iterable[CopyRow]) -> None:
    if rows := [{"campaign": game.row.id, "letter": letter, **one._asdict()} for one in made]:
        game.connection.execute(copies.insert(), rows)


def next_number(game: StoredCampaign, holder: str) -> int:
    """Return the number for the holder's next copy."""
    last = sa.select(sa.func.max(copies.c.number)).filter_by(campaign=game.row.id, holder=holder)
    return (game.connection.scalar(last) or 0) + 1


def held_by(
    game: StoredCampaign,
    holder: str,
    *,
    after: int = 0,
    number: int | None = None,
    turn: int | None = None,
    most: int | None = None,
) -> list[HeldLetter]:
    """Return a holder's letters, oldest first: those after a number, or the one that has it."""
    before = copies.alias()
    its_number = sa.select(before.c.number).filter_by(
        campaign=game.row.id, letter=letters.c.answers, holder=holder
    )
    query = _with_copies(game, its_number.scalar_subquery()).where(
        copies.c.holder == holder,
        copies.c.number > after if number is None else copies.c.number == number,
        sa.true() if turn is None else letters.c.turn == turn,
    )
    rows = game.connection.execute(query.order_by(copies.c.number).limit(most))
    return [HeldLetter(*_split(row), answers=row[-1]) for row in rows]


def unread_of(game: StoredCampaign, holder: str) -> list[tuple[int, str | None, How]]:
    """Return the number, the sender and the way of arrival of each of a holder's unread letters."""
    query = sa.select(copies.c.number, letters.c.sender, copies.c.how).join(letters, _JOINED)
    query = query.where(
        copies.c.campaign == game.row.id, copies.c.holder == holder, copies.c.unread
    )
    return list(map(tuple, game.connection.execute(query.order_by(copies.c.number))))


def mark_read(game: StoredCampaign, holder: str, numbers: Collection[int]) -> None:
    change = copies.update().filter_by(
        campaign=game.row.id, holder=holder, number=sa.bindparam("n")
    )
    game.connection.execute(change.values(unread=False), [{"n": number} for number in numbers])


def seals_used(game: StoredCampaign, writer: str, turn: int) -> list[str | None]:
    """Return the sender shown on each letter that a writer sent in a turn, even a rewound one."""
    query = sa.select(letters.c.sender).filter_by(campaign=game.row.id, turn=turn, writer=writer)
    return list(game.connection.scalars(query))


def passed_through(
    game: StoredCampaign, holders: Collection[str], turn: int, but_not: str
) -> list[int]:
    """Return the ids of the letters that the holders sent or got in a turn, and `but_not` lacks."""
    held = sa.select(copies.c.letter).filter_by(campaign=game.row.id, holder=but_not)
    query = sa.select(letters.c.id).filter_by(campaign=game.row.id, turn=turn).join(copies, _JOINED)
    query = query.where(
        copies.c.holder.in_(holders), copies.c.how != "intercepted", letters.c.id.not_in(held)
    )
    return list(game.connection.scalars(query.distinct().order_by(letters.c.id)))


def all_with_copies(
    game: StoredCampaign, after: int = 0, most: int | None = None
) -> Iterator[tuple[LetterRow, list[CopyRow]]]:
    """Yield letters with their copies, oldest first, without loading them all at once.

    They are those `after` so many, and at `most` so many.
    """
    last = min(after + most, HIGHEST_NUMBER) if most else HIGHEST_NUMBER
    query = _with_copies(game).where(letters.c.id > after, letters.c.id <= last)
    query = query.order_by(letters.c.id).execution_options(yield_per=200)
    with game.connection.execute(query) as rows:
        for _, alike in groupby(map(_split, rows), lambda parts: parts[0]):
            parts = list(alike)
            yield parts[0][1], sorted(copy for _, _, copy in parts if copy.holder)


def latest_to_all(game: StoredCampaign, most: int) -> list[LetterRow]:
    """Return the latest letters that were addressed to everyone, newest first."""
    may_be = sa.cast(letters.c.to, sa.Text).contains(f'"{ALL}"')
    query = sa.select(*_LETTER).filter_by(campaign=game.row.id).where(may_be)
    with game.connection.execute(query.order_by(letters.c.id.desc())) as rows:
        return list(islice((one for one in map(LetterRow._make, rows) if ALL in one.to), most))


def forgeries(game: StoredCampaign) -> list[LetterRow]:
    """Return the letters that were sent under a forged seal, oldest first."""
    query = sa.select(*_LETTER).filter_by(campaign=game.row.id).order_by(letters.c.id)
    rows = game.connection.execute(query.where(letters.c.sender != letters.c.writer))
    return list(map(LetterRow._make, rows))


def _with_copies(game: StoredCampaign, *more: sa.ColumnElement[Any]) -> sa.Select[Any]:
    """Build a query for the campaign's letters joined to their copies."""
    query = sa.select(letters.c.id, *_LETTER, *_COPY, *more).outerjoin(copies, _JOINED)
    return query.where(letters.c.campaign == game.row.id)


def _split(row: Sequence[Any]) -> tuple[int, LetterRow, CopyRow]:
    """Split a row of `_with_copies` into the letter's id, the letter and the copy."""
    middle = 1 + len(LetterRow._fields)
    copy = row[middle : middle + len(CopyRow._fields)]
    return row[0], LetterRow._make(row[1:middle]), CopyRow._make(copy)
