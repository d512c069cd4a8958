"""The first turns, taught by doing: take a city, poison a rival's noble, guard, scout.

Each lesson is one legal order, found in the view, or is left out if there is none.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from arcani.intrigue.checking import faults
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders.defence import Guard
from arcani.intrigue.orders.poison import Poison
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.orders.unrest import Usurp
from arcani.intrigue.terms import NOBLES, PlaceKind, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character
from arcani.text.advice import Advice
from arcani.text.events import with_rank

_Ways = Iterator[tuple[Order, str]]
"""The orders that would teach one lesson, the best first, each with its words."""


@dataclass(frozen=True)
class Lesson(Advice):
    title: str


def lessons(view: View) -> list[Lesson]:
    """Return the lessons of the view's turn, all of which the kingdom can afford together."""
    orders: list[Order] = []
    found = []
    teaching = view.rules.conquest and not view.outcome
    for title, ways in _BY_TURN.get(view.turn, ()) if teaching else ():
        for order, words in ways(view):
            if not dict(faults(view, [*orders, order])):
                orders.append(order)
                found.append(
                    Lesson(**vars(Advice.of(order, words, view)), title=view.theme.fill(title))
                )
                break
    return found


def _take(view: View) -> _Ways:
    for noble in _nobles(view):
        if (city := view.place_at.get(noble.at)) in _neutral_cities(view) and city:
            who = with_rank(noble, view.theme)
            yield Usurp(noble.id), f"{who} stands in {city.name}. Have him usurp it."


def _travel(view: View) -> _Ways:
    occupied = {noble.at for noble in _nobles(view)}
    for noble in _nobles(view):
        for city in _neutral_cities(view):
            if city.at not in occupied:
                move = f"Relocate {with_rank(noble, view.theme)} to {city.name}."
                words = f"A noble takes only the place where he stands. {move}"
                yield Relocate(noble.id, city.name), words


def _poison(view: View) -> _Ways:
    for seen in view.sighted.values():
        place = view.place_at.get(seen.at)
        if seen.rank in KING_AND_NOBLES and place and place.owner != seen.id.kingdom:
            rival = f"{with_rank(seen, view.theme)} of {seen.id.kingdom} is after {place.name}."
            for agent in _agents(view):
                words = f"{rival} Have {agent.name} poison him, which stops his order."
                yield Poison(agent.id, seen.id), words


def _guard(view: View) -> _Ways:
    exposed = {seen.at for seen in view.sighted.values()}
    for noble in sorted(_nobles(view), key=lambda noble: noble.at not in exposed):
        for agent in _agents(view):
            guard = f"Have {agent.name} guard {with_rank(noble, view.theme)}."
            yield (
                Guard(agent.id, (noble.id,)),
                f"Rivals have {view.theme.agents} too, unseen. {guard}",
            )


def _scout(view: View) -> _Ways:
    for city in _cities(view):
        for agent in reversed(_agents(view)) if city.at not in view.watched else ():
            words = f"You can strike only those you see. Have {agent.name} recon {city.name}."
            yield Recon(agent.id, city.at), words


_BY_TURN: dict[int, list[tuple[str, Callable[[View], _Ways]]]] = {
    1: [
        ("Take {theme.a_city}", _take),
        ("Poison a rival", _poison),
        ("Head for {theme.a_city}", _travel),
    ],
    2: [("Take {theme.a_city}", _take), ("Guard a noble", _guard), ("Scout", _scout)],
}


def _nobles(view: View) -> list[Character]:
    nobles = (one for one in view.characters.values() if one.rank in NOBLES)
    return sorted(nobles, key=lambda noble: -view.rules.power[noble.rank])


def _agents(view: View) -> list[Character]:
    agents = (one for one in view.characters.values() if one.rank is Rank.AGENT)
    return sorted(agents, key=lambda agent: -agent.level)


def _cities(view: View) -> list[SeenPlace]:
    return [place for place in view.places.values() if place.kind is PlaceKind.CITY]


def _neutral_cities(view: View) -> list[SeenPlace]:
    return [city for city in _cities(view) if city.owner is None]
