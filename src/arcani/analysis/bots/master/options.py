"""The orders that the master chooses among, for each character."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea, price_of_gold
from arcani.analysis.bots.good.legions import commanders, marches_to
from arcani.analysis.bots.master import beliefs
from arcani.analysis.bots.routes import Routes, home_of, march_toward
from arcani.hexes import Hex
from arcani.intrigue.healing import on_arrival
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.assassinate import Assassinate, is_fair_game
from arcani.intrigue.orders.break_ins import Sabotage
from arcani.intrigue.orders.counter import Counter
from arcani.intrigue.orders.court import Ennoble, Hire
from arcani.intrigue.orders.defence import Guard, RideAndGuard
from arcani.intrigue.orders.march import March
from arcani.intrigue.orders.mission import known_edge
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, AtCharacter, Order
from arcani.intrigue.orders.task import Task
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.terms import Health, Name
from arcani.intrigue.view import View
from arcani.intrigue.world import Character

_FOR_A_CITY = {
    "take",
    "revolt",
    "reach",
    "keep",
    "wait",
    "storm",
    "man",
    "hunt",
    "case",
    "sabotage",
}
"""The good bot's goals that the forecast prices instead, where the place is a city."""
_MOST_CITIES = 6
_MOST_TARGETS = 3
_MOST_ASIDES = 3
_FURTHEST = 2
"""Moves or marches."""


@dataclass(frozen=True, eq=False, slots=True)
class Option:
    """The idea's worth is only what the order earns apart from any city."""

    who: Character
    idea: Idea
    city: Hex | None = None
    """The city that it bears on. A noble or a legion is there after `moves` turns."""
    moves: int = 0


def life(appraisal: Appraisal, noble: Character | Sighting) -> float:
    """What a noble is worth to his kingdom. The weak are worth far less than the strong."""
    power = appraisal.rules.power
    share = power[noble.rank] / max(*power.values(), 1)
    return beliefs.LIVES * appraisal.life(noble) * share * share


def gold_piece(appraisal: Appraisal) -> float:
    """What a gold piece is worth to it."""
    return price_of_gold(appraisal.view) * beliefs.GOLD


def health_on_arrival(view: View, option: Option) -> Health:
    """A noble's or a leader's health when he is in the city that his order bears on."""
    who = option.who
    if not (option.moves and option.city):
        return who.health
    longest = view.rules.march if isinstance(option.idea.order, March) else view.rules.range
    return on_arrival(view.rules, who, min(view.map.distance(who.at, option.city), longest))


def cities_in_play(appraisal: Appraisal) -> list[SeenPlace]:
    """Its own, then those where it has a noble, then the nearest."""
    view, stood = appraisal.view, {noble.at for noble in appraisal.nobles}
    home = home_of(view)

    def remoteness(city: SeenPlace) -> tuple[bool, bool, int]:
        return city.owner != view.kingdom, city.at not in stood, view.map.distance(home, city.at)

    cities = sorted((city for city in appraisal.cities if not city.capital), key=remoteness)
    return cities[: max(_MOST_CITIES, view.victory.cities + 1)]


def options_for(
    appraisal: Appraisal, proposed: Iterable[Idea], given: Iterable[Order]
) -> dict[Name, list[Option]]:
    """Whoever was `given` an order has no choice: he keeps that one option, or none."""
    cities, routes = cities_in_play(appraisal), Routes(appraisal.view)
    options: dict[Name, list[Option]] = {one.id: [] for one in appraisal.fit}
    leaders = commanders(appraisal)
    for option in (
        *(one for noble in appraisal.nobles for one in _of_noble(appraisal, noble, cities, routes)),
        *(one for leader in leaders for one in _of_leader(appraisal, leader, cities)),
        *(one for agent in appraisal.agents for one in _of_agent(appraisal, agent, cities)),
        *(one for agent in appraisal.agents for one in _postings(agent, cities, routes)),
        *_asides(appraisal, proposed, {city.at for city in cities}),
    ):
        options[option.who.id].append(option)
    for order in given:
        same = [one for one in options.get(order.actor, ()) if one.idea.order == order]
        options[order.actor] = same[:1]
    return options


