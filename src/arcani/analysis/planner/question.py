"""What the planner is asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from arcani.errors import Refused
from arcani.intrigue.orders.poison import STOPPED_BY_POISON
from arcani.intrigue.rules import Rules, check_level
from arcani.intrigue.terms import Health, Rank
from arcani.names import choose

MOST_AGENTS = 8
MOST_TURNS = 24


class Goal(StrEnum):
    KILL = "kill"
    """The target is dead by the end of the last turn."""
    STOP = "stop"
    """The target carries out no order on any of the turns. Killing him does that too."""

    @classmethod
    def parse(cls, text: str) -> "Goal":
        return choose(text, cls, "a goal")


@dataclass(frozen=True, slots=True)
class Question:
    """`agents`, `guard` and `counter` are levels. The defences are supposed on every turn."""

    rules: Rules
    target: Rank
    agents: Sequence[int]
    turns: int
    health: Health = Health.GOOD
    goal: Goal = Goal.KILL
    guard: int = 0
    counter: int = 0
    training: bool = True

    def __post_init__(self) -> None:
        if not 1 <= len(self.agents) <= MOST_AGENTS:
            raise Refused(f"A plan is for 1 to {MOST_AGENTS} agents, not {len(self.agents):,}.")
        for level in self.agents:
            check_level(level)
        if not 1 <= self.turns <= MOST_TURNS:
            raise Refused(f"A plan is for 1 to {MOST_TURNS} turns, not {self.turns:,}.")
        if self.goal is Goal.STOP and self.target not in STOPPED_BY_POISON:
            raise Refused(
                "Poison stops only a King, a noble or a leader. Agents and the High Priestess "
                "carry on, so the only goal against them is to kill."
            )
