"""Advice on putting off a rival's win by a turn, with sabotage or a siege (I71)."""

from collections.abc import Iterator

from arcani.analysis.bots.good import prices
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.analysis.bots.good.legions import commanders
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders.break_ins import Sabotage
from arcani.intrigue.orders.march import March
from arcani.intrigue.victory import can_be_put_off, winning_turn


def advise_sieges(appraisal: Appraisal) -> Iterator[Idea]:
    for city in _winning_cities(appraisal):
        for leader in commanders(appraisal):
            if city.at in March.hexes(leader, appraisal.view) and not city.capital:
                yield Idea(March(leader.id, city.at), ("delay", city.at), prices.DELAY)


def advise_sabotage(appraisal: Appraisal) -> Iterator[Idea]:
    for city in () if appraisal.view.exiled else _winning_cities(appraisal):
        for agent in appraisal.strikers(city.at):
            fire = appraisal.break_in(agent, Sabotage.verb, city.at)
            order, risk = Sabotage(agent.id, city.at), appraisal.risk(agent, fire)
            yield Idea(order, ("delay", city.at), prices.DELAY, fire.success, risk)


def _winning_cities(appraisal: Appraisal) -> list[SeenPlace]:
    """The cities of any rival who would win this turn, if that can still be put off."""
    view = appraisal.view
    if not view.rules.reprieve or (terms := view.terms) is None:
        return []
    winners = [
        row.kingdom
        for row in view.standings
        if row.kingdom != view.kingdom
        and winning_turn(row, view.turn, terms) == view.turn
        and can_be_put_off(view.rules, terms, row.held + 1, view.turn)
    ]
    return [city for city in appraisal.cities if city.owner in winners]
