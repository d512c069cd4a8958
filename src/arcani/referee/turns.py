"""Closing a turn, and opening one again."""

import logging
from dataclasses import dataclass

from arcani import limits
from arcani.analysis.bots import make_bot
from arcani.errors import Conflict, Refused
from arcani.intrigue.checking import faults
from arcani.intrigue.view import View
from arcani.referee import table_battles
from arcani.referee.book import Book
from arcani.referee.deadlines import absence, timer
from arcani.referee.notices import outbox
from arcani.referee.record.acts import dump_result
from arcani.referee.record.entries import Act, digest_of
from arcani.text.layout import listed

_log = logging.getLogger("arcani")


@dataclass(frozen=True, slots=True)
class Resolved:
    turn: int
    already: bool = False
    """It had been resolved before, so nothing was done."""
    troubles: tuple[str, ...] = ()
    """What went wrong with any bot. Its kingdom gave only its legal orders, or rested."""


def players(book: Book) -> list[str]:
    """The kingdoms that people play and that are still in the game."""
    kingdoms = book.chapter().world.kingdoms
    return [name for name, seat in book.seats.items() if not seat.bot and not kingdoms[name].out]


def awaited(book: Book) -> list[str]:
    return [] if book.row.over else [name for name in players(book) if not book.seats[name].ready]


def resolve_turn(book: Book, *, dice_for_battles: bool = False) -> Resolved:
    book.check_running()
    if (turn := book.turn) > limits.TURNS:
        raise Refused(f"The limit is {limits.TURNS:,} turns. End the game.")
    battles = table_battles.pending(book)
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

    chapter = book.chapter()
    orders: dict[str, list[str]] = {}
    bots, troubles = [], []
    for kingdom, seat in book.seats.items():
        if seat.orders is not None:  # a person's orders come before the bot's
            orders[kingdom] = seat.orders
        elif seat.bot and not chapter.world.kingdoms[kingdom].out:
            orders[kingdom], trouble = _ask_bot(seat.bot, chapter.view(kingdom), book.row.secret)
            bots.append(kingdom)
            troubles += [f"The bot of {kingdom} {trouble}"] if trouble else []
    absent = [kingdom for kingdom in players(book) if kingdom not in orders]
    book.record(Act.RESOLVE, orders=orders, bots=bots, battles=results)
    book.clear_seats()
    book.update(claims={})
    absence.count(book, absent)
    timer.restart(book)
    outbox.turn_opened(book)
    return Resolved(turn, troubles=tuple(troubles))


def resolve_if_ready(book: Book) -> None:
    """Where the host has asked for it, the last player to be ready closes the turn."""
    if not book.row.when_ready or book.row.over or book.turn > limits.TURNS:
        return
    held = awaited(book) or any(battle.awaited for battle in table_battles.pending(book))
    if players(book) and not held and resolve_turn(book).troubles:
        _log.warning("A bot failed in %r; its kingdom gave only legal orders.", book.row.name)


def rewind(book: Book, to: int) -> None:
    """That turn stands as it did just before it was resolved, but that nobody is ready."""
    if book.row.over:
        raise Conflict("The game is over and its secret is out, so it cannot be rewound.")
    if not 1 <= to < book.turn:
        resolved = f"from 1 to {book.turn - 1}" if book.turn > 1 else "and none has been yet"
        raise Refused(f"A rewind goes to a turn that was resolved, {resolved}; not to {to}.")
    played = book.resolutions(to)[0].body
    looks = book.unveiled_after(to)
    book.record(Act.REWIND, to=to)
    for what in sorted(looks):  # the host has still seen it, so the players must still hear
        book.record(Act.UNVEIL, what=what)
    world = book.chapter().world
    book.keep_seats(world.kingdoms)
    book.clear_seats()
    for kingdom, lines in played["orders"].items():
        if kingdom not in played["bots"]:
            book.change_seat(kingdom, orders=lines)
    book.update(claims=table_battles.agreed(played["battles"], world.battles))
    absence.rewound(book)
    timer.restart(book)
    outbox.turn_opened(book, again=True)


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
