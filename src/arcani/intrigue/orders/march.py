"""I34. March."""

from collections.abc import Collection, Iterator, Sequence
from typing import Self

from arcani.chance import Odds
from arcani.hexes import Hex
from arcani.intrigue.battles import storming_odds
from arcani.intrigue.healing import tire
from arcani.intrigue.orders.shapes import AtHex
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import COMMAND, Name
from arcani.intrigue.turn import Turn
from arcani.intrigue.view import View
from arcani.intrigue.world import Character, Legion


class March(AtHex):
    __slots__ = ()
    verb = "march"
    about = "Move his {theme.legion}, around impassable terrain."
    ranks = frozenset(COMMAND)

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.march)

    @classmethod
    def remarks(cls, rules: Rules) -> Iterator[str]:
        if rules.tiring:
            yield f"A march of {rules.tiring} hexes tires him."
        if rules.walls:
            yield "In a place of your own, the walls add to his strength."
        if rules.rout_wounds:
            yield "A lost battle wounds him."

    @classmethod
    def price(cls, actor: Character, rules: Rules) -> int:
        return 0

    @classmethod
    def obstacle(cls, actor: Character, view: View) -> str | None:
        if Name(view.kingdom, actor.base) not in view.legions:
            return (
                f"{actor.name} is at {actor.base}, "
                f"and only someone with {view.theme.a_legion} can march."
            )
        return None

    @classmethod
    def hexes(cls, actor: Character, view: View) -> Collection[Hex]:
        return view.map.reach(actor.at, view.rules.march)

    def fault(self, actor: Character, view: View) -> str | None:
        if self.at in self.hexes(actor, view):
            return None
        if not view.map.passable(self.at):
            cover = view.map.terrain.get(self.at, "not on the map")
            return f"Hex {self.at} is {cover}, so no {view.theme.legion} can enter it."
        return (
            f"{actor.base} cannot reach {self.at} from {actor.at}. "
            f"{view.theme.A_legion} marches up to "
            f"{view.rules.march} hexes, around impassable terrain."
        )

    def odds(self, view: View) -> Odds | None:
        """The odds of storming a rival's place, given only where walls count (I54)."""
        place = view.place_at.get(self.at)
        if view.rules.walls and place and place.owner not in (None, view.kingdom):
            return None if place.capital else storming_odds(view, self.actor, place)
        return None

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
            for traveller in turn.living(senior.kingdom):
                if traveller.base == legion.id.name:
                    tire(turn, traveller, command.at)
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
