"""A script weighs nothing. Everyone follows its habits, in a fixed order, while the gold lasts."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from arcani.analysis.bots.routes import Routes, home_of, march_toward
from arcani.analysis.bots.scripts.habits import Habits
from arcani.hexes import Hex
from arcani.intrigue.checking import faults
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.break_ins import Sabotage, Steal
from arcani.intrigue.orders.counter import Counter
from arcani.intrigue.orders.court import Ennoble, Hire
from arcani.intrigue.orders.defence import Guard
from arcani.intrigue.orders.march import March
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.orders.train import Train
from arcani.intrigue.orders.unrest import Incite, Usurp, unrest_odds
from arcani.intrigue.strength import steward_among, stewardship
from arcani.intrigue.terms import COMMAND, Health, Name, PlaceKind, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character

_PREY: dict[str, Collection[Rank]] = {
    "nobles": KING_AND_NOBLES,
    "kings": {Rank.KING},
    "agents": {Rank.AGENT},
    "anyone": set(Rank),
}
_FAIR_CHANCE = Fraction(2, 5)
_LATE = 10
"""The turn from which every script goes for enough cities to win."""


class Script:
    def __init__(self, habits: Habits) -> None:
        self._habits = habits

    def orders(self, view: View) -> list[Order]:
        given: dict[Name, Order] = {}
        gold = view.gold
        for order in _Wishes(self._habits, view).in_order():
            fee = order.fee(view.characters[order.actor], view.rules)
            if order.actor not in given and fee <= gold and not any(faults(view, [order])):
                given[order.actor] = order
                gold -= fee
        return list(given.values())


class _Wishes:
    """The orders that it would like. A character takes the first of his that can be given."""

    def __init__(self, habits: Habits, view: View) -> None:
        self.habits, self.view, self.routes = habits, view, Routes(view)
        own = view.characters.values()
        self.agents = sorted((one for one in own if one.rank is Rank.AGENT), key=lambda a: -a.level)
        self.kings = [one for one in own if one.rank is Rank.KING]
        ranks = KING_AND_NOBLES - ({Rank.KING} if habits.king == "home" else set())
        self.nobles = sorted((one for one in own if one.rank in ranks), key=self._weakness)
        home = home_of(view)
        cities = (place for place in view.places.values() if place.kind is PlaceKind.CITY)
        wanted = max(habits.cities, view.victory.cities * (view.turn >= _LATE))
        self.cities = sorted(
            (city for city in cities if self._is_own(city) or not city.capital),
            key=lambda city: (not self._is_own(city), view.map.distance(home, city.at)),
        )[:wanted]
        self.fronts = [city for city in self.cities if not self._is_own(city)] or self.cities

    def in_order(self) -> Iterator[Order]:
        yield from self._for_nobles()
        yield from self._for_leaders()
        for king in self.kings:
            if len(self.agents) < self.habits.hire and self.habits.weapon != "none":
                yield Hire(king.id)
            if self.habits.ennoble == "yes":
                yield Ennoble(king.id)
        if self.habits.weapon != "none":
            yield from self._for_agents()

    def _is_own(self, place: SeenPlace) -> bool:
        return place.owner == self.view.kingdom

    def _weakness(self, one: Character | Sighting) -> int:
        return -self.view.rules.power.get(one.rank, 0)

    def _nearest(self, at: Hex, places: Sequence[SeenPlace]) -> SeenPlace | None:
        return min(places, key=lambda place: self.view.map.distance(at, place.at), default=None)

    def _go(self, one: Character, goal: Hex) -> Iterator[Order]:
        if stop := self.routes.next_stop(one.at, goal):
            yield Relocate(one.id, stop.name)

    def _for_nobles(self) -> Iterator[Order]:
        fighters = self.nobles[: max(len(self.nobles) - self.habits.settlers, 1)]
        for noble, goal in (*self._posts(fighters), *self._towns(self.nobles[len(fighters) :])):
            if noble.at != goal.at:
                yield from self._go(noble, goal.at)
            elif goal.owner and goal.kind is not PlaceKind.VILLAGE:
                yield from self._bid(noble, goal)
            else:
                yield Usurp(noble.id)

    def _bid(self, noble: Character, place: SeenPlace) -> Iterator[Order]:
        view, habits = self.view, self.habits
        if habits.bid != "careful":
            yield (Incite if habits.bid == "incite" else Usurp)(noble.id)
            return
        poisons = habits.weapon in ("poison", "both", "coup") and self._can_reach(place.at)
        steward = 0 if poisons else stewardship(view.rules, self._steward(place))
        ground = place.kind, True, place.at in view.knowledge.sabotaged, noble.health, steward
        cities = view.cities_of(view.kingdom), view.cities_of(place.owner)
        for kind in (Usurp, Incite):
            odds = unrest_odds(view.rules, kind.verb, noble.rank, *ground, *cities)
            if odds["success"].value >= _FAIR_CHANCE:
                yield kind(noble.id)

    def _can_reach(self, at: Hex) -> bool:
        return any(at in self.view.in_range(agent.at) for agent in self.agents)

    def _steward(self, place: SeenPlace) -> Sighting | None:
        seen = self.view.sighted.values()
        court = (one for one in seen if (one.at, one.id.kingdom) == (place.at, place.owner))
        return steward_among(self.view.rules, court)

    def _posts(self, nobles: list[Character]) -> Iterator[tuple[Character, SeenPlace]]:
        """Who stands in one of its cities stays. Spare men in a quiet one of its own move on."""
        threatened = {s.at for s in self.view.sighted.values() if s.rank in KING_AND_NOBLES}
        crews: dict[SeenPlace, int] = dict.fromkeys(self.cities, 0)
        free = []
        for noble in nobles:
            here = self.view.place_at.get(noble.at)
            if here in crews and (
                not self._is_own(here) or not crews[here] or here.at in threatened
            ):
                crews[here] += 1
                yield noble, here
            else:
                free.append(noble)
        goals = {
            "spread": [city for city in self.cities if city in self.fronts or not crews[city]],
            "massed": self.fronts[:1],
            "home": [city for city in self.cities if self._is_own(city)],
        }[self.habits.nobles]
        for noble in free if goals else ():
            moves = {city: self.routes.moves_to(city.at).get(noble.at, 3) for city in goals}
            goal = min(goals, key=lambda city: crews[city] + moves[city] * 1.1)
            crews[goal] += 1
            yield noble, goal

    def _towns(self, settlers: list[Character]) -> Iterator[tuple[Character, SeenPlace]]:
        view = self.view
        places = view.places.values()
        left = [p for p in places if p.kind is not PlaceKind.CITY and not p.capital]
        left = [place for place in left if not self._is_own(place)]
        for noble in settlers:
            near = [place for place in left if place.at in view.in_range(noble.at)]
            near.sort(key=lambda p: (p.at != noble.at, bool(p.owner), -view.rules.yields[p.kind]))
            for goal in (near or self.fronts)[:1]:
                left = [place for place in left if place != goal]
                yield noble, goal

    def _for_leaders(self) -> Iterator[Order]:
        view, habit = self.view, self.habits.legions
        foreign = [p for p in view.places.values() if p.owner and not self._is_own(p)]
        prizes = [p for p in foreign if not p.capital and (habit == "raid" or p in self.cities)]
        empty = [city for city in self.cities if self._is_own(city) and habit == "garrison"]
        for leader in view.characters.values() if habit != "idle" else ():
            if leader.rank not in COMMAND or March.obstacle(leader, view):
                continue
            near = [
                p for p in prizes if p.kind is PlaceKind.CITY or p.at in March.hexes(leader, view)
            ]
            goal = self._nearest(leader.at, empty or near or self.fronts)
            empty = [city for city in empty if city != goal]
            if goal and goal.at != leader.at and (to := march_toward(view, leader.at, goal.at)):
                yield March(leader.id, to)

    def _for_agents(self) -> Iterator[Order]:
        """The weakest scout, the next guard and counter, and the best strike."""
        agents, habits = list(self.agents), self.habits
        scouts, guards, counters = (
            [agents.pop() for _ in range(min(many, len(agents) - 1))]
            for many in (habits.scouts, habits.guards, habits.counters)
        )
        yield from self._protect(guards, guarding=True)
        yield from self._protect(counters, guarding=False)
        yield from self._scout(scouts)
        struck: list[Name | Hex] = []
        for agent in agents:
            if agent.level < habits.train:
                yield Train(agent.id)
            if habits.weapon == "coup":
                yield from self._coup(agent, struck)
            raiding = habits.weapon in ("steal", "sabotage")
            yield from self._raid(agent, struck) if raiding else self._strike(agent, struck)
            yield from self._take_post(agent)
        yield from (Train(agent.id) for agent in self.agents)

    def _protect(self, agents: list[Character], guarding: bool) -> Iterator[Order]:
        """Each joins the strongest nobles who have nobody yet."""
        cities = {city.at for city in self.cities}
        wards = sorted(self.nobles, key=lambda noble: noble.at not in cities)
        for agent in reversed(agents):
            if not wards:
                return
            beside = [ward for ward in wards if ward.base == agent.base and ward.at in cities]
            party = beside[: self.view.rules.wards if guarding else None] or wards[:1]
            wards = [ward for ward in wards if ward not in party]
            if not beside:
                yield from self._go(agent, party[0].at)
            elif guarding:
                yield Guard(agent.id, tuple(ward.id for ward in party))
            else:
                yield Counter(agent.id)

    def _scout(self, scouts: list[Character]) -> Iterator[Order]:
        view = self.view
        manned = {one.at for one in view.characters.values()}
        capitals = [p for p in view.places.values() if p.capital and not self._is_own(p)]
        sights = [p.at for p in (*capitals, *self.cities) if p.at not in manned]
        if front := self.habits.look == "front":
            sights = [city.at for city in dict.fromkeys((*self.fronts, *self.cities))]
        for scout in scouts:
            circle = view.in_range(scout.at)
            if not (capitals or front) or circle.isdisjoint(sights):
                unseen = sorted(circle - view.watched)
                sights = unseen[view.turn * 37 % (len(unseen) or 1) :][:1] + sights
            for at in [at for at in sights if at in circle][:1]:
                sights.remove(at)
                yield Recon(scout.id, at)

    def _coup(self, agent: Character, struck: list[Name | Hex]) -> Iterator[Order]:
        """In a rival's city where it has a noble: one sabotage, and the rest on the steward."""
        manned = {noble.at for noble in self.nobles}
        for city in self.fronts:
            foreign = city.owner and not self._is_own(city)
            if not (foreign and city.at in manned and city.at in self.view.in_range(agent.at)):
                continue
            steward = self._steward(city)
            if city.at not in struck and (not steward or steward.id in struck):
                struck.append(city.at)
                yield Sabotage(agent.id, city.at)
            elif steward:
                struck.append(steward.id)
                yield Poison(agent.id, steward.id)

    def _strike(self, agent: Character, struck: list[Name | Hex]) -> Iterator[Order]:
        """At its prey, or failing that at a noble: in its cities first, and the strongest first."""
        view, weapon, prey = self.view, self.habits.weapon, _PREY[self.habits.prey]
        cities = {city.at for city in self.cities}
        seen = [view.sighted[name] for name in Assassinate.targets(agent, view)]
        seen = [one for one in seen if one.rank in prey or one.rank in KING_AND_NOBLES]
        if weapon == "poison":
            seen = [one for one in seen if one.health is not Health.CRITICAL]
        seen.sort(
            key=lambda s: (
                s.rank not in prey,
                s.at not in cities,
                struck.count(s.id),
                self._weakness(s),
            )
        )
        for target in seen[:1]:
            struck.append(target.id)
            healthy = target.health in (Health.GOOD, Health.WEARY)
            if weapon in ("assassinate", "coup") or (weapon == "both" and not healthy):
                yield Assassinate(agent.id, target.id)
            else:
                yield Poison(agent.id, target.id)

    def _raid(self, agent: Character, struck: list[Name | Hex]) -> Iterator[Order]:
        view = self.view
        marks = [p for p in view.places.values() if p.owner and not self._is_own(p)]
        marks = [place for place in marks if place.at in view.in_range(agent.at)]
        marks.sort(key=lambda place: -view.rules.yields[place.kind] / (1 + struck.count(place.at)))
        for mark in marks[:1]:
            struck.append(mark.at)
            yield (Steal if self.habits.weapon == "steal" else Sabotage)(agent.id, mark.at)

    def _take_post(self, agent: Character) -> Iterator[Order]:
        """To where most of its cities are in range, those not yet taken counting double."""
        view = self.view
        if self.habits.live == "inside" and self.fronts:
            yield from self._go(agent, self.fronts[0].at)
            return

        def cover(at: Hex) -> int:
            return sum(city.at in view.in_range(at) for city in (*self.cities, *self.fronts))

        best = max(view.place_at, key=lambda at: (cover(at), -view.map.distance(agent.at, at)))
        if cover(best) > cover(agent.at):
            yield from self._go(agent, best)
