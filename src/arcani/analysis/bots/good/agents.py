"""Advice for the agents: stop the rivals' nobles, shield its own, and otherwise get ready."""

from collections.abc import Iterator

from arcani.analysis.bots.good import chances
from arcani.analysis.bots.good.council import Council, Idea
from arcani.hexes import Hex
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.court import Hire
from arcani.intrigue.orders.defence import Counter, Guard, RideAndGuard
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.raids import Sabotage, Steal
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.orders.train import Train
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.terms import COMMAND, Health, PlaceKind, Rank
from arcani.intrigue.world import Character

_RIVALS_LEVEL = 6
"""The agent whom it expects to meet."""
_SPITE = 1.0
"""A rival's loss is shared with all his other rivals, so it is only partly a gain."""
_HIRE = 150_000
_RIDE = 0.5
_STOP = 0.7
_POST = 1_200
_WATCH = 3_000
_SCOUT = 30_000
_OPENING = 0.5
_PLUNDER = 0.5
_REMOTE = 0.5
_A_LEVEL = 2_000
"""What one more level earns in a turn."""


def advise_hiring(council: Council) -> Iterator[Idea]:
    view = council.view
    agents = sum(one.rank is Rank.AGENT for one in view.characters.values())
    for king in council.fit:
        if king.rank is Rank.KING and not Hire.obstacle(king, view) and council.turns_left > 5:
            yield Idea(Hire(king.id), "agents", _HIRE / (agents + 1))


def advise(council: Council) -> Iterator[Idea]:
    view = council.view
    agents = [one for one in council.fit if one.rank is Rank.AGENT]
    threats = [(seen, _threat(council, seen)) for seen in view.sighted.values()]
    now, next_turn = _exposed(council)
    cities = [place for place in view.places.values() if place.kind is PlaceKind.CITY]
    for agent in agents:
        yield from _attacks(council, agent, threats)
        yield from _guards(council, agent, now, next_turn)
        yield from _raids(council, agent, next_turn)
        yield from _scouting(council, agent, cities)
        yield from _postings(council, agent, cities)
        if not Train.obstacle(agent, view):
            yield Idea(Train(agent.id), agent.id, _A_LEVEL * min(council.turns_left, 14))


def _threat(council: Council, seen: Sighting) -> float:
    """What it is worth that his order fails this turn."""
    view = council.view
    place = view.place_at.get(seen.at)
    if seen.health is Health.CRITICAL or seen.rank is Rank.AGENT:
        return 0
    if seen.rank not in KING_AND_NOBLES:
        return 500 * COMMAND.get(seen.rank, 0)
    if place is None or place.capital:
        return 1_000
    if place.owner == seen.id.kingdom:
        return council.to_take(place) / 10
    chance = chances.unrest(council.rules, "incite", seen.rank, place.kind, True).success
    crowd = sum(one.id.kingdom != place.owner for one in council.rival_nobles[seen.at])
    wanted = place.owner == view.kingdom or any(
        one.at == place.at and one.rank in KING_AND_NOBLES for one in council.fit
    )
    return chance * council.to_hold(place) * (_STOP if wanted else _STOP / 7) / crowd


def _attacks(
    council: Council, agent: Character, threats: list[tuple[Sighting, float]]
) -> Iterator[Idea]:
    rules, circle, life = council.rules, council.view.in_range(agent.at), council.life(agent)
    for seen, threat in threats:
        if seen.at in circle:
            loss = _SPITE * council.life(seen) * (1 if threat > 3000 else _REMOTE)
            dose = chances.poisoning(rules, agent.level, seen.rank)
            prize = 1.3 * threat + loss / 5  # a heavy dose costs him the next turn too
            yield Idea(Poison(agent.id, seen.id), seen.id, prize, dose.success, dose.death * life)
            blow = chances.assassination(rules, agent.level, seen.rank, seen.health)
            prize = 1.3 * threat + loss + 5_000
            order = Assassinate(agent.id, seen.id)
            yield Idea(order, seen.id, prize, blow.success, blow.death * life)


_Stakes = dict[Character, tuple[SeenPlace, float]]
"""Nobles in a rival's sight: where, and what hangs on each one's life and order."""


def _exposed(council: Council) -> tuple[_Stakes, _Stakes]:
    """On this turn, and on the next."""
    view = council.view
    now: _Stakes = {}
    next_turn: _Stakes = {}
    for noble in view.characters.values():
        if noble.rank not in KING_AND_NOBLES or not (here := view.place_at.get(noble.at)):
            continue
        order, life = council.orders.get(noble.id), council.life(noble)
        if council.watched(here):
            striking = isinstance(order, Usurp | Incite)
            now[noble] = here, life / 2 + (council.to_take(here) / 2 if striking else 0)
        there = view.places[str(order.to)] if isinstance(order, Relocate) else here
        if council.watched(there):
            next_turn[noble] = there, life / 2 + council.to_take(there) / 3
    return now, next_turn


