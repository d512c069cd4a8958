"""Advice for the agents on whom to poison or kill, and what to rob or burn."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod

from arcani.analysis.bots.good import chances, prices
from arcani.analysis.bots.good.appraisal import Appraisal, Prize
from arcani.analysis.bots.good.greedy import Idea
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.assassinate import Assassinate, is_fair_game
from arcani.intrigue.orders.break_ins import Sabotage, Steal
from arcani.intrigue.orders.mission import known_edge
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.strength import resistance, step_of
from arcani.intrigue.terms import COMMAND, Health, PlaceKind, Rank
from arcani.intrigue.world import Character

_MOST_TARGETS = 5


@dataclass(slots=True)
class _Target:
    """A foreigner, and what it is worth to poison him and to kill him."""

    seen: Sighting
    poisoned: float
    dead: float
    killed: float
    """That, and the levels that his assassin would gain."""
    is_steward: bool


def advise(appraisal: Appraisal) -> Iterator[Idea]:
    view = appraisal.view
    sighted_at = set(appraisal.sighted_at)
    in_reach = {at for _, circle in appraisal.ranges for at in sighted_at & circle}
    targets = [_target(appraisal, seen) for seen in view.sighted.values() if seen.at in in_reach]
    targets.sort(key=lambda target: -max(target.dead, target.poisoned))
    bound_for = {appraisal.bound_for(noble) for noble in appraisal.nobles}
    marks = [
        (prize.place, _opening(appraisal, prize) if at in bound_for else 0)
        for at, prize in appraisal.prizes.items()
        if prize.place.owner not in (None, view.kingdom)
    ]
    for agent, circle in appraisal.ranges:
        for target in [one for one in targets if one.seen.at in circle][:_MOST_TARGETS]:
            yield from _attacks(appraisal, agent, target)
        for place, opening in marks:
            if place.at in circle:
                yield from _raids(appraisal, agent, place, opening)


def _target(appraisal: Appraisal, seen: Sighting) -> _Target:
    stopped = gone = unseated = 0.0
    fit = seen.health is not Health.CRITICAL
    if fit and seen.rank in KING_AND_NOBLES:
        stopped = gone = _threat_of_noble(appraisal, seen)
        unseated = _unseating(appraisal, seen)
    elif fit and seen.rank in COMMAND:
        stopped = gone = _threat_of_leader(appraisal, seen)
    near = stopped or unseated or seen.at in appraisal.nobles_at
    share = prices.RIVALS_LIFE if near else prices.IDLE_RIVALS_LIFE
    life = appraisal.life(seen) * (prices.RIVALS_AGENT if seen.rank is Rank.AGENT else share)
    if appraisal.held[appraisal.view.kingdom] >= appraisal.view.victory.cities:
        gone = 0  # it has only to last out this turn
    lingering = prices.LINGERING if appraisal.rules.weakness else prices.LINGERING / 2
    poisoned = stopped + unseated + gone * lingering + life * prices.SOFTENING * bool(near)
    dead = stopped + gone * prices.FOR_GOOD + unseated * prices.DEAD_STEWARD + life
    place = appraisal.view.place_at.get(seen.at)
    is_steward = place is not None and appraisal.steward(place) == seen
    dead += appraisal.bounty(seen)
    killed = dead + prices.AGENT_LEVEL * appraisal.rules.assassin_levels
    return _Target(seen, poisoned, dead, killed, is_steward)


def _unseating(appraisal: Appraisal, seen: Sighting) -> float:
    """What its nobles gain this turn if he is a steward, and is poisoned."""
    prize = appraisal.prizes.get(seen.at)
    if prize is None or prize.place.capital or appraisal.steward(prize.place) != seen:
        return 0
    gain = _taking(appraisal, prize.place, None) - _taking(appraisal, prize.place, seen)
    return prize.to_take * prices.UNSEATED * gain


def _threat_of_noble(appraisal: Appraisal, seen: Sighting) -> float:
    """He is about to take a place that matters to it, or would take back one that it incites."""
    prize = appraisal.prizes.get(seen.at)
    if prize is None or prize.place.capital:
        return 0
    place, view = prize.place, appraisal.view
    if place.owner == seen.id.kingdom:
        return prize.to_take * prices.RETAKING * _taking(appraisal, place, None)
    stake = 0.0
    if place.owner == view.kingdom:
        stake = prize.to_hold * prices.INCITED
    elif seen.at in appraisal.nobles_at:
        stake = prize.to_hold * (prices.RACE if place.owner is None else prices.RETAKING)
    if place.kind is PlaceKind.CITY and appraisal.held[seen.id.kingdom] + 1 >= view.victory.cities:
        stake += prices.ALARM
    verb = "incite" if place.owner else "usurp"
    chance = appraisal.bid(verb, seen, place, prices.RIVALS_UNSEATING).success
    return stake * chance * 2 / (1 + len(appraisal.present(place)))


def _taking(appraisal: Appraisal, place: SeenPlace, steward: Character | Sighting | None) -> float:
    """The chance that one of the orders that its nobles have for that place succeeds."""
    return 1 - prod(
        1 - prices.UNHINDERED * appraisal.unrest(order.verb, noble, place, steward).success
        for noble in appraisal.nobles_at.get(place.at, ())
        if isinstance(order := appraisal.choice.orders.get(noble.id), Usurp | Incite)
    )


def _threat_of_leader(appraisal: Appraisal, seen: Sighting) -> float:
    """He is one march from a city of its own."""
    view, rules = appraisal.view, appraisal.rules
    step = step_of(rules, seen.rank, seen.health)
    threats = (
        appraisal.prizes[city.at].to_hold
        * chances.battle(rules, step, resistance(rules, city.kind))
        for city in appraisal.own_cities
        if 0 < view.map.distance(seen.at, city.at) <= rules.march
    )
    return prices.STOPPING_A_LEGION * max(threats, default=0)


def _attacks(appraisal: Appraisal, agent: Character, target: _Target) -> Iterator[Idea]:
    view, seen = appraisal.view, target.seen
    dose, blow = appraisal.attacks(agent, seen, known_edge(view, agent, seen.at))
    if not view.exiled:
        goal = "unseat" if target.is_steward else "strike", seen.id
        risk = appraisal.risk(agent, dose)
        yield Idea(Poison(agent.id, seen.id), goal, target.poisoned, dose.success, risk)
    if is_fair_game(seen.id, view):
        risk = appraisal.risk(agent, blow)
        yield Idea(
            Assassinate(agent.id, seen.id), ("strike", seen.id), target.killed, blow.success, risk
        )


def _opening(appraisal: Appraisal, prize: Prize) -> float:
    """What sabotage would add for its nobles who are or will be in that place."""
    place = prize.place
    unseated = appraisal.unseating(appraisal.steward(place), later=True)

    def chance(verb: str, noble: Character, sabotaged: bool) -> float:
        return appraisal.bid(verb, noble, place, unseated, sabotaged).success

    gains = [
        chance(verb, noble, True) - chance(verb, noble, False)
        for noble in appraisal.nobles
        if appraisal.bound_for(noble) == place.at and not place.capital
        for verb in ("incite", "usurp")
    ]
    return prices.OPENING * prize.to_take * max(gains, default=0)


def _raids(
    appraisal: Appraisal, agent: Character, place: SeenPlace, opening: float
) -> Iterator[Idea]:
    rules, edge = appraisal.rules, known_edge(appraisal.view, agent, place.at)
    income = rules.yields[place.kind]
    loot = min(rules.theft_per_level * agent.level, income) * prices.LOOT
    for kind, worth in ((Steal, loot), (Sabotage, prices.RIVALS_GOLD * income + opening)):
        raid = chances.break_in(rules, kind.verb, agent.level, 0, edge)
        risk = appraisal.risk(agent, raid)
        if worth * raid.success > risk and not kind.barred_in_exile(appraisal.view):
            yield Idea(kind(agent.id, place.at), (kind.verb, place.at), worth, raid.success, risk)
