"""The dice of one roll at a table: real ones as far as they go, and then Arcani's own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeVar

from arcani.chance.dice import Dice, KeyedDice, Throw
from arcani.chance.odds import Chance
from arcani.chance.proofs import new_secret
from arcani.errors import Refused

_T = TypeVar("_T")

PERCENTILE = 100
MOST_REAL_DICE = 20


@dataclass(frozen=True, slots=True)
class Die:
    """One die of a roll, and what it needed. A die that has yet to be thrown has the face 0."""

    purpose: str
    sides: int
    face: int = 0
    real: bool = False
    """Whether a player threw it."""
    at_most: int | None = None
    again_on: int | None = None
    """The face that a chance such as 43.75% splits, which takes another die to settle."""
    at_least: int | None = None
    choices: tuple[str, ...] = ()
    """What each face picks."""

    @property
    def passed(self) -> bool | None:
        """Whether the face did what was needed, or None if it neither passed nor failed."""
        if self.at_least is not None:
            return self.face >= self.at_least
        if self.at_most is None or self.face == self.again_on:
            return None
        return self.face <= self.at_most

    @property
    def certain(self) -> bool:
        """Whether this is a chance of 0% or 100%, on which the face makes no difference."""
        return self.again_on is None and self.at_most in (0, self.sides)


class DieMissing(Refused):
    """The real dice ran out. `wanted` is the next to throw, after those in `thrown`."""

    def __init__(self, wanted: Die, thrown: Sequence[Die], faces: Sequence[int]) -> None:
        super().__init__(f"Add a D{wanted.sides} for {wanted.purpose}.")
        self.wanted = wanted
        self.thrown = tuple(thrown)
        self.faces = tuple(faces)
        """The faces to give again, in front of the new one."""


@dataclass(frozen=True, slots=True)
class DiceGiven:
    """The real dice of one roll in the order thrown, and the seed of any that Arcani throws."""

    faces: Sequence[int] = ()
    seed: str | None = None
    real_only: bool | None = None
    """Whether a missing die is asked for. By default it is, if there are faces and no seed."""

    def __post_init__(self) -> None:
        if len(self.faces) > MOST_REAL_DICE:
            raise Refused(f"There are {len(self.faces):,} dice; the limit is {MOST_REAL_DICE}.")

    @property
    def asks(self) -> bool:
        by_default = bool(self.faces) and self.seed is None
        return by_default if self.real_only is None else self.real_only

    def own_dice(self) -> KeyedDice:
        """Return the dice that Arcani throws, which are new each time unless there is a seed."""
        return KeyedDice(bytes.fromhex(new_secret(self.seed)))


def real_face(face: int, sides: int) -> int:
    """Return what a real die counts as, or refuse it. A D10 shows 10 as 0, and a D100 100 as 00."""
    if face == 0 and sides in (10, PERCENTILE):
        return sides
    if not 1 <= face <= sides:
        raise Refused(f"A D{sides} shows 1 to {sides}, not {face}.")
    return face


class TableDice(Dice):
    """Dice that throw every chance on a D100, and keep each die in `thrown`.

    A die whose purpose is `optional` is never asked for: it takes a real face if one is left.
    """

    def __init__(self, given: DiceGiven, optional: Collection[str] = ()) -> None:
        self._given = given
        self._own = given.own_dice()
        self._optional = optional
        self.thrown: list[Die] = []

    def passes(self, chance: Chance, throw: Throw) -> bool:
        """Compare the chance with a D100, and with further ones for any fraction of a percent."""
        left = chance.value
        for nth in count(1):
            whole, left = divmod(left * PERCENTILE, 1)
            again_on = whole + 1 if left else None
            die = Die(throw.purpose, PERCENTILE, at_most=whole, again_on=again_on)
            if self._throw(die, throw, nth) != again_on:
                break
        return bool(self.thrown[-1].passed)

    def pick(self, options: Sequence[_T], throw: Throw) -> _T:
        if len(options) == 1:
            return options[0]
        die = Die(throw.purpose, len(options), choices=tuple(map(str, options)))
        return options[self._throw(die, throw) - 1]

    def roll(self, sides: int, throw: Throw) -> int:
        return self._throw(Die(throw.purpose, sides), throw)

    def needed(self, least: int, throw: Throw) -> None:
        self.thrown[-1] = replace(self.thrown[-1], at_least=least)

    def ask_for_missing(self) -> None:
        """Raise DieMissing at the first die that a player should have thrown and did not."""
        for index, die in enumerate(self.thrown if self._given.asks else ()):
            if not (die.real or die.certain or die.purpose in self._optional):
                before = self.thrown[:index]
                raise DieMissing(replace(die, face=0), before, [one.face for one in before])

    def _throw(self, die: Die, throw: Throw, nth: int = 1) -> int:
        """Throw the `nth` die of a throw, which for keyed dice is that digit of their number."""
        index = len(self.thrown)
        if real := index < len(self._given.faces):
            face = real_face(self._given.faces[index], die.sides)
        else:
            face = (self._own.roll(die.sides**nth, throw) - 1) % die.sides + 1
        self.thrown.append(replace(die, face=face, real=real))
        return face
