"""Joining a file's letters to those here. A letter is known by what it says, to whom and when."""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import chain

from arcani.intrigue.letters import ALL
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post import inboxes
from arcani.referee.campaigns.record.exported_post import ExportedLetter, is_withheld, withheld
from arcani.store import letters
from arcani.store.ids import uid_from
from arcani.store.letters import CopyRow, LetterRow


class _Here:
    """The letters that were here before the join. Each can be matched once."""

    def __init__(self, game: Game) -> None:
        self.copies: dict[int, dict[str, CopyRow]] = {}
        self.partial: set[int] = set()
        """Those that came from a finished game's export, with a part withheld."""
        self._in_full: dict[str, deque[int]] = defaultdict(deque)
        self._in_part: dict[str, deque[int]] = defaultdict(deque)
        self._matched: set[int] = set()
        for letter_id, (letter, copies) in enumerate(letters.all_with_copies(game), 1):
            self.copies[letter_id] = {copy.holder: copy for copy in copies}
            self._in_full[uid_from(letter)].append(letter_id)
            if letter.forged or ALL in letter.to:
                self._in_part[uid_from(withheld(letter))].append(letter_id)
            if is_withheld(letter):
                self.partial.add(letter_id)

    def match(self, letter: LetterRow) -> int | None:
        """Return the id of the same letter here, even if one of the two has a part withheld."""
        alike = self._in_full[uid_from(letter)]
        while alike and alike[0] in self._matched:
            alike.popleft()
        in_part = self._in_part.get(uid_from(withheld(letter)), ())
        partly = (one for one in in_part if is_withheld(letter) or one in self.partial)
        found = next((one for one in chain(alike, partly) if one not in self._matched), None)
        self._matched.update([found] if found else [])
        return found


def join_letters(game: Game, theirs: Iterable[ExportedLetter], *, private: bool) -> int:
    """Add the letters and copies that only the file has, and return how many letters that was.

    Only a `private` file says which letters have been read.
    """
    here, added = _Here(game), 0
    ids: list[int] = []
    new: dict[str, list[tuple[CopyRow, int]]] = defaultdict(list)
    read: dict[str, list[int]] = defaultdict(list)
    for one in theirs:
        letter = one.letter._replace(answers=one.letter.answers and ids[one.letter.answers - 1])
        if (letter_id := here.match(letter)) is None:
            letter_id, added = letters.add(game, letter), added + 1
        elif letter_id in here.partial and not is_withheld(letter):
            letters.fill_in(game, letter_id, letter)
        ids.append(letter_id)
        for copy in one.copies:
            if (held := here.copies.get(letter_id, {}).get(copy.holder)) is None:
                new[copy.holder].append((copy, letter_id))
            elif private and held.unread and not copy.unread:
                read[copy.holder].append(held.number)
    for holder, copies in new.items():  # in the order that they came to him
        for number, (copy, letter_id) in enumerate(
            sorted(copies), letters.next_number(game, holder)
        ):
            letters.add_copies(game, letter_id, [copy._replace(number=number)])
    for holder, numbers in read.items():
        letters.mark_read(game, holder, numbers)
    inboxes.refresh_pages(game, sorted({*new, *read}))
    return added
