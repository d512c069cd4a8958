"""I30. Recon always works and carries no risk. What it sees is in `intelligence`."""

from collections.abc import Iterator, Sequence
from typing import Self

from arcani.intrigue.orders.shapes import AtHex
from arcani.intrigue.rules import Rules
from arcani.intrigue.turn import Turn
from arcani.intrigue.world import Character


class Recon(AtHex):
    __slots__ = ()
    verb = "recon"
    about = "Scout a spot, and see who and what is about, at no risk."

    @classmethod
    def remarks(cls, rules: Rules) -> Iterator[str]:
        if rules.casing:
            yield f"Next turn, your missions at that very spot have {rules.casing} points more."

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for agent, order in orders:
            if turn.in_range(agent, order.at):
                turn.recons[agent.kingdom].add(order.at)
                turn.tell(agent.kingdom, "recon", agent=agent.name, at=str(order.at))
            else:
                turn.dismiss(order)
