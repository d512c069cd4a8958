"""I35. Task: whatever else the club's campaign allows. Arcani says only whether it went ahead."""

from collections.abc import Sequence
from typing import Self

from arcani.intrigue.events import Event
from arcani.intrigue.orders.shapes import Worded
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Rank
from arcani.intrigue.turn import Turn
from arcani.intrigue.world import Character


class Task(Worded):
    __slots__ = ()
    verb = "task"
    about = "Anything else your club allows, in your own words. Poison can stop it."
    ranks = frozenset(Rank) - {Rank.AGENT}

    @classmethod
    def fee(cls, actor: Character, rules: Rules) -> int:
        return 0

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for actor, order in orders:
            turn.tell(actor.kingdom, "task", character=actor.name, task=order.text)


def is_task(event: Event) -> bool:
    """Whether an event tells how a Task went, well or badly."""
    return event.kind == Task.verb or str(event.facts.get("order")).startswith(f"{Task.verb} ")
