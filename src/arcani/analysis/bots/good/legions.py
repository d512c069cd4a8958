"""Advice for the leaders: storm what is worth a rout, and man the walls of its cities."""

from collections.abc import Iterator
from math import prod

from arcani.analysis.bots.good import chances, prices
from arcani.analysis.bots.good.appraisal import Appraisal, Prize
from arcani.analysis.bots.good.greedy import Idea
from arcani.analysis.bots.routes import MOST_MARCHES, march_toward
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders.march import March
from arcani.intrigue.orders.task import Task
from arcani.intrigue.strength import resistance, step_of
from arcani.intrigue.terms import COMMAND, Name, PlaceKind
from arcani.intrigue.world import Character


def advise(appraisal: Appraisal) -> Iterator[Idea]:
    if not (appraisal.rules.march and appraisal.rules.battles):
        return
    forts = [
        (prize, _defence(appraisal, prize.place))
        for prize in appraisal.takeable
        if prize.place.owner and appraisal.view.map.passable(prize.place.at)
    ]
    for leader in commanders(appraisal):
        yield from _stormings(appraisal, leader, forts)
        if appraisal.rules.walls:
            yield from _garrisons(appraisal, leader)


def commanders(appraisal: Appraisal) -> list[Character]:
    """Each legion's senior leader."""
    view = appraisal.view
    seniors: dict[str, Character] = {}
    leaders = [one for one in appraisal.fit if one.rank in COMMAND]
    for one in sorted(leaders, key=lambda one: COMMAND[one.rank]):
        if Name(view.kingdom, one.base) in view.legions:
            seniors[one.base] = one
    return list(seniors.values())


def marches_to(appraisal: Appraisal, leader: Character, place: SeenPlace) -> int:
    return -(-appraisal.view.map.layout.distance(leader.at, place.at) // appraisal.rules.march)


def _stormings(
    appraisal: Appraisal, leader: Character, forts: list[tuple[Prize, int]]
) -> Iterator[Idea]:
    view, rules = appraisal.view, appraisal.rules
    step = step_of(rules, leader.rank, leader.health)
    for prize, defence in forts:
        place = prize.place
        marches = marches_to(appraisal, leader, place)
        most = MOST_MARCHES if place.kind is PlaceKind.CITY else 2
        if 0 < marches <= most and (to := march_toward(view, leader.at, place.at)):
            later = prod([prices.A_MARCH_LATER] * marches)
            chance = chances.battle(rules, step, defence)
            rout = prices.ROUT * rules.rout_wounds * (1 - chance) * later
            yield Idea(
                March(leader.id, to), ("storm", place.at), prize.to_take * later, chance, rout
            )


def _defence(appraisal: Appraisal, place: SeenPlace) -> int:
    rules, walls = appraisal.rules, resistance(appraisal.rules, place.kind)
    steps = [
        step_of(rules, seen.rank, seen.health)
        for seen in appraisal.sighted_at.get(place.at, ())
        if seen.id.kingdom == place.owner and seen.base != place.name and seen.rank in COMMAND
    ]
    return max(steps) + walls * rules.walls if steps else walls


def _garrisons(appraisal: Appraisal, leader: Character) -> Iterator[Idea]:
    view, rules = appraisal.view, appraisal.rules
    step = step_of(rules, leader.rank, leader.health)
    for city in appraisal.own_cities:
        if city.capital or not view.map.passable(city.at):
            continue
        walls = resistance(rules, city.kind)
        bare, held = (chances.battle(rules, prices.RIVALS_STEP, walls + n) for n in (0, step))
        worth = appraisal.prizes[city.at].to_hold * (bare - held) * prices.SIEGES
        if city.at == leader.at:
            yield Idea(Task(leader.id, f"Man the walls of {city.name}"), ("man", city.at), worth)
        elif to := march_toward(view, leader.at, city.at):
            worth *= prod([prices.A_MARCH_LATER] * (marches_to(appraisal, leader, city) - 1))
            yield Idea(March(leader.id, to), ("man", city.at), worth)
