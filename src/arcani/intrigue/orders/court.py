"""I36. The King's own orders: Hire and Ennoble. The newcomer starts at the capital."""

from collections.abc import Iterable, Sequence
from typing import Self

from arcani.intrigue.naming import NAMES, unused_name
from arcani.intrigue.orders.shapes import Naming
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.turn import Turn
from arcani.intrigue.view import View
from arcani.intrigue.world import Character
from arcani.names import fold


class Hire(Naming):
    __slots__ = ()
    verb = "hire"
    about = "Take on a level 1 agent at the capital."
    ranks = frozenset({Rank.KING})

    @classmethod
    def fee(cls, actor: Character, rules: Rules) -> int:
        return int(rules.hire_fee)

    @classmethod
    def obstacle(cls, actor: Character, view: View) -> str | None:
        if _agents(view.characters.values()) >= view.rules.most_agents:
            return f"A kingdom can hire no more once it has {view.rules.most_agents} agents."
        return None

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for king, order in orders:
            subjects = (turn.characters[one.id] for one in turn.opening.subjects[king.kingdom])
            if _agents(subjects) < turn.rules.most_agents:
                _recruit(turn, order, Rank.AGENT, level=1)
            else:
                turn.dismiss(order)


class Ennoble(Naming):
    __slots__ = ()
    verb = "ennoble"
    about = "Create a new Baron at the capital."
    ranks = frozenset({Rank.KING})

    @classmethod
    def fee(cls, actor: Character, rules: Rules) -> int:
        return int(rules.ennoble_fee)

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for _, order in orders:
            _recruit(turn, order, Rank.BARON)


def _agents(subjects: Iterable[Character]) -> int:
    return sum(subject.rank is Rank.AGENT and subject.alive for subject in subjects)


def _recruit(turn: Turn, order: Naming, rank: Rank, level: int = 0) -> None:
    # Only the kingdom's own names count as taken: avoiding a rival's would betray it.
    kingdom = order.actor.kingdom
    taken = {fold(subject.id.name) for subject in turn.opening.subjects[kingdom]}
    taken |= {fold(name) for owner, name in turn.legions if owner == kingdom}
    name = order.name
    if not name or fold(name) in taken:
        name = unused_name(turn.roll(len(NAMES), order.actor, "name") - 1, taken)
    capital = turn.capital(kingdom)
    turn.add(Character(Name(kingdom, name), rank, capital.name, capital.at, level))
    turn.tell(kingdom, order.verb, character=name, place=capital.name, at=str(capital.at))
