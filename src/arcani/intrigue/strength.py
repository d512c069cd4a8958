"""I33, I34, I53 to I55 and I58. What nobles, leaders and places add to a die."""

from collections.abc import Iterable
from typing import TypeVar

from arcani.intrigue.healing import SEVERITY
from arcani.intrigue.knowledge import Sighting
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import COMMAND, NOBLES, Health, PlaceKind, Rank
from arcani.intrigue.world import Character

_Person = TypeVar("_Person", bound=Character | Sighting)
_PRECEDENCE = {rank: order for order, rank in enumerate((Rank.KING, *NOBLES))}


def power_of(rules: Rules, rank: Rank, health: Health = Health.GOOD, following: int = 0) -> int:
    """The power of a King or noble, with the points of his kingdom's `following` (I33, I55)."""
    return max(0, rules.power[rank] + following - rules.weakness * SEVERITY[health])


def renown_of(rules: Rules, cities: int, turn: int) -> int:
    """What that many cities add to their kingdom's bids and places on a turn (I58)."""
    return rules.renown * cities if turn >= rules.renown_from else 0


def following_of(rules: Rules, cities: int, turn: int) -> int:
    """What a kingdom with that many cities adds to its nobles' bids on a turn (I58, I70)."""
    return renown_of(rules, cities, turn) if cities else int(rules.rising)


def step_of(rules: Rules, rank: Rank, health: Health = Health.GOOD) -> int:
    """What a leader or King adds to the die in battle, or 0 for anyone else (I34, I55)."""
    return max(0, COMMAND.get(rank, 0) - rules.weakness * SEVERITY[health])


def steward_among(rules: Rules, present: Iterable[_Person]) -> _Person | None:
    """The steward among a kingdom's people in its own place: the highest in rank (I53)."""
    nobles = (one for one in present if one.rank in _PRECEDENCE and rules.steward)
    if rules.deputies:
        nobles = (one for one in nobles if one.health is not Health.CRITICAL)
    return min(nobles, key=lambda one: (_PRECEDENCE[one.rank], one.id), default=None)


def stewardship(rules: Rules, steward: Character | Sighting | None) -> int:
    """What a steward adds to the resistance, unless he is poisoned this turn (I53)."""
    if steward is None or steward.health is Health.CRITICAL:
        return 0
    return steward_points(rules, steward.rank, steward.health)


def steward_points(rules: Rules, rank: Rank, health: Health = Health.GOOD) -> int:
    return power_of(rules, rank, health) * rules.steward // 100


def resistance(
    rules: Rules,
    kind: PlaceKind,
    sabotaged: bool = False,
    doubled: bool = False,
    steward: int = 0,
    renown: int = 0,
) -> int:
    """What a noble must exceed to Incite or Usurp a place (I33).

    Sabotage and a steward's points come before any doubling, and its owner's renown after.
    """
    points = max(0, rules.resistance[kind] - rules.sabotage_weakening * sabotaged) + steward
    return points * (rules.usurp_factor if doubled else 1) + renown


def defence(rules: Rules, kind: PlaceKind, sabotaged: bool, garrison: int | None) -> int:
    """I34, I54. A place's strength in battle. `garrison` is the step of its owner's legion."""
    walls = resistance(rules, kind, sabotaged)
    return walls if garrison is None else garrison + walls * rules.walls
