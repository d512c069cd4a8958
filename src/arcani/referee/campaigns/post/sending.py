"""Check, address and send a letter.

No refusal or note here may depend on who wrote a letter that is being answered.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arcani import limits
from arcani.errors import Conflict, NotFound, Refused
from arcani.intrigue.letters import ALL, REFEREE, Letter
from arcani.names import check_lines, fold, tidy
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post import inboxes, seals
from arcani.referee.campaigns.post.addresses import address_of, addressees, kingdoms_by_address
from arcani.store import letters
from arcani.store.letters import HeldLetter, LetterRow
from arcani.text.letters import bots_do_not_read


@dataclass(frozen=True, kw_only=True)
class LetterDraft:
    """A letter as its writer asks for it, before it is checked."""

    text: str
    to: Sequence[str] = ()
    unsigned: bool = False
    seal: str | None = None
    answers: int | None = None
    answered_text: str | None = None
    """The text of the letter being answered, in case a restore has reused its number."""
    task: str | None = None


class Sent(NamedTuple):
    letter: Letter
    notes: tuple[str, ...]
    """What the writer should know, such as that a bot will not read it."""


class _Route(NamedTuple):
    """Whom a letter is shown as being to, and who really gets it."""

    to: Sequence[str | None]
    readers: Sequence[str]
    answers: int | None = None
    masked: bool = False
    """Whether the reader knows the writer only as the author of an unsigned letter."""


def send(game: Game, writer: str, draft: LetterDraft) -> Sent:
    """Check a draft against the campaign's rules for letters, and deliver it."""
    game.check_running()
    text = _check_letter_text(draft.text)
    route = (
        _route_to(game, draft.to) if draft.answers is None else _route_answer(game, writer, draft)
    )
    sender = _sender(game, writer, draft, route)
    letter = LetterRow(game.turn, writer, sender, route.to, text, route.answers, draft.task)
    _check_allowed(game, letter)
    number = inboxes.deliver(game, letter, route.readers)
    [own] = inboxes.letters_of(game, writer, after=number - 1)
    deaf = [name for name in built_in_bots(game) if name in route.to or ALL in route.to]
    return Sent(own, (bots_do_not_read(deaf),) if deaf else ())


def built_in_bots(game: Game) -> list[str]:
    """Return the addresses of the kingdoms that built-in bots play. Those never read letters."""
    from arcani.analysis.bots import BUILT_IN

    return [address_of(k) for k, seat in game.seats.items() if fold(seat.bot or "") in BUILT_IN]


def _check_letter_text(text: str) -> str:
    text = check_lines(text.strip(), "The letter", limits.LETTER_LENGTH)
    if not tidy(text):
        raise Refused("The letter is empty.")
    return text


def _route_to(game: Game, names: Sequence[str]) -> _Route:
    """Route a new letter to the named addressees."""
    to = addressees(game, names)
    return _Route(to, [*kingdoms_by_address(game), REFEREE] if ALL in to else to)


def _route_answer(game: Game, writer: str, draft: LetterDraft) -> _Route:
    """Route an answer to the owner of the letter's seal, or if it has none to its real writer."""
    if draft.to:
        raise Refused("An answer goes to the letter's sender. Name nobody else.")
    answered, letter, *_ = _answered_letter(game, writer, draft)
    if not (reader := letter.sender or letter.writer):
        raise Conflict("That letter came from a file that withheld its writer.")
    masked = list(letter.to) == [None]
    # A signed exchange is not linked, since a forger could not link to a letter that he never saw.
    linked = masked or letter.sender is None
    return _Route([letter.sender], [reader], answered if linked else None, masked)


def _answered_letter(game: Game, holder: str, draft: LetterDraft) -> HeldLetter:
    """Return the received letter that a draft answers, or refuse the draft."""
    number = draft.answers or 0
    known = 0 < number <= letters.HIGHEST_NUMBER
    found = letters.held_by(game, holder, number=number) if known else []
    if not found or found[0].copy.how != "got":
        raise NotFound(f"No letter that was sent to {holder} has the number {number}.")
    if draft.answered_text not in (None, found[0].letter.text):
        raise Conflict("The letter that you answered is no longer there. Look again.")
    return found[0]


def _sender(game: Game, writer: str, draft: LetterDraft, route: _Route) -> str | None:
    """Return whose seal the letter bears, or None if it is unsigned.

    The author of an unsigned letter stays unsigned in that exchange, so that no slip reveals him.
    """
    unsigned = draft.unsigned or route.masked
    if draft.seal is not None and unsigned:
        raise Refused("An unsigned letter bears no seal, forged or true.")
    sender = writer if draft.seal is None else seals.for_a_letter(game, writer, draft.seal)
    if sender in route.to:
        raise Refused(f"A letter from {sender} cannot be to {sender}.")
    return None if unsigned else sender


def _check_allowed(game: Game, letter: LetterRow) -> None:
    """Refuse a letter that the host's setting forbids, or that is over the turn's limit."""
    assert letter.writer
    allowed = letters.settings_of(game).allowed
    if allowed == "off" and letter.writer != REFEREE and list(letter.to) != [REFEREE]:
        raise Conflict("The host has switched letters off. You can still write to the referee.")
    if allowed != "all" and letter.sender is None:
        raise Conflict("The host allows no unsigned letters in this campaign.")
    most = limits.LETTERS_A_TURN * (len(game.seats) if letter.writer == REFEREE else 1)
    if len(letters.seals_used(game, letter.writer, game.turn)) >= most:
        raise Refused(f"The limit is {most:,} letters a turn. Write again when the next one opens.")
