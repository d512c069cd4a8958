"""Give intercepted letters to their readers (I47). The turn's rules decide who intercepts whom."""

from itertools import groupby

from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post import inboxes
from arcani.referee.campaigns.post.addresses import address_of
from arcani.store import letters
from arcani.store.letters import CopyRow


def deliver_intercepted(game: Game, turn: int) -> None:
    """Copy a resolved turn's letters to those who intercepted them.

    Nothing of the victim's changes. A letter that the reader already holds is not copied, since a
    second copy could reveal who wrote it.
    """
    for kingdom, taps in groupby(sorted(game.state(turn + 1).world.taps), lambda tap: tap.reader):
        reader = address_of(kingdom)
        taken = letters.passed_through(game, [address_of(tap.owner) for tap in taps], turn, reader)
        for number, letter in enumerate(taken, letters.next_number(game, reader)):
            letters.add_copies(game, letter, [CopyRow(reader, number, "intercepted", unread=True)])
        if taken:
            inboxes.refresh_pages(game, [reader])
