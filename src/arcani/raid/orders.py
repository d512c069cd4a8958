"""An order, for a figure of either side."""

from dataclasses import dataclass
from enum import StrEnum


class Verb(StrEnum):
    GO = "go"
    RUN = "run"
    HIDE = "hide"
    LISTEN = "listen"
    DISGUISE = "disguise"
    BLUFF = "bluff"
    DO = "do"
    LEAVE = "leave"
    WAIT = "wait"
    HELP = "help"
    WATCH = "watch"
    ROPE = "rope"
    DISTRACT = "distract"
    KNOCK_OUT = "knock-out"
    CARRY = "carry"
    PUT_DOWN = "put-down"
    SPOT = "spot"
    TRACK = "track"


@dataclass(frozen=True, slots=True)
class Order:
    figure: str
    verb: Verb
    target: str = ""
    """A zone's letter, a task's id, or the name of a comrade, a sentry or a load."""
    rolls: tuple[int | None, ...] = ()
    """What real dice showed for his open checks. With none, or after a None, Arcani rolls."""

    @property
    def notation(self) -> str:
        """As an order file has it after the name: `go B`."""
        return f"{self.verb} {self.target}".strip()