def _guards(council: Council, agent: Character, now: _Stakes, next_turn: _Stakes) -> Iterator[Idea]:
    rules, view = council.rules, council.view

    def saved(ward: Character, stakes: _Stakes, guard: int = 0, counter: int = 0) -> float:
        bare = chances.poisoning(rules, _RIVALS_LEVEL, ward.rank).success
        guarded = chances.poisoning(rules, _RIVALS_LEVEL, ward.rank, guard, counter).success
        return stakes[ward][1] * (bare - guarded)

    def party(wards: list[Character], stakes: _Stakes) -> tuple[list[Character], float]:
        wards = sorted(wards, key=lambda ward: -stakes[ward][1])[: rules.wards]
        return wards, _total(saved(ward, stakes, guard=agent.level) for ward in wards)

    escorted = {ward for escort in view.escorts for ward in escort.wards}
    if beside := [ward for ward in now if ward.base == agent.base and ward.id not in escorted]:
        wards, prize = party(beside, now)
        yield Idea(Guard(agent.id, tuple(ward.id for ward in wards)), ("guard", agent.at), prize)
    if around := [ward for ward in now if ward.at == agent.at]:
        prize = _total(saved(ward, now, counter=agent.level) for ward in around)
        yield Idea(Counter(agent.id), ("counter", agent.at), prize)
    circle = view.in_range(agent.at)
    for base in dict.fromkeys(ward.base for ward in next_turn if ward.at in circle):
        wards, prize = party([ward for ward in next_turn if ward.base == base], next_turn)
        yield Idea(
            RideAndGuard(agent.id, tuple(ward.id for ward in wards)), ("ride", base), prize * _RIDE
        )


def _total(prices: Iterator[float]) -> int:
    """In whole gold, since Python 3.12 changed how `sum` rounds floats."""
    return sum(map(int, prices))


def _raids(council: Council, agent: Character, next_turn: _Stakes) -> Iterator[Idea]:
    rules, view, life = council.rules, council.view, council.life(agent)
    circle = view.in_range(agent.at)
    theft = chances.raid(rules, "steal", agent.level)
    wrecking = chances.raid(rules, "sabotage", agent.level)
    for place in view.places.values():
        if place.at in circle and place.owner not in (None, view.kingdom):
            income = rules.yields[place.kind]
            loot = min(rules.theft_per_level * agent.level, income) * (1 + _PLUNDER)
            order = Steal(agent.id, place.at)
            yield Idea(order, ("steal", place), loot, theft.success, theft.death * life)
            prize = _PLUNDER * income + _opening(council, place, next_turn)
            wreck = Sabotage(agent.id, place.at)
            yield Idea(wreck, ("wreck", place), prize, wrecking.success, wrecking.death * life)


def _opening(council: Council, place: SeenPlace, next_turn: _Stakes) -> float:
    """What sabotage adds to the best usurper who will be there."""
    gains = [
        chances.unrest(council.rules, "usurp", noble.rank, place.kind, True, True).success
        - chances.unrest(council.rules, "usurp", noble.rank, place.kind, True, False).success
        for noble, (there, _) in next_turn.items()
        if there is place and not place.capital
    ]
    return max(gains, default=0) * council.to_take(place) * _OPENING


def _scouting(council: Council, agent: Character, cities: list[SeenPlace]) -> Iterator[Idea]:
    """Look in on the cities that nobody of its own can see, and at some stretch of country."""
    view = council.view
    circle = view.in_range(agent.at)
    for city in cities:
        if city.at in circle and city.at not in view.watched:
            yield Idea(Recon(agent.id, city.at), ("watch", city), _WATCH)
    at: Hex = council.lots.pick(sorted(circle))
    if view.map.passable(at) and at not in view.watched:
        yield Idea(Recon(agent.id, at), ("scout", at), _SCOUT / (view.turn + 3))


def _postings(council: Council, agent: Character, cities: list[SeenPlace]) -> Iterator[Idea]:
    """Move to where more of the cities that matter are in range."""
    view = council.view
    nobles = {one.at for one in view.characters.values() if one.rank in KING_AND_NOBLES}
    fronts = [city for city in cities if city.owner == view.kingdom or city.at in nobles]

    def covered(at: Hex) -> int:
        circle = view.in_range(at)
        return sum(city.at in circle for city in fronts)

    here, circle = covered(agent.at), view.in_range(agent.at)
    for place in view.places.values():
        if place.at in circle and place.at != agent.at:
            gain = covered(place.at) - here + 0.4 * ((place.at in nobles) - (agent.at in nobles))
            if gain > 0:
                prize = _POST * agent.level * gain
                yield Idea(Relocate(agent.id, place.name), ("post", place), prize, 0.7)
