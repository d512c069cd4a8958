"""Advice for the King, the nobles and the High Priestess: where to stand, and when to strike."""

from collections.abc import Iterator

from arcani.analysis.bots.good import chances
from arcani.analysis.bots.good.council import Council, Idea
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders.court import Ennoble
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.orders.task import Task
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.terms import PlaceKind, Rank
from arcani.intrigue.world import Character

_UNHINDERED = 0.7
"""How often a noble who is in a rival's sight gets to act."""
_A_TURN_LATER = 0.55
_FURTHEST_GOALS = 3
_ENNOBLE = 150_000
_FAR = 1
_CROWD = 0.5
_PERIL = 0.1
_GARRISON = 0.5


def advise(council: Council) -> Iterator[Idea]:
    view = council.view
    prizes = [(place, council.to_take(place)) for place in council.open_places()]
    own = [place for place in view.places.values() if place.owner == view.kingdom]
    posts = [place for place in own if place.kind is PlaceKind.CITY]
    nobles = sum(one.rank in KING_AND_NOBLES for one in view.characters.values())
    for one in council.fit:
        if one.rank in KING_AND_NOBLES:
            yield from _strikes(council, one)
            yield from _journeys(council, one, prizes)
            yield from _garrisons(council, one, posts)
            yield from _retreats(council, one, own)
        if one.rank is Rank.HIGH_PRIESTESS:
            yield from _visits(council, one, prizes)
        if one.rank is Rank.KING and council.turns_left > 2:
            yield Idea(Ennoble(one.id), "nobles", _ENNOBLE / nobles)


def _strikes(council: Council, noble: Character) -> Iterator[Idea]:
    view = council.view
    if Usurp.obstacle(noble, view):
        return
    place = view.place_at[noble.at]
    foreign, weak = place.owner is not None, place.at in view.knowledge.sabotaged
    free = _UNHINDERED if foreign or place.at in council.rival_nobles else 1
    life, peril = council.life(noble), _peril(council, noble, place) / 2
    usurp = chances.unrest(council.rules, "usurp", noble.rank, place.kind, foreign, weak)
    prize = council.to_take(place)
    yield Idea(
        Usurp(noble.id), ("take", place), prize, usurp.success * free, usurp.death * life + peril
    )
    if foreign:
        crowd = 1 + _CROWD * len(council.rival_nobles.get(place.at, ()))
        incite = chances.unrest(council.rules, "incite", noble.rank, place.kind, True, weak)
        prize = council.to_deny(place) + _A_TURN_LATER * council.to_hold(place) / crowd
        chance = incite.success * free
        yield Idea(Incite(noble.id), ("take", place), prize, chance, incite.death * life + peril)


def _prospect(council: Council, noble: Character, place: SeenPlace) -> float:
    """His chance of coming to hold the place: at a stroke, or by inciting it first."""
    rules, rank = council.rules, noble.rank
    neutral = chances.unrest(rules, "usurp", rank, place.kind, False).success
    neutral /= 1 + _CROWD * len(council.rival_nobles.get(place.at, ()))
    if place.owner is None:
        return neutral
    outright = chances.unrest(rules, "usurp", rank, place.kind, True).success
    return _UNHINDERED * max(outright, neutral * _UNHINDERED)


def _journeys(
    council: Council, noble: Character, prizes: list[tuple[SeenPlace, float]]
) -> Iterator[Idea]:
    view = council.view
    circle = view.in_range(noble.at)
    fee = council.rules.noble_fees[noble.rank]
    beyond = []
    for place, prize in prizes:
        if place.at not in circle:
            if place.kind is PlaceKind.CITY:
                beyond.append((view.map.distance(noble.at, place.at), place.name, prize))
        elif place.at != noble.at:
            chance = _prospect(council, noble, place)
            order = Relocate(noble.id, place.name)
            yield Idea(
                order,
                ("reach", place),
                prize * _A_TURN_LATER,
                chance,
                fee / 2 + _peril(council, noble, place),
            )

    stops = [place for place in view.places.values() if place.at in circle]
    for distance, name, prize in sorted(beyond)[:_FURTHEST_GOALS] if stops else ():
        goal = view.places[name]
        left, stop = min((view.map.distance(stop.at, goal.at), stop.name) for stop in stops)
        if left < distance:
            prize *= (
                _FAR * _A_TURN_LATER * _A_TURN_LATER / (1 if left <= council.rules.range else 2)
            )
            chance = _prospect(council, noble, goal)
            risk = fee / 2 + _peril(council, noble, view.places[stop])
            yield Idea(Relocate(noble.id, stop), ("reach", goal), prize, chance, risk)


def _garrisons(council: Council, noble: Character, posts: list[SeenPlace]) -> Iterator[Idea]:
    """A noble in a city of his own can take it back the turn after it is incited."""
    circle = council.view.in_range(noble.at)
    for city in posts:
        if city.at in circle:
            danger = _GARRISON / (1 if city.at in council.rival_nobles else 5)
            chance = chances.unrest(council.rules, "usurp", noble.rank, city.kind, False).success
            stay = Task(noble.id, f"Hold court at {city.name}")
            order = stay if city.at == noble.at else Relocate(noble.id, city.name)
            yield Idea(
                order,
                ("keep", city),
                danger * council.to_hold(city),
                chance * _UNHINDERED,
                _peril(council, noble, city),
            )


def _peril(council: Council, noble: Character, place: SeenPlace) -> float:
    """The price of a turn in sight of a rival's assassins."""
    return _PERIL * council.life(noble) if council.watched(place) else 0


def _retreats(council: Council, noble: Character, own: list[SeenPlace]) -> Iterator[Idea]:
    here = council.view.place_at.get(noble.at)
    if here and (peril := _peril(council, noble, here)):
        circle = council.view.in_range(noble.at)
        if havens := [place for place in own if place.at in circle and not council.watched(place)]:
            yield Idea(Relocate(noble.id, council.lots.pick(havens).name), noble.id, peril)


def _visits(
    council: Council, priestess: Character, prizes: list[tuple[SeenPlace, float]]
) -> Iterator[Idea]:
    """She sees whoever is in her hex, and those she sees are targets."""
    view = council.view
    here = view.place_at.get(priestess.at)
    if here and here.kind is PlaceKind.CITY and here.owner != view.kingdom:
        return
    for place, prize in prizes:
        if place.kind is PlaceKind.CITY and place.at in view.in_range(priestess.at):
            yield Idea(Relocate(priestess.id, place.name), ("watch", place), prize / 30)
