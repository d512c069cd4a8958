"""Whole games between bots, in memory."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path
from traceback import extract_tb
from typing import NamedTuple

from arcani.analysis.bots.making import Bot, bot_maker, described
from arcani.chance import KeyedDice
from arcani.intrigue.checking import faults
from arcani.intrigue.events import Event, witnessed
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.rules import Rules
from arcani.intrigue.sequence import resolve
from arcani.intrigue.victory import leaders
from arcani.intrigue.view import View, view_of
from arcani.intrigue.world import Outcome, World


class Fault(NamedTuple):
    """A bot raised, and its kingdom rested; or it gave illegal orders, which were dropped."""

    turn: int
    kingdom: str
    message: str


class PlayedTurn(NamedTuple):
    orders: tuple[Order, ...]
    events: tuple[Event, ...]
    faults: tuple[Fault, ...]
    world: World
    """As the turn left it."""


def play(world: World, bots: Mapping[str, str], rules: Rules, seed: str) -> Iterator[PlayedTurn]:
    """Each turn of a game. `bots` gives each kingdom's by name or import path; any other rests.

    As in a campaign, a bot is made afresh for every turn. A game that only a referee could end is
    scored at its last turn.
    """
    makers = {kingdom: bot_maker(spec) for kingdom, spec in bots.items()}
    seeds = {kingdom: _derived(seed, f"bot {kingdom}").hex() for kingdom in bots}
    dice = dice_for(seed)
    events: tuple[Event, ...] = ()
    while not world.outcome:
        orders: list[Order] = []
        mistakes = []
        for kingdom, make in makers.items():
            if not world.kingdoms[kingdom].out:
                view = view_of(world, kingdom, rules, witnessed(events, kingdom))
                given, mistake = _consult(make, seeds[kingdom], view)
                orders += given
                if mistake:
                    mistakes.append(Fault(world.turn, kingdom, mistake))
        world, events = resolve(world, orders, rules, dice)
        if not world.outcome and world.turn > world.victory.last_turn:
            standing = [name for name, kingdom in world.kingdoms.items() if not kingdom.out]
            world = replace(world, outcome=Outcome(leaders(world, standing, rules), "score"))
        yield PlayedTurn(tuple(orders), events, tuple(mistakes), world)


def dice_for(seed: str) -> KeyedDice:
    return KeyedDice(_derived(seed, "dice"))


def _derived(seed: str, purpose: str) -> bytes:
    """A bot's seed must not tell it the dice."""
    return blake2b(f"{seed}\0{purpose}".encode(errors="surrogatepass"), digest_size=32).digest()


def _consult(make: Callable[[str], Bot], seed: str, view: View) -> tuple[list[Order], str | None]:
    """The bot's legal orders, and the first thing that it did wrong."""
    try:
        if (answer := make(seed).orders(view)) is None:
            return [], "Gave nothing. To give no orders, return an empty list."
        orders = list(answer)
        for order in orders:
            if not isinstance(order, Order):
                return [], f"Gave a {type(order).__name__} where an Order belongs."
        if not (wrong := dict(faults(view, orders))):
            return orders, None
    except (Exception, SystemExit) as error:  # noqa: BLE001  (it is anyone's code)
        where = extract_tb(error.__traceback__)[-1]
        return [], f"Raised {described(error)} ({Path(where.filename).name}, line {where.lineno})."
    legal = [order for position, order in enumerate(orders) if position not in wrong]
    return legal, f"Gave an illegal order: {wrong[min(wrong)]}"
