"""Deliver letters to their readers, and list them as each reader may see them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from arcani import limits
from arcani.declared import Key, Keys
from arcani.intrigue.letters import ALL, REFEREE, How, Letter
from arcani.intrigue.view import View
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.post.addresses import address_of, kingdoms_by_address
from arcani.store import change_feed, letters
from arcani.store.letters import CopyRow, HeldLetter, LetterRow

ShownLetter = Annotated[Letter, Keys("Letter", sender=Key("from"))]


class LetterPage(NamedTuple):
    letters: list[Letter]
    next: int | None
    """What to give as `after` for the next page, if there is one."""


def deliver(game: Game, letter: LetterRow, readers: Iterable[str]) -> int:
    """Store a letter with a copy for its writer and each reader, and return the writer's number."""
    assert letter.writer
    own = CopyRow(letter.writer, letters.next_number(game, letter.writer), "sent")
    made = [
        # A letter to everyone starts as read for the referee, who need not answer it.
        CopyRow(
            reader,
            letters.next_number(game, reader),
            "got",
            unread=reader != REFEREE or list(letter.to) != [ALL],
        )
        for reader in sorted(set(readers) - {letter.writer})
    ]
    letters.add_copies(game, letters.add(game, letter), [own, *made])
    muted = letters.settings_of(game).muted
    told = [one.holder for one in made if letter.sender not in muted.get(one.holder, ())]
    refresh_pages(game, [letter.writer, *told])
    _send_notices(game, told)
    if ALL in letter.to:  # spectators read it too
        change_feed.publish(game.connection, game.row.name)
    return own.number


def letters_of(game: Game, holder: str, after: int = 0, most: int | None = None) -> list[Letter]:
    """Return the holder's letters after that number, except muted ones, and at `most` so many."""
    muted, after = muted_by(game, holder), max(0, min(after, letters.HIGHEST_NUMBER))
    shown: list[Letter] = []
    while True:
        batch = letters.held_by(game, holder, after=after, most=most)
        shown += (_as_seen(game, h) for h in batch if _is_shown(h.letter.sender, h.copy.how, muted))
        if not most or len(batch) < most or len(shown) >= most:
            return shown[:most]
        after = batch[-1].copy.number


def page_of(game: Game, holder: str, after: int) -> LetterPage:
    """Return a page of the holder's letters, from after that number."""
    found = letters_of(game, holder, after, limits.LETTERS_A_PAGE + 1)
    page = found[: limits.LETTERS_A_PAGE]
    return LetterPage(page, page[-1].number if len(found) > len(page) else None)


def with_letters(game: Game, view: View) -> View:
    """Return the view with its kingdom's letters added, up to the view's turn."""
    held = letters_of(game, address_of(view.kingdom))
    if view.turn < game.turn:
        held = [letter for letter in held if letter.turn <= view.turn]
    return replace(view, letters=tuple(held))


def unread_of(game: Game, holder: str) -> list[int]:
    """Return the numbers of the holder's unread letters, except muted ones."""
    muted = muted_by(game, holder)
    return [
        n for n, sender, how in letters.unread_of(game, holder) if _is_shown(sender, how, muted)
    ]


def muted_by(game: Game, holder: str) -> Sequence[str | None]:
    """Return the senders that the holder has muted. None stands for all unsigned letters."""
    return letters.settings_of(game).muted.get(holder, ())


def mute(game: Game, holder: str, senders: Iterable[str | None]) -> None:
    """Replace the list of senders that the holder has muted."""
    settings = letters.settings_of(game)
    muted = {**settings.muted, holder: sorted(set(senders), key=lambda sender: sender or "")}
    kept = {reader: senders for reader, senders in muted.items() if senders}
    letters.save_settings(game, settings._replace(muted=kept))
    refresh_pages(game, [holder])


def unmute_all(game: Game, kingdom: str) -> None:
    if muted_by(game, address_of(kingdom)):
        mute(game, address_of(kingdom), ())


def refresh_pages(game: Game, holders: Iterable[str]) -> None:
    """Tell these holders' open pages, and nobody else's, that their letters have changed."""
    kingdoms = kingdoms_by_address(game)
    for kingdom in filter(None, map(kingdoms.get, holders)):
        game.change_seat(kingdom, post=game.seats[kingdom].post + 1)
        change_feed.publish(game.connection, game.row.name, kingdom)


def _is_shown(sender: str | None, how: How, muted: Sequence[str | None]) -> bool:
    """Whether a letter is shown despite the mutes.

    A mute goes by the seal and never by the real writer, or muting would reveal who wrote it.
    """
    return how != "got" or sender not in muted


def _as_seen(game: Game, held: HeldLetter) -> Letter:
    """Return a letter with only what the holder of this copy may know."""
    letter, copy = held.letter, held.copy
    forgery_known = letter.forged and (copy.how == "sent" or game.row.over)
    return Letter(
        number=copy.number,
        turn=letter.turn,
        sender=letter.sender,
        to=tuple(letter.to),
        text=letter.text,
        how=copy.how,
        unread=copy.unread,
        answers=held.answers,
        task=letter.task,
        forger=letter.writer if forgery_known else None,
    )


def _send_notices(game: Game, readers: Iterable[str]) -> None:
    """Queue a notice for each reader for whom this is the turn's only unread letter."""

    def is_first(kingdom: str) -> bool:
        holder = address_of(kingdom)
        unread = set(unread_of(game, holder))
        this_turn = letters.held_by(game, holder, after=min(unread) - 1, turn=game.turn)
        return sum(held.copy.number in unread for held in this_turn) == 1

    kingdoms = set(map(kingdoms_by_address(game).get, readers))
    outbox.post_came(game, lambda kingdom: kingdom in kingdoms and is_first(kingdom))
