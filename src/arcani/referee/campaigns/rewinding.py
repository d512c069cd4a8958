"""Opening a turn again."""

from arcani.errors import Conflict, Refused
from arcani.referee.campaigns import outside
from arcani.referee.campaigns.deadlines import absence, timer
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.store.entries import Handover, Resolve, Rewind, Unveil


def rewind(game: Game, to: int) -> None:
    """That turn stands as it did just before it was resolved, but that nobody is ready."""
    if game.row.over:
        raise Conflict("The game is over and its secret is out, so it cannot be rewound.")
    if not 1 <= to < game.turn:
        resolved = f"from 1 to {game.turn - 1}" if game.turn > 1 else "and none has been yet"
        raise Refused(f"A rewind goes to a turn that was resolved, {resolved}; not to {to}.")
    (played,) = game.acts(Resolve, since=to + 1, until=to + 1)
    looks = {look.what for look in game.acts(Unveil, since=to + 1)}
    handovers = game.acts(Handover, since=to + 1)
    game.record(Rewind(to, {name: seat.orders for name, seat in game.seats.items() if seat.orders}))
    for what in sorted(looks):  # the host has still seen it, so the players must still hear
        game.record(Unveil(what))
    game.keep_seats(game.state().world.kingdoms)
    for handover in handovers:  # a seat stays with whoever the host gave it to
        if handover.kingdom in game.seats and handover.to not in ("stand-in", "absentee"):
            game.record(handover)
    game.clear_seats()
    for kingdom, lines in played.orders.items():
        if kingdom not in played.bots:
            game.change_seat(kingdom, orders=lines)
    absence.rewound(game, played.bots)
    outside.reopen(game, played.results)
    timer.restart(game)
    outbox.turn_opened(game, again=True)
