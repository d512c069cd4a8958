"""Advice for the agents: stop the rivals' nobles, shield its own, and otherwise get ready."""

from collections.abc import Iterator
from typing import NamedTuple

from arcani.analysis.bots.good import chances, prices
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.hexes import Hex
from arcani.hexes.hexmap import in_order
from arcani.intrigue.knowledge import Sighting
from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.break_ins import Sabotage, Steal
from arcani.intrigue.orders.counter import Counter
from arcani.intrigue.orders.court import Hire
from arcani.intrigue.orders.defence import Guard, RideAndGuard
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.orders.train import Train
from arcani.intrigue.orders.unrest import Incite, Usurp, resistance
from arcani.intrigue.terms import COMMAND, Health, PlaceKind, Rank
from arcani.intrigue.world import Character

_LONG_RUN = 14
_MOST_TARGETS = 8


class _Target(NamedTuple):
    """A foreigner, and what it is worth to stop his order and to be rid of him."""

    seen: Sighting
    stopped: float
    dead: float


class _Ward(NamedTuple):
    """A noble who is or will be at a hex in a rival's sight, and what hangs on him."""

    noble: Character
    at: Hex
    stake: float


def advise_hiring(appraisal: Appraisal) -> Iterator[Idea]:
    for king in appraisal.nobles:
        if (
            king.rank is Rank.KING
            and appraisal.turns_left > 6
            and not Hire.obstacle(king, appraisal.view)
        ):
            yield Idea(Hire(king.id), "agents", prices.NEW_AGENT / (len(appraisal.agents) + 1))


def advise(appraisal: Appraisal) -> Iterator[Idea]:
    view = appraisal.view
    targets = sorted(
        (_target(appraisal, seen) for seen in view.sighted.values()), key=_least_pressing
    )
    now, next_turn = _wards(appraisal)
    places = list(_places_to_raid(appraisal, next_turn))
    posts = dict.fromkeys(agent.at for agent in appraisal.agents)
    postings = {at: _posting(appraisal, at, next_turn) for at in posts}
    training = prices.TRAINING * min(appraisal.turns_left - 1, _LONG_RUN)
    for agent in appraisal.agents:
        yield from _attacks(appraisal, agent, targets)
        yield from _guards(appraisal, agent, now, next_turn)
        yield from _raids(appraisal, agent, places)
        yield from _scouting(appraisal, agent)
        if posting := postings[agent.at]:
            gain, base = posting
            yield Idea(Relocate(agent.id, base), ("post", base), gain * agent.level, 0.25)
        if not Train.obstacle(agent, view):
            yield Idea(Train(agent.id), agent.id, training)


def _least_pressing(target: _Target) -> float:
    return -target.stopped - target.dead


def _target(appraisal: Appraisal, seen: Sighting) -> _Target:
    if seen.rank in KING_AND_NOBLES:
        threat = _threat_of_noble(appraisal, seen)
    else:
        threat = _threat_of_leader(appraisal, seen) if seen.rank in COMMAND else 0
    dead = appraisal.life(seen) * (prices.RIVALS_LIFE if threat else prices.IDLE_RIVALS_LIFE)
    bounty = sum(price.gold for price in appraisal.view.prices if price.head == seen.id)
    return _Target(seen, 0 if seen.health is Health.CRITICAL else threat, dead + bounty)


def _threat_of_noble(appraisal: Appraisal, seen: Sighting) -> float:
    """He is about to incite or usurp a place that it holds, or has a noble in."""
    prize = appraisal.prizes.get(seen.at)
    if prize is None or prize.place.capital:
        return 0
    place = prize.place
    if place.owner != appraisal.view.kingdom and all(one.at != seen.at for one in appraisal.nobles):
        return 0
    if place.owner == seen.id.kingdom:
        return prize.to_hold / 10
    chance = chances.unrest(appraisal.rules, "incite", seen.rank, place.kind, True).success
    return prices.STOPPING * chance * prize.to_hold / max(appraisal.rival_nobles[seen.at], 1)


