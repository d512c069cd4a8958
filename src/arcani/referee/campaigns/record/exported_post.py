"""Letters in an export. The checksum covers them, but no rule reads them, so none is replayed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from arcani import limits
from arcani.declared import Key, Keys
from arcani.errors import Refused
from arcani.intrigue.letters import ALL
from arcani.names import check_lines, check_name
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.spooled import SpooledList
from arcani.store import letters
from arcani.store.letters import CopyRow, LetterRow, PostSettings

ExportedSettings = Annotated[PostSettings, Keys("PostSettings")]


@dataclass(frozen=True)
class ExportedLetter:
    """A letter with its readers' copies."""

    letter: Annotated[LetterRow, Keys("LetterRow", sender=Key("from"))]
    """Its `answers` is the place of that letter in the export's list, from 1."""
    copies: list[Annotated[CopyRow, Keys("CopyRow")]]


def letters_to_export(game: Game, *, whole: bool) -> Iterator[ExportedLetter]:
    """Yield every letter, or unless the export is `whole` only what everyone may read."""
    everything = (ExportedLetter(*both) for both in letters.all_with_copies(game))
    if whole:
        return everything
    if letters.settings_of(game).opens_at_end:
        return (ExportedLetter(one.letter, _as_read(one.copies)) for one in everything)
    return _public(everything)


def withheld(letter: LetterRow) -> LetterRow:
    """Return as much as everyone may know at the end: no unsigned writer, and no private words."""
    if ALL not in letter.to:
        return letter._replace(text="", answers=None)
    return letter if letter.sender else letter._replace(writer=None)


def is_withheld(letter: LetterRow) -> bool:
    """Whether a letter lacks its writer or its text, as in the players' export."""
    return letter.writer is None or not letter.text


def _as_read(copies: Iterable[CopyRow]) -> list[CopyRow]:
    return [copy._replace(unread=False) for copy in copies]


def _public(everything: Iterable[ExportedLetter]) -> Iterator[ExportedLetter]:
    """Yield letters to all, renumbered so that no gap counts the rest, and forgeries unworded."""
    numbers = Counter[str]()
    for one in everything:
        letter = one.letter
        if ALL in letter.to:
            numbers.update(copy.holder for copy in one.copies)
            copies = [
                CopyRow(holder, numbers[holder], how if letter.sender else "got")
                for holder, _, how, _ in one.copies
            ]
            yield ExportedLetter(withheld(letter), copies)
        elif letter.forged:
            yield ExportedLetter(withheld(letter), [])


def check_settings(settings: PostSettings) -> None:
    """Refuse mutes with a misshapen name."""
    for reader, senders in settings.muted.items():
        _check_names([reader, *senders])


def check_letters(kept: SpooledList[ExportedLetter]) -> None:
    """Refuse any letter that the post could not have held."""
    taken: dict[str, set[int]] = defaultdict(set)
    for place, one in enumerate(kept, 1):
        letter, numbers = one.letter, {copy.holder: copy.number for copy in one.copies}
        _check_names([letter.writer, letter.sender, *letter.to, *numbers])
        check_lines(letter.text, f"letter {place}", limits.LETTER_LENGTH)
        check_lines(letter.task or "", f"letter {place}", 2 * limits.NOTE_LENGTH)
        sound = (
            1 <= letter.turn <= limits.TURNS + 1
            and (letter.answers is None or 1 <= letter.answers < place)
            and (letter.writer is not None or ALL in letter.to)
            and len(numbers) == len(one.copies)
            and all(1 <= n <= len(kept) for n in numbers.values())
            and not any(n in taken[holder] for holder, n in numbers.items())
        )
        if not sound:
            raise Refused(f"letter {place} is misshapen")
        for holder, number in numbers.items():
            taken[holder].add(number)


def _check_names(names: Iterable[str | None]) -> None:
    if any(name is not None and check_name(name) != name for name in names):
        raise Refused("a name in the post is not in its plain form")
