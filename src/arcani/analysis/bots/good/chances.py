"""The engine's odds, as the plain numbers that prices are multiplied by."""

from functools import lru_cache
from typing import NamedTuple

from arcani.chance import Odds
from arcani.intrigue.battles import battle_chance
from arcani.intrigue.orders.assassinate import assassination_odds
from arcani.intrigue.orders.break_ins import raid_odds
from arcani.intrigue.orders.mission import ODDS_KEPT, escape_chance
from arcani.intrigue.orders.poison import poison_odds
from arcani.intrigue.orders.unrest import ENDINGS, unrest_odds
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Health, PlaceKind, Rank


class Gamble(NamedTuple):
    success: float
    death: float


@lru_cache(ODDS_KEPT)
def assassination(rules: Rules, level: int, rank: Rank, health: Health) -> Gamble:
    return _mission(rules, level, assassination_odds(rules, level, rank, health))


@lru_cache(ODDS_KEPT)
def poisoning(rules: Rules, level: int, rank: Rank, guard: int = 0, counter: int = 0) -> Gamble:
    return _mission(rules, level, poison_odds(rules, level, rank, guard, counter))


@lru_cache(ODDS_KEPT)
def raid(rules: Rules, verb: str, level: int, counter: int = 0) -> Gamble:
    return _mission(rules, level, raid_odds(rules, verb, level, counter))


@lru_cache(ODDS_KEPT)
def unrest(
    rules: Rules, verb: str, rank: Rank, kind: PlaceKind, foreign: bool, sabotaged: bool = False
) -> Gamble:
    odds = unrest_odds(rules, verb, rank, kind, foreign, sabotaged)
    return Gamble(float(odds["success"].value), float(odds.outcomes[ENDINGS["executed"]]))


@lru_cache(ODDS_KEPT)
def battle(rules: Rules, strength: int, against: int) -> float:
    return float(battle_chance(rules, strength, against))


def _mission(rules: Rules, level: int, odds: Odds) -> Gamble:
    caught = odds["cornered"].value * (1 - escape_chance(rules, level).value)
    return Gamble(float(odds["success"].value), float(caught))
