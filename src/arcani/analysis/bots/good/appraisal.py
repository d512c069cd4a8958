"""What places and people are worth to a kingdom this turn. Every adviser works from this."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from math import prod

from arcani.analysis.bots.good import chances, prices
from arcani.analysis.bots.good.greedy import GreedyChoice
from arcani.analysis.bots.routes import home_of
from arcani.chance.lots import Lots
from arcani.hexes import Hex
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.mission import Edge, known_edge
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.strength import following_of, power_of, renown_of, steward_among, stewardship
from arcani.intrigue.terms import COMMAND, Health, Name, PlaceKind, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character

_TURNS_LEFT_IF_ENDLESS = 24
_STRIKERS = 3


@dataclass(slots=True)
class Prize:
    """What it is worth to have a place, and that its owner should lose it."""

    place: SeenPlace
    to_hold: float
    to_deny: float
    to_take: float
    """The two together."""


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
        self._life_left = min(1, (self.turns_left - 1) / 4)
        self._powers: dict[Name, int] = {}
        self.fit = [one for one in view.characters.values() if one.health is not Health.CRITICAL]
        self.agents = [one for one in self.fit if one.rank is Rank.AGENT]
        self.agents.sort(key=lambda agent: -agent.level)
        self.rivals_level = self.agents[0].level if self.agents else 1
        """It expects to meet agents as good as its own best."""
        self._agents_lives = {agent.level: self.life(agent) for agent in self.agents}
        self._sighted = prices.SIGHTED * self.rules.sight_escapers
        self.ranges = [(agent, view.in_range(agent.at)) for agent in self.agents]
        """Each agent, with the hexes that are in his range."""
        self.guards_level = self.agents[len(self.agents) // 3].level if self.agents else 1
        self._unseatings: dict[tuple[Sighting, bool], float] = {}
        self._stops: dict[Hex, Mapping[Hex, SeenPlace]] = {}
        self.nobles = [one for one in self.fit if one.rank in KING_AND_NOBLES]
        self.nobles_at: dict[Hex, list[Character]] = {}
        for noble in self.nobles:
            self.nobles_at.setdefault(noble.at, []).append(noble)
        self._rivals: dict[Hex, list[Sighting]] = defaultdict(list)
        self.sighted_at: dict[Hex, list[Sighting]] = {}
        for seen in view.sighted.values():
            self.sighted_at.setdefault(seen.at, []).append(seen)
            if seen.rank in KING_AND_NOBLES:
                self._rivals[seen.at].append(seen)
        self.besieged = {
            seen.at
            for nobles in self._rivals.values()
            for seen in nobles
            if (place := view.place_at.get(seen.at)) and place.owner != seen.id.kingdom
        }
        """Where a rival's noble stands who could incite or usurp."""
        self._stewards = self._find_stewards()
        self._guarded = {
            seen.id: prices.GUARDED_STEWARD if self.steward(city) == seen else prices.GUARDED
            for city in self.cities
            for seen in self.present(city)
        }
        """How likely it is that a rival's noble in a city has a guard. Others have none."""
        self.own_cities = [city for city in self.cities if city.owner == view.kingdom]
        own = {city.at for city in self.own_cities}
        best_in = {agent.at: agent.id for agent in reversed(self.agents) if agent.at in own}
        self.stationed = set(best_in.values())
        """The best of its agents in each city of its own."""
        self.held: dict[str | None, int] = defaultdict(int)
        """How many cities each kingdom has."""
        for city in self.cities:
            self.held[city.owner] += city.owner is not None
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
        return worth * self._life_left

    def watched(self, place: SeenPlace) -> bool:
        """Whether some rival can see who stands there."""
        return place.owner not in (None, self.view.kingdom) or place.at in self._rivals

    def stops(self, start: Hex) -> Mapping[Hex, SeenPlace]:
        """The known places that are in range of a hex."""
        if start not in self._stops:
            circle, places = self.view.in_range(start), self.view.place_at
            self._stops[start] = {at: place for at, place in places.items() if at in circle}
        return self._stops[start]

    def present(self, place: SeenPlace) -> list[Sighting]:
        """The rivals' Kings and nobles who are seen there."""
        return self._rivals.get(place.at, [])

    def steward(self, place: SeenPlace) -> Character | Sighting | None:
        """As far as it can see."""
        return self._stewards.get(place.at)

    def _find_stewards(self) -> dict[Hex, Character | Sighting | None]:
        courts: dict[Hex, list[Character | Sighting]] = defaultdict(list)
        nobles: list[Character | Sighting] = [*self.nobles, *chain(*self._rivals.values())]
        for one in nobles:
            if (place := self.view.place_at.get(one.at)) and place.owner == one.id.kingdom:
                courts[one.at].append(one)
        return {at: steward_among(self.rules, court) for at, court in courts.items()}

    def power(self, noble: Character | Sighting) -> int:
        if (power := self._powers.get(noble.id)) is None:
            following = following_of(self.rules, self.held[noble.id.kingdom], self.view.turn)
            power = power_of(self.rules, noble.rank, noble.health, following)
            self._powers[noble.id] = power
        return power

    def unrest(
        self,
        verb: str,
        noble: Character | Sighting,
        place: SeenPlace,
        steward: Character | Sighting | None = None,
        sabotaged: bool = False,
    ) -> chances.Gamble:
        weak = sabotaged or place.at in self.view.knowledge.sabotaged
        doubled = verb == "usurp" and place.owner is not None
        against = chances.resistance_of(
            self.rules,
            place.kind,
            weak,
            doubled,
            stewardship(self.rules, steward),
            renown_of(self.rules, self.held[place.owner], self.view.turn),
        )
        return chances.unrest(self.rules.die, self.power(noble), against)

    def bid(
        self,
        verb: str,
        noble: Character | Sighting,
        place: SeenPlace,
        unseated: float,
        sabotaged: bool = False,
    ) -> chances.Gamble:
        """His `unrest` against the place's steward, who is poisoned that share of the time."""
        steward = self.steward(place)
        held = self.unrest(verb, noble, place, steward, sabotaged)
        if not (steward and unseated):
            return held
        return held.or_else(self.unrest(verb, noble, place, None, sabotaged), unseated)

    def claim(self, noble: Character, place: SeenPlace) -> float:
        """His chance to usurp it once it is neutral."""
        return chances.claim(self.rules, self.power(noble), place.kind)

    def bound_for(self, one: Character) -> Hex:
        """Where the orders chosen so far will leave him."""
        order = self.choice.orders.get(one.id)
        place = self.view.places.get(order.aim) if isinstance(order, Relocate) else None
        return place.at if place else one.at

    def risk(self, agent: Character, mission: chances.Gamble) -> float:
        return (mission.death + self._sighted * mission.setback) * self._agents_lives[agent.level]

    def attacks(
        self, agent: Character, seen: Sighting, edge: Edge
    ) -> tuple[chances.Gamble, chances.Gamble]:
        """His chances of poisoning, and of assassinating."""
        guarded = self._guarded.get(seen.id, 0)
        return chances.attacks(
            self.rules, agent.level, seen.rank, seen.health, self.guards_level, guarded, edge
        )

    def break_in(self, agent: Character, verb: str, at: Hex) -> chances.Gamble:
        return chances.break_in(self.rules, verb, agent.level, 0, known_edge(self.view, agent, at))

    def bounty(self, seen: Sighting) -> float:
        """What the prices on his head are worth."""
        return prices.BOUNTY * sum([one.gold for one in self.view.prices if one.head == seen.id])

    def strikers(self, at: Hex) -> list[Character]:
        """The best few agents who have that hex in range."""
        return [agent for agent, circle in self.ranges if at in circle][:_STRIKERS]

    def unseating(self, steward: Character | Sighting | None, later: bool = False) -> float:
        """The chance that its agents poison a rival's steward, now or after scouting for it."""
        if not isinstance(steward, Sighting):
            return 0
        if (steward, later) not in self._unseatings:
            edge = Edge(scouted=later or steward.at in self.view.knowledge.recons)
            doses = (self.attacks(agent, steward, edge)[0] for agent in self.strikers(steward.at))
            missed = prod(1 - dose.success for dose in doses)
            self._unseatings[steward, later] = min(1, prices.UNSEATING * (1 - missed))
        return self._unseatings[steward, later]

    def _prizes(self) -> Iterator[Prize]:
        view, needed, held = self.view, self.view.victory.cities, self.held
        alarms = {
            event.facts["place"]
            for event in view.news
            if event.kind == "warning" and event.facts["kingdom"] != view.kingdom
        }
        turns_held = min(prices.TURNS_HELD, self.turns_left - 1)
        for place in view.places.values():
            own, income = place.owner == view.kingdom, self.rules.yields[place.kind]
            rival = place.owner is not None and not own
            to_hold: float = income * turns_held
            to_deny = income * prices.RIVALS_GOLD * rival
            if place.kind is PlaceKind.CITY:
                with_it = held[view.kingdom] - own + 1
                winning = with_it >= needed or self.turns_left <= 2
                to_hold += prices.CITY * min(with_it, needed) + prices.WINNING_CITY * winning
                to_hold *= 1 if own or place in self.wanted_cities else prices.STRAY_CITY
                to_deny += prices.RIVALS_WINNING_CITY * (rival and held[place.owner] >= needed)
                to_hold += prices.ALARM * (place.name in alarms and not rival)
            yield Prize(place, to_hold, to_deny, to_hold + to_deny)

    def _wanted_cities(self) -> list[SeenPlace]:
        """The cities that it means to win with: its own, and then the nearest or begun."""
        view, home = self.view, home_of(self.view)

        def trouble(city: SeenPlace) -> tuple[bool, int]:
            distance = view.map.distance(home, city.at)
            return city.owner != view.kingdom, distance - 3 * (city.at in self.nobles_at)

        return sorted(self.cities, key=trouble)[: view.victory.cities]
