"""Whole games between bots, in memory."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from arcani.analysis.bots.making import Bot, bot_maker, described
from arcani.chance import KeyedDice
from arcani.intrigue.checking import check_orders
from arcani.intrigue.events import Event, witnessed
from arcani.intrigue.orders.shapes import IllegalOrder, Order
from arcani.intrigue.rules import Rules
from arcani.intrigue.sequence import resolve
from arcani.intrigue.victory import leaders
from arcani.intrigue.view import View, view_of
from arcani.intrigue.world import Outcome, World


class Fault(NamedTuple):
    """A bot raised, or gave illegal orders. Its kingdom rested that turn."""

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
    dice = KeyedDice(_derived(seed, "dice"))
    events: tuple[Event, ...] = ()
    while not world.outcome:
        orders: list[Order] = []
        faults = []
        for kingdom, make in makers.items():
            if not world.kingdoms[kingdom].out:
                view = view_of(world, kingdom, rules, witnessed(events, kingdom))
                given = _consult(make, _derived(seed, f"{kingdom} {world.turn}").hex(), view)
                if isinstance(given, Fault):
                    faults.append(given)
                else:
                    orders += given
        world, events = resolve(world, orders, rules, dice)
        if not world.outcome and world.turn > world.victory.last_turn:
            standing = [name for name, kingdom in world.kingdoms.items() if not kingdom.out]
            world = replace(world, outcome=Outcome(leaders(world, standing, rules), "score"))
        yield PlayedTurn(tuple(orders), events, tuple(faults), world)


def _derived(seed: str, purpose: str) -> bytes:
    """A bot's seed must not tell it the dice."""
    return blake2b(f"{seed}\0{purpose}".encode(errors="surrogatepass"), digest_size=32).digest()


def _consult(make: Callable[[str], Bot], seed: str, view: View) -> list[Order] | Fault:
    try:
        orders = list(make(seed).orders(view))
        for order in orders:
            if not isinstance(order, Order):
                raise IllegalOrder(f"It gave a {type(order).__name__} where an Order belongs.")
        check_orders(view, orders)
    except IllegalOrder as illegal:
        return Fault(view.turn, view.kingdom, f"Illegal orders: {illegal.problems[0]}")
    except (Exception, SystemExit) as error:  # noqa: BLE001  (it is anyone's code)
        return Fault(view.turn, view.kingdom, f"Raised {described(error)}")
    return orders
