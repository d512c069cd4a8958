"""What a roster's opponent can see and do: the blind checks that wait for his answer.

Nothing here depends on the rest of the roster, whose log can tell of a kingdom's secret mission.
Even an entry's number would show how much else has happened, so questions are numbered 1, 2, 3.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace

from arcani.errors import Conflict, Refused
from arcani.referee.rosters.changes import NOT_WAITING
from arcani.referee.rosters.roster import Roster
from arcani.skirmish.log import Entry, Kind
from arcani.store import repeats


@dataclass(frozen=True, slots=True)
class OpponentSheet:
    """All that the opponent knows of a roster at one moment."""

    name: str
    revision: int
    """Rises by one when a question is asked, and by one when it is answered or withdrawn."""
    questions: list[Entry]
    """Those that wait, the newest first, under the opponent's numbers."""


class Opponent:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster

    def sheet(self) -> OpponentSheet:
        """Return the roster's name and its waiting questions."""
        asked = self._roster.questions()
        waiting = [replace(entry, number=n) for n, (entry, waits) in enumerate(asked, 1) if waits]
        closed = len(asked) - len(waiting)
        return OpponentSheet(self._roster.name, len(asked) + closed, waiting[::-1])

    def answer(
        self, number: int, *, present: bool, key: str | None = None, text: str | None = None
    ) -> Entry:
        """Answer a question, and return a receipt that tells nothing of the roll.

        With `text`, it is refused unless the question reads so. If the figure can no longer act,
        his question is withdrawn, and the receipt is the same.
        """
        asked = self._roster.questions()
        if not 0 < number <= len(asked) or text not in (None, asked[number - 1][0].text):
            raise Conflict(NOT_WAITING)
        question, _ = asked[number - 1]
        key = key or repeats.take_key()
        roster = self._roster.once(_own_key(number, key) if key else None)
        try:
            roster.answer(question.number, present=present)
        except Refused:
            if (question, True) not in self._roster.questions():
                raise Conflict(NOT_WAITING) from None
            with suppress(Refused):  # the player has just withdrawn it himself
                roster.undo(question.number)
        return Entry(number, question.day, Kind.BLIND, "The question is answered.", about=number)


def _own_key(number: int, key: str) -> str:
    """Make a request's key the opponent's own, so that it can match no other entry of the log."""
    return hashlib.sha256(f"answer {number} {key}".encode()).hexdigest()
