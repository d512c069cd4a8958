"""What each notice says, and to whom. It is stored with the change that it tells of, or not at all.

A group gets only what every player may read. A kingdom gets that and its own battles.
"""

from collections.abc import Callable, Collection
from datetime import timedelta
from typing import NamedTuple

import sqlalchemy as sa

from arcani.referee import table_battles
from arcani.referee.book import Book
from arcani.referee.deadlines.timer import deadline_of, timer_of
from arcani.store import clock
from arcani.store.deadlines import channels, notices
from arcani.text.gazette import gazette
from arcani.text.layout import listed

KEPT_FOR = timedelta(days=7)

_NO_DEADLINE = "There is no deadline."
_STAND_IN = "A bot plays your kingdom while you are away. Give any order to take it back."


class Notice(NamedTuple):
    title: str
    body: str

    @classmethod
    def of(cls, book: Book, headline: str, *paragraphs: object) -> "Notice":
        body = "\n\n".join(str(paragraph) for paragraph in paragraphs if paragraph)
        return cls(f"{book.row.name}: {headline}", body)


def turn_opened(book: Book, *, again: bool = False) -> None:
    """A battle goes in the same notice, or the host could tell who fights by counting them."""
    headline = f"turn {book.turn} is open{' again' * again}"
    headline = "the game is over" if book.row.over else headline

    def notice(kingdom: str | None) -> Notice:
        if kingdom is None:
            return Notice.of(book, headline, deadline_of(book), gazette(book.chapter().gazette()))
        battles = _battles(book, kingdom)
        return Notice.of(
            book,
            headline + ", with a battle to fight" * bool(battles),
            f"The report for {kingdom} is ready.",
            battles,
            _STAND_IN * (not book.row.over and kingdom in timer_of(book).stand_ins),
            deadline_of(book),
        )

    _post(book, notice, fleeting=False)


def remind(book: Book, awaited: Collection[str]) -> None:
    def notice(kingdom: str | None) -> Notice | None:
        if kingdom is None:
            to_do = [f"Not ready yet: {listed(awaited)}." * bool(awaited)]
        else:
            to_do = [f"Not ready yet: {kingdom}." * (kingdom in awaited), _battles(book, kingdom)]
        headline = f"turn {book.turn} closes soon"
        return Notice.of(book, headline, deadline_of(book), *to_do) if any(to_do) else None

    _post(book, notice)


def turn_held(book: Book) -> None:
    headline = f"turn {book.turn} waits for a battle"
    _post(book, lambda to: Notice.of(book, headline, deadline_of(book), to and _battles(book, to)))


def deadline_moved(book: Book) -> None:
    headline = f"the deadline of turn {book.turn} has changed"
    _post(book, lambda _: Notice.of(book, headline, deadline_of(book) or _NO_DEADLINE))


def _battles(book: Book, kingdom: str) -> str:
    return "\n".join(
        f"Fight the battle at {battle.at} between {listed(battle.sides)} on the table. "
        "The turn waits until its result is entered and confirmed."
        for battle in table_battles.pending(book, kingdom)
        if battle.awaited
    )


def _post(
    book: Book, notice_for: Callable[[str | None], Notice | None], *, fleeting: bool = True
) -> None:
    ours = sa.select(channels.c.id, channels.c.kingdom).filter_by(campaign=book.row.id)
    for channel, kingdom in book.connection.execute(ours).all():
        if (kingdom is None or kingdom in book.seats) and (notice := notice_for(kingdom)):
            book.connection.execute(notices.delete().filter_by(channel=channel, fleeting=True))
            row = {"channel": channel, "fleeting": fleeting, "expires": clock.now() + KEPT_FOR}
            book.connection.execute(notices.insert().values(row | notice._asdict()))
