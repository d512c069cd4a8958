"""Whole games between bots, in memory."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from arcani.analysis.bots.making import bot_maker, consult
from arcani.chance import KeyedDice
from arcani.intrigue.events import Event, witnessed
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.rules import Rules
from arcani.intrigue.sequence import resolve
from arcani.intrigue.victory import leaders
from arcani.intrigue.view import view_of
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
    for spec in bots.values():
        bot_maker(spec)  # one that cannot be found is refused before the first turn
    seeds = {kingdom: _derived(seed, f"bot {kingdom}").hex() for kingdom in bots}
    dice = dice_for(seed)
    events: tuple[Event, ...] = ()
    while not world.outcome:
        orders: list[Order] = []
        mistakes = []
        for kingdom, spec in bots.items():
            if not world.kingdoms[kingdom].out:
                view = view_of(world, kingdom, rules, witnessed(events, kingdom))
                given, mistake = consult(spec, seeds[kingdom], view)
                orders += given
                if mistake:
                    mistakes.append(Fault(world.turn, kingdom, mistake))
        world, events = resolve(world, orders, rules, dice)
        if not world.outcome and world.turn > world.victory.last_turn:
            winners = leaders(world, world.contenders, rules)
            world = replace(world, outcome=Outcome(winners, "score"))
        yield PlayedTurn(tuple(orders), events, tuple(mistakes), world)


def dice_for(seed: str) -> KeyedDice:
    return KeyedDice(_derived(seed, "dice"))


def _derived(seed: str, purpose: str) -> bytes:
    """A bot's seed must not tell it the dice."""
    return blake2b(f"{seed}\0{purpose}".encode(errors="surrogatepass"), digest_size=32).digest()
