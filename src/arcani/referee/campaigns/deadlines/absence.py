"""A bot stands in for a player who has missed too many turns, until that player is back."""

from collections.abc import Collection

from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.store.deadlines import save_timer, timer_of
from arcani.store.entries import Handover

STAND_IN = "good"


def count_missed_turns(game: Game, absent: Collection[str]) -> None:
    """Count a missed turn for each `absent` kingdom, and seat a bot where the limit is reached.

    A kingdom is absent if it gave no orders for the turn just resolved, not even an empty sheet.
    """
    timer = timer_of(game)
    missed = {kingdom: timer.missed.get(kingdom, 0) + 1 for kingdom in absent}
    gone = [kingdom for kingdom, turns in missed.items() if 0 < timer.bot_after <= turns]
    for kingdom in gone:
        game.change_seat(kingdom, bot=STAND_IN)
        del missed[kingdom]
        if not (game.row.over or game.state().world.kingdoms[kingdom].out):
            game.record(Handover(kingdom, "stand-in"))
    save_timer(game, timer._replace(missed=missed, stand_ins=sorted([*timer.stand_ins, *gone])))


def stands_in(game: Game, kingdom: str) -> bool:
    """Whether a bot is playing this kingdom only until its player returns."""
    return bool(game.seats[kingdom].bot) and kingdom in timer_of(game).stand_ins


def welcome_back(game: Game, kingdom: str) -> None:
    """Give a kingdom back to its player, if a bot was standing in."""
    if stands_in(game, kingdom):
        game.change_seat(kingdom, bot=None)
        events = game.record(Handover(kingdom, "absentee"))
        clear_absence(game, kingdom)
        # Its battles leave the dice for the table. All are told, so that no count shows who fights.
        if game.state().world.table_battles:
            outbox.announce(game, f"the player of {kingdom} is back", events)


def clear_absence(game: Game, kingdom: str) -> None:
    """Forget a kingdom's missed turns, and that a bot stood in for its player."""
    timer = timer_of(game)
    missed = {name: turns for name, turns in timer.missed.items() if name != kingdom}
    stand_ins = [name for name in timer.stand_ins if name != kingdom]
    save_timer(game, timer._replace(missed=missed, stand_ins=stand_ins))


def after_rewind(game: Game, bots: Collection[str]) -> None:
    """Clear all missed turns, and remove each stand-in that came after the reopened turn.

    `bots` are the kingdoms that bots played when that turn was first resolved.
    """
    timer = timer_of(game)
    stand_ins = [kingdom for kingdom in timer.stand_ins if kingdom in game.seats]
    save_timer(game, timer._replace(missed={}, stand_ins=stand_ins))
    for kingdom in sorted(set(stand_ins) - set(bots)):
        welcome_back(game, kingdom)
