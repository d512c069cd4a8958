"""Advice for the agents on getting ready: hiring, training, scouting and where to live."""

from collections.abc import Iterator, Set

from arcani.analysis.bots.good import prices
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.hexes import Hex
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.train import Train
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.world import Character

_LONG_RUN = 12
_STRETCHES = 4
"""How many stretches of country an agent chooses among."""


def advise_training(appraisal: Appraisal) -> Iterator[Idea]:
    view = appraisal.view
    worth = prices.TRAINING * min(appraisal.turns_left - 1, _LONG_RUN)
    for agent in appraisal.agents:
        if not Train.obstacle(agent, view):
            place = view.place_at.get(agent.at)
            seen = view.rules.open_training and place and appraisal.watched(place)
            risk = prices.SEEN_TRAINING * appraisal.life(agent) if seen else 0
            yield Idea(Train(agent.id), ("train", agent.id), worth, 1, risk)


def advise_scouting(appraisal: Appraisal) -> Iterator[Idea]:
    """Look in on the cities and capitals that it cannot see, and at some stretch of country."""
    view = appraisal.view
    manned = {one.at for one in view.characters.values()}
    sights = [
        place
        for place in view.places.values()
        if (place.capital or place.kind is PlaceKind.CITY)
        and place.owner != view.kingdom
        and place.at not in manned
    ]
    bound_for = {appraisal.bound_for(noble) for noble in appraisal.nobles}
    casings = {
        city.at: _casing(appraisal, city) for city in appraisal.cities if city.at in bound_for
    }
    watchings = {
        place.at: _watching(appraisal, place) for place in sights if place.at not in bound_for
    }
    known = set(view.place_at)
    for agent, circle in appraisal.ranges:
        for at, worth in casings.items():
            if worth and at in circle:
                yield Idea(Recon(agent.id, at), ("case", at), worth)
        for at, worth in watchings.items():
            if at in circle:
                yield Idea(Recon(agent.id, at), ("watch", at), worth)
        for city, gap in appraisal.gaps.items():
            if unseen := sorted(
                at for at in (gap & circle) - view.watched if view.map.passable(at)
            ):
                look = Recon(agent.id, appraisal.lots.pick(unseen))
                yield Idea(look, ("path", city), prices.PATHFINDING, 0.7)
        if view.rules.open_map:  # there are no hidden places to find
            continue
        at = _blank_country(appraisal, agent, known)
        if at not in view.watched:
            yield Idea(Recon(agent.id, at), ("scout", at), prices.SCOUTING / (view.turn + 1), 0.9)


def _casing(appraisal: Appraisal, city: SeenPlace) -> float:
    """What a look would add to next turn's strikes in a city that its nobles will contest."""
    own = city.owner == appraisal.view.kingdom
    if own and city.at not in appraisal.besieged:
        return 0
    gain = len(appraisal.strikers(city.at)) * appraisal.rules.casing / 100
    return appraisal.prizes[city.at].to_take * gain * (prices.CASING_OWN if own else prices.CASING)


def _watching(appraisal: Appraisal, place: SeenPlace) -> float:
    """What a look at a city or a capital is worth."""
    school = place.capital and appraisal.rules.open_training
    return prices.HUNTING * len(appraisal.strikers(place.at)) if school else prices.WATCHING


def _blank_country(appraisal: Appraisal, agent: Character, known: Set[Hex]) -> Hex:
    """Of a few hexes in range, the one with fewest `known` places in sight of it."""
    view = appraisal.view
    circle = view.map.circle(agent.at, view.rules.range)

    def blankness(at: Hex) -> tuple[int, int]:
        sight = view.map.within(at, view.rules.recon_sight)
        return -len(sight & known), len(sight) - len(sight & view.watched)

    return max([appraisal.lots.pick(circle) for _ in range(_STRETCHES)], key=blankness)


def advise_posting(appraisal: Appraisal) -> Iterator[Idea]:
    """A base with more in range of what it fights over or must scout."""
    view = appraisal.view
    fought_over = {
        at
        for noble in appraisal.nobles
        if (prize := appraisal.prizes.get(at := appraisal.bound_for(noble)))
        and prize.place.kind is PlaceKind.CITY
        and appraisal.watched(prize.place)
    }
    fronts = {
        city.at: 100 if city.at in fought_over else int(100 * prices.QUIET_FRONT)
        for city in appraisal.cities
        if city.at in fought_over or city in appraisal.wanted_cities
    }
    gaps = [gap for gap in appraisal.gaps.values() if gap]

    def cover(at: Hex) -> float:
        circle = view.in_range(at)
        covered = sum([weight for front, weight in fronts.items() if front in circle])
        covered += sum([100 * len(gap & circle) // len(gap) for gap in gaps])
        return covered / 100 + prices.AMONG_NOBLES * (at in fought_over)

    free = [agent for agent in appraisal.agents if agent.id not in appraisal.stationed]
    posts = {agent.at for agent in free}
    covers = {at: cover(at) for at in posts.union(*(appraisal.stops(post) for post in posts))}
    for agent in free:
        for at, place in appraisal.stops(agent.at).items():
            if (gain := covers[at] - covers[agent.at]) > 0:
                worth = prices.POSTING * gain * (agent.level + 2)
                yield Idea(Relocate(agent.id, place.name), ("post", at), worth, 0.25)
