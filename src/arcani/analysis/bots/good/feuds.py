"""Advice for a game in which no place can be taken, so that only people are at stake (I65)."""

from collections.abc import Iterator

from arcani.analysis.bots.good import prices
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.defence import Guard
from arcani.intrigue.orders.mission import known_edge
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.train import Train
from arcani.intrigue.terms import Rank


def advise_strikes(appraisal: Appraisal) -> Iterator[Idea]:
    view = appraisal.view
    for agent in appraisal.agents:
        for name in Assassinate.targets(agent, view):
            seen = view.sighted[name]
            _, blow = appraisal.attacks(agent, seen, known_edge(view, agent, seen.at))
            worth, risk = prices.FEUD * appraisal.life(seen), appraisal.risk(agent, blow)
            yield Idea(Assassinate(agent.id, name), ("strike", name), worth, blow.success, risk)


def advise_vigilance(appraisal: Appraisal) -> Iterator[Idea]:
    """Look in on rivals' places, guard the best of its own people, and otherwise train."""
    view = appraisal.view
    court = [one for one in view.characters.values() if one.rank is not Rank.AGENT]
    court.sort(key=lambda one: -appraisal.life(one))
    foreign = [place for place in view.places.values() if place.owner not in (None, view.kingdom)]
    for agent, circle in appraisal.ranges:
        if near := [place.at for place in foreign if place.at in circle]:
            at = appraisal.lots.pick(near)
            yield Idea(Recon(agent.id, at), ("watch", at), prices.HUNTING)
        if wards := tuple(one.id for one in court if one.base == agent.base)[: view.rules.wards]:
            yield Idea(Guard(agent.id, wards), ("bodyguard", wards), prices.BODYGUARD)
        if not Train.obstacle(agent, view):
            yield Idea(Train(agent.id), ("train", agent.id), prices.AGENT_LEVEL)