def _threat_of_leader(appraisal: Appraisal, seen: Sighting) -> float:
    """He is one march from a city of its own."""
    view, rules = appraisal.view, appraisal.rules
    threats = (
        appraisal.prizes[city.at].to_hold
        * chances.battle(rules, COMMAND[seen.rank], resistance(rules, city.kind))
        for city in appraisal.cities
        if city.owner == view.kingdom and 0 < view.map.distance(seen.at, city.at) <= rules.march
    )
    return prices.STOPPING_A_LEGION * max(threats, default=0)


def _attacks(appraisal: Appraisal, agent: Character, targets: list[_Target]) -> Iterator[Idea]:
    rules, circle, life = appraisal.rules, appraisal.view.in_range(agent.at), appraisal.life(agent)
    for seen, stopped, dead in [target for target in targets if target.seen.at in circle][
        :_MOST_TARGETS
    ]:
        dose = chances.poisoning(rules, agent.level, seen.rank)
        worth = stopped + dead / 4  # the wounded are easier to kill
        yield Idea(Poison(agent.id, seen.id), seen.id, worth, dose.success, dose.death * life)
        blow = chances.assassination(rules, agent.level, seen.rank, seen.health)
        worth = stopped + dead + prices.AGENT_LEVEL * rules.assassin_levels
        yield Idea(Assassinate(agent.id, seen.id), seen.id, worth, blow.success, blow.death * life)


def _wards(appraisal: Appraisal) -> tuple[list[_Ward], list[_Ward]]:
    """On this turn and on the next, the most precious first."""
    view = appraisal.view
    now, next_turn = [], []
    for noble in view.characters.values():
        if noble.rank not in KING_AND_NOBLES or not (here := appraisal.prizes.get(noble.at)):
            continue
        order, life = appraisal.choice.orders.get(noble.id), appraisal.life(noble)
        if appraisal.watched(here.place):
            stake = life + here.to_take * isinstance(order, Usurp | Incite)
            now.append(_Ward(noble, noble.at, prices.SHIELDING * stake / 2))
        bound_for = view.places.get(order.aim) if isinstance(order, Relocate) else None
        there = appraisal.prizes[bound_for.at] if bound_for else here
        if appraisal.watched(there.place):
            stake = life + there.to_take * 2 / 3
            next_turn.append(_Ward(noble, there.place.at, prices.SHIELDING_AHEAD * stake / 2))
    return sorted(now, key=lambda w: -w.stake), sorted(next_turn, key=lambda w: -w.stake)


def _guards(
    appraisal: Appraisal, agent: Character, now: list[_Ward], next_turn: list[_Ward]
) -> Iterator[Idea]:
    rules, view = appraisal.rules, appraisal.view

    def saved(wards: list[_Ward], guard: int = 0, counter: int = 0) -> float:
        total = 0.0
        for noble, _, stake in wards:
            bare = chances.poisoning(rules, appraisal.rivals_level, noble.rank)
            shielded = chances.poisoning(rules, appraisal.rivals_level, noble.rank, guard, counter)
            total += stake * (bare.success - shielded.success)
            total += prices.AGENT * (shielded.death - bare.death)
        return total

    if around := [ward for ward in now if ward.at == agent.at]:
        yield Idea(Counter(agent.id), ("shield", agent.at), saved(around, counter=agent.level))
        escorted = {ward for escort in view.escorts for ward in escort.wards}
        beside = [w for w in around if w.noble.base == agent.base and w.noble.id not in escorted]
        if party := beside[: rules.wards]:
            order = Guard(agent.id, tuple(ward.noble.id for ward in party))
            yield Idea(order, ("shield", agent.at), saved(party, agent.level))
    circle = view.in_range(agent.at)
    for base in dict.fromkeys(ward.noble.base for ward in next_turn if ward.noble.at in circle):
        party = [ward for ward in next_turn if ward.noble.base == base][: rules.wards]
        ride = RideAndGuard(agent.id, tuple(ward.noble.id for ward in party))
        yield Idea(ride, ("ride", base), saved(party, agent.level))


