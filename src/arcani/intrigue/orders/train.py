"""I28. Train."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Self

from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.rules import Rules

if TYPE_CHECKING:
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character


def can_train(rules: Rules, level: int) -> bool:
    return level <= rules.train_up_to


def training_fee(rules: Rules, level: int) -> int:
    """What training costs for an agent who is now of that level (I28)."""
    return rules.train_fee + rules.train_fee_per_level * (level + 1)


class Train(Order):
    __slots__ = ()
    verb = "train"
    about = "Gain a level."

    @classmethod
    def remarks(cls, rules: Rules) -> Iterator[str]:
        if rules.open_training:
            yield "Any rival who sees where he is sees him, and can strike at him next turn."

    @classmethod
    def price(cls, actor: Character, rules: Rules) -> int:
        return training_fee(rules, actor.level)

    @classmethod
    def obstacle(cls, actor: Character, view: View) -> str | None:
        if not can_train(view.rules, actor.level):
            most = view.rules.train_up_to
            return (
                f"{actor.name} is level {actor.level}. "
                f"Only {view.theme.agents} up to level {most} can train."
            )
        return None

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for agent, order in orders:
            if not can_train(turn.rules, agent.level):
                turn.dismiss(order)
                continue
            turn.change(agent.id, level=agent.level + 1)
            if turn.rules.open_training:
                turn.unmasked.add(agent.id)
            turn.tell(agent.kingdom, "train", agent=agent.name, level=agent.level + 1)
