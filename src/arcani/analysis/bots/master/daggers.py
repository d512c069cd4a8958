"""What agents do to the nobles in one city: the master's own, and those that it cannot see."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple

from arcani.analysis.bots.good import chances
from arcani.analysis.bots.master import beliefs
from arcani.analysis.bots.master.contest import Owners
from arcani.analysis.bots.master.crowd import Noble
from arcani.analysis.bots.master.options import Option
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.break_ins import Sabotage
from arcani.intrigue.orders.mission import Edge, known_edge
from arcani.intrigue.orders.shapes import AtCharacter
from arcani.intrigue.terms import Name
from arcani.intrigue.view import View

_SCOUTED = Edge(scouted=True)
_AT_THE_FIRST, _AT_THE_REST = 1.3, 0.8
"""A kingdom's highest noble draws more than his share of attacks."""
_BLOW_FOR_DOSE = 0.9
"""An assassination's chance, as a share of a poisoning's."""


class Helper(NamedTuple):
    """One of its agents who will have the city in range next turn."""

    level: int
    inside: bool


class Daggers:
    def __init__(self, view: View, city: SeenPlace) -> None:
        self._view, self._city, self._rules, self._own = view, city, view.rules, view.kingdom
        level = beliefs.FIRST_LEVEL + beliefs.LEVELS_A_TURN * view.turn
        self._level = int(min(level, beliefs.TOP_LEVEL))

    def of_rivals(
        self, present: list[Noble], owners: Owners, guards: Mapping[Name, int], counter: int
    ) -> None:
        """Each rival in the city sends its agents at the others there. The defences are its own."""
        courts: dict[str, float] = {}
        for noble in present:
            courts[noble.id.kingdom] = max(courts.get(noble.id.kingdom, 0), noble.there)
        crowd, seated = sum(noble.there for noble in present), set()
        for noble in present:
            kingdom = noble.id.kingdom
            enemies = sum(there for k, there in courts.items() if k not in (kingdom, self._own))
            first = kingdom not in seated
            seated.add(kingdom)
            if not enemies:
                continue
            attacks = beliefs.ATTACKS * enemies
            doses = attacks * beliefs.ON_THE_STEWARD * owners.get(kingdom, 0) * first
            others = attacks * (1 - beliefs.ON_THE_STEWARD * (1 - owners.get(None, 0)))
            others *= (_AT_THE_FIRST if first else _AT_THE_REST) / max(crowd - enemies, 1)
            if kingdom == self._own:
                defences = guards.get(noble.id, 0), counter, _SCOUTED
                success = chances.poisoning(self._rules, self._level, noble.rank, *defences).success
            else:
                success = self._dose(self._level, noble, _SCOUTED)
            blows = others * beliefs.DEADLY
            poisoned = _any(success, doses + others - blows)
            noble.suffer(poisoned, _any(success * _BLOW_FOR_DOSE, blows))

    def as_ordered(self, present: list[Noble], options: Sequence[Option]) -> None:
        """This turn's. One guard foils them all, so with and without him are played out apart."""
        for noble in present:
            aimed = [
                one
                for one in options
                if isinstance(order := one.idea.order, AtCharacter) and order.target == noble.id
            ]
            if aimed:
                seen = self._view.sighted[noble.id]
                bare, guarded = (self._harm(aimed, seen, guard) for guard in (0, self._level))
                noble.suffer(*map(_perhaps_guarded, bare, guarded))

    def later(
        self, present: list[Noble], owners: Owners, helpers: Sequence[Helper], scouted: float
    ) -> None:
        """In later turns its agents go for a rival's steward, or else for the strongest rivals."""
        rivals = [noble for noble in present if noble.id.kingdom != self._own]
        if len(rivals) in (0, len(present)):
            return
        if steward := next((one for one in rivals if one.id.kingdom == self._city.owner), None):
            cases = (self._unseating(steward, helpers, scouted, g) for g in (0, self._level))
            steward.suffer(_perhaps_guarded(*cases), 0)
        share = beliefs.SUPPORT * (owners.get(None, 0) + beliefs.AT_HOME * owners.get(self._own, 0))
        for index, (level, _) in enumerate(helpers):
            target = rivals[index % len(rivals)]
            target.suffer(0, share * self._dose(level, target, Edge(scouted=scouted > 1 / 2)))

    def wrecking(self, helpers: Sequence[Helper], scouted: float) -> float:
        """The chance that one of its agents sabotages the city in a later turn."""
        if not helpers or self._city.owner == self._own:
            return 0
        level, inside = helpers[len(helpers) // 2]
        odds = chances.break_in(self._rules, Sabotage.verb, level, 0, Edge(inside, scouted > 1 / 2))
        return beliefs.WRECKING * odds.success * min(len(helpers) / 3, 1)

    def _unseating(
        self, steward: Noble, helpers: Sequence[Helper], scouted: float, guard: int
    ) -> float:
        well = 1.0
        for level, inside in helpers:
            blind, cased = (
                chances.poisoning(self._rules, level, steward.rank, guard, 0, Edge(inside, seen))
                for seen in (False, True)
            )
            well *= 1 - beliefs.SUPPORT * blind.or_else(cased, scouted).success
        return 1 - well

    def _dose(self, level: int, noble: Noble, edge: Edge) -> float:
        bare = chances.poisoning(self._rules, level, noble.rank, 0, 0, edge)
        guarded = chances.poisoning(self._rules, level, noble.rank, self._level, 0, edge)
        return _perhaps_guarded(bare.success, guarded.success)

    def _harm(self, aimed: Sequence[Option], seen: Sighting, guard: int) -> tuple[float, float]:
        """The chances that he is poisoned, and that he is killed."""
        rules, well, alive = self._rules, 1.0, 1.0
        for one in aimed:
            level, ground = one.who.level, (guard, 0, known_edge(self._view, one.who, seen.at))
            if isinstance(one.idea.order, Assassinate):
                alive *= 1 - chances.assassination(rules, level, seen.rank, seen.health, *ground)[0]
            else:
                well *= 1 - chances.poisoning(rules, level, seen.rank, *ground).success
        return 1 - well, 1 - alive


def _perhaps_guarded(bare: float, guarded: float) -> float:
    return bare + beliefs.GUARDED * (guarded - bare)


def _any(success: float, attempts: float) -> float:
    """That one of so many attempts succeeds. A part of an attempt is the chance that it is made."""
    whole = int(attempts)
    return 1 - prod([1 - success] * whole) * (1 - success * (attempts - whole))
