"""The chance of many checks at once, without the steps, for tables."""

from collections.abc import Sequence
from fractions import Fraction

from arcani.skirmish.checks import Check


def check_table(checks: Sequence[Check], hardest: int) -> list[list[Fraction]]:
    """For each check, its chance at every difficulty from 1. All are under the same rules."""
    bonuses = [check.bonus for check in checks]
    best, worst = max(bonuses), min(bonuses)
    # A point of bonus is worth a point off the difficulty, so every row is cut from one long one.
    plain = Check(checks[0].rules, checks[0].action, checks[0].difficulty)
    row = [plain.chance_against(score) for score in range(1 - best, hardest + 1 - worst)]
    return [row[best - bonus : best - bonus + hardest] for bonus in bonuses]
