"""What one kingdom, or the referee, can do with letters. Each method is one transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from arcani.errors import Conflict, Refused
from arcani.intrigue.letters import REFEREE, Letter
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post import inboxes, opened
from arcani.referee.campaigns.post.addresses import address_of, find_address
from arcani.referee.campaigns.post.inboxes import LetterPage
from arcani.referee.campaigns.post.opened import OpenedLetter
from arcani.referee.campaigns.post.overview import PostOverview, overview_of
from arcani.referee.campaigns.post.sending import LetterDraft, Sent, send
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store import letters
from arcani.store.database import Database


class Mailbox:
    """One kingdom's letters, or with None the referee's. Get one from `Seat.post`."""

    def __init__(self, database: Database, campaign: str, kingdom: str | None) -> None:
        self._database = database
        self._campaign = campaign
        self._kingdom = kingdom

    def letters(self, after: int = 0) -> list[Letter]:
        """Return the letters sent, got or intercepted after that number, except muted ones."""
        with self._reading() as (game, holder):
            return inboxes.letters_of(game, holder, after)

    def page(self, after: int = 0) -> LetterPage:
        """Return the first page of what `letters` would."""
        with self._reading() as (game, holder):
            return inboxes.page_of(game, holder, after)

    def overview(self, after: int = 0) -> PostOverview:
        """Return all that the letters page shows, with a page of letters after that number."""
        with self._reading() as (game, holder):
            return overview_of(game, holder, after)

    def write(
        self,
        text: str,
        to: str | Iterable[str] = (),
        *,
        unsigned: bool = False,
        seal: str | None = None,
        answers: int | None = None,
    ) -> Sent:
        """Send a letter to kingdoms, `all` or `referee`, or in answer to the one of that number.

        `seal` names a kingdom whose forged seal the letter is to bear.
        """
        names = [to] if isinstance(to, str) else list(to)
        return self.send(
            LetterDraft(text=text, to=names, unsigned=unsigned, seal=seal, answers=answers)
        )

    def send(self, draft: LetterDraft) -> Sent:
        with self._writing() as (game, holder):
            return send(game, holder, draft)

    def mark_read(self, numbers: Iterable[int]) -> None:
        """Mark these letters as read. Nobody else can see that they were."""
        with self._writing() as (game, holder):
            if read := set(numbers) & set(inboxes.unread_of(game, holder)):
                letters.mark_read(game, holder, read)
                inboxes.refresh_pages(game, [holder])

    def muted(self) -> list[str | None]:
        """Return the muted senders. None stands for all unsigned letters."""
        with self._reading() as (game, holder):
            return list(inboxes.muted_by(game, holder))

    def mute(self, sender: str | None, muted: bool = True) -> None:
        """Hide a kingdom's letters, or with None all unsigned ones. `muted=False` undoes it."""
        with self._writing() as (game, holder):
            sender = None if sender is None else find_address(game, sender, REFEREE)
            if sender in (REFEREE, holder):
                raise Refused(f"Only another {game.theme.kingdom} can be muted, or unsigned post.")
            others = set(inboxes.muted_by(game, holder)) - {sender}
            inboxes.mute(game, holder, others | {sender} if muted else others)

    def everyones(self, after: int = 0, most: int | None = None) -> list[OpenedLetter]:
        """Return every letter with its real writer, if the game is over and allows that.

        With `after` and `most`, skip so many and return no more than so many.
        """
        with self._reading() as (game, _):
            if not (game.row.over and letters.settings_of(game).opens_at_end):
                raise Conflict(
                    "Other people's letters can be read only after the end, "
                    "and only if the campaign said so from the start."
                )
            return opened.every_letter(game, after, most)

    @contextmanager
    def _reading(self) -> Iterator[tuple[Game, str]]:
        with reading(self._database, self._campaign) as game:
            yield game, self._holder(game)

    @contextmanager
    def _writing(self) -> Iterator[tuple[Game, str]]:
        """Open a write transaction for this holder, so that only the holder's pages refresh."""
        with writing(self._database, self._campaign, seat=self._kingdom or REFEREE) as game:
            yield game, self._holder(game)

    def _holder(self, game: Game) -> str:
        """Return this mailbox's address."""
        return REFEREE if self._kingdom is None else address_of(game.kingdom(self._kingdom))