def _asides(appraisal: Appraisal, proposed: Iterable[Idea], cities: set[Hex]) -> Iterator[Option]:
    """Each character's best few of the good bot's ideas that the forecast cannot judge."""
    view, counts = appraisal.view, dict.fromkeys(appraisal.view.characters, 0)
    for idea in sorted(proposed, key=lambda idea: idea.risk - idea.worth * idea.chance):
        order, (kind, subject) = idea.order, idea.goal
        who = view.characters[order.actor]
        if isinstance(order, AtCharacter):
            seen = view.sighted[order.target]
            if seen.rank in KING_AND_NOBLES and seen.at in cities:
                continue
        elif kind in ("ride", "shield", "station", "post") or (
            kind in _FOR_A_CITY and subject in cities
        ):
            continue
        if counts[who.id] < _MOST_ASIDES or idea in appraisal.choice.taken:
            counts[who.id] += 1
            stays = isinstance(order, Hire | Ennoble) and who.at in cities
            idea = replace(idea, worth=idea.worth * _share(appraisal, idea, who))
            yield Option(who, idea, who.at if stays else None)


def _share(appraisal: Appraisal, idea: Idea, who: Character) -> float:
    """Its own price for an idea that it does not forecast, as a share of the good bot's."""
    (kind, subject), shares = idea.goal, beliefs.ASIDES
    if kind == "train":
        return shares[kind] * (1 + beliefs.BY_LEVEL * (who.level - beliefs.USUAL_LEVEL))
    if kind in shares:
        return shares[kind]
    if any(city.at == subject for city in appraisal.cities):
        return beliefs.FAR_CITY
    return gold_piece(appraisal)


def _of_noble(
    appraisal: Appraisal, noble: Character, cities: list[SeenPlace], routes: Routes
) -> Iterator[Option]:
    view = appraisal.view
    for city in cities:
        own = city.owner == view.kingdom
        if city.at == noble.at:
            words = f"Hold court at {city.name}" if own else f"Bide his time in {city.name}"
            goal = "keep" if own else "wait", city.at
            yield Option(noble, Idea(Task(noble.id, words), goal, 0), city.at)
            for kind in (Usurp, Incite):
                if not kind.obstacle(noble, view):
                    goal = "take" if kind is Usurp else "revolt", city.at
                    yield Option(noble, Idea(kind(noble.id), goal, 0), city.at)
        elif (moves := routes.moves_to(city.at).get(noble.at, 0)) in range(1, _FURTHEST + 1):
            stop = routes.next_stop(noble.at, city.at) or city
            goal = "keep" if own else "reach", city.at
            yield Option(noble, Idea(Relocate(noble.id, stop.name), goal, 0), city.at, moves)


def _of_leader(
    appraisal: Appraisal, leader: Character, cities: list[SeenPlace]
) -> Iterator[Option]:
    view = appraisal.view
    for city in cities:
        goal = "man" if city.owner == view.kingdom else "storm", city.at
        if city.at == leader.at:
            order = Task(leader.id, f"Man the walls of {city.name}")
            yield Option(leader, Idea(order, goal, 0), city.at)
            continue
        marches = marches_to(appraisal, leader, city)
        if marches <= _FURTHEST + 1 and (to := march_toward(view, leader.at, city.at)):
            marches = 1 if to == city.at else max(marches, 2)
            rout = beliefs.ROUT * (city.owner != view.kingdom) / marches
            yield Option(leader, Idea(March(leader.id, to), goal, 0, 1, rout), city.at, marches)


