"""Letters with their secrets: for a referee who opens the post, and for all after the end."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from arcani.declared import Key, Keys
from arcani.intrigue.letters import ALL
from arcani.referee.campaigns.game import Game
from arcani.store import letters
from arcani.store.entries import End
from arcani.text.gazette import Told
from arcani.text.letters import forgery_in_words


@dataclass(frozen=True, kw_only=True)
class OpenedLetter:
    turn: int
    writer: str | None
    """Who really wrote it."""
    sender: str | None
    to: tuple[str, ...]
    """The addressees. An answer to an unsigned letter has the real reader here."""
    text: str
    intercepted_by: tuple[str, ...]


ShownOpened = Annotated[OpenedLetter, Keys("OpenedLetter", sender=Key("from"))]


def every_letter(game: Game, after: int = 0, most: int | None = None) -> list[OpenedLetter]:
    """Return the campaign's letters, with their real writers and their interceptors."""
    return [
        OpenedLetter(
            turn=letter.turn,
            writer=letter.writer,
            sender=letter.sender,
            to=tuple(filter(None, letter.to)) or tuple(c.holder for c in copies if c.how == "got"),
            text=letter.text,
            intercepted_by=tuple(copy.holder for copy in copies if copy.how == "intercepted"),
        )
        for letter, copies in letters.all_with_copies(game, after, most)
    ]


def forged_letters(game: Game) -> Iterator[tuple[int, Told]]:
    """Yield each forged letter as a turn and an event, for a finished game's replay.

    A letter from a turn that was rewound, and never reached again, goes under the last turn.
    """
    last = game.turn if game.entries(End, since=game.turn) else game.turn - 1
    all_open = letters.settings_of(game).opens_at_end
    for letter in letters.forgeries(game):
        text = letter.text if all_open or ALL in letter.to else None
        words = forgery_in_words(str(letter.sender), letter.to, text)
        yield (
            min(letter.turn, last),
            Told(witness=letter.writer, kind="forged-letter", text=words, at=None),
        )
