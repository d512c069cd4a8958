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
from arcani.intrigue.orders.shapes import AtCharacter, Deal
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Rank
from arcani.intrigue.victory import leaders
from arcani.intrigue.world import World
from arcani.intrigue.worlds import generate_world

Tallies = Mapping[tuple[str, str], Counter[str]]
"""By bot and verb: how many were `given`, `worked` or were `stopped`, their `fees` and `loot`."""


class GameResult(NamedTuple):
    seed: int
    seats: Mapping[str, str]
    """Each kingdom's bot."""
    winners: tuple[str, ...]
    ending: str
    turns: int
    tallies: Tallies
    faults: tuple[Fault, ...]
    battles: int = 0
    attacks: int = 0
    """Orders to poison or assassinate."""
    attacks_on_agents: int = 0
    half_time_leaders: tuple[str, ...] = ()
    """Who would have won on the standings after half of its turns."""
    cities: tuple[str | None, ...] = ()
    """Each city's owner at the end."""

    def share_won(self, bot: str) -> float:
        """A shared win is split."""
        return sum(self.seats[one] == bot for one in self.winners) / (len(self.winners) or 1)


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

    def play(self, seed: int) -> GameResult:
        world = self.world
        if isinstance(world, int):
            world = generate_world(world, self.rules, str(seed))
        seats = {
            kingdom: self.bots[min((seat + seed) % self.kingdoms, len(self.bots) - 1)]
            for seat, kingdom in enumerate(world.kingdoms)
        }
        tallies: Tallies = defaultdict(Counter)
        faults: list[Fault] = []
        battles, aims, ahead = 0, Counter[bool](), []
        for turn in play(world, seats, self.rules, str(seed)):
            self._tally(tallies, seats, world, turn)
            faults += turn.faults
            battles += len(world.battles)
            aims.update(
                world.characters[order.target].rank is Rank.AGENT
                for order in turn.orders
                if isinstance(order, AtCharacter)
            )
            world = turn.world
            ahead.append(leaders(world, world.kingdoms, self.rules))
        assert world.outcome
        return GameResult(
            seed=seed,
            seats=seats,
            winners=world.outcome.winners,
            ending=world.outcome.by,
            turns=len(ahead),
            tallies=dict(tallies),
            faults=tuple(faults),
            battles=battles,
            attacks=aims.total(),
            attacks_on_agents=aims[True],
            half_time_leaders=ahead[len(ahead) // 2 - 1],
            cities=tuple(city.owner for city in world.cities),
        )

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
