"""I31. Steal and Sabotage, and what every mission against a place shares."""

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
from arcani.intrigue.theme import ROME, Theme

if TYPE_CHECKING:
    from arcani.intrigue.events import Fact
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character, Place

_NOTHING_THERE = "No other {theme.kingdom} has a place there now, so he would find nothing."
_ELSEWHERE = (
    "These odds hold if another {theme.kingdom} has a place there. Elsewhere he finds nothing."
)


@lru_cache(mission.ODDS_KEPT)
def break_in_odds(
    rules: Rules,
    verb: str,
    level: int,
    counter: int = 0,
    inside: bool = False,
    scouted: bool = False,
    theme: Theme = ROME,
) -> Odds:
    """The odds of a mission against a place: steal, sabotage, intercept, forge or investigate.

    A guard protects people and not places, so none is counted.
    """
    row = "steal" if verb == "investigate" else verb  # I66
    stakes = mission.defended(
        rules, mission.from_chart(rules, level, row, theme), 0, counter, inside, scouted
    )
    title = f"{verb.title()} by a level {level} agent"
    return mission.mission_odds(title, f"{verb.title()}s", stakes, rules, level)


class BreakIn(NamedTuple):
    attempt: mission.Attempt
    place: Place
    owner: str

    def tell(self, turn: Turn, attacker: str, victim: str | None, **facts: Fact) -> None:
        """Report a break-in, to the owner too unless `victim` is None.

        The agent learns only the hex, since it is no sighting of the place.
        """
        at = str(self.place.at)
        self.attempt.tell_attacker(turn, attacker, at=at, **facts)
        if victim:
            self.attempt.tell_victim(
                turn, self.owner, victim, place=self.place.name, at=at, **facts
            )


class BreakInOrder(AtHex):
    __slots__ = ()

    @classmethod
    def odds_against(
        cls, rules: Rules, level: int, counter: int, edge: mission.Edge, theme: Theme = ROME
    ) -> Odds:
        return break_in_odds(rules, cls.verb, level, counter, *edge, theme)

    def odds(self, view: View) -> Odds:
        agent = view.characters[self.actor]
        edge = mission.known_edge(view, agent, self.at)
        odds = self.odds_against(view.rules, agent.level, 0, edge, view.theme)
        place = view.place_at.get(self.at)
        if not view.is_sure_of(self.at):
            return mission.as_known(odds, view.theme.fill(_ELSEWHERE))
        if place is None or place.owner in (None, view.kingdom):
            return mission.futile(odds.title, view.theme.fill(_NOTHING_THERE), "I31")
        return mission.as_known(odds)

    @classmethod
    def break_ins(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> Iterator[BreakIn]:
        for agent, order in orders:
            place = turn.place_at(order.at)
            if not turn.in_range(agent, order.at):
                turn.dismiss(order)
            elif place is None or place.owner is None or place.owner == agent.kingdom:
                turn.tell(agent.kingdom, "found-nothing", agent=agent.name, at=str(order.at))
            else:
                counter = turn.counter(place.owner, place.at)
                edge = mission.edge(turn, agent, place.at)
                odds = cls.odds_against(turn.rules, agent.level, counter, edge)
                yield BreakIn(mission.attempt(turn, agent, odds), place, place.owner)
        for attempt, plot in mission.raided(turn, cls.verb):
            if (place := turn.place_at(plot.at)) and place.owner:
                yield BreakIn(attempt, place, place.owner)


class Steal(BreakInOrder):
    __slots__ = ()
    verb = "steal"
    about = "Take {theme.gold} from whichever other {theme.kingdom} holds a place there."

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.treasuries)

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        break_ins = list(cls.break_ins(turn, orders))
        rules = turn.rules
        claims = {
            break_in: Fraction(rules.theft_per_level * break_in.attempt.agent.level)
            for break_in in break_ins
            if break_in.attempt.success
        }
        # A place gives up at most one turn's yield, and a treasury what it holds.
        claims = _shared(
            claims, lambda break_in: (break_in.place.name, rules.yields[break_in.place.kind])
        )
        claims = _shared(claims, lambda break_in: (break_in.owner, turn.gold[break_in.owner]))
        for break_in in break_ins:
            loot = int(claims.get(break_in, 0))
            turn.gold[break_in.owner] -= loot
            turn.gold[break_in.attempt.agent.kingdom] += loot
            break_in.tell(turn, "steal", "thief", gold=loot)


def _shared(
    claims: dict[BreakIn, Fraction], purse: Callable[[BreakIn], tuple[str, int]]
) -> dict[BreakIn, Fraction]:
    """Thieves at one purse (its name, and the gold in it) share a shortfall in proportion."""
    wanted: dict[tuple[str, int], Fraction] = defaultdict(Fraction)
    for break_in, claim in claims.items():
        wanted[purse(break_in)] += claim
    cut = {(name, gold): gold / total for (name, gold), total in wanted.items() if total > gold}
    return {break_in: claim * cut.get(purse(break_in), 1) for break_in, claim in claims.items()}


class Sabotage(BreakInOrder):
    __slots__ = ()
    verb = "sabotage"
    about = "Stop a foreign place's next yield, and weaken it for the next turn."
    open_to_exiles = False

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        # It acts only on a place's yield and its resistance.
        return bool(rules.has_income or rules.conquest or rules.battles)

    @classmethod
    def summary(cls, rules: Rules) -> str:
        if not rules.has_income:
            return "Weaken a foreign place for the next turn."
        return (
            cls.about if rules.conquest or rules.battles else "Stop a foreign place's next yield."
        )

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for break_in in cls.break_ins(turn, orders):
            if break_in.attempt.success:
                turn.sabotaged[break_in.place.name] |= {
                    break_in.owner,
                    break_in.attempt.agent.kingdom,
                }
            break_in.tell(turn, "sabotage", "saboteur")
