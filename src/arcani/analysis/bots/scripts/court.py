"""A script's orders for its King, its nobles and its leaders."""

from arcani.analysis.bots.good import chances
from arcani.analysis.bots.routes import march_toward
from arcani.analysis.bots.scripts.plan import Plan
from arcani.intrigue.battles import storming_odds
from arcani.intrigue.healing import SEVERITY
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders.court import Ennoble, Hire
from arcani.intrigue.orders.march import March
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.strength import following_of, power_of, renown_of, resistance, stewardship
from arcani.intrigue.terms import COMMAND, PlaceKind, Rank
from arcani.intrigue.world import Character

_UNSEATED = 0.6
"""How often it expects its agents to poison a steward."""
_FIT_TO_KEEP = 5
"""The power that a steward needs in a quiet city."""
_FEW_NOBLES = 5


def order_nobles(plan: Plan) -> None:
    """Keep a steward in each city, send parties to the fronts, and the weakest to the towns."""
    free = list(plan.nobles)
    for city in plan.held:
        _keep(plan, city, free)
    fighters = max(len(free) - plan.habits.settlers, min(len(free), 2))
    settlers, free = free[fighters:], free[:fighters]
    parties = dict.fromkeys(plan.fronts, 0)
    if not parties:
        settlers, free = free + settlers, []
    for noble in sorted(free, key=lambda one: plan.view.place_at.get(one.at) not in parties):
        here = plan.view.place_at.get(noble.at)
        # The strongest two go to different cities, and the next two make the pairs even.
        nearest = min(
            reversed(parties) if min(parties.values()) else parties,
            key=lambda city: (
                parties[city] >= plan.habits.party,
                parties[city] + plan.moves(noble.at, city.at),
            ),
        )
        goal = here if here in parties else nearest
        parties[goal] += 1
        if goal == here:
            _bid(plan, noble, goal)
        else:
            plan.send(noble, goal.at)
    _settle(plan, settlers)


def _keep(plan: Plan, city: SeenPlace, free: list[Character]) -> None:
    """Leave the King, who can hire from there, or else the weakest who will do as steward."""
    if there := [noble for noble in free if noble.at == city.at]:
        fit = [one for one in there if plan.weakness(one) <= -_FIT_TO_KEEP] or there[:1]
        free.remove(there[0] if plan.bidders(city) or there[0].rank is Rank.KING else fit[-1])
    elif near := [noble for noble in free if plan.moves(noble.at, city.at) == 1]:
        free.remove(relief := near[len(near) // 2])
        plan.send(relief, city.at)


def _bid(plan: Plan, noble: Character, place: SeenPlace) -> None:
    """Usurp if that has a fair chance, or else incite, or else wait."""
    view, rules = plan.view, plan.view.rules
    if place.owner is None:
        plan.give(Usurp(noble.id))
        return
    power = power_of(
        rules, noble.rank, noble.health, following_of(rules, len(plan.held), view.turn)
    )
    sabotaged = place.at in view.knowledge.sabotaged
    renown = renown_of(rules, view.cities_of(place.owner), view.turn)
    poisons = plan.habits.weapon in ("both", "poison") and any(
        place.at in view.in_range(agent.at) for agent in plan.agents
    )
    for kind in (Usurp, Incite):
        held, bare = (
            chances.unrest(
                rules.die,
                power,
                resistance(rules, place.kind, sabotaged, kind is Usurp, steward, renown),
            )
            for steward in (stewardship(rules, plan.steward(place)), 0)
        )
        bid = held.or_else(bare, _UNSEATED * poisons)
        if bid.success >= plan.habits.nerve / 10 and bid.success > bid.death:
            plan.give(kind(noble.id))
            return


def _settle(plan: Plan, settlers: list[Character]) -> None:
    view = plan.view
    left = [
        place
        for place in view.places.values()
        if place.kind is not PlaceKind.CITY and place.owner is None
    ]
    for noble in settlers:
        near = [place for place in left if place.at in view.in_range(noble.at)]
        near.sort(key=lambda place: (place.at != noble.at, -view.rules.yields[place.kind]))
        for goal in (near or plan.fronts or _homes(plan, noble))[:1]:
            left = [place for place in left if place != goal]
            if goal.at != noble.at:
                plan.send(noble, goal.at)
            elif goal not in plan.held:
                _bid(plan, noble, goal)


def _homes(plan: Plan, noble: Character) -> list[SeenPlace]:
    """Its cities, the nearest first. A second noble there can take one back if it revolts."""
    return sorted(plan.held, key=lambda city: plan.moves(noble.at, city.at))


def order_leaders(plan: Plan) -> None:
    """March on the easiest of the rivals' cities, or man the walls of its own."""
    view, habit = plan.view, plan.habits.legions
    leaders = [one for one in view.characters.values() if one.rank in COMMAND]
    leaders = [one for one in leaders if not March.obstacle(one, view) and habit != "idle"]
    leaders.sort(key=lambda one: -COMMAND[one.rank])
    empty = list(plan.held)
    goal: SeenPlace | None
    for place, leader in enumerate(leaders):
        if empty and (habit == "garrison" or (habit == "both" and place)):
            goal = min(empty, key=lambda city: view.map.distance(leader.at, city.at))
            empty.remove(goal)
        elif SEVERITY[leader.health] > 1 or not (goal := _easiest(plan, leader)):
            continue
        if goal.at != leader.at and (to := march_toward(view, leader.at, goal.at)):
            plan.give(March(leader.id, to))


def _easiest(plan: Plan, leader: Character) -> SeenPlace | None:
    view = plan.view

    def promise(city: SeenPlace) -> float:
        marches = -(-view.map.distance(leader.at, city.at) // view.rules.march)
        odds = float(storming_odds(view, leader.id, city)["success"].value)
        return odds * (1 + (city in plan.fronts)) / (1 + marches)

    cities = (place for place in view.places.values() if place.kind is PlaceKind.CITY)
    foreign = [city for city in cities if city.owner not in (None, view.kingdom)]
    return max(foreign or plan.fronts, key=promise, default=None)


def order_king(plan: Plan) -> None:
    """A King with nothing else to do makes up the numbers."""
    for king in plan.idle(one for one in plan.nobles if one.rank is Rank.KING):
        if len(plan.nobles) <= _FEW_NOBLES:
            plan.give(Ennoble(king.id))
        if len(plan.agents) < plan.habits.hire:
            plan.give(Hire(king.id))
        plan.give(Ennoble(king.id))
