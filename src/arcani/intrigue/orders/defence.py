"""Guard (I26) and Ride-and-guard (I27). What they are worth is in `mission`."""

from collections.abc import Iterator, Sequence
from typing import Self

from arcani.intrigue.knowledge import Sighting
from arcani.intrigue.orders.shapes import OverWards, too_far, unknown
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name
from arcani.intrigue.turn import Turn
from arcani.intrigue.view import View
from arcani.intrigue.world import Character, Escort


class _Protection(OverWards):
    __slots__ = ()

    def fault(self, actor: Character, view: View) -> str | None:
        if not 1 <= len(self.wards) <= view.rules.wards:
            return (
                f"{view.theme.An_agent} guards from 1 to {view.rules.wards} characters, "
                "named with commas."
            )
        if len(set(self.wards)) < len(self.wards):
            return "The same character is named twice."
        wards = []
        for name in self.wards:
            if (ward := view.known(name)) is None:
                return unknown(str(name), self.targets(actor, view))
            wards.append(ward)
        return self.misplaced(actor, wards, view)

    def misplaced(
        self, actor: Character, wards: Sequence[Character | Sighting], view: View
    ) -> str | None:
        raise NotImplementedError

    def reached(self, turn: Turn, agent: Character) -> list[Character]:
        return [ward for name in self.wards if (ward := turn.reach(agent, name))]

    def tell(self, turn: Turn, agent: Character, wards: Sequence[Character]) -> None:
        if wards:
            names = ", ".join(ward.name for ward in wards)
            turn.tell(agent.kingdom, self.verb, agent=agent.name, wards=names)
        else:
            turn.dismiss(self)


class Guard(_Protection):
    __slots__ = ()
    verb = "guard"
    about = "Protect characters in his own base this turn."

    @classmethod
    def remarks(cls, rules: Rules) -> Iterator[str]:
        if rules.bodyguards:
            yield "He follows home whoever strikes at them, who is then your target."

    @classmethod
    def price(cls, actor: Character, rules: Rules) -> int:
        return 0 if rules.bodyguards else super().price(actor, rules)

    @classmethod
    def targets(cls, actor: Character, view: View) -> list[Name]:
        return [one.id for one in _everyone_known(view) if _share_a_base(actor, one, view)]

    def misplaced(
        self, actor: Character, wards: Sequence[Character | Sighting], view: View
    ) -> str | None:
        for ward in wards:
            if not _share_a_base(actor, ward, view):
                return (
                    f"{ward.id.name} is at {ward.base} and {actor.name} is at {actor.base}. "
                    "A guard must share the base; ride-and-guard reaches further."
                )
        return None

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for agent, order in orders:
            wards = [w for w in order.reached(turn, agent) if _share_a_base(agent, w, turn)]
            _protect(turn, agent, [ward.id for ward in wards])
            turn.attended.update(ward.id for ward in wards if ward.kingdom == agent.kingdom)
            order.tell(turn, agent, wards)


class RideAndGuard(_Protection):
    __slots__ = ()
    verb = "ride-and-guard"
    about = "Ride to one base, protect characters there next turn, and be free to act then."

    @classmethod
    def targets(cls, actor: Character, view: View) -> list[Name]:
        circle = view.in_range(actor.at)
        return [one.id for one in _everyone_known(view) if one.at in circle]

    def misplaced(
        self, actor: Character, wards: Sequence[Character | Sighting], view: View
    ) -> str | None:
        first = wards[0]
        for ward in wards:
            if not _share_a_base(first, ward, view):
                return (
                    f"{first.id.name} is at {first.base} and {ward.id.name} is at {ward.base}. "
                    "Those he rides to guard must be in one base."
                )
        return too_far(actor, first.at, first.id.name, view)

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for agent, order in orders:
            if wards := order.reached(turn, agent):
                turn.escorts.append(Escort(agent.id, tuple(ward.id for ward in wards)))
            order.tell(turn, agent, wards)


def post_escorts(turn: Turn) -> None:
    """Put last turn's Ride-and-guard agents on guard, unless they have died (I27)."""
    for escort in turn.opening.escorts:
        if (agent := turn.characters.get(escort.agent)) and agent.alive:
            _protect(turn, agent, escort.wards)


def _protect(turn: Turn, agent: Character, wards: Sequence[Name]) -> None:
    for ward in wards:
        turn.guards[ward] = max(turn.guards.get(ward, 0), agent.level)


def _everyone_known(view: View) -> list[Character | Sighting]:
    return [*view.characters.values(), *view.sighted.values()]


def _share_a_base(a: Character | Sighting, b: Character | Sighting, board: View | Turn) -> bool:
    """Whether they have one base. Two kingdoms' legions of the same name are two bases."""
    if a.base != b.base or a.at != b.at:
        return False
    return a.id.kingdom == b.id.kingdom or a.base in board.places
