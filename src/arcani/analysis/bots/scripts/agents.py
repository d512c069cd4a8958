"""A script's orders for its agents, the most pressing first."""

from itertools import cycle

from arcani.analysis.bots.good import chances
from arcani.analysis.bots.scripts.plan import Plan
from arcani.hexes import Hex
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.break_ins import Sabotage
from arcani.intrigue.orders.counter import Counter
from arcani.intrigue.orders.defence import Guard, RideAndGuard
from arcani.intrigue.orders.mission import known_edge
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.train import Train
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.world import Character

_AS_GOOD_AS_POISON = 0.75
_STRIKES_EACH = 3
"""The most agents that it sends against one man."""


def order_agents(plan: Plan) -> None:
    besieged = [city for city in plan.held if plan.bidders(city)]
    manned = [city for city in plan.fronts if any(n.at == city.at for n in plan.nobles)]
    guarded = [city for city in besieged if _guard(plan, city)]
    for city in manned:
        _support(plan, city)
    for city in besieged:
        if plan.habits.defence == "strike" or city not in guarded:
            _strike(plan, plan.bidders(city))
    _post_guards(plan)
    _prepare(plan, [city for city in plan.fronts if city not in manned])
    _strike(plan, [seen for seen in plan.view.sighted.values() if seen.rank is Rank.AGENT], True)
    _take_posts(plan)


def train_agents(plan: Plan) -> None:
    for agent in plan.idle(plan.agents):
        plan.give(Train(agent.id))


def _within_reach(plan: Plan, at: Hex) -> list[Character]:
    """The agents with no order yet who have that hex in range, the best first."""
    return [agent for agent in plan.idle(plan.agents) if at in plan.view.in_range(agent.at)]


def _wards(plan: Plan, nobles: list[Character]) -> tuple[Name, ...]:
    """The strongest of these, and as many in his base as one agent can guard."""
    beside = [noble.id for noble in nobles if noble.base == nobles[0].base]
    return tuple(beside[: plan.view.rules.wards])


def _guard(plan: Plan, city: SeenPlace) -> bool:
    """Protect a city's steward. Return whether he has a guard this turn."""
    court = [noble for noble in plan.nobles if noble.at == city.at]
    there = [agent for agent in plan.idle(plan.agents) if agent.base == city.name]
    guarded = any(one.id in escort.wards for one in court[:1] for escort in plan.view.escorts)
    if plan.habits.guards and court and there:
        guarded = plan.give(Guard(there.pop(0).id, _wards(plan, court)))
    elif plan.habits.guards and court:
        _ride(plan, court)
    if plan.habits.counters and there:
        plan.give(Counter(there[0].id))
    return guarded


def _ride(plan: Plan, nobles: list[Character]) -> None:
    if riders := _within_reach(plan, nobles[0].at):
        plan.give(RideAndGuard(riders[len(riders) // 3].id, _wards(plan, nobles)))


def _support(plan: Plan, city: SeenPlace) -> None:
    """Help its nobles in a city: against the steward if they bid, and otherwise for next turn."""
    party = [noble for noble in plan.nobles if noble.at == city.at]
    bids = [plan.orders.get(noble.id) for noble in party]
    steward = plan.steward(city)
    if city.owner is None:
        _strike(plan, plan.bidders(city))
        return
    if steward and any(isinstance(bid, Usurp | Incite) for bid in bids):
        _strike(plan, [steward], stop=True)
    _soften(plan, city)
    if plan.habits.guards:
        _ride(plan, party)
    if steward:
        _strike(plan, [steward])


def _prepare(plan: Plan, cities: list[SeenPlace]) -> None:
    """Guard the parties that arrive this turn, and make their cities ready for them."""
    for city in cities:
        if party := [noble for noble in plan.nobles if plan.bound_for(noble) == city.at]:
            _soften(plan, city)
            if plan.habits.guards:
                _ride(plan, party)


def _soften(plan: Plan, city: SeenPlace) -> None:
    """Scout a city where that helps next turn's missions, and sabotage a rival's."""
    if plan.view.rules.casing and (scouts := _within_reach(plan, city.at)):
        plan.give(Recon(scouts[-1].id, city.at))
    if city.owner and plan.habits.sabotage == "yes" and (able := _within_reach(plan, city.at)):
        plan.give(Sabotage(able[len(able) // 2].id, city.at))


def _strike(plan: Plan, targets: list[Sighting], kill: bool = False, stop: bool = False) -> None:
    """Share the agents out among the targets. With `stop` only poison will do, and with `kill`."""
    view, weapon = plan.view, plan.habits.weapon
    if weapon == "none" or not targets:
        return
    for seen, _ in zip(cycle(targets), range(_STRIKES_EACH * len(targets))):
        for agent in _within_reach(plan, seen.at)[:1]:
            edge = known_edge(view, agent, seen.at)
            dose, blow = chances.attacks(
                view.rules, agent.level, seen.rank, seen.health, 0, 0, edge
            )
            deadly = kill or (blow.success >= _AS_GOOD_AS_POISON * dose.success and not stop)
            if weapon == "assassinate" or (weapon == "both" and deadly):
                if blow.success >= plan.habits.daring / 10:
                    plan.give(Assassinate(agent.id, seen.id))
            elif dose.success >= plan.habits.daring / 10 and not kill:
                plan.give(Poison(agent.id, seen.id))


def _residents(plan: Plan) -> dict[SeenPlace, Character]:
    """The best agent who lives, or is going to live, in each city where it keeps a guard."""
    cities = plan.held if plan.habits.guards > 1 else ()
    agents = plan.agents[::-1]
    return {city: one for city in cities for one in agents if plan.bound_for(one) == city.at}


def _post_guards(plan: Plan) -> None:
    for city in plan.held if plan.habits.guards > 1 else ():
        residents = _residents(plan)
        free = [one for one in _within_reach(plan, city.at) if one not in residents.values()]
        if free and city not in residents:
            plan.send(free[len(free) // 3], city.at)


def _take_posts(plan: Plan) -> None:
    """Bring the trained agents within reach of the front."""
    view, habits = plan.view, plan.habits
    staying = {one.id for one in _residents(plan).values()}

    def cover(at: Hex) -> int:
        circle = view.in_range(at)
        return sum(city.at in circle for city in (*plan.held, *plan.fronts, *plan.fronts))

    for agent in plan.idle(plan.agents):
        if agent.id in staying or agent.level < habits.train or not plan.fronts:
            continue
        if habits.live == "inside" and plan.fronts[0].owner:
            plan.send(agent, plan.fronts[0].at)
            continue
        best = max(view.place_at, key=lambda at: (cover(at), -view.map.distance(agent.at, at)))
        if cover(best) > cover(agent.at):
            plan.send(agent, best)
