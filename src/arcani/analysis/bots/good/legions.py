"""Advice for the leaders. A battle costs nothing but time, so the legions are always raiding."""

from collections.abc import Iterator
from math import prod

from arcani.analysis.bots.good import chances, prices
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.hexes import Hex
from arcani.intrigue.orders.march import March
from arcani.intrigue.orders.unrest import resistance
from arcani.intrigue.terms import COMMAND, Name, PlaceKind
from arcani.intrigue.world import Character

_MOST_MARCHES = 5


def advise(appraisal: Appraisal) -> Iterator[Idea]:
    view, rules = appraisal.view, appraisal.rules
    seniors: dict[str, Character] = {}
    for one in sorted(appraisal.fit, key=lambda one: COMMAND.get(one.rank, 0)):
        if one.rank in COMMAND and Name(view.kingdom, one.base) in view.legions:
            seniors[one.base] = one
    for leader in seniors.values():
        for prize in appraisal.takeable:
            place = prize.place
            if place.owner is None or place.at == leader.at or not view.map.passable(place.at):
                continue
            marches = -(-view.map.distance(leader.at, place.at) // rules.march)
            most = _MOST_MARCHES if place.kind is PlaceKind.CITY else 1
            if marches <= most and (to := _toward(appraisal, leader.at, place.at)):
                worth = prize.to_take * prod([prices.A_MARCH_LATER] * marches)
                chance = chances.battle(rules, COMMAND[leader.rank], resistance(rules, place.kind))
                yield Idea(March(leader.id, to), ("storm", place.at), worth, chance)


def _toward(appraisal: Appraisal, start: Hex, goal: Hex) -> Hex | None:
    """The end of one march along the shortest way there, if there is a way."""
    land, march = appraisal.view.map, appraisal.rules.march
    reach = land.reach(start, march)
    if goal in reach:
        return goal
    steps = land.steps_to(goal, march * _MOST_MARCHES)
    if start not in steps:
        return None
    return min((steps[at], at) for at in reach if at in steps)[1]
