"""What places and people are worth to a kingdom this turn. Every adviser works from this."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from arcani.analysis.bots.good import prices
from arcani.analysis.bots.good.greedy import GreedyChoice
from arcani.chance.lots import Lots
from arcani.hexes import Hex
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.terms import COMMAND, Health, PlaceKind, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character

_TURNS_LEFT_IF_ENDLESS = 24


class Prize(NamedTuple):
    """What it is worth to have a place, and that its owner should lose it."""

    place: SeenPlace
    to_hold: float
    to_deny: float

    @property
    def to_take(self) -> float:
        return self.to_hold + self.to_deny


class Appraisal:
    def __init__(self, view: View, seed: str, given: Iterable[Order] = ()) -> None:
        self.view = view
        self.rules = view.rules
        self.lots = Lots(seed, view.kingdom, view.turn)
        self.choice = GreedyChoice(view, self.lots, given)
        self.gaps: dict[Hex, frozenset[Hex]] = {}
        """For each city that its nobles know no route to, the hexes to scout for a stop on the way.

        The nobles' adviser fills it in, and the agents' reads it.
        """

        self.cities = [place for place in view.places.values() if place.kind is PlaceKind.CITY]
        endless = view.victory.referee or len(self.cities) < view.victory.cities
        self.turns_left = (
            _TURNS_LEFT_IF_ENDLESS if endless else view.victory.last_turn - view.turn + 1
        )
        self.fit = [one for one in view.characters.values() if one.health is not Health.CRITICAL]
        self.agents = [one for one in self.fit if one.rank is Rank.AGENT]
        self.rivals_level = max((agent.level for agent in self.agents), default=1)
        """It expects to meet agents as good as its own best."""
        self.nobles = [one for one in self.fit if one.rank in KING_AND_NOBLES]
        self.rival_nobles = Counter(
            seen.at
            for seen in view.sighted.values()
            if seen.rank in KING_AND_NOBLES and seen.health is not Health.CRITICAL
        )
        self.wanted_cities = self._wanted_cities()
        self.prizes = {prize.place.at: prize for prize in self._prizes()}
        self.takeable = [
            prize
            for prize in self.prizes.values()
            if prize.place.owner != view.kingdom and not prize.place.capital
        ]
        """The known places that could be taken."""

    def life(self, one: Character | Sighting) -> float:
        """What someone is worth to his own kingdom."""
        if one.rank in KING_AND_NOBLES:
            power = self.rules.power[one.rank]
            worth = prices.NOBLE * power * power + prices.CROWN * (one.rank is Rank.KING)
        elif one.rank is Rank.AGENT:
            level = one.level if isinstance(one, Character) else self.rivals_level
            worth = prices.AGENT + prices.AGENT_LEVEL * level
        else:
            worth = prices.LEADER * COMMAND.get(one.rank, 1)
        return worth * min(1, (self.turns_left - 1) / 4)

    def watched(self, place: SeenPlace) -> bool:
        """Whether some rival can see who stands there."""
        return place.owner not in (None, self.view.kingdom) or place.at in self.rival_nobles

    def _prizes(self) -> Iterator[Prize]:
        view, needed = self.view, self.view.victory.cities
        held = Counter(city.owner for city in self.cities)
        for place in view.places.values():
            own, income = place.owner == view.kingdom, self.rules.yields[place.kind]
            rival = place.owner is not None and not own
            to_hold = income * min(prices.TURNS_HELD, self.turns_left - 1)
            to_deny = income * prices.RIVALS_GOLD * rival
            if place.kind is PlaceKind.CITY:
                winning = held[view.kingdom] - own + 1 >= needed or self.turns_left <= 2
                to_hold += prices.WINNING_CITY if winning else prices.CITY
                to_hold *= 1 if own or place in self.wanted_cities else prices.STRAY_CITY
                to_deny += prices.RIVALS_WINNING_CITY * (rival and held[place.owner] >= needed)
            yield Prize(place, to_hold, to_deny)

    def _wanted_cities(self) -> list[SeenPlace]:
        """The cities that it means to win with: its own, and then the nearest and quietest."""
        view = self.view
        home = view.places[view.capital].at

        def trouble(city: SeenPlace) -> tuple[bool, int]:
            distance = view.map.distance(home, city.at)
            return city.owner != view.kingdom, distance + 2 * self.rival_nobles[city.at]

        return sorted(self.cities, key=trouble)[: view.victory.cities]
