"""Advice for the leaders: storm what is worth a rout, and man the walls of its cities."""

from collections.abc import Iterator
from math import prod

from arcani.analysis.bots.good import chances, prices
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.analysis.bots.routes import MOST_MARCHES, march_toward
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders.march import March
from arcani.intrigue.orders.task import Task
from arcani.intrigue.strength import resistance, step_of
from arcani.intrigue.terms import COMMAND, Name, PlaceKind
from arcani.intrigue.world import Character


def advise(appraisal: Appraisal) -> Iterator[Idea]:
    for leader in commanders(appraisal):
        yield from _stormings(appraisal, leader)
        if appraisal.rules.walls:
            yield from _garrisons(appraisal, leader)


def commanders(appraisal: Appraisal) -> list[Character]:
    """Each legion's senior leader."""
    view = appraisal.view
    seniors: dict[str, Character] = {}
    for one in sorted(appraisal.fit, key=lambda one: COMMAND.get(one.rank, 0)):
        if one.rank in COMMAND and Name(view.kingdom, one.base) in view.legions:
            seniors[one.base] = one
    return list(seniors.values())


def marches_to(appraisal: Appraisal, leader: Character, place: SeenPlace) -> int:
    return -(-appraisal.view.map.distance(leader.at, place.at) // appraisal.rules.march)


def _stormings(appraisal: Appraisal, leader: Character) -> Iterator[Idea]:
    view, rules = appraisal.view, appraisal.rules
    step = step_of(rules, leader.rank, leader.health)
    for prize in appraisal.takeable:
        place = prize.place
        if place.owner is None or place.at == leader.at or not view.map.passable(place.at):
            continue
        marches = marches_to(appraisal, leader, place)
        most = MOST_MARCHES if place.kind is PlaceKind.CITY else 2
        if marches <= most and (to := march_toward(view, leader.at, place.at)):
            later = prod([prices.A_MARCH_LATER] * marches)
            chance = chances.battle(rules, step, _defence(appraisal, place))
            rout = prices.ROUT * rules.rout_wounds * (1 - chance) * later
            yield Idea(
                March(leader.id, to), ("storm", place.at), prize.to_take * later, chance, rout
            )


def _defence(appraisal: Appraisal, place: SeenPlace) -> int:
    rules, walls = appraisal.rules, resistance(appraisal.rules, place.kind)
    steps = [
        step_of(rules, seen.rank, seen.health)
        for seen in appraisal.view.sighted.values()
        if seen.at == place.at and seen.id.kingdom == place.owner and seen.base != place.name
        if seen.rank in COMMAND
    ]
    return max(steps) + walls * rules.walls if steps else walls


def _garrisons(appraisal: Appraisal, leader: Character) -> Iterator[Idea]:
    view, rules = appraisal.view, appraisal.rules
    step = step_of(rules, leader.rank, leader.health)
    for city in appraisal.cities:
        if city.owner != view.kingdom or city.capital or not view.map.passable(city.at):
            continue
        walls = resistance(rules, city.kind)
        bare, held = (chances.battle(rules, prices.RIVALS_STEP, walls + n) for n in (0, step))
        worth = appraisal.prizes[city.at].to_hold * (bare - held) * prices.SIEGES
        if city.at == leader.at:
            yield Idea(Task(leader.id, f"Man the walls of {city.name}"), ("man", city.at), worth)
        elif to := march_toward(view, leader.at, city.at):
            worth *= prod([prices.A_MARCH_LATER] * (marches_to(appraisal, leader, city) - 1))
            yield Idea(March(leader.id, to), ("man", city.at), worth)
