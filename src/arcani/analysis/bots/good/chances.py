"""The engine's odds, as the plain numbers that prices are multiplied by."""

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
from arcani.intrigue.terms import Health, Rank

_KEPT = 1 << 16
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


@lru_cache(_KEPT)
def assassination(
    rules: Rules, level: int, rank: Rank, health: Health, guard: int, counter: int, edge: Edge
) -> Gamble:
    odds = assassination_odds(rules, level, rank, health, guard, counter, *edge)
    return _mission(rules, level, odds)


@lru_cache(_KEPT)
def poisoning(rules: Rules, level: int, rank: Rank, guard: int, counter: int, edge: Edge) -> Gamble:
    return _mission(rules, level, poison_odds(rules, level, rank, guard, counter, *edge))


@lru_cache(_KEPT)
def break_in(rules: Rules, verb: str, level: int, counter: int, edge: Edge) -> Gamble:
    return _mission(rules, level, break_in_odds(rules, verb, level, counter, *edge))


@lru_cache(_KEPT)
def unrest(die: int, power: int, against: int) -> Gamble:
    ends = [ending(power, face, against) for face in range(1, die + 1)]
    return Gamble(*(ends.count(end) / die for end in ("won", "executed", "banished")))


@lru_cache(_KEPT)
def battle(rules: Rules, strength: int, against: int) -> float:
    return float(battle_chance(rules, strength, against))


def _mission(rules: Rules, level: int, odds: Odds) -> Gamble:
    cornered, escape = odds["cornered"].value, escape_chance(rules, level).value
    return Gamble(*map(float, (odds["success"].value, cornered * (1 - escape), cornered * escape)))
