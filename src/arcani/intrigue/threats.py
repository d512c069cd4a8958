"""How likely the rivals in a kingdom's sight are to take its cities, from its view alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import TypeVar

from arcani.hexes import Hex
from arcani.intrigue.battles import battle_chance
from arcani.intrigue.healing import on_arrival
from arcani.intrigue.knowledge import SeenLegion, SeenPlace, Sighting
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.orders.unrest import unrest_odds
from arcani.intrigue.strength import defence, step_of, steward_among, stewardship
from arcani.intrigue.terms import COMMAND, Health, PlaceKind
from arcani.intrigue.view import View
from arcani.intrigue.world import Character

_Piece = TypeVar("_Piece", Sighting, SeenLegion)


@dataclass(frozen=True, kw_only=True)
class Threat:
    """One rival's chances against one city, with his nobles or with his legions."""

    city: str
    at: Hex
    kingdom: str
    turn: int
    """When the city could fall: this turn if they are there, and the next if they can get there."""
    by: tuple[str, ...]
    chances: dict[str, Fraction]
    """For `usurp` and `incite`, that one succeeds if all of them try. For `battle`, by dice."""
    steward: str | None
    if_poisoned: dict[str, Fraction]
    """The chances if the steward is poisoned on that turn. Empty if no steward counts."""

    @property
    def risk(self) -> Fraction:
        """The chance that the city is lost, if the rival chooses his best order."""
        return max(self.chances.values())

    @property
    def worst_risk(self) -> Fraction:
        return max([self.risk, *self.if_poisoned.values()])


def threats_to(view: View) -> tuple[Threat, ...]:
    """Return the threats to each of the kingdom's cities, the soonest and likeliest first."""
    if view.outcome:
        return ()
    threats = [
        threat
        for city in view.places.values()
        if city.kind is PlaceKind.CITY and city.owner == view.kingdom and not city.capital
        for threat in (*_by_nobles(view, city), *_by_legions(view, city))
    ]
    return tuple(sorted(threats, key=lambda t: (t.city, t.turn, -t.risk, -t.worst_risk, t.kingdom)))


def _by_nobles(view: View, city: SeenPlace) -> Iterator[Threat]:
    if not view.rules.conquest:
        return
    nobles = [
        one
        for one in view.sighted.values()
        if one.rank in KING_AND_NOBLES and one.health is not Health.CRITICAL
        if city.at in view.in_range(one.at)
    ]
    for (kingdom, turn), bidders in _by_rival_and_turn(view, city, nobles).items():
        present = (one for one in view.characters.values() if one.at == city.at)
        steward = steward_among(view.rules, _as_on(turn, view, city, present))
        points = stewardship(view.rules, steward)
        arrived = _as_on(turn, view, city, bidders)
        yield Threat(
            city=city.name,
            at=city.at,
            kingdom=kingdom,
            turn=turn,
            by=tuple(one.id.name for one in bidders),
            chances=_bids(view, city, turn, arrived, points),
            steward=steward.id.name if steward and points else None,
            if_poisoned=_bids(view, city, turn, arrived, 0) if points else {},
        )


def _bids(
    view: View, city: SeenPlace, turn: int, nobles: Sequence[Sighting], steward: int
) -> dict[str, Fraction]:
    """Return the chance that at least one of the nobles succeeds, for each order."""

    def chance(verb: str, noble: Sighting) -> Fraction:
        odds = unrest_odds(
            view.rules,
            verb,
            noble.rank,
            city.kind,
            sabotaged=_is_sabotaged(view, city, turn),
            health=noble.health,
            steward=steward,
            cities=view.cities_of(noble.id.kingdom),
            owners_cities=view.cities_of(view.kingdom),
            turn=turn,
        )
        return odds["success"].value

    return {
        verb: 1 - prod((1 - chance(verb, noble) for noble in nobles), start=Fraction(1))
        for verb in ("usurp", "incite")
    }


def _by_legions(view: View, city: SeenPlace) -> Iterator[Threat]:
    rules = view.rules
    if not rules.battles:
        return
    near = [one for one in view.sighted_legions if one.at == city.at or _can_march(view, one, city)]
    own = {name.name for name, legion in view.legions.items() if legion.at == city.at}
    defenders = [one for one in view.characters.values() if one.base in own]
    for (kingdom, turn), legions in _by_rival_and_turn(view, city, near).items():
        leaders = [one for legion in legions for one in _leaders(view, legion)]
        attack = _best_step(view, _as_on(turn, view, city, leaders))
        garrison = _best_step(view, _as_on(turn, view, city, defenders)) if own else None
        against = defence(rules, city.kind, _is_sabotaged(view, city, turn), garrison)
        yield Threat(
            city=city.name,
            at=city.at,
            kingdom=kingdom,
            turn=turn,
            by=tuple(legion.id.name for legion in legions),
            chances={"battle": battle_chance(rules, attack, against)},
            steward=None,
            if_poisoned={},
        )


def _can_march(view: View, legion: SeenLegion, city: SeenPlace) -> bool:
    led = any(one.health is not Health.CRITICAL for one in _leaders(view, legion))
    return led and city.at in view.map.reach(legion.at, view.rules.march)


def _leaders(view: View, legion: SeenLegion) -> list[Sighting]:
    seen = view.sighted.values()
    return [one for one in seen if (one.id.kingdom, one.base) == legion.id and one.rank in COMMAND]


def _best_step(view: View, people: Iterable[Sighting]) -> int:
    return max((step_of(view.rules, one.rank, one.health) for one in people), default=0)


def _is_sabotaged(view: View, city: SeenPlace, turn: int) -> bool:
    return turn == view.turn and city.at in view.knowledge.sabotaged


def _by_rival_and_turn(
    view: View, city: SeenPlace, pieces: Iterable[_Piece]
) -> dict[tuple[str, int], list[_Piece]]:
    """Group pieces by their kingdom, and the first turn on which they can strike at the city."""
    groups: dict[tuple[str, int], list[_Piece]] = defaultdict(list)
    for piece in pieces:
        turn = view.turn if piece.at == city.at else view.turn + 1
        if turn == view.turn or not view.terms or turn <= view.terms.last_turn:
            groups[piece.id.kingdom, turn].append(piece)
    return groups


def _as_on(
    turn: int, view: View, city: SeenPlace, people: Iterable[Sighting | Character]
) -> list[Sighting]:
    """Return people as they would be in the city on that turn: healed, or tired by the journey."""

    def health(one: Sighting | Character) -> Health:
        if turn == view.turn:
            return one.health
        return on_arrival(view.rules, one, view.map.distance(one.at, city.at))

    return [Sighting(one.id, one.rank, one.base, city.at, health(one), turn) for one in people]
