"""What things are worth to a kingdom this turn, and the choice among its advisers' ideas."""

from collections.abc import Hashable, Iterable
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from arcani.chance.lots import Lots
from arcani.hexes import Hex
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.terms import COMMAND, Health, Name, PlaceKind, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character

_TURNS_HELD = 3
"""For how long a place can be expected to yield."""
_CITY = 30_000
"""What a city is worth beyond its yield, as a step toward winning."""
_AGENT = 15_000
_AGENT_LEVEL = 6_000
_DENY = 1
_NOBLE = 700
_CROWN = 60_000
_WIN = 3
_COMFORTABLE = 25_000
"""The treasury at which a gold piece is worth one."""


class Idea(NamedTuple):
    """An order with that `chance` of a `prize`. Ideas with one `goal` share the prize."""

    order: Order
    goal: Hashable
    prize: float
    chance: float = 1
    risk: float = 0


class Council:
    def __init__(self, view: View, seed: str) -> None:
        self.view = view
        self.rules = view.rules
        self.lots = Lots(seed, view.kingdom, view.turn)
        self.orders: dict[Name, Order] = {}
        self.gold = view.gold
        self.fit = [one for one in view.characters.values() if one.health is not Health.CRITICAL]
        self.cities = {standing.kingdom: standing.cities for standing in view.standings}
        self.turns_left = view.victory.last_turn - view.turn
        if self.turns_left < 0 or view.victory.referee:
            self.turns_left = view.victory.last_turn
        self.rival_nobles: dict[Hex, list[Sighting]] = {}
        for seen in view.sighted.values():
            if seen.rank in KING_AND_NOBLES and seen.health is not Health.CRITICAL:
                self.rival_nobles.setdefault(seen.at, []).append(seen)
        self._unmet: dict[Hashable, float] = {}

    def decide(self, ideas: Iterable[Idea]) -> None:
        """Adopt the best idea, and then the best for what is left of the people and the goals."""
        view, unmet = self.view, self._unmet
        price = min(1.5, _COMFORTABLE / max(view.gold, 1))
        queue: list[tuple[float, int, float, float, float, int, Idea]] = []
        for idea in ideas:
            fee = idea.order.fee(view.characters[idea.order.actor], view.rules)
            # A little whim keeps rivals from reading the bot like a book.
            gain = idea.prize * idea.chance * (0.9 + self.lots.below(200) / 1000)
            cost = idea.risk + fee * price
            if gain > cost:
                queue.append((cost - gain, len(queue), 1.0, gain, cost, fee, idea))
        heapify(queue)
        while queue:
            _, place, counted, gain, cost, fee, idea = heappop(queue)
            if idea.order.actor in self.orders or fee > self.gold:
                continue
            left = unmet.get(idea.goal, 1.0)
            if left == counted:
                self.orders[idea.order.actor] = idea.order
                self.gold -= fee
                unmet[idea.goal] = left * (1 - idea.chance)
            elif gain * left > cost:
                heappush(queue, (cost - gain * left, place, left, gain, cost, fee, idea))

    def to_hold(self, place: SeenPlace) -> float:
        """What having it is worth."""
        worth = self.rules.yields[place.kind] * min(_TURNS_HELD, self.turns_left)
        if place.kind is PlaceKind.CITY:
            others = self.cities[self.view.kingdom] - (place.owner == self.view.kingdom)
            worth += _CITY * (_WIN if others + 1 >= self.view.victory.cities else 1)
        return worth

    def to_deny(self, place: SeenPlace) -> float:
        """What its owner's losing it is worth: little, unless he is about to win."""
        if place.owner in (None, self.view.kingdom):
            return 0
        worth = self.rules.yields[place.kind] / 2
        if place.kind is PlaceKind.CITY and self.cities[place.owner] >= self.view.victory.cities:
            worth += _DENY * _CITY
        return worth

    def to_take(self, place: SeenPlace) -> float:
        return self.to_hold(place) + self.to_deny(place)

    def life(self, one: Character | Sighting) -> float:
        """What someone is worth to his own kingdom."""
        if one.rank in KING_AND_NOBLES:
            power = self.rules.power[one.rank]
            worth = _NOBLE * power * power + (_CROWN if one.rank is Rank.KING else 0)
        elif one.rank is Rank.AGENT:
            worth = _AGENT + _AGENT_LEVEL * (one.level if isinstance(one, Character) else 4)
        else:
            worth = 2_000 * COMMAND.get(one.rank, 1)
        return worth * min(1, self.turns_left / 4)

    def watched(self, place: SeenPlace) -> bool:
        """Whether some rival can see who stands there."""
        return place.owner not in (None, self.view.kingdom) or place.at in self.rival_nobles

    def open_places(self) -> list[SeenPlace]:
        """The known places that could be taken."""
        kingdom = self.view.kingdom
        return [p for p in self.view.places.values() if p.owner != kingdom and not p.capital]
