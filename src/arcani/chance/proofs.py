"""What players are given so that they can check the dice afterwards."""

from dataclasses import dataclass
from typing import NamedTuple


class Commitment(NamedTuple):
    """The secret of a game's dice, and the hash that binds the referee to it."""

    commitment: str
    practice: bool
    """Whether the secret came from a seed, so that someone could foresee the dice."""
    secret: str


@dataclass(frozen=True, slots=True)
class ShownRoll:
    """One roll of a campaign's dice, as its last report lists it."""

    turn: int
    side: str
    actor: str
    purpose: str
    sides: int
    face: int
    needs: int | None = None
