"""What Arcani has acknowledged, kept outside it, to hold the database to afterwards."""

from dataclasses import dataclass, field
from typing import NamedTuple

from arcani.errors import Refused
from arcani.formats.source import Source
from arcani.referee import Campaign, Database, verify
from arcani.referee.campaigns.transactions import writing
from arcani.store.entries import Resolve


class Request(NamedTuple):
    """A kingdom's orders for a turn, or with no kingdom, the turn's resolution."""

    campaign: str
    turn: int
    kingdom: str | None = None
    lines: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return "order entry" if self.kingdom else "resolution"


@dataclass
class Ledger:
    campaign: str
    turn: int = 1
    orders: dict[int, dict[str, list[str]]] = field(default_factory=dict)
    sheets: int = 0

    def acknowledge(self, request: Request) -> None:
        if request.kingdom is None:
            self.turn = request.turn + 1
        else:
            self.orders.setdefault(request.turn, {})[request.kingdom] = list(request.lines)
            self.sheets += 1

    def settle(self, database: Database, doubtful: Request) -> None:
        """A request that was never answered may have been done whole, or not at all."""
        with writing(database, self.campaign) as game:  # waits for a transaction that is ending
            if doubtful.kingdom is None:
                done = game.turn == doubtful.turn + 1
            else:
                done = game.seats[doubtful.kingdom].orders == list(doubtful.lines)
        if done:
            self.acknowledge(doubtful)

    def faults(self, database: Database, since: int = 1) -> list[str]:
        with writing(database, self.campaign) as game:
            if not self.turn == game.turn == game.state().world.turn:
                return [f"{self.campaign} is on turn {game.turn}, not {self.turn}"]
            found = {
                t: act.orders for t, act in enumerate(game.acts(Resolve, since=since + 1), since)
            }
            found[game.turn] = {k: s.orders for k, s in game.seats.items() if s.orders is not None}
        return [
            f"{self.campaign} has other orders for turn {turn} than were acknowledged"
            for turn, orders in found.items()
            if orders != self.orders.get(turn, {})
        ]

    def audit(self, database: Database) -> list[str]:
        """Every turn's orders, and then a replay of the whole campaign."""
        try:
            verify(Source(self.campaign, Campaign(database, self.campaign).export()))
        except Refused as refusal:
            return [str(refusal)]
        return self.faults(database)
