"""I64. How a raid on the way in and out moves a mission's chances.

Each pair of steps is weighed so that a raid which goes as `Par` expects leaves the chance where it
was. They are weighed against the chance that is really rolled, so no raid gets round a guard.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from arcani.chance.odds import Chance, Number, Origin
from arcani.errors import Refused
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name


@dataclass(frozen=True, slots=True)
class Par:
    """How often, in percent, the agent's own figure ends the raid each way with the best play."""

    goal: int
    unseen: int
    caught: int

    def __post_init__(self) -> None:
        if not (0 <= self.goal <= 100 and 0 <= self.unseen <= 100 - self.caught <= 100):
            raise Refused("a raid's chances are outside 0 to 100%")


class Chances(NamedTuple):
    """The three rolls of a mission. `escape` is rolled only if he is cornered."""

    success: Chance
    cornered: Chance
    escape: Chance


@dataclass(frozen=True, slots=True)
class Sway:
    """How an agent's raid went. `ending` is `unseen`, `fled` after the alarm, or `caught`."""

    agent: Name
    goal: bool
    ending: str
    par: Par

    def applied_to(self, chances: Chances, rules: Rules) -> Chances:
        """Add the raid's step to each of a mission's chances."""
        success, cornered, escape = chances
        par, gain, safety = self.par, rules.raid_gain, rules.raid_safety

        up, down = _steps(success.value, gain, par.goal, 100 - par.goal)
        if self.goal:
            success = _moved(success, up, "He reached the raid's goal", gain)
        else:
            success = _moved(success, -down, "He missed the raid's goal", gain)

        safer, riskier = _steps(1 - cornered.value, safety, par.unseen, 100 - par.unseen)
        if self.ending == "unseen":
            return Chances(success, _moved(cornered, -safer, "He left unseen", safety), escape)

        up, down = _steps(escape.value, safety, 100 - par.unseen - par.caught, par.caught)
        if self.ending == "fled":
            text, points = "He got out after the alarm", up
        else:
            text, points = "He was caught in the raid", -down
        return Chances(
            success, _moved(cornered, riskier, text, safety), _moved(escape, points, text, safety)
        )


def _steps(chance: Fraction, most: int, good: int, bad: int) -> tuple[int, int]:
    """Return the points that a good ending adds to a chance, and that a bad one takes off.

    They cancel out if the endings come in the ratio of `good` to `bad`, and are as large as `most`
    and the bounds of 0% and 100% allow.
    """
    if not (good and bad):
        return 0, 0
    up = min(Fraction(most), 100 * (1 - chance), 100 * chance * bad / good)
    return round(up), round(up * good / bad)


def _moved(chance: Chance, points: int, text: str, setting: Number) -> Chance:
    return chance.plus(points, text, setting.origin, "I64").bounded(Origin.READING, "I18")
