"""Making the checks, with the players' dice or Arcani's (S1, S9, S13)."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from arcani.chance.table_dice import real_face
from arcani.errors import Refused
from arcani.skirmish.checks import Check
from arcani.skirmish.rules import ROLLED, Action, Rules

Rolls: TypeAlias = Sequence[int | None]
"""The faces that real dice showed, in order. None hands the remaining dice to Arcani."""
Roller: TypeAlias = Callable[[str], int]
"""Throws the die for a purpose: an action's key, or `difficulty`."""


class Roll(NamedTuple):
    """One check, made."""

    check: Check
    face: int
    difficulty: int
    real: bool
    """Whether a player threw the die."""

    @property
    def total(self) -> int:
        return self.face + self.check.bonus

    @property
    def success(self) -> bool:
        return self.face >= self.check.needs(self.difficulty)


class Belief(StrEnum):
    """S13: all that a blind check tells the player."""

    SOMEONE = "someone"
    NOBODY = "nobody"


class DieWanted(Refused):
    """The real dice ran out part-way. `made` are the checks that they did settle."""

    made: Sequence[Roll] = ()


def roll_checks(checks: Sequence[Check], rolls: Rolls, roller: Roller, rules: Rules) -> list[Roll]:
    """Make each check in turn, and stop at the first that fails.

    A rolled difficulty takes the first real die if there is one to spare.
    """
    faces = _real_faces(checks, rolls, rules.die)
    thrown_difficulty = faces.pop(0) if len(faces) > len(checks) else None
    made: list[Roll] = []
    for check in checks:
        if rolls and not faces and None not in rolls:
            wanted = DieWanted(f"{made[-1].check.name} succeeds: add a die for {check.name}.")
            wanted.made = made
            raise wanted
        difficulty = check.difficulty
        score = (thrown_difficulty or roller("difficulty")) if difficulty == ROLLED else difficulty
        real = bool(faces)
        face = faces.pop(0) if real else roller(check.action.key)
        made.append(Roll(check, face, int(score), real))
        if not made[-1].success:
            break
    return made


def succeeded(made: Sequence[Roll]) -> bool:
    return all(roll.success for roll in made)


def shakes(made: Sequence[Roll]) -> bool:
    return any(roll.check.action.shaken and not roll.success for roll in made)


def check_blind(action: Action) -> None:
    if not action.blind:
        raise Refused(f"{action.name} cannot be made blind; Listen and Spot can (S13).")


def believe(made: Sequence[Roll], present: bool) -> Belief:
    """S13: a failure looks the same as nobody being there."""
    return Belief.SOMEONE if present and succeeded(made) else Belief.NOBODY


def _real_faces(checks: Sequence[Check], rolls: Rolls, die: int) -> list[int]:
    faces = [real_face(face, die) for face in rolls if face is not None]
    most = len(checks) + sum(check.difficulty == ROLLED for check in checks)
    if checks and len(faces) > most:
        dice = "one die" if most == 1 else f"at most {most} dice"
        raise Refused(f"{checks[-1].name} takes {dice}, not {len(faces)}.")
    return faces
