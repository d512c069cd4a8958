"""A campaign comes from a file to a database that lacks it, or is copied beside its original."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from arcani.referee.campaigns.deadlines import timer
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.moving import club
from arcani.referee.campaigns.moving.post import join_letters
from arcani.referee.campaigns.record.open_state import importable, save_open_state
from arcani.referee.campaigns.record.proof import VerifiedExport
from arcani.referee.clashes import Clashes
from arcani.store import ledger
from arcani.store.campaigns import SeatRow
from arcani.store.versions import save_versions
from arcani.text.layout import listed


def arrive(game: Game, file: VerifiedExport, clashes: Clashes, original: str | None) -> list[str]:
    """Fill a campaign that has only its first entry, and say what came.

    A copy of the campaign called `original` leaves the rosters here as they are, and pays them
    only for turns that it resolves. A result that both have in the open turn is paid once.
    """
    for entry in islice(file.replay.record(), 1, None):
        game.append(entry)
    game.update(over=file.replay.world.outcome is not None)
    seats = {
        k: replace(seat, bot=importable(seat.bot)) for k, seat in file.open_state.seats.items()
    }
    open_state = replace(file.open_state, seats=seats)
    for kingdom in seats:
        game.add_seat(SeatRow(kingdom))
    save_open_state(open_state, game)
    timer.restart(game)
    save_versions(game, open_state.versions)
    join_letters(game, file.letters, private=True)
    for raid in file.raids:
        club.store_raid(game, raid)
    ledger.put(game, () if original else file.payments)

    uids = [roster.uid for roster in file.rosters]
    said = list(club.join_rosters(game, file.rosters, uids, None if original else clashes))
    said += club.settle_rosters(game, uids)
    clashes.check()
    return [*_copy_in_words(original, tied=bool(uids)), *_bots_in_words(game), *said]


def _copy_in_words(original: str | None, *, tied: bool) -> Iterator[str]:
    if original:
        yield f"It is a copy of {original}, which is unchanged. Import it as that to join them."
    if original and tied:
        yield "It is tied to the same rosters, and pays them for what is fought in it from now on."


def _bots_in_words(game: Game) -> Iterator[str]:
    for bot in sorted({seat.bot for seat in game.seats.values() if seat.bot}):
        kingdoms = (kingdom for kingdom, seat in game.seats.items() if seat.bot == bot)
        yield f"The {bot} bot plays {listed(kingdoms)}."
