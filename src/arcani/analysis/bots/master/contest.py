"""One turn's battle and unrest in one city, as chances over who then holds it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from arcani.analysis.bots.good import chances
from arcani.intrigue.rules import Rules
from arcani.intrigue.strength import defence, resistance
from arcani.intrigue.terms import PlaceKind

Owners: TypeAlias = dict[str | None, float]
"""The chance of each owner. None is neutral."""

_NEGLIGIBLE = 0.02
_WORTH_USURPING = 0.7
"""Of the die. With less than this to spare, a noble incites instead."""


class Bidder(NamedTuple):
    kingdom: str
    power: int
    free: float
    """The chance that he is there, unharmed and trying."""
    verb: str = ""
    """Without one he usurps if he has a fair chance, and otherwise incites."""


class Keeper(NamedTuple):
    """What holds a city for one kingdom."""

    renown: int
    steward: int = 0
    unseated: float = 0
    """The chance that the steward adds nothing."""


class Stormer(NamedTuple):
    kingdom: str
    step: int
    comes: float = 1


def after_battle(
    rules: Rules, owners: Owners, stormer: Stormer, garrisons: Mapping[str, int], sabotaged: float
) -> Owners:
    """`garrisons` gives the step of each kingdom's legion in the city."""
    after = dict(owners)
    for owner, chance in owners.items():
        if owner and owner != stormer.kingdom:
            walls = defence(rules, PlaceKind.CITY, False, garrisons.get(owner))
            odds = chances.battle(rules, stormer.step, walls)
            if sabotaged:
                walls = defence(rules, PlaceKind.CITY, True, garrisons.get(owner))
                odds += sabotaged * (chances.battle(rules, stormer.step, walls) - odds)
            after[owner] -= (taken := chance * odds * stormer.comes)
            after[stormer.kingdom] = after.get(stormer.kingdom, 0) + taken
    return after


def after_unrest(
    rules: Rules,
    owners: Owners,
    bidders: Sequence[Bidder],
    keepers: Mapping[str, Keeper],
    sabotaged: float,
) -> Owners:
    after: Owners = {}
    for owner, chance in owners.items():
        if owner is None:
            ends = _race(rules.die, bidders, rules.resistance[PlaceKind.CITY])
        elif chance > _NEGLIGIBLE:
            ends = _revolt(rules, owner, bidders, keepers[owner], sabotaged)
        else:
            ends = {owner: 1}
        for end, share in ends.items():
            after[end] = after.get(end, 0) + chance * share
    return after


def _race(die: int, bidders: Sequence[Bidder], against: int) -> Owners:
    """The highest total above the resistance wins. Totals are tried from the top down."""
    ends: Owners = {}
    bidders = [one for one in bidders if one.verb != "incite" and one.power + die > against]
    open_, left = 1.0, [1.0] * len(bidders)
    for total in range(max((one.power for one in bidders), default=0) + die, against, -1):
        nobody, hits = 1.0, []
        for index, (kingdom, power, free, _) in enumerate(bidders):
            if power < total <= power + die and left[index] > 0:
                hit = min(free / die / left[index], 1)
                left[index] -= free / die
                nobody *= 1 - hit
                hits.append((kingdom, hit))
        if nobody < 1:
            each = open_ * (1 - nobody) / sum(hit for _, hit in hits)
            for kingdom, hit in hits:
                ends[kingdom] = ends.get(kingdom, 0) + hit * each
            open_ *= nobody
    ends[None] = open_
    return ends


def _revolt(
    rules: Rules, owner: str, bidders: Sequence[Bidder], keeper: Keeper, sabotaged: float
) -> Owners:
    ends: Owners = {owner: 0, None: 0}
    die, rivals = rules.die, [one for one in bidders if one.kingdom != owner]
    bare = resistance(rules, PlaceKind.CITY, sabotaged > 1 / 2, True, 0, keeper.renown)
    for steward, seated in ((keeper.steward, 1 - keeper.unseated), (0, keeper.unseated)):
        for weak, burned in ((False, 1 - sabotaged), (True, sabotaged)):
            if not (held := seated * burned):
                continue
            against = resistance(rules, PlaceKind.CITY, weak, False, steward, keeper.renown)
            doubled = resistance(rules, PlaceKind.CITY, weak, True, steward, keeper.renown)
            calm = 1.0
            for kingdom, power, free, verb in rivals:
                if verb == "incite" or not (verb or power + die * _WORTH_USURPING > bare):
                    calm *= 1 - free * min(max(power + die - against, 0), die) / die
                elif (faces := power + die - doubled) > 0:
                    taken = held * free * min(faces, die) / die
                    ends[kingdom] = ends.get(kingdom, 0) + taken
                    held -= taken
            ends[owner] += held * calm
            ends[None] += held * (1 - calm)
    return ends
