"""Closing a turn, and opening one again."""

import logging
from dataclasses import dataclass

from arcani import limits
from arcani.analysis.bots import make_bot
from arcani.errors import Conflict, Refused
from arcani.intrigue.checking import faults
from arcani.intrigue.view import View
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.deadlines import absence, timer
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.record.acts import dump_result
from arcani.referee.campaigns.record.entries import Act, digest_of
from arcani.text.layout import listed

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
    battles = table_battles.pending(game)
    if not dice_for_battles and (waiting := [battle for battle in battles if battle.awaited]):
        raise Conflict(
            *(
                f"Turn {turn} waits for the battle at {battle.at} between {listed(battle.sides)}: "
                + (f"{listed(battle.unconfirmed)} must confirm it." if battle.result else "")
                + ("" if battle.result else "enter its result, or have dice settle it.")
                for battle in waiting
            )
        )
    results = [dump_result(b.result) for b in battles if b.result and not b.unconfirmed]

    state = game.state()
    orders: dict[str, list[str]] = {}
    bots, troubles = [], []
    for kingdom, seat in game.seats.items():
        if seat.orders is not None:  # a person's orders come before the bot's
            orders[kingdom] = seat.orders
        elif seat.bot and not state.world.kingdoms[kingdom].out:
            orders[kingdom], trouble = _ask_bot(seat.bot, state.view(kingdom), game.row.secret)
            bots.append(kingdom)
            troubles += [f"The bot of {kingdom} {trouble}"] if trouble else []
    absent = [kingdom for kingdom in players(game) if kingdom not in orders]
    game.record(Act.RESOLVE, orders=orders, bots=bots, battles=results)
    game.clear_seats()
    game.update(claims={})
    absence.count(game, absent)
    timer.restart(game)
    outbox.turn_opened(game)
    return Resolved(turn, troubles=tuple(troubles))


def resolve_if_ready(game: Game) -> None:
    """Where the host has asked for it, the last player to be ready closes the turn."""
    if not game.row.when_ready or game.row.over or game.turn > limits.TURNS:
        return
    held = awaited(game) or any(battle.awaited for battle in table_battles.pending(game))
    if players(game) and not held and resolve_turn(game).troubles:
        _log.warning("A bot failed in %r; its kingdom gave only legal orders.", game.row.name)


def rewind(game: Game, to: int) -> None:
    """That turn stands as it did just before it was resolved, but that nobody is ready."""
    if game.row.over:
        raise Conflict("The game is over and its secret is out, so it cannot be rewound.")
    if not 1 <= to < game.turn:
        resolved = f"from 1 to {game.turn - 1}" if game.turn > 1 else "and none has been yet"
        raise Refused(f"A rewind goes to a turn that was resolved, {resolved}; not to {to}.")
    played = game.resolutions(to)[0].body
    looks = game.unveiled_after(to)
    game.record(Act.REWIND, to=to)
    for what in sorted(looks):  # the host has still seen it, so the players must still hear
        game.record(Act.UNVEIL, what=what)
    world = game.state().world
    game.keep_seats(world.kingdoms)
    game.clear_seats()
    for kingdom, lines in played["orders"].items():
        if kingdom not in played["bots"]:
            game.change_seat(kingdom, orders=lines)
    game.update(claims=table_battles.agreed(played["battles"], world.battles))
    absence.rewound(game)
    timer.restart(game)
    outbox.turn_opened(game, again=True)


def _ask_bot(spec: str, view: View, secret: str) -> tuple[list[str], str | None]:
    """One bad bot must not hold up everyone's turn."""
    seed = digest_of(["bot", secret, view.kingdom])  # from which it cannot learn the secret
    try:
        orders = list(make_bot(spec, seed).orders(view))
        wrong = dict(faults(view, orders))
    except (Exception, SystemExit) as error:  # noqa: BLE001 - it is someone else's code
        return [], f"failed, so the kingdom rested: {type(error).__name__}: {error}"
    legal = [str(order) for position, order in enumerate(orders) if position not in wrong]
    return legal, f"gave an illegal order: {next(iter(wrong.values()))}" if wrong else None
