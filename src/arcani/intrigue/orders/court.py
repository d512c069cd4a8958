"""I36. The King's own orders: Hire and Ennoble. The newcomer starts at the capital."""

from collections.abc import Iterable, Sequence
from typing import Self

from arcani.intrigue.naming import NAMES, unused_name
from arcani.intrigue.orders.shapes import Naming
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import NOBLES, Name, Rank
from arcani.intrigue.turn import Turn
from arcani.intrigue.view import View
from arcani.intrigue.world import Character
from arcani.names import fold


class Hire(Naming):
    __slots__ = ()
    verb = "hire"
    about = "Take on {theme.an_agent} at the capital."
    ranks = frozenset({Rank.KING})

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.court)

    @classmethod
    def price(cls, actor: Character, rules: Rules) -> int:
        return int(rules.hire_fee)

    @classmethod
    def summary(cls, rules: Rules) -> str:
        return f"Take on a level {rules.recruit_level} {{theme.agent}} at the capital."

    @classmethod
    def obstacle(cls, actor: Character, view: View) -> str | None:
        if _agents(view.living) >= view.rules.most_agents:
            return (
                f"{view.theme.A_kingdom} can hire no more once it has "
                f"{view.rules.most_agents} {view.theme.agents}."
            )
        return None

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for king, order in orders:
            if _agents(_living(turn, king.kingdom)) < turn.rules.most_agents:
                _announce(turn, order, recruit(turn, king.id, Rank.AGENT, order.name))
            else:
                turn.dismiss(order)


class Ennoble(Naming):
    __slots__ = ()
    verb = "ennoble"
    about = "Create a new {theme.Baron} at the capital."
    ranks = frozenset({Rank.KING})

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.court)

    @classmethod
    def price(cls, actor: Character, rules: Rules) -> int:
        return int(rules.ennoble_fee)

    @classmethod
    def explained(cls, rules: Rules) -> str:
        return "Fill the highest vacant title, at the capital." if rules.titles else cls.about

    @classmethod
    def obstacle(cls, actor: Character, view: View) -> str | None:
        if next_title(view.rules, view.living) is None:
            return (
                f"Every title from {view.theme.Prince} to {view.theme.Ambassador} is held, "
                "so there is none to give."
            )
        return None

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for king, order in orders:
            if title := next_title(turn.rules, _living(turn, king.kingdom)):
                noble = recruit(turn, king.id, title, order.name)
                _announce(turn, order, noble, **{"rank": title.value} if turn.rules.titles else {})
            else:
                turn.dismiss(order)


def next_title(rules: Rules, living: Iterable[Character]) -> Rank | None:
    """The rank that Ennoble would give, or None if every title is held (I36, I62)."""
    if not rules.titles:
        return Rank.BARON
    held = {subject.rank for subject in living}
    return next((title for title in NOBLES if title not in held), None)


def _living(turn: Turn, kingdom: str) -> list[Character]:
    """A captive keeps his title, and his place among the agents (I67)."""
    return [*turn.living(kingdom), *turn.missing(kingdom)]


def _agents(living: Iterable[Character]) -> int:
    return sum(subject.rank is Rank.AGENT for subject in living)


def recruit(turn: Turn, sponsor: Name, rank: Rank, name: str = "") -> Character:
    # Only the kingdom's own names count as taken: avoiding a rival's would betray it.
    kingdom = sponsor.kingdom
    taken = {fold(subject.id.name) for subject in turn.opening.subjects[kingdom]}
    taken |= {fold(name) for owner, name in (*turn.legions, *turn.captives) if owner == kingdom}
    if not name or fold(name) in taken:
        names = turn.opening.theme.names_of("people", NAMES)
        name = unused_name(turn.roll(len(names), sponsor, "name") - 1, taken, names)
    if capital := turn.capital(kingdom):
        base, at = capital.name, capital.at
    else:
        base, at = turn.characters[sponsor].base, turn.characters[sponsor].at
    level = int(turn.rules.recruit_level) if rank is Rank.AGENT else 0
    turn.add(newcomer := Character(Name(kingdom, name), rank, base, at, level))
    return newcomer


def _announce(turn: Turn, order: Naming, newcomer: Character, **facts: str) -> None:
    where = {"place": newcomer.base, "at": str(newcomer.at)}
    turn.tell(newcomer.kingdom, order.verb, character=newcomer.name, **where, **facts)
