"""Give (I43), Share (I44) and Frame (I49): the deals that name another kingdom."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from arcani.intrigue.intelligence import shown_to
from arcani.intrigue.orders.shapes import Deal
from arcani.intrigue.world import Seal
from arcani.names import hint, quote

if TYPE_CHECKING:
    from arcani.intrigue.rules import Rules
    from arcani.intrigue.terms import Name
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import World


@dataclass(frozen=True, slots=True)
class WithKingdom(Deal):
    other: str

    usage = "KINGDOM"

    @classmethod
    def read(cls, crown: Name, aim: str) -> Self:
        return cls(crown, aim)

    @classmethod
    def choices(cls, view: View) -> list[str]:
        return view.rivals

    @property
    def aim(self) -> str:
        return self.other

    @property
    def subject(self) -> str:
        return f"{self.verb} {self.other}"

    def objection(self, view: View) -> str | None:
        if self.other in view.rivals:
            return None
        if self.other == view.kingdom:
            return f"{self.other} is your own {view.theme.kingdom}. Name another."
        if any(row.kingdom == self.other for row in view.standings):
            return f"{self.other} is out of the game."
        return (
            f"There is no {view.theme.kingdom} called "
            f"{quote(self.other)}.{hint(self.other, view.rivals)}"
        )

    def holds(self, turn: Turn) -> bool:
        return turn.in_play(self.other) and self.other != self.actor.kingdom


@dataclass(frozen=True, slots=True)
class Give(WithKingdom):
    gold: int

    verb = "give"
    about = "Send {theme.gold} to another {theme.kingdom}. It learns who sent it."
    usage = "KINGDOM GOLD"

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.gifts and rules.treasuries)

    @classmethod
    def read(cls, crown: Name, aim: str) -> Self:
        other, _, gold = aim.rpartition(" ")
        return cls(crown, other, int(gold))

    @property
    def aim(self) -> str:
        return f"{self.other} {self.gold}"

    @property
    def cost(self) -> int:
        return self.gold

    def objection(self, view: View) -> str | None:
        if not _is_a_sum(self.gold):
            return f"A gift is a whole number of {view.theme.gold}, from 1."
        return WithKingdom.objection(self, view)

    def holds(self, turn: Turn) -> bool:
        return _is_a_sum(self.gold) and WithKingdom.holds(self, turn)


def _is_a_sum(gold: object) -> bool:
    return isinstance(gold, int) and not isinstance(gold, bool) and gold > 0


def deliver_gifts(turn: Turn) -> None:
    """Hand over the gifts. This follows the fees, so that no gift pays for another."""
    for gift in turn.given(Give):
        giver = gift.actor.kingdom
        turn.gold[gift.other] += gift.gold
        turn.tell(giver, "give", kingdom=gift.other, gold=gift.gold)
        turn.tell(gift.other, "gift", kingdom=giver, gold=gift.gold)


class Share(WithKingdom):
    __slots__ = ()
    verb = "share"
    about = "Show an ally what you see as this turn ends. Whoever is in it is their target too."

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.sharing)


def share_sightings(turn: Turn, world: World) -> World:
    """Show each ally what its giver sees in `world`, which has nothing shared in it yet."""
    if not (shares := turn.given(Share)):
        return world
    knowledge = dict(world.knowledge)
    for share in shares:
        giver, ally = share.actor.kingdom, share.other
        if turn.in_play(giver) and turn.in_play(ally):
            knowledge[ally] = shown_to(ally, knowledge[ally], giver, world)
            turn.tell(giver, "share", kingdom=ally)
            turn.tell(ally, "shared", kingdom=giver)
        else:
            turn.dismiss(share)
    return replace(world, knowledge=knowledge)


class Frame(WithKingdom):
    __slots__ = ()
    verb = "frame"
    about = "Spend a forged seal, so that this turn's attacks leave clues to its owner."

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        # Where no true clue is ever left, a planted one would fool nobody.
        return bool(rules.forgeries and rules.clue)

    @classmethod
    def choices(cls, view: View) -> list[str]:
        return list(view.seals)

    @property
    def subject(self) -> str:
        return self.verb

    def objection(self, view: View) -> str | None:
        if (fault := WithKingdom.objection(self, view)) or self.other in view.seals:
            return fault
        return (
            f"You do not hold the seal of {self.other}. "
            f"{view.theme.An_agent} must forge it the turn before."
        )

    def holds(self, turn: Turn) -> bool:
        return Seal(self.actor.kingdom, self.other) in turn.opening.seals


def plant_clues(turn: Turn) -> None:
    for frame in turn.given(Frame):
        turn.frames[frame.actor.kingdom] = frame.other
        turn.tell(frame.actor.kingdom, "frame", kingdom=frame.other)
