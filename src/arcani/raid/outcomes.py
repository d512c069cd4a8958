"""A raider's move, and each way that it can end."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from arcani.raid.alarm import Stir
from arcani.raid.orders import Order, Verb
from arcani.raid.state import Load, Progress, Raider
from arcani.skirmish.checks import Check


class Aid(StrEnum):
    """R16: what his helpers do while he makes a move."""

    WATCH = "watch"
    FILE = "file"
    LEG_UP = "leg-up"
    HOLD = "hold"


class Outcome(NamedTuple):
    kind: str
    """That of the event which tells it."""
    raider: Raider
    opens: str = ""
    does: str = ""
    lifts: Load | None = None
    lays: Load | None = None
    """What he puts down, or the sentry that he fells."""
    stir: Stir = Stir.NONE
    noise: bool = False
    through: str = ""
    """The zone that he ran through."""
    stone: str = ""
    """The zone into which he threw one."""
    believed: bool = False
    """Whether a bluff has just worked, so that he is left alone for the turn."""
    in_file: bool = False
    """Whether he follows a comrade, whose Move silently or Hide stands for his."""
    vouched_for: bool = False
    """Whether he is in disguise with a comrade, whose Disguise check stands for his."""

    def advance(self, progress: Progress) -> Progress:
        """Return the raiders' progress after this outcome."""
        if self.opens:
            return replace(progress, opened=tuple(sorted({*progress.opened, self.opens})))
        if self.does:
            return replace(progress, done=tuple(sorted({*progress.done, self.does})))
        if self.lifts:
            return progress.without(self.lifts)
        if self.lays:
            down = {*progress.down, self.lays.name} if self.lays.sentry else progress.down
            lying = tuple(sorted([*progress.lying, self.lays]))
            return replace(progress, lying=lying, down=tuple(sorted(down)))
        return progress


class Move(NamedTuple):
    order: Order
    outcomes: tuple[Outcome, ...]
    """By how many of the `checks` succeed before one fails, so the last is success."""
    checks: tuple[Check, ...] = ()
    """The open ones."""
    secret: Check | None = None
    """Move silently, Hide or Listen."""
    aid: Aid = Aid.WATCH


class Deed(NamedTuple):
    """A move, and how it ended."""

    move: Move
    outcome: Outcome


def sure(verb: Verb, outcome: Outcome, target: str = "", aid: Aid = Aid.WATCH) -> Move:
    """Return a move that takes no check."""
    return Move(Order(outcome.raider.name, verb, target), (outcome,), aid=aid)


def not_understood(raider: Raider, checks: tuple[Check, ...]) -> list[Outcome]:
    """Return the outcome of a failed Speak before a bluff that he chose. It costs only the turn."""
    return [Outcome("not-understood", raider) for _ in checks[1:]]
