"""Which of a character's legal orders are worth a line on a short order sheet."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from arcani.hexes import Hex
from arcani.intrigue.checking import open_orders
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders import shapes
from arcani.intrigue.orders.break_ins import BreakInOrder
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.terms import Health, Name, PlaceKind, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character

_MOST_ORDERS = 5
_FEWEST_ROUTINE = 2
_MOST_VICTIMS = 2
_MOST_AIMS = 3
_ROUTINE = ("guard", "sabotage", "recon", "steal", "ride-and-guard", "relocate", "counter", "train")
"""These fill the room that other orders leave, the earlier ones first."""
_ON_REQUEST = ("intercept", "forge")
_SENIORITY = {rank: place for place, rank in enumerate(Rank)}


class UsefulOrders:
    """Picks a few orders for each character of a view, each with its likeliest aims."""

    def __init__(self, view: View) -> None:
        self._view = view

    def of(self, actor: Character) -> dict[type[Order], list[str]]:
        """Return the useful kinds in the catalogue's order. With no aims, any aim may serve."""
        view = self._view
        useful = {
            kind: aims
            for kind in open_orders(actor, view)
            if kind.fee(actor, view.rules) <= view.gold and kind.verb not in _ON_REQUEST
            if (aims := self._aims(kind, actor)) is not None
        }
        routine = [kind for verb in _ROUTINE for kind in useful if kind.verb == verb]
        room = max(_MOST_ORDERS - (len(useful) - len(routine)), _FEWEST_ROUTINE)
        return {kind: aims for kind, aims in useful.items() if kind not in routine[room:]}

    def _aims(self, kind: type[Order], actor: Character) -> list[str] | None:
        """Return the best aims of an order, or None if it has no use now."""
        view = self._view
        if issubclass(kind, shapes.AtCharacter):
            return self._victims(kind, actor)
        if issubclass(kind, shapes.OverWards):
            return self._wards(kind, actor) or None
        if issubclass(kind, shapes.AtSubject):
            return [*kind.subjects(actor, view)][:_MOST_AIMS]
        if issubclass(kind, shapes.ToBase):
            return self._nearest(actor, self._new_bases(actor, kind.bases(actor, view))) or None
        if issubclass(kind, shapes.AtHex):
            return self._places(kind, actor)
        if issubclass(kind, Incite | Usurp):
            return [] if kind(actor.id).best_chance(view) else None
        if kind.verb == "counter":
            return [] if actor.at in self._exposed else None
        if kind.verb == "task":
            return [] if view.rules.tasks else None
        return []

    def _victims(self, kind: type[shapes.AtCharacter], actor: Character) -> list[str]:
        """Return those in cities first, and then the likeliest and the highest in rank.

        Poison stops a steward or a bidder for the turn, so it puts the chief rivals before those.
        """
        view = self._view
        chiefs = self._chief_rivals if kind.verb == "poison" else ()

        def worth(name: Name) -> tuple[int, bool, Fraction, int]:
            seen, odds = view.sighted[name], kind(actor.id, name).odds(view)
            chance = odds["success"].value if odds else Fraction(0)
            standing = _SENIORITY[seen.rank] if name in chiefs else len(_SENIORITY)
            return standing, seen.at not in self._cities, -chance, _SENIORITY[seen.rank]

        most = 1 if kind.verb in view.rules.missions else _MOST_VICTIMS  # a club may have many
        return [str(name) for name in sorted(kind.targets(actor, view), key=worth)[:most]]

    def _wards(self, kind: type[shapes.OverWards], actor: Character) -> list[str]:
        """Return the court's exposed members. A rider also guards those who have yet to set out."""
        own = (self._view.characters.get(name) for name in kind.targets(actor, self._view))
        court = [one for one in own if one and one.rank is not Rank.AGENT]
        wards = [one for one in court if one.at in self._exposed]
        if not wards and kind.verb == "ride-and-guard":
            wards = [one for one in court if one.rank in KING_AND_NOBLES]
        wards.sort(key=lambda one: _SENIORITY[one.rank])
        return [one.name for one in wards[: self._view.rules.wards]]

    def _places(self, kind: type[shapes.AtHex], actor: Character) -> list[str] | None:
        view = self._view
        hexes = kind.hexes(actor, view)
        places = [place for place in view.places.values() if place.at in hexes]
        if kind.verb == "march":
            held = (place for place in places if place.owner and place.at != actor.at)
            return self._nearest(actor, filter(self._is_contested, held))
        if issubclass(kind, BreakInOrder):
            return self._nearest(actor, filter(self._is_a_rivals, places)) or None
        return self._nearest(actor, (place for place in places if place.owner != view.kingdom))

    def _new_bases(self, actor: Character, bases: Iterable[str]) -> list[SeenPlace]:
        view = self._view
        places = [view.places[name] for name in bases if name in view.places]
        if actor.rank is Rank.AGENT:
            own_cities = (p for p in places if p.owner == view.kingdom and p.at in self._cities)
            return [*filter(self._is_a_rivals, places), *own_cities]
        if actor.rank is Rank.HIGH_PRIESTESS:
            unwell = {one.base for one in view.characters.values() if one.health is not Health.GOOD}
            return [place for place in places if view.rules.tending and place.name in unwell]
        return list(filter(self._is_contested, places))

    def _is_a_rivals(self, place: SeenPlace) -> bool:
        return place.owner not in (None, self._view.kingdom)

    def _is_contested(self, place: SeenPlace) -> bool:
        """Whether it is a place to take, or a city to keep."""
        return not place.capital and (place.owner != self._view.kingdom or place.at in self._cities)

    def _nearest(self, actor: Character, places: Iterable[SeenPlace]) -> list[str]:
        """Return the names of a few places: cities first, and then the nearest."""
        distance = self._view.map.distance
        ranked = sorted(places, key=lambda p: (p.at not in self._cities, distance(actor.at, p.at)))
        return [place.name for place in ranked[:_MOST_AIMS]]

    @cached_property
    def _cities(self) -> set[Hex]:
        return {place.at for place in self._view.places.values() if place.kind is PlaceKind.CITY}

    @cached_property
    def _chief_rivals(self) -> set[Name]:
        """Each rival's highest noble, in every place where the kingdom bids or holds a city."""
        view = self._view
        if not view.rules.conquest:
            return set()
        stakes = {one.at for one in view.characters.values() if one.rank in KING_AND_NOBLES}
        stakes |= {at for at in self._cities if view.place_at[at].owner == view.kingdom}
        chiefs: dict[tuple[str, Hex], Name] = {}
        for one in sorted(view.sighted.values(), key=lambda one: (_SENIORITY[one.rank], one.id)):
            if (
                one.at in stakes
                and one.rank in KING_AND_NOBLES
                and one.health is not Health.CRITICAL
            ):
                chiefs.setdefault((one.id.kingdom, one.at), one.id)
        return set(chiefs.values())

    @cached_property
    def _exposed(self) -> set[Hex]:
        """The hexes where a rival sees the kingdom's people, or is likely to look for them."""
        view = self._view
        if view.rules.open_map:
            return {one.at for one in view.characters.values()}
        foreign = {place.at for place in view.places.values() if self._is_a_rivals(place)}
        return self._cities | foreign | {seen.at for seen in view.sighted.values()}