def _of_agent(appraisal: Appraisal, agent: Character, cities: list[SeenPlace]) -> Iterator[Option]:
    view, circle = appraisal.view, appraisal.view.in_range(agent.at)
    for city in cities:
        if city.at in circle:
            if view.rules.casing:
                yield Option(agent, Idea(Recon(agent.id, city.at), ("case", city.at), 0), city.at)
            yield from _strikes(appraisal, agent, city)
        if city.at == agent.at and city.at in appraisal.nobles_at:
            yield Option(agent, Idea(Counter(agent.id), ("hunt", city.at), 0), city.at)
            beside = (one for one in appraisal.nobles if one.base == agent.base)
            court = sorted(beside, key=lambda one: -view.rules.power[one.rank])
            if wards := tuple(noble.id for noble in court[: view.rules.wards]):
                yield Option(agent, Idea(Guard(agent.id, wards), ("shield", wards), 0), city.at)
    bases: dict[str, list[Character]] = {}
    for noble in sorted(appraisal.nobles, key=lambda one: -view.rules.power[one.rank]):
        if noble.at in circle:
            bases.setdefault(noble.base, []).append(noble)
    for nobles in bases.values():
        for first in range(0, len(nobles), view.rules.wards):
            wards = tuple(noble.id for noble in nobles[first : first + view.rules.wards])
            yield Option(agent, Idea(RideAndGuard(agent.id, wards), ("ride", wards), 0))


def _is_at_stake(appraisal: Appraisal, city: SeenPlace) -> bool:
    """Whether a city is its own, or its people are near it, or a leading rival is in it."""
    view = appraisal.view
    there = [city.owner, *(seen.id.kingdom for seen in appraisal.present(city))]
    return (
        city.owner == view.kingdom
        or any(city.at in (one.at, appraisal.bound_for(one)) for one in appraisal.nobles)
        or any(
            view.map.distance(one.at, city.at) <= view.rules.march for one in view.legions.values()
        )
        or any(appraisal.held[kingdom] + 1 >= view.victory.cities for kingdom in there)
    )


def _postings(agent: Character, cities: list[SeenPlace], routes: Routes) -> Iterator[Option]:
    for city in cities:
        if (moves := routes.moves_to(city.at).get(agent.at, 0)) in range(1, _FURTHEST + 1):
            stop = routes.next_stop(agent.at, city.at) or city
            goal = "station" if city.owner == agent.kingdom else "infiltrate", city.at
            yield Option(agent, Idea(Relocate(agent.id, stop.name), goal, 0), city.at, moves)


def _strikes(appraisal: Appraisal, agent: Character, city: SeenPlace) -> Iterator[Option]:
    if not _is_at_stake(appraisal, city):
        return
    view, edge = appraisal.view, known_edge(appraisal.view, agent, city.at)
    steward = appraisal.steward(city)
    nobles = sorted(appraisal.present(city), key=lambda s: (s != steward, -appraisal.power(s)))
    for seen in nobles[:_MOST_TARGETS]:
        if not view.exiled:
            risk = appraisal.risk(agent, appraisal.attacks(agent, seen, edge)[0])
            goal = "unseat" if seen == steward else "strike", seen.id
            yield Option(agent, Idea(Poison(agent.id, seen.id), goal, 0, 1, risk), city.at)
        if is_fair_game(seen.id, view):
            _, blow = appraisal.attacks(agent, seen, edge)
            worth = life(appraisal, seen) * beliefs.RIVALS_LIVES + appraisal.bounty(seen)
            order, risk = Assassinate(agent.id, seen.id), appraisal.risk(agent, blow)
            idea = Idea(order, ("strike", seen.id), worth, blow.success, risk)
            yield Option(agent, idea, city.at)
    if city.owner not in (None, view.kingdom) and not view.exiled:
        risk = appraisal.risk(agent, appraisal.break_in(agent, Sabotage.verb, city.at))
        idea = Idea(Sabotage(agent.id, city.at), ("sabotage", city.at), 0, 1, risk)
        yield Option(agent, idea, city.at)
