"""Advice for the agents on whom to poison or kill, and what to rob or burn."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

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
from arcani.intrigue.terms import COMMAND, Health, Rank
from arcani.intrigue.world import Character

_MOST_TARGETS = 5


class _Target(NamedTuple):
    """A foreigner, and what it is worth to poison him and to kill him."""

    seen: Sighting
    poisoned: float
    dead: float


def advise(appraisal: Appraisal) -> Iterator[Idea]:
    view = appraisal.view
    targets = [_target(appraisal, seen) for seen in view.sighted.values()]
    targets.sort(key=lambda target: -max(target.dead, target.poisoned))
    marks = [
        (prize.place, _opening(appraisal, prize))
        for prize in appraisal.prizes.values()
        if prize.place.owner not in (None, view.kingdom)
    ]
    for agent in appraisal.agents:
        circle = view.in_range(agent.at)
        for target in [one for one in targets if one.seen.at in circle][:_MOST_TARGETS]:
            yield from _attacks(appraisal, agent, target)
        for place, opening in marks:
            if place.at in circle:
                yield from _raids(appraisal, agent, place, opening)


def _target(appraisal: Appraisal, seen: Sighting) -> _Target:
    stopped = gone = unseated = 0.0
    if seen.health is not Health.CRITICAL and seen.rank in KING_AND_NOBLES:
        stopped = gone = _threat_of_noble(appraisal, seen)
        unseated = _unseating(appraisal, seen)
    elif seen.health is not Health.CRITICAL and seen.rank in COMMAND:
        stopped = gone = _threat_of_leader(appraisal, seen)
    near = stopped or unseated or seen.at in {one.at for one in appraisal.nobles}
    life = appraisal.life(seen) * (prices.RIVALS_LIFE if near else prices.IDLE_RIVALS_LIFE)
    if seen.rank is Rank.AGENT:
        life = appraisal.life(seen) * prices.RIVALS_AGENT
    if appraisal.held[appraisal.view.kingdom] >= appraisal.view.victory.cities:
        gone = 0  # it has only to last out this turn
    lingering = prices.LINGERING if appraisal.rules.weakness else prices.LINGERING / 2
    poisoned = stopped + unseated + gone * lingering + life * prices.SOFTENING * bool(near)
    dead = stopped + gone * prices.FOR_GOOD + unseated * prices.DEAD_STEWARD + life
    return _Target(seen, poisoned, dead + appraisal.bounty(seen))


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
    elif any(one.at == seen.at for one in appraisal.nobles):
        stake = prize.to_hold * (prices.RACE if place.owner is None else prices.RETAKING)
    if place in appraisal.cities and appraisal.held[seen.id.kingdom] + 1 >= view.victory.cities:
        stake += prices.ALARM
    verb = "incite" if place.owner else "usurp"
    held, open_ = (appraisal.unrest(verb, seen, place, s) for s in (appraisal.steward(place), None))
    chance = held.or_else(open_, prices.RIVALS_UNSEATING).success
    return stake * chance * 2 / (1 + appraisal.rival_nobles[seen.at])


def _taking(appraisal: Appraisal, place: SeenPlace, steward: Character | Sighting | None) -> float:
    """The chance that one of the orders that its nobles have for that place succeeds."""
    return 1 - prod(
        1 - prices.UNHINDERED * appraisal.unrest(order.verb, noble, place, steward).success
        for noble in appraisal.nobles
        if noble.at == place.at
        and isinstance(order := appraisal.choice.orders.get(noble.id), Usurp | Incite)
    )


def _threat_of_leader(appraisal: Appraisal, seen: Sighting) -> float:
    """He is one march from a city of its own."""
    view, rules = appraisal.view, appraisal.rules
    step = step_of(rules, seen.rank, seen.health)
    threats = (
        appraisal.prizes[city.at].to_hold
        * chances.battle(rules, step, resistance(rules, city.kind))
        for city in appraisal.cities
        if city.owner == view.kingdom and 0 < view.map.distance(seen.at, city.at) <= rules.march
    )
    return prices.STOPPING_A_LEGION * max(threats, default=0)


def _attacks(appraisal: Appraisal, agent: Character, target: _Target) -> Iterator[Idea]:
    view, rules, seen = appraisal.view, appraisal.rules, target.seen
    edge = known_edge(view, agent, seen.at)
    dose = appraisal.poisoning(agent, seen, edge)
    risk = appraisal.risk(agent, dose)
    if not view.exiled:
        place = view.place_at.get(seen.at)
        goal = "unseat" if place and appraisal.steward(place) == seen else "strike", seen.id
        yield Idea(Poison(agent.id, seen.id), goal, target.poisoned, dose.success, risk)
    blow = appraisal.assassination(agent, seen, edge)
    worth = target.dead + prices.AGENT_LEVEL * rules.assassin_levels
    risk = appraisal.risk(agent, blow)
    if is_fair_game(seen.id, view):
        yield Idea(Assassinate(agent.id, seen.id), ("strike", seen.id), worth, blow.success, risk)


def _opening(appraisal: Appraisal, prize: Prize) -> float:
    """What sabotage would add for its nobles who are or will be in that place."""
    place, steward = prize.place, appraisal.steward(prize.place)

    def chance(verb: str, noble: Character, sabotaged: bool) -> float:
        held, open_ = (appraisal.unrest(verb, noble, place, s, sabotaged) for s in (steward, None))
        return held.or_else(open_, appraisal.unseating(steward, later=True)).success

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
    rules = appraisal.rules
    income = rules.yields[place.kind]
    loot = min(rules.theft_per_level * agent.level, income) * prices.LOOT
    for kind, worth in ((Steal, loot), (Sabotage, prices.RIVALS_GOLD * income + opening)):
        raid = appraisal.break_in(agent, kind.verb, place.at)
        risk = appraisal.risk(agent, raid)
        if worth * raid.success > risk and not kind.barred_in_exile(appraisal.view):
            yield Idea(kind(agent.id, place.at), (kind.verb, place.at), worth, raid.success, risk)
