"""Counter: I25 and I50. What it is worth against a mission is in `mission`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from arcani.chance.odds import Chance, Odds, Origin, percent
from arcani.errors import Refused
from arcani.intrigue.orders.mission import ODDS_KEPT
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.rules import Rules, check_level
from arcani.intrigue.terms import Rank
from arcani.intrigue.theme import ROME, Theme

if TYPE_CHECKING:
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character


@lru_cache(ODDS_KEPT)
def uncovering_odds(rules: Rules, level: int, spy: int, theme: Theme = ROME) -> Odds:
    """I50. The chance that a counter-spy finds a foreign agent of level `spy` in his hex."""
    if not rules.uncover:
        raise Refused(
            "In these rules Counter uncovers nobody. "
            "It does in edition 2, and in a spies-only campaign."
        )
    base, skill = rules.uncover, rules.uncover_per_level
    chance = Chance.of(
        percent(base), f"A foreign {theme.agent} based where he is", base.origin, "I50"
    )
    if lead := check_level(level, "A counter-spy's") - check_level(spy):
        chance = chance.plus(skill * lead, f"Level {level} against {spy}", skill.origin, "I50")
    title = f"Counter by a level {level} agent, against a level {spy} spy"
    return Odds(title, {"uncovered": chance.bounded(Origin.HOUSE, "I50")})


class Counter(Order):
    __slots__ = ()
    verb = "counter"
    about = "Hunt spies where he is this turn, protecting your characters and place there."

    @classmethod
    def summary(cls, rules: Rules) -> str:
        if rules.uncover:
            return cls.about
        return "Hinder foreign missions against your characters and place where he is, this turn."

    def odds(self, view: View) -> Odds | None:
        if not view.rules.uncover:
            return None
        level = view.characters[self.actor].level
        odds = uncovering_odds(view.rules, level, level, view.theme)
        note = (
            f"That is for a foreign {view.theme.agent} of his own level who lives here, "
            "if there is one. "
            f"Each level between them is worth {view.rules.uncover_per_level} points."
        )
        return Odds(odds.title, odds.chances, notes=(note,))

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for agent, _ in orders:
            turn.counters[agent.kingdom, agent.at].append(agent.id)
            turn.tell(agent.kingdom, "counter", agent=agent.name, at=str(agent.at))
        if turn.rules.uncover:
            _uncover(turn)


def _uncover(turn: Turn) -> None:
    """Roll to uncover foreign agents. The roll is the spy's own, the same whoever hunts him."""
    hunted = {at for _, at in turn.counters}
    for spy in turn.characters.values():
        if spy.at not in hunted or spy.rank is not Rank.AGENT or not spy.alive:
            continue
        for kingdom in turn.kingdoms:
            if kingdom == spy.kingdom or not (level := turn.counter(kingdom, spy.at)):
                continue
            chance = uncovering_odds(turn.rules, level, spy.level)["uncovered"]
            if turn.passes(chance, spy.id, f"uncovered by {kingdom}"):
                turn.spotted[kingdom].add(spy.id)
                turn.tell(kingdom, "uncovered", agent=spy.name, kingdom=spy.kingdom, at=str(spy.at))
