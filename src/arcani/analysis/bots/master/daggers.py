"""What agents do to the nobles in one city: the master's own, and those that it cannot see."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple, TypeAlias

from arcani.analysis.bots.good import chances
from arcani.analysis.bots.master import beliefs
from arcani.analysis.bots.master.contest import NEGLIGIBLE, Owners
from arcani.analysis.bots.master.crowd import Noble
from arcani.analysis.bots.master.options import Option
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.break_ins import Sabotage
from arcani.intrigue.orders.mission import Edge, known_edge
from arcani.intrigue.orders.shapes import AtCharacter
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Health, Name, Rank
from arcani.intrigue.view import View

_BLIND, _SCOUTED = Edge(), Edge(scouted=True)

_Defences: TypeAlias = tuple[tuple[float, int, int], ...]
"""Those that a rival's noble may have: how often, a guard's level and a counter-spy's."""


class Helper(NamedTuple):
    """One of its agents who will have the city in range next turn."""

    level: int
    inside: bool


class Daggers:
    def __init__(self, view: View, city: SeenPlace) -> None:
        self._view, self._city, self._rules, self._own = view, city, view.rules, view.kingdom
        level = beliefs.FIRST_LEVEL + beliefs.LEVELS_A_TURN * view.turn * (
            1 + view.rules.assassin_levels
        )
        self._level = int(min(level, beliefs.TOP_LEVEL))
        self._keenness = 1 + beliefs.KEENER * view.rules.casing
        self._stewards, self._others = (
            tuple((share, self._level * guard, self._level * spy) for share, guard, spy in kinds)
            for kinds in (beliefs.STEWARDS_DEFENCES, beliefs.OTHERS_DEFENCES)
        )

    def of_rivals(
        self, present: list[Noble], owners: Owners, guards: Mapping[Name, int], counter: int
    ) -> None:
        """Each rival in the city sends its agents at the others there. The defences are its own."""
        courts: dict[str, float] = {}
        for noble in present:
            courts[noble.id.kingdom] = max(courts.get(noble.id.kingdom, 0), noble.there)
        rivals = sum(courts.values()) - courts.get(self._own, 0)
        neutral, seated = owners.get(None, 0), set()
        for noble in present:
            kingdom = noble.id.kingdom
            enemies = rivals if kingdom == self._own else rivals - courts[kingdom]
            first = kingdom not in seated
            seated.add(kingdom)
            if enemies < NEGLIGIBLE:
                continue
            if kingdom == self._own:
                guard = guards.get(noble.id, 0)
                dose, blow = _attack(self._rules, self._level, noble.rank, guard, counter, _SCOUTED)
            else:
                dose, blow = self._on_rival(self._level, noble, _SCOUTED)
            holds, attacks = owners.get(kingdom, 0), enemies * self._keenness
            doses, blows = _aimed_at(first, holds, neutral)
            noble.suffer(_any(dose, attacks * doses), _any(blow, attacks * blows))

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
                poisoned = killed = 0.0
                for share, guard, counter in self._defences(noble):
                    dosed, dead = self._harm(aimed, seen, guard, counter)
                    poisoned, killed = poisoned + share * dosed, killed + share * dead
                noble.suffer(poisoned, killed)

    def later(
        self, present: list[Noble], owners: Owners, helpers: tuple[Helper, ...], scouted: float
    ) -> None:
        """In later turns its agents go for a rival's steward, or else for the strongest rivals."""
        rivals = [noble for noble in present if noble.id.kingdom != self._own]
        if len(rivals) in (0, len(present)):
            return
        if steward := next((one for one in rivals if one.id.kingdom == self._city.owner), None):
            unseated = _unseating(self._rules, steward.rank, helpers, scouted, self._stewards)
            steward.suffer(unseated * owners.get(steward.id.kingdom, 0), 0)
        share = beliefs.SUPPORT * (owners.get(None, 0) + beliefs.AT_HOME * owners.get(self._own, 0))
        for index, (level, _) in enumerate(helpers):
            target = rivals[index % len(rivals)]
            dose, blow = self._on_rival(level, target, _SCOUTED if scouted > 1 / 2 else _BLIND)
            target.suffer(share * dose / 2, share * blow / 2)

    def wrecking(self, helpers: tuple[Helper, ...], scouted: float) -> float:
        """The chance that one of its agents sabotages the city in a later turn."""
        if not helpers or self._city.owner == self._own:
            return 0
        level, inside = helpers[len(helpers) // 2]
        odds = chances.break_in(self._rules, Sabotage.verb, level, 0, Edge(inside, scouted > 1 / 2))
        return beliefs.WRECKING * odds.success * min(len(helpers) / 3, 1)

    def _defences(self, noble: Noble) -> _Defences:
        return self._stewards if noble.id.kingdom == self._city.owner else self._others

    def _on_rival(self, level: int, noble: Noble, edge: Edge) -> tuple[float, float]:
        return _attack_unseen(self._rules, level, noble.rank, self._defences(noble), edge)

    def _harm(
        self, aimed: Sequence[Option], seen: Sighting, guard: int, counter: int
    ) -> tuple[float, float]:
        """The chances that he is poisoned, and that he is killed."""
        rules, well, alive = self._rules, 1.0, 1.0
        for one in aimed:
            level, ground = (
                one.who.level,
                (guard, counter, known_edge(self._view, one.who, seen.at)),
            )
            if isinstance(one.idea.order, Assassinate):
                alive *= 1 - chances.assassination(rules, level, seen.rank, seen.health, *ground)[0]
            else:
                well *= 1 - chances.poisoning(rules, level, seen.rank, *ground).success
        return 1 - well, 1 - alive


def _aimed_at(first: bool, holds: float, neutral: float) -> tuple[float, float]:
    """Each rival's doses and blows at a noble, by how likely the city is his side's or neutral."""
    steward, besieger = beliefs.ON_A_STEWARD, beliefs.ON_A_BESIEGER
    claimant = beliefs.ON_A_FIRST_CLAIMANT if first else beliefs.ON_A_CLAIMANT
    keeps, foreign = holds * first, 1 - holds - neutral
    return (
        keeps * steward[0] + neutral * claimant[0] + foreign * besieger[0],
        keeps * steward[1] + neutral * claimant[1] + foreign * besieger[1],
    )


@lru_cache(chances.KEPT)
def _attack(
    rules: Rules, level: int, rank: Rank, guard: int, counter: int, edge: Edge
) -> tuple[float, float]:
    """The chances that a dose succeeds, and that a blow does."""
    dose = chances.poisoning(rules, level, rank, guard, counter, edge)
    blow = chances.assassination(rules, level, rank, Health.GOOD, guard, counter, edge)
    return dose.success, blow.success


@lru_cache(chances.KEPT)
def _attack_unseen(
    rules: Rules, level: int, rank: Rank, defences: _Defences, edge: Edge
) -> tuple[float, float]:
    """The same, on average over defences that cannot be seen."""
    doses = blows = 0.0
    for share, guard, counter in defences:
        dose, blow = _attack(rules, level, rank, guard, counter, edge)
        doses, blows = doses + share * dose, blows + share * blow
    return doses, blows


@lru_cache(chances.KEPT)
def _unseating(
    rules: Rules, rank: Rank, helpers: tuple[Helper, ...], scouted: float, defences: _Defences
) -> float:
    """The chance that one of these agents poisons a steward."""
    unseated = 0.0
    for share, guard, counter in defences:
        well = 1.0
        for level, inside in helpers:
            blind, cased = (
                chances.poisoning(rules, level, rank, guard, counter, Edge(inside, seen))
                for seen in (False, True)
            )
            free = beliefs.FROM_INSIDE if inside else beliefs.SUPPORT
            well *= 1 - free * blind.or_else(cased, scouted).success
        unseated += share * (1 - well)
    return unseated


def _any(success: float, attempts: float) -> float:
    """That one of so many attempts succeeds. A part of an attempt is the chance that it is made."""
    whole = int(attempts)
    return 1 - prod([1 - success] * whole) * (1 - success * (attempts - whole))
