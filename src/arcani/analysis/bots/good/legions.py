"""Advice for the leaders. A battle costs nothing but time, so the legions are always raiding."""

from collections.abc import Iterator

from arcani.analysis.bots.good import chances
from arcani.analysis.bots.good.council import Council, Idea
from arcani.hexes import Hex
from arcani.intrigue.orders.march import March
from arcani.intrigue.orders.unrest import resistance
from arcani.intrigue.terms import COMMAND, Name
from arcani.intrigue.world import Character

_A_MARCH_LATER = 0.6
_MOST_MARCHES = 4


def advise(council: Council) -> Iterator[Idea]:
    view, rules = council.view, council.rules
    seniors: dict[str, Character] = {}
    for one in sorted(council.fit, key=lambda one: COMMAND.get(one.rank, 0)):
        if one.rank in COMMAND and Name(view.kingdom, one.base) in view.legions:
            seniors[one.base] = one
    for leader in seniors.values():
        for place in council.open_places():
            marches = max(1, -(-view.map.distance(leader.at, place.at) // rules.march))
            if place.owner is None or marches > _MOST_MARCHES or not view.map.passable(place.at):
                continue
            # Standing on it now means a battle now, and a march would leave it open again.
            if place.at == leader.at or not (to := _toward(council, leader.at, place.at)):
                continue
            prize = council.to_take(place)
            for _ in range(marches):
                prize *= _A_MARCH_LATER
            chance = chances.battle(rules, COMMAND[leader.rank], resistance(rules, place.kind))
            yield Idea(March(leader.id, to), ("storm", place), prize, chance)


def _toward(council: Council, start: Hex, goal: Hex) -> Hex | None:
    """The end of one march along the shortest way there, if there is a way."""
    land, march = council.view.map, council.rules.march
    reach = land.reach(start, march)
    if goal in reach:
        return goal
    steps = land.steps_to(goal, march * _MOST_MARCHES)
    if start not in steps:
        return None
    return min((steps[at], at) for at in reach if at in steps)[1]
