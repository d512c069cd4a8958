"""Advice for the agents on getting ready: hiring, training, scouting and where to live."""

from collections.abc import Iterator

from arcani.analysis.bots.good import prices
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.hexes import Hex
from arcani.hexes.hexmap import in_order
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
    casings = {city.at: _casing(appraisal, city, city.at in bound_for) for city in appraisal.cities}
    for agent in appraisal.agents:
        circle = view.in_range(agent.at)
        for at, worth in casings.items():
            if worth and at in circle:
                yield Idea(Recon(agent.id, at), ("case", at), worth)
        for place in sights:
            if place.at in circle and place.at not in bound_for:
                school = place.capital and view.rules.open_training
                strikers = len(appraisal.strikers(place.at))
                worth = prices.HUNTING * strikers if school else prices.WATCHING
                yield Idea(Recon(agent.id, place.at), ("watch", place.at), worth)
        for city, gap in appraisal.gaps.items():
            if unseen := sorted(
                at for at in (gap & circle) - view.watched if view.map.passable(at)
            ):
                look = Recon(agent.id, appraisal.lots.pick(unseen))
                yield Idea(look, ("path", city), prices.PATHFINDING, 0.7)
        at = _blank_country(appraisal, agent)
        if at not in view.watched:
            yield Idea(Recon(agent.id, at), ("scout", at), prices.SCOUTING / (view.turn + 1), 0.9)


def _casing(appraisal: Appraisal, city: SeenPlace, going: bool) -> float:
    """What a look would add to next turn's strikes in a city that its nobles will contest."""
    own = city.owner == appraisal.view.kingdom
    if not going or (own and city.at not in appraisal.besieged):
        return 0
    gain = len(appraisal.strikers(city.at)) * appraisal.rules.casing / 100
    return appraisal.prizes[city.at].to_take * gain * (prices.CASING_OWN if own else prices.CASING)


def _blank_country(appraisal: Appraisal, agent: Character) -> Hex:
    """Of a few hexes in range, the one with fewest known places in sight of it."""
    view = appraisal.view
    hexes = [appraisal.lots.pick(in_order(view.in_range(agent.at))) for _ in range(_STRETCHES)]

    def blankness(at: Hex) -> tuple[int, int]:
        sight = view.map.within(at, view.rules.recon_sight)
        return -len(sight.intersection(view.place_at)), len(sight - view.watched)

    return max(hexes, key=blankness)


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
    covers: dict[Hex, float] = {}

    def cover(at: Hex) -> float:
        if at not in covers:
            circle = view.in_range(at)
            covered = sum(weight for front, weight in fronts.items() if front in circle)
            gaps = filter(None, appraisal.gaps.values())
            covered += sum(100 * len(gap & circle) // len(gap) for gap in gaps)
            covers[at] = covered / 100 + prices.AMONG_NOBLES * (at in fought_over)
        return covers[at]

    for agent in appraisal.agents:
        circle = view.in_range(agent.at)
        for place in () if appraisal.is_stationed(agent) else view.places.values():
            if place.at in circle and (gain := cover(place.at) - cover(agent.at)) > 0:
                worth = prices.POSTING * gain * (agent.level + 2)
                yield Idea(Relocate(agent.id, place.name), ("post", place.at), worth, 0.25)
