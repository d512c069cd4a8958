"""The engine's odds, as the plain numbers that prices are multiplied by."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from arcani.chance import Odds
from arcani.intrigue.battles import battle_chance
from arcani.intrigue.orders.assassinate import assassination_odds
from arcani.intrigue.orders.break_ins import break_in_odds
from arcani.intrigue.orders.mission import Edge, escape_chance
from arcani.intrigue.orders.poison import poison_odds
from arcani.intrigue.orders.unrest import ending
from arcani.intrigue.rules import Rules
from arcani.intrigue.strength import resistance
from arcani.intrigue.terms import Health, PlaceKind, Rank

KEPT = 1 << 16
"""Far more than the engine keeps, since these are three floats each."""


class Gamble(NamedTuple):
    success: float
    death: float
    setback: float
    """That an agent is cornered and escapes, or that a noble is sent home."""

    def or_else(self, other: "Gamble", share: float) -> "Gamble":
        """The other one, that share of the time."""
        return Gamble(
            self.success + share * (other.success - self.success),
            self.death + share * (other.death - self.death),
            self.setback + share * (other.setback - self.setback),
        )


@lru_cache(KEPT)
def assassination(
    rules: Rules, level: int, rank: Rank, health: Health, guard: int, counter: int, edge: Edge
) -> Gamble:
    odds = assassination_odds(rules, level, rank, health, guard, counter, *edge)
    return _mission(rules, level, odds)


@lru_cache(KEPT)
def poisoning(rules: Rules, level: int, rank: Rank, guard: int, counter: int, edge: Edge) -> Gamble:
    return _mission(rules, level, poison_odds(rules, level, rank, guard, counter, *edge))


@lru_cache(KEPT)
def attacks(
    rules: Rules, level: int, rank: Rank, health: Health, guard: int, share: float, edge: Edge
) -> tuple[Gamble, Gamble]:
    """A poisoning and an assassination of someone who has that guard, that share of the time."""
    dose = poisoning(rules, level, rank, 0, 0, edge)
    blow = assassination(rules, level, rank, health, 0, 0, edge)
    if share:
        dose = dose.or_else(poisoning(rules, level, rank, guard, 0, edge), share)
        blow = blow.or_else(assassination(rules, level, rank, health, guard, 0, edge), share)
    return dose, blow


@lru_cache(KEPT)
def break_in(rules: Rules, verb: str, level: int, counter: int, edge: Edge) -> Gamble:
    return _mission(rules, level, break_in_odds(rules, verb, level, counter, *edge))


@lru_cache(KEPT)
def unrest(die: int, power: int, against: int) -> Gamble:
    ends = [ending(power, face, against) for face in range(1, die + 1)]
    return Gamble(*(ends.count(end) / die for end in ("won", "executed", "banished")))


resistance_of = lru_cache(KEPT)(resistance)


@lru_cache(KEPT)
def claim(rules: Rules, power: int, kind: PlaceKind) -> float:
    """The chance that a noble usurps a neutral place."""
    return unrest(rules.die, power, rules.resistance[kind]).success


@lru_cache(KEPT)
def battle(rules: Rules, strength: int, against: int) -> float:
    return float(battle_chance(rules, strength, against))


def _mission(rules: Rules, level: int, odds: Odds) -> Gamble:
    return Gamble(float(odds["success"].value), *_fates(rules, level, odds["cornered"].value))


@lru_cache(KEPT)
def _fates(rules: Rules, level: int, cornered: Fraction) -> tuple[float, float]:
    """The chances that an agent is cornered and killed, and that he is cornered and escapes."""
    escape = escape_chance(rules, level).value
    return float(cornered * (1 - escape)), float(cornered * escape)
