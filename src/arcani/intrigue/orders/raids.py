"""I31. Steal and Sabotage."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Self

from arcani.chance.odds import Odds
from arcani.intrigue.orders import mission
from arcani.intrigue.orders.shapes import AtHex
from arcani.intrigue.rules import Rules

if TYPE_CHECKING:
    from arcani.intrigue.events import Fact
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character, Place

_DEEDS = {"steal": "Steals", "sabotage": "Sabotages"}
_NOTHING_THERE = "No other kingdom has a place there now, so he would find nothing."
_ELSEWHERE = "These odds hold if another kingdom has a place there. Elsewhere he finds nothing."


@lru_cache(mission.ODDS_KEPT)
def raid_odds(rules: Rules, verb: str, level: int, counter: int = 0) -> Odds:
    """`verb` is `steal` or `sabotage`. A guard protects people, not places."""
    stakes = mission.defended(rules, mission.from_chart(rules, level, verb), 0, counter)
    title = f"{verb.title()} by a level {level} agent"
    return mission.mission_odds(title, _DEEDS[verb], stakes, rules, level)


class _Raid(NamedTuple):
    attempt: mission.Attempt
    place: Place
    owner: str

    def tell(self, turn: Turn, attacker: str, victim: str, **facts: Fact) -> None:
        """The raider names only the hex, since a raid is no sighting of the place."""
        at = str(self.place.at)
        self.attempt.tell_attacker(turn, attacker, at=at, **facts)
        self.attempt.tell_victim(turn, self.owner, victim, place=self.place.name, at=at, **facts)


class _RaidOrder(AtHex):
    __slots__ = ()

    def odds(self, view: View) -> Odds:
        odds = raid_odds(view.rules, self.verb, view.characters[self.actor].level)
        place = view.place_at.get(self.at)
        if not view.is_sure_of(self.at):
            return mission.as_known(odds, _ELSEWHERE)
        if place is None or place.owner in (None, view.kingdom):
            return mission.futile(odds.title, _NOTHING_THERE, "I31")
        return mission.as_known(odds)

    @classmethod
    def raids(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> Iterator[_Raid]:
        for agent, order in orders:
            place = turn.place_at(order.at)
            if not turn.in_range(agent, order.at):
                turn.dismiss(order)
            elif place is None or place.owner is None or place.owner == agent.kingdom:
                turn.tell(agent.kingdom, "found-nothing", agent=agent.name, at=str(order.at))
            else:
                odds = raid_odds(
                    turn.rules, cls.verb, agent.level, turn.counter(place.owner, place.at)
                )
                yield _Raid(mission.attempt(turn, agent, odds), place, place.owner)


class Steal(_RaidOrder):
    __slots__ = ()
    verb = "steal"
    about = "Take gold from whichever other kingdom holds a place in the hex."

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        raids = list(cls.raids(turn, orders))
        rules = turn.rules
        claims = {
            raid: Fraction(rules.theft_per_level * raid.attempt.agent.level)
            for raid in raids
            if raid.attempt.success
        }
        # A place gives up at most one turn's yield, and a treasury what it holds.
        claims = _shared(claims, lambda raid: (raid.place.name, rules.yields[raid.place.kind]))
        claims = _shared(claims, lambda raid: (raid.owner, turn.gold[raid.owner]))
        for raid in raids:
            loot = int(claims.get(raid, 0))
            turn.gold[raid.owner] -= loot
            turn.gold[raid.attempt.agent.kingdom] += loot
            raid.tell(turn, "steal", "thief", gold=loot)


def _shared(
    claims: dict[_Raid, Fraction], purse: Callable[[_Raid], tuple[str, int]]
) -> dict[_Raid, Fraction]:
    """Thieves at one purse (its name, and the gold in it) share a shortfall in proportion."""
    wanted: dict[tuple[str, int], Fraction] = defaultdict(Fraction)
    for raid, claim in claims.items():
        wanted[purse(raid)] += claim
    cut = {(name, gold): gold / total for (name, gold), total in wanted.items() if total > gold}
    return {raid: claim * cut.get(purse(raid), 1) for raid, claim in claims.items()}


class Sabotage(_RaidOrder):
    __slots__ = ()
    verb = "sabotage"
    about = "Stop a foreign place's next yield, and weaken it for the next turn."

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for raid in cls.raids(turn, orders):
            if raid.attempt.success:
                turn.sabotaged[raid.place.name] |= {raid.owner, raid.attempt.agent.kingdom}
            raid.tell(turn, "sabotage", "saboteur")
