"""What places and people are worth to a kingdom this turn. Every adviser works from this."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from arcani.analysis.bots.good import chances, prices
from arcani.analysis.bots.good.greedy import GreedyChoice
from arcani.chance.lots import Lots
from arcani.hexes import Hex
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.mission import Edge, known_edge
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.strength import power_of, resistance, steward_among, stewardship
from arcani.intrigue.terms import COMMAND, Health, PlaceKind, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character

_TURNS_LEFT_IF_ENDLESS = 24
_STRIKERS = 3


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
        self.agents.sort(key=lambda agent: -agent.level)
        self.guards_level = self.agents[len(self.agents) // 3].level if self.agents else 1
        self._unseatings: dict[tuple[Sighting, bool], float] = {}
        self._stewards: dict[Hex, Character | Sighting | None] = {}
        self.rivals_level = max((agent.level for agent in self.agents), default=1)
        """It expects to meet agents as good as its own best."""
        self.nobles = [one for one in self.fit if one.rank in KING_AND_NOBLES]
        self._rivals: dict[Hex, list[Sighting]] = defaultdict(list)
        for seen in view.sighted.values():
            if seen.rank in KING_AND_NOBLES:
                self._rivals[seen.at].append(seen)
        self.rival_nobles = Counter({at: len(nobles) for at, nobles in self._rivals.items()})
        self.besieged = {
            seen.at
            for nobles in self._rivals.values()
            for seen in nobles
            if (place := view.place_at.get(seen.at)) and place.owner != seen.id.kingdom
        }
        """Where a rival's noble stands who could incite or usurp."""
        self.held: Counter[str | None] = Counter(city.owner for city in self.cities if city.owner)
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

    def present(self, place: SeenPlace) -> list[Sighting]:
        """The rivals' Kings and nobles who are seen there."""
        return self._rivals.get(place.at, [])

    def steward(self, place: SeenPlace) -> Character | Sighting | None:
        """As far as it can see."""
        if place.at not in self._stewards:
            known = self.nobles if place.owner == self.view.kingdom else self.present(place)
            present = (one for one in known if (one.at, one.id.kingdom) == (place.at, place.owner))
            self._stewards[place.at] = steward_among(self.rules, present)
        return self._stewards[place.at]

    def power(self, noble: Character | Sighting) -> int:
        return power_of(self.rules, noble.rank, noble.health, self.held[noble.id.kingdom])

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
        held = stewardship(self.rules, steward), self.held[place.owner]
        against = resistance(self.rules, place.kind, weak, doubled, *held)
        return chances.unrest(self.rules.die, self.power(noble), against)

    def claim(self, noble: Character, place: SeenPlace) -> float:
        """His chance to usurp it once it is neutral."""
        return chances.unrest(
            self.rules.die, self.power(noble), self.rules.resistance[place.kind]
        ).success

    def bound_for(self, one: Character) -> Hex:
        """Where the orders chosen so far will leave him."""
        order = self.choice.orders.get(one.id)
        place = self.view.places.get(order.aim) if isinstance(order, Relocate) else None
        return place.at if place else one.at

    def risk(self, agent: Character, mission: chances.Gamble) -> float:
        sighted = prices.SIGHTED * mission.setback * self.rules.sight_escapers
        return (mission.death + sighted) * self.life(agent)

    def guarded(self, seen: Sighting) -> float:
        """How likely it is that he has a guard."""
        place = self.view.place_at.get(seen.at)
        if place is None or place.kind is not PlaceKind.CITY or seen.rank not in KING_AND_NOBLES:
            return 0
        return prices.GUARDED_STEWARD if self.steward(place) == seen else prices.GUARDED

    def poisoning(self, agent: Character, seen: Sighting, edge: Edge) -> chances.Gamble:
        bare, guarded = (
            chances.poisoning(self.rules, agent.level, seen.rank, guard, 0, edge)
            for guard in (0, self.guards_level)
        )
        return bare.or_else(guarded, self.guarded(seen))

    def assassination(self, agent: Character, seen: Sighting, edge: Edge) -> chances.Gamble:
        bare, guarded = (
            chances.assassination(self.rules, agent.level, seen.rank, seen.health, guard, 0, edge)
            for guard in (0, self.guards_level)
        )
        return bare.or_else(guarded, self.guarded(seen))

    def break_in(self, agent: Character, verb: str, at: Hex) -> chances.Gamble:
        return chances.break_in(self.rules, verb, agent.level, 0, known_edge(self.view, agent, at))

    def bounty(self, seen: Sighting) -> float:
        """What the prices on his head are worth."""
        return prices.BOUNTY * sum(one.gold for one in self.view.prices if one.head == seen.id)

    def is_stationed(self, agent: Character) -> bool:
        """Whether he is the best of its agents in a city of its own."""
        own = any(city.at == agent.at and city.owner == agent.kingdom for city in self.cities)
        return own and agent is next(one for one in self.agents if one.at == agent.at)

    def strikers(self, at: Hex) -> list[Character]:
        """The best few agents who have that hex in range."""
        circle = self.view.in_range(at)
        return [agent for agent in self.agents if agent.at in circle][:_STRIKERS]

    def unseating(self, steward: Character | Sighting | None, later: bool = False) -> float:
        """The chance that its agents poison a rival's steward, now or after scouting for it."""
        if not isinstance(steward, Sighting):
            return 0
        if (steward, later) not in self._unseatings:
            edge = Edge(scouted=later or steward.at in self.view.knowledge.recons)
            doses = (self.poisoning(agent, steward, edge) for agent in self.strikers(steward.at))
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
        for place in view.places.values():
            own, income = place.owner == view.kingdom, self.rules.yields[place.kind]
            rival = place.owner is not None and not own
            to_hold: float = income * min(prices.TURNS_HELD, self.turns_left - 1)
            to_deny = income * prices.RIVALS_GOLD * rival
            if place.kind is PlaceKind.CITY:
                with_it = held[view.kingdom] - own + 1
                winning = with_it >= needed or self.turns_left <= 2
                to_hold += prices.CITY * min(with_it, needed) + prices.WINNING_CITY * winning
                to_hold *= 1 if own or place in self.wanted_cities else prices.STRAY_CITY
                to_deny += prices.RIVALS_WINNING_CITY * (rival and held[place.owner] >= needed)
                to_hold += prices.ALARM * (place.name in alarms and not rival)
            yield Prize(place, to_hold, to_deny)

    def _wanted_cities(self) -> list[SeenPlace]:
        """The cities that it means to win with: its own, and then the nearest or begun."""
        view = self.view
        home, stood = view.places[view.capital].at, {noble.at for noble in self.nobles}

        def trouble(city: SeenPlace) -> tuple[bool, int]:
            distance = view.map.distance(home, city.at)
            return city.owner != view.kingdom, distance - 3 * (city.at in stood)

        return sorted(self.cities, key=trouble)[: view.victory.cities]
