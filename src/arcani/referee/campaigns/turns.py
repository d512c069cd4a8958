"""Closing a turn, and opening one again."""

import logging
from dataclasses import dataclass

from arcani import limits
from arcani.analysis.bots.making import consult
from arcani.errors import Conflict, Refused
from arcani.referee.campaigns import outside
from arcani.referee.campaigns.deadlines import absence, timer
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.store.entries import Resolve, Rewind, Unveil, digest_of

_log = logging.getLogger("arcani")


@dataclass(frozen=True, slots=True)
class Resolved:
    turn: int
    already: bool = False
    """It had been resolved before, so nothing was done."""
    troubles: tuple[str, ...] = ()
    """What went wrong with any bot. Its kingdom gave only its legal orders, or rested."""


def players(game: Game) -> list[str]:
    """The kingdoms that people play and that are still in the game."""
    kingdoms = game.state().world.kingdoms
    return [name for name, seat in game.seats.items() if not seat.bot and not kingdoms[name].out]


def awaited(game: Game) -> list[str]:
    return [] if game.row.over else [name for name in players(game) if not game.seats[name].ready]


def resolve_turn(game: Game, *, dice_for_battles: bool = False) -> Resolved:
    game.check_running()
    if (turn := game.turn) > limits.TURNS:
        raise Refused(f"The limit is {limits.TURNS:,} turns. End the game.")
    if not dice_for_battles and (waiting := outside.awaited(game)):
        raise Conflict(*(f"Turn {turn} waits for {one.hold_up}" for one in waiting))

    state = game.state()
    orders: dict[str, list[str]] = {}
    bots, troubles = [], []
    for kingdom, seat in game.seats.items():
        if seat.orders is not None:  # a person's orders come before the bot's
            orders[kingdom] = seat.orders
        elif seat.bot and not state.world.kingdoms[kingdom].out:
            seed = digest_of(["bot", game.row.secret, kingdom])  # which cannot give it the secret
            given, trouble = consult(seat.bot, seed, state.view(kingdom))
            orders[kingdom] = list(map(str, given))
            bots.append(kingdom)
            troubles += [f"The bot of {kingdom} went wrong. {trouble}"] if trouble else []
    absent = [kingdom for kingdom in players(game) if kingdom not in orders]
    game.record(Resolve(orders, bots, outside.agreed(game)))
    game.clear_seats()
    game.keep_claims({})
    absence.count(game, absent)
    timer.restart(game)
    outbox.turn_opened(game)
    return Resolved(turn, troubles=tuple(troubles))


def resolve_if_ready(game: Game) -> None:
    """Where the host has asked for it, the last player to be ready closes the turn."""
    if not game.row.when_ready or game.row.over or game.turn > limits.TURNS:
        return
    held = awaited(game) or outside.awaited(game)
    if players(game) and not held and resolve_turn(game).troubles:
        _log.warning("A bot failed in %r; its kingdom gave only legal orders.", game.row.name)


def rewind(game: Game, to: int) -> None:
    """That turn stands as it did just before it was resolved, but that nobody is ready."""
    if game.row.over:
        raise Conflict("The game is over and its secret is out, so it cannot be rewound.")
    if not 1 <= to < game.turn:
        resolved = f"from 1 to {game.turn - 1}" if game.turn > 1 else "and none has been yet"
        raise Refused(f"A rewind goes to a turn that was resolved, {resolved}; not to {to}.")
    (played,) = game.acts(Resolve, since=to + 1, until=to + 1)
    looks = {look.what for look in game.acts(Unveil, since=to + 1)}
    game.record(Rewind(to))
    for what in sorted(looks):  # the host has still seen it, so the players must still hear
        game.record(Unveil(what))
    game.keep_seats(game.state().world.kingdoms)
    game.clear_seats()
    for kingdom, lines in played.orders.items():
        if kingdom not in played.bots:
            game.change_seat(kingdom, orders=lines)
    outside.reopen(game, played.results)
    absence.rewound(game)
    timer.restart(game)
    outbox.turn_opened(game, again=True)
