"""I34. March."""

from collections.abc import Collection, Sequence
from typing import Self

from arcani.hexes import Hex
from arcani.intrigue.orders.shapes import AtHex
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import COMMAND, Name
from arcani.intrigue.turn import Turn
from arcani.intrigue.view import View
from arcani.intrigue.world import Character, Legion


class March(AtHex):
    __slots__ = ()
    verb = "march"
    about = "Move his legion, around impassable terrain."
    ranks = frozenset(COMMAND)

    @classmethod
    def fee(cls, actor: Character, rules: Rules) -> int:
        return 0

    @classmethod
    def obstacle(cls, actor: Character, view: View) -> str | None:
        if Name(view.kingdom, actor.base) not in view.legions:
            return f"{actor.name} is at {actor.base}, and only someone with a legion can march."
        return None

    @classmethod
    def hexes(cls, actor: Character, view: View) -> Collection[Hex]:
        return view.map.reach(actor.at, view.rules.march)

    def fault(self, actor: Character, view: View) -> str | None:
        if self.at in self.hexes(actor, view):
            return None
        if not view.map.passable(self.at):
            cover = view.map.terrain.get(self.at, "not on the map")
            return f"Hex {self.at} is {cover}, so no legion can enter it."
        return (
            f"{actor.base} cannot reach {self.at} from {actor.at}. A legion marches up to "
            f"{view.rules.march} hexes, around impassable terrain."
        )

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        commands: dict[Legion, list[tuple[Character, Self]]] = {}
        for leader, order in orders:
            legion = turn.legion_of(leader)
            if legion and legion.id in turn.routed:
                turn.dismiss(order, "routed")
            elif legion and order.at in turn.map.reach(legion.at, turn.rules.march):
                commands.setdefault(legion, []).append((leader, order))
            else:
                turn.dismiss(order)
        for legion, given in commands.items():
            senior, command = turn.best(
                given, lambda one: COMMAND[one[0].rank], legion.id, "command"
            )
            turn.move(legion, command.at)
            turn.tell(
                senior.kingdom,
                "march",
                legion=legion.id.name,
                leader=senior.name,
                at=str(command.at),
            )
            for leader, order in given:
                if leader is not senior:
                    turn.dismiss(order, "outranked")