def _places_to_raid(
    appraisal: Appraisal, next_turn: list[_Ward]
) -> Iterator[tuple[Hex, int, float]]:
    """Each foreign place's hex and yield, and what sabotage adds for a usurper there."""
    for at, prize in appraisal.prizes.items():
        place = prize.place
        if place.owner not in (None, appraisal.view.kingdom):
            gains = [
                chances.unrest(appraisal.rules, "usurp", noble.rank, place.kind, True, True).success
                - chances.unrest(appraisal.rules, "usurp", noble.rank, place.kind, True).success
                for noble, there, _ in next_turn
                if there == at and not place.capital
            ]
            opening = prices.OPENING * prize.to_take * max(gains, default=0)
            yield at, appraisal.rules.yields[place.kind], opening


def _raids(
    appraisal: Appraisal, agent: Character, places: list[tuple[Hex, int, float]]
) -> Iterator[Idea]:
    rules, circle, life = appraisal.rules, appraisal.view.in_range(agent.at), appraisal.life(agent)
    theft = chances.raid(rules, "steal", agent.level)
    wreck = chances.raid(rules, "sabotage", agent.level)
    for at, income, opening in places:
        if at in circle:
            loot = min(rules.theft_per_level * agent.level, income) * (1 + prices.RIVALS_GOLD)
            if loot * theft.success > theft.death * life:
                yield Idea(
                    Steal(agent.id, at), ("steal", at), loot, theft.success, theft.death * life
                )
            harm = prices.RIVALS_GOLD * income + opening
            if harm * wreck.success > wreck.death * life:
                yield Idea(
                    Sabotage(agent.id, at), ("wreck", at), harm, wreck.success, wreck.death * life
                )


def _scouting(appraisal: Appraisal, agent: Character) -> Iterator[Idea]:
    """Look in on the cities and capitals that it cannot see, and at some stretch of country."""
    view = appraisal.view
    circle = view.in_range(agent.at)
    for place in view.places.values():
        if (
            place.at in circle
            and (place.capital or place.kind is PlaceKind.CITY)
            and place.at not in view.watched
        ):
            yield Idea(Recon(agent.id, place.at), ("watch", place.at), prices.WATCHING)
    for city, gap in appraisal.gaps.items():
        if unseen := sorted(at for at in (gap & circle) - view.watched if view.map.passable(at)):
            look = Recon(agent.id, appraisal.lots.pick(unseen))
            yield Idea(look, ("path", city), prices.PATHFINDING, 0.7)
    at = appraisal.lots.pick(in_order(circle))
    if view.map.passable(at) and at not in view.watched:
        yield Idea(Recon(agent.id, at), ("scout", at), prices.SCOUTING / (view.turn + 3))


def _posting(appraisal: Appraisal, start: Hex, next_turn: list[_Ward]) -> tuple[float, str] | None:
    """A base with more in range of what it fights over or must scout; and the gain."""
    view = appraisal.view
    contested = {ward.at for ward in next_turn}
    fronts = {
        city.at: 100 if city.at in contested else int(100 * prices.QUIET_FRONT)
        for city in appraisal.cities
        if city.at in contested or city in appraisal.wanted_cities
    }

    def cover(at: Hex) -> float:
        circle = view.in_range(at)
        covered = sum(weight for front, weight in fronts.items() if front in circle)
        covered += sum(
            100 * len(gap & circle) // len(gap) for gap in appraisal.gaps.values() if gap
        )
        return covered / 100 + prices.AMONG_NOBLES * (at in contested)

    circle = view.in_range(start)
    bases = [(cover(place.at), name) for name, place in view.places.items() if place.at in circle]
    best, base = max(bases, default=(0, ""))
    return (prices.POSTING * (best - cover(start)), base) if best > cover(start) else None
