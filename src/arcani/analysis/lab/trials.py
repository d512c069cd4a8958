"""One seed's game, boiled down to what the findings are made from."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arcani import limits
from arcani.analysis.bots.making import make_bot
from arcani.analysis.games import Fault, PlayedTurn, play
from arcani.errors import Refused
from arcani.intrigue.events import Event
from arcani.intrigue.orders.catalogue import ORDERS
from arcani.intrigue.orders.shapes import Deal
from arcani.intrigue.rules import Rules
from arcani.intrigue.world import World
from arcani.intrigue.worlds import generate_world

Tallies = Mapping[tuple[str, str], Counter[str]]
"""By bot and verb: how many were `given`, `worked` or were `stopped`, their `fees` and `loot`."""


class Game(NamedTuple):
    seed: int
    seats: Mapping[str, str]
    """Each kingdom's bot."""
    winners: tuple[str, ...]
    ending: str
    turns: int
    tallies: Tallies
    faults: tuple[Fault, ...]


@dataclass(frozen=True)
class Trial:
    """Who plays, under what rules, and where: a scenario, or a new world for that many kingdoms.

    The last of the `bots` fills the seats left over. All move on one seat from seed to seed.
    """

    rules: Rules
    bots: Sequence[str] = ("good",)
    world: World | int = 6

    def __post_init__(self) -> None:
        if isinstance(self.world, int) and not 2 <= self.world <= limits.KINGDOMS:
            raise Refused(f"A game has 2 to {limits.KINGDOMS} kingdoms, not {self.world}.")
        if not 1 <= len(self.bots) <= self.kingdoms:
            raise Refused(
                f"There are {len(self.bots)} bots for {self.kingdoms} kingdoms. "
                f"Give from 1 to {self.kingdoms}."
            )
        for spec in dict.fromkeys(self.bots):
            make_bot(spec, "")

    @property
    def kingdoms(self) -> int:
        return self.world if isinstance(self.world, int) else len(self.world.kingdoms)

    def play(self, seed: int) -> Game:
        world = self.world
        if isinstance(world, int):
            world = generate_world(world, self.rules, str(seed))
        seats = {
            kingdom: self.bots[min((seat + seed) % self.kingdoms, len(self.bots) - 1)]
            for seat, kingdom in enumerate(world.kingdoms)
        }
        tallies: Tallies = defaultdict(Counter)
        faults: list[Fault] = []
        turns = 0
        for turn in play(world, seats, self.rules, str(seed)):
            self._tally(tallies, seats, world, turn)
            faults += turn.faults
            turns += 1
            world = turn.world
        assert world.outcome
        winners, ending = world.outcome.winners, world.outcome.by
        return Game(seed, seats, winners, ending, turns, dict(tallies), tuple(faults))

    def _tally(
        self, tallies: Tallies, seats: Mapping[str, str], before: World, turn: PlayedTurn
    ) -> None:
        for order in turn.orders:
            tally = tallies[seats[order.actor.kingdom], order.verb]
            tally["given"] += 1
            if not isinstance(order, Deal):
                tally["fees"] += order.fee(before.characters[order.actor], self.rules)
        for event in turn.events:
            if event.witness and event.kind in ORDERS:
                tally = tallies[seats[event.witness], event.kind]
                tally["worked"] += _worked(event)
                tally["loot"] += int(event.facts.get("gold", 0))
            elif event.witness and event.kind == "stopped":
                verb = str(event.facts["order"]).partition(" ")[0]
                tallies[seats[event.witness], verb]["stopped"] += 1


def _worked(event: Event) -> bool:
    """An order that was carried out is told to its kingdom under its own verb."""
    return bool(event.facts.get("success", True)) and event.facts.get("result", "won") == "won"
