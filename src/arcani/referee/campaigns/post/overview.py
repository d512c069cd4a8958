"""All that a page shows of one holder's post, read at one moment."""

from dataclasses import dataclass

from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post import inboxes, seals
from arcani.referee.campaigns.post.addresses import kingdoms_by_address
from arcani.referee.campaigns.post.inboxes import ShownLetter
from arcani.referee.campaigns.post.sending import built_in_bots
from arcani.store import letters
from arcani.store.letters import Allowed


@dataclass(frozen=True, kw_only=True)
class PostOverview:
    holder: str
    turn: int
    over: bool
    letters: list[ShownLetter]
    """A page of those after the number that was asked for."""
    next: int | None
    unread: list[int]
    muted: list[str | None]
    kingdoms: list[str]
    bots: list[str]
    """The kingdoms whose bots do not read."""
    seals: list[str]
    """The kingdoms whose forged seals the holder can still use on a letter."""
    holds_seals: bool
    """Whether the holder has any forged seal this turn, spent or not."""
    allowed: Allowed
    opens_at_end: bool


def overview_of(game: Game, holder: str, after: int) -> PostOverview:
    """Gather what a holder's letters page shows, with a page of letters after that number."""
    settings = letters.settings_of(game)
    page = inboxes.page_of(game, holder, after)
    return PostOverview(
        holder=holder,
        turn=game.turn,
        over=game.row.over,
        letters=page.letters,
        next=page.next,
        unread=inboxes.unread_of(game, holder),
        muted=list(inboxes.muted_by(game, holder)),
        kingdoms=list(kingdoms_by_address(game)),
        bots=built_in_bots(game),
        seals=seals.free(game, holder),
        holds_seals=bool(seals.held(game, holder)),
        allowed=settings.allowed,
        opens_at_end=settings.opens_at_end,
    )
