"""What a script is after this turn, and the orders that it has given so far."""

from collections.abc import Iterable

from arcani.analysis.bots.routes import Routes, home_of
from arcani.analysis.bots.scripts.habits import Habits
from arcani.hexes import Hex
from arcani.intrigue.checking import faults
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.strength import power_of, steward_among
from arcani.intrigue.terms import Health, Name, PlaceKind, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character


class Plan:
    def __init__(self, habits: Habits, view: View) -> None:
        self.habits, self.view, self.routes = habits, view, Routes(view)
        self.orders: dict[Name, Order] = {}
        self.gold = view.gold
        fit = [one for one in view.characters.values() if one.health is not Health.CRITICAL]
        self.nobles = sorted((one for one in fit if one.rank in KING_AND_NOBLES), key=self.weakness)
        self.agents = sorted((one for one in fit if one.rank is Rank.AGENT), key=lambda a: -a.level)
        self._rivals: dict[Hex, list[Sighting]] = {}
        seen = (one for one in view.sighted.values() if one.rank in KING_AND_NOBLES)
        for one in sorted(seen, key=self.weakness):
            self._rivals.setdefault(one.at, []).append(one)

        cities = [place for place in view.places.values() if place.kind is PlaceKind.CITY]
        self.held = [city for city in cities if city.owner == view.kingdom]
        wanted = (city for city in cities if city.owner != view.kingdom and not city.capital)
        wanted_first = sorted(wanted, key=self._trouble)
        neutral = [city for city in wanted_first[: habits.fronts] if self._is_open(city)]
        enough = len(self.held) >= view.victory.cities
        waits = enough or (self.held and view.turn < habits.patience)
        self.fronts = neutral or ([] if waits else wanted_first[:1])
        """The cities that it is after: a few neutral ones, or one of a rival's."""

    def give(self, order: Order) -> bool:
        """Give an order if its actor has none, and it is legal and can be paid for."""
        fee = order.fee(self.view.characters[order.actor], self.view.rules)
        if order.actor in self.orders or fee > self.gold or any(faults(self.view, [order])):
            return False
        self.orders[order.actor] = order
        self.gold -= fee
        return True

    def send(self, one: Character, goal: Hex) -> bool:
        """Move someone a step toward a place."""
        stop = self.routes.next_stop(one.at, goal)
        return stop is not None and self.give(Relocate(one.id, stop.name))

    def idle(self, people: Iterable[Character]) -> list[Character]:
        return [one for one in people if one.id not in self.orders]

    def bound_for(self, one: Character) -> Hex:
        order = self.orders.get(one.id)
        return self.view.places[order.aim].at if isinstance(order, Relocate) else one.at

    def moves(self, start: Hex, goal: Hex) -> int:
        """How many orders the journey takes, or a guess where no way is known."""
        guess = 2 + self.view.map.distance(start, goal) // max(self.view.rules.range, 1)
        return self.routes.moves_to(goal).get(start, guess)

    def weakness(self, one: Character | Sighting) -> int:
        return -power_of(self.view.rules, one.rank, one.health)

    def bidders(self, place: SeenPlace) -> list[Sighting]:
        """The rivals' nobles there who could bid for it, the strongest first."""
        there = self._rivals.get(place.at, ())
        return [s for s in there if s.id.kingdom != place.owner and s.health is not Health.CRITICAL]

    def steward(self, place: SeenPlace) -> Sighting | None:
        court = (one for one in self._rivals.get(place.at, ()) if one.id.kingdom == place.owner)
        return steward_among(self.view.rules, court)

    def _is_open(self, city: SeenPlace) -> bool:
        """Whether a city is neutral, and near enough to reach before a rival takes it."""
        return city.owner is None and any(self.moves(n.at, city.at) <= 1 for n in self.nobles)

    def _trouble(self, city: SeenPlace) -> float:
        """How hard a city looks. It prefers the near, the neutral and its agents' homes."""
        view = self.view
        free = [one for one in self.nobles if view.place_at.get(one.at) not in self.held]
        journeys = [self.moves(noble.at, city.at) for noble in free or self.nobles]
        trouble = sum(journeys) / max(len(journeys), 1)
        trouble += view.map.distance(home_of(view), city.at) / 5
        trouble -= sum(agent.at == city.at for agent in self.agents) / 2
        return trouble - 2 * self._is_open(city)
