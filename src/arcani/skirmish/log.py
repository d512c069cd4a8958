"""A roster's log: one entry for each thing that was done, undoing included."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Literal, TypeAlias

from arcani.skirmish.attempts import Attempt
from arcani.skirmish.effects import Effect
from arcani.skirmish.rolling import Belief


class Kind(StrEnum):
    ADD = "add"
    IMPORT = "import"
    SET = "set"
    REMOVE = "remove"
    LEARN = "learn"
    CHECK = "check"
    QUESTION = "question"
    BLIND = "blind"
    FINISH = "finish"
    HEAL = "heal"
    UNDO = "undo"


Reversal: TypeAlias = Literal["undo", "set-aside", "take-back", "restore"]
"""What an entry of the kind `undo` does to the entry that it is about.

A player undoes an entry, and a clash sets one aside. Pay is taken back when its result no longer
stands, and is restored if the result stands again.
"""


@dataclass(frozen=True, slots=True)
class CheckMade:
    action: str
    name: str
    roll: int
    total: int
    difficulty: int
    success: bool
    real: bool
    """Whether a player threw the die."""
    working: str
    consequence: str


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    day: date
    kind: Kind
    text: str
    undone: bool = False
    about: int | None = None
    """The entry that this one undoes, or the question that it answers."""
    checks: tuple[CheckMade, ...] = ()
    belief: Belief | None = None
    """S13: a blind check keeps this, and no `checks`."""

    @property
    def success(self) -> bool | None:
        """Whether an open check succeeded. None for any other entry."""
        return all(check.success for check in self.checks) if self.kind is Kind.CHECK else None


@dataclass(frozen=True, slots=True)
class Milestone:
    """A line of one figure's history: joining, a scenario, an advance."""

    entry: int
    day: date
    text: str


@dataclass(frozen=True, slots=True)
class Change:
    """An entry about to be made."""

    kind: Kind
    text: str
    effects: Mapping[int, Effect] = field(default_factory=dict)
    """On each figure that it concerns, by his number."""
    milestones: Mapping[int, str] = field(default_factory=dict)
    about: int | None = None
    checks: tuple[CheckMade, ...] = ()
    belief: Belief | None = None
    attempt: Attempt | None = None
    """What a question is waiting to roll."""
    reversal: Reversal | None = None
