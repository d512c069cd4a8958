"""Letters in an export. The checksum covers them, but no rule reads them, so none is replayed."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from arcani import limits
from arcani.declared import Key, Keys, from_json
from arcani.errors import Refused
from arcani.formats.scratch import Scratch
from arcani.intrigue.letters import ALL
from arcani.names import check_lines, check_name
from arcani.referee.campaigns.game import Game
from arcani.store import letters
from arcani.store.letters import CopyRow, LetterRow, PostSettings

ExportedSettings = Annotated[PostSettings, Keys("PostSettings")]


@dataclass(frozen=True)
class Exported:
    letter: Annotated[LetterRow, Keys("LetterRow", sender=Key("from"))]
    """Its `answers` is the place of that letter in the export's list, from 1."""
    copies: list[Annotated[CopyRow, Keys("CopyRow")]]


def settings_to_export(game: Game) -> PostSettings:
    settings = letters.settings_of(game)
    return settings._replace(muted={}) if game.row.over else settings


def letters_to_export(game: Game) -> Iterator[Exported]:
    """A finished game's export is for everyone, so it holds only what everyone may then read."""
    everything = (Exported(*both) for both in letters.everything(game))
    if not game.row.over:
        return everything
    if letters.settings_of(game).opens_at_end:
        return (Exported(one.letter, _as_read(one.copies)) for one in everything)
    return _public(everything)


def _as_read(copies: Iterable[CopyRow]) -> list[CopyRow]:
    return [copy._replace(unread=False) for copy in copies]


def _public(everything: Iterable[Exported]) -> Iterator[Exported]:
    """Letters to all, numbered afresh so that no gap counts the rest; and forgeries, unworded."""
    numbers = Counter[str]()
    for one in everything:
        letter = one.letter
        if ALL in letter.to:
            numbers.update(copy.holder for copy in one.copies)
            copies = [
                CopyRow(holder, numbers[holder], how if letter.sender else "got")
                for holder, _, how, _ in one.copies
            ]
            yield Exported(letter if letter.sender else letter._replace(writer=None), copies)
        elif letter.forged:
            yield Exported(letter._replace(text="", answers=None), [])


def check_settings(settings: PostSettings) -> None:
    for reader, senders in settings.muted.items():
        _check_names([reader, *senders])


class KeptLetters:
    """An export's letters, which wait on the disk until all the rest has been checked."""

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._places: list[range] = []

    def add(self, letter: object) -> None:
        self._places.append(self._scratch.add(json.dumps(letter).encode()))

    def check(self, *, over: bool) -> None:
        """Refuse any that the post could not have held."""
        taken: dict[str, set[int]] = defaultdict(set)
        for place, one in enumerate(self._read(), 1):
            letter, numbers = one.letter, {copy.holder: copy.number for copy in one.copies}
            _check_names([letter.writer, letter.sender, *letter.to, *numbers])
            check_lines(letter.text, f"letter {place}", limits.LETTER_LENGTH)
            check_lines(letter.task or "", f"letter {place}", 2 * limits.NOTE_LENGTH)
            sound = (
                1 <= letter.turn <= limits.TURNS + 1
                and (letter.answers is None or 1 <= letter.answers < place)
                and (letter.writer is not None or over)
                and len(numbers) == len(one.copies)
                and all(1 <= n <= len(self._places) for n in numbers.values())
                and not any(n in taken[holder] for holder, n in numbers.items())
            )
            if not sound:
                raise Refused(f"letter {place} is misshapen")
            for holder, number in numbers.items():
                taken[holder].add(number)

    def store(self, game: Game) -> None:
        for one in self._read():
            letters.add_copies(game, letters.add(game, one.letter), one.copies)

    def _read(self) -> Iterator[Exported]:
        return (from_json(Exported, json.loads(self._scratch.read(at))) for at in self._places)


def _check_names(names: Iterable[str | None]) -> None:
    if any(name is not None and check_name(name) != name for name in names):
        raise Refused("a name in the post is not in its plain form")
