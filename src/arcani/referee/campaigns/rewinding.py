"""Opening a turn again."""

from bisect import bisect_left
from functools import partial

from arcani.errors import Conflict, Refused
from arcani.referee.bridge import pay
from arcani.referee.campaigns import handovers, table_battles
from arcani.referee.campaigns.deadlines import absence, timer
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.store.entries import Handover, Resolve, Rewind, Unveil


def rewind(game: Game, to: int) -> None:
    """Open that turn as it stood just before it was resolved, but with nobody ready."""
    if game.row.over:
        raise Conflict("The game is over and its secret is out, so it cannot be rewound.")
    if not 1 <= to < game.turn:
        resolved = f"from 1 to {game.turn - 1}" if game.turn > 1 else "and none has been yet"
        raise Refused(f"A rewind goes to a turn that was resolved, {resolved}; not to {to}.")
    (played,) = game.acts(Resolve, since=to + 1, until=to + 1)
    given = {name: seat.orders for name, seat in game.seats.items() if seat.orders}
    record_rewind(game, Rewind(to, given))
    handovers.match_seats(game)
    reopen_turn(game, played)
    pay.take_back(game)
    timer.restart(game)
    outbox.turn_opened(game, again=True)


def latecomers(game: Game) -> dict[str, int]:
    """Return the turn in which each kingdom joined, for those that were not there on turn 1."""
    turns = range(1, game.turn + 1)
    late = sorted(game.seats.keys() - game.state(1).world.kingdoms.keys())
    return {
        kingdom: 1 + bisect_left(turns, True, key=partial(_has_joined, game, kingdom))
        for kingdom in late
    }


def _has_joined(game: Game, kingdom: str, turn: int) -> bool:
    return kingdom in game.state(turn).world.kingdoms


def record_rewind(game: Game, act: Rewind) -> None:
    """Put a rewind on record, and repeat the news that it would undo although it is still true."""
    since = act.to + 1 if act.edits is None else act.to
    before = game.entries(Unveil, Handover, since=since)
    game.record(act)
    standing = {entry.digest for entry in game.entries(Unveil, Handover, since=since)}
    undone = [entry.act for entry in before if entry.digest not in standing]
    for what in sorted({look.what for look in undone if isinstance(look, Unveil)}):
        game.record(Unveil(what))  # the host has still seen it
    kingdoms = game.state().world.kingdoms
    for one in undone:  # a seat stays with whoever the host gave it to
        if isinstance(one, Handover) and one.kingdom in kingdoms and one.by_the_host:
            game.record(one)


def reopen_turn(game: Game, played: Resolve) -> None:
    """Put back the orders and results with which the open turn was once resolved."""
    game.clear_seats()
    for kingdom, lines in played.orders.items():
        if kingdom not in played.bots and kingdom in game.seats:
            game.change_seat(kingdom, orders=lines)
    absence.after_rewind(game, played.bots)
    table_battles.reopen(game, played.results)
