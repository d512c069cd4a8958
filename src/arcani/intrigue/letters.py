"""A letter as one holder finds it. No rule reads a letter, so a promise in one binds nobody."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

ALL = "all"
REFEREE = "referee"

How: TypeAlias = Literal["sent", "got", "intercepted"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Letter:
    number: int
    """Each holder numbers its own, in the order that they came to it."""
    turn: int
    sender: str | None
    """Whose seal it bears: a kingdom's or the referee's. None if it is unsigned."""
    to: tuple[str | None, ...]
    """Kingdoms, `all` or `referee`. None is the unknown writer of the letter that it answers."""
    text: str
    how: How
    unread: bool = False
    answers: int | None = None
    """In an exchange with an unknown writer, the holder's number for the letter before."""
    task: str | None = None
    """The Task that the referee answers with it."""
    forger: str | None = None
    """Only the forger is told, until the game is over."""
