"""I45. Bounty."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from arcani.intrigue.knowledge import Price
from arcani.intrigue.orders.shapes import Deal, unknown
from arcani.intrigue.terms import Name
from arcani.intrigue.world import Pledge

if TYPE_CHECKING:
    from arcani.intrigue.events import Fact
    from arcani.intrigue.rules import Rules
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View


@dataclass(frozen=True, slots=True)
class Bounty(Deal):
    head: Name
    gold: int

    verb = "bounty"
    about = "Put a price on a head, for whoever's {theme.agent} kills him. Nobody learns who pays."
    usage = "NAME GOLD"

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.bounty_turns and rules.treasuries)

    @classmethod
    def read(cls, crown: Name, aim: str) -> Self:
        head, _, gold = aim.rpartition(" ")
        return cls(crown, Name.parse(head), int(gold))

    @classmethod
    def choices(cls, view: View) -> list[str]:
        return list(map(str, view.sighted))

    @property
    def aim(self) -> str:
        return f"{self.head} {self.gold}"

    @property
    def cost(self) -> int:
        return self.gold

    @property
    def subject(self) -> str:
        return f"{self.verb} {self.head}"

    def objection(self, view: View) -> str | None:
        if self.head in view.characters:
            return f"{self.head.name} is one of your own. A bounty is on a foreign head."
        if self.head not in view.sighted:
            return unknown(str(self.head), view.sighted)
        if not self._is_enough(view.rules):
            return (
                f"A bounty is a whole number of {view.theme.gold}, "
                f"from {least_bounty(view.rules):,}."
            )
        return None

    def holds(self, turn: Turn) -> bool:
        # Not whether he still lives, since announcing the price or not would betray that.
        seen = turn.opening.knowledge[self.actor.kingdom].characters.get(self.head)
        return bool(seen and seen.turn == turn.opening.turn) and self._is_enough(turn.rules)

    def _is_enough(self, rules: Rules) -> bool:
        whole = isinstance(self.gold, int) and not isinstance(self.gold, bool)
        return whole and self.gold >= least_bounty(rules)


def least_bounty(rules: Rules) -> int:
    return max(1, int(rules.least_bounty))


def announce_bounties(turn: Turn) -> None:
    """Announce this turn's bounties, as one sum a head so that nobody can count the payers."""
    if not (bounties := turn.given(Bounty)):
        return
    last_turn = turn.opening.turn + int(turn.rules.bounty_turns)
    sums: Counter[Name] = Counter()
    for bounty in bounties:
        payer = bounty.actor.kingdom
        turn.pledges.append(Pledge(bounty.head, payer, bounty.gold, last_turn))
        turn.tell(payer, "bounty", gold=bounty.gold, **_named(bounty.head))
        sums[bounty.head] += bounty.gold
    prices = [Price(head, gold, last_turn) for head, gold in sorted(sums.items())]
    for price in prices:
        turn.tell(None, "price", gold=price.gold, until=last_turn, **_named(price.head))
    for kingdom, knew in turn.knowledge.items():
        turn.knowledge[kingdom] = replace(knew, prices=(*knew.prices, *prices))


def settle_bounties(turn: Turn) -> None:
    """Pay the killers, and give back what nobody can earn any more."""
    earned: Counter[tuple[str, Name]] = Counter()
    standing = []
    for pledge in sorted(turn.pledges):
        killers = turn.killers.get(pledge.head, [])
        dead = not (turn.is_alive(pledge.head) or turn.is_held(pledge.head))
        if turn.rules.bounty_notice and pledge not in turn.opening.pledges:
            killers = []  # they cannot have known of it
        if not dead and pledge.last_turn > turn.opening.turn:
            standing.append(pledge)
            continue
        each = pledge.gold // len(killers) if killers else 0
        for killer in killers:
            earned[killer, pledge.head] += each
        back = pledge.gold - each * len(killers)
        turn.gold[pledge.payer] += back
        why = "claimed" if killers else "dead" if dead else "unclaimed"
        turn.tell(pledge.payer, "bounty-over", why=why, gold=back, **_named(pledge.head))
        if dead:
            turn.forget(pledge.payer, pledge.head)
    for (killer, head), gold in earned.items():
        turn.gold[killer] += gold
        turn.tell(killer, "blood-money", gold=gold, **_named(head))
    turn.pledges = standing


def prices_known(turn: Turn, kingdom: str) -> tuple[Price, ...]:
    """The bounties that a kingdom thinks stand: in time, and on nobody it knows to be dead."""

    def stands(price: Price) -> bool:
        head = price.head
        if turn.is_held(head):
            gone = False
        elif head.kingdom == kingdom and not turn.is_alive(head):
            gone = True
        else:
            gone = head in turn.forgotten[kingdom] or not turn.in_play(head.kingdom)
        return not gone and price.last_turn > turn.opening.turn

    return tuple(sorted(filter(stands, turn.knowledge[kingdom].prices)))


def _named(head: Name) -> dict[str, Fact]:
    return {"target": head.name, "kingdom": head.kingdom}
