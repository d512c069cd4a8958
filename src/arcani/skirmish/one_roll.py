"""One action with no roster around it, made by the same checks as a figure's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from arcani.chance.dice import Throw
from arcani.chance.odds import Odds
from arcani.chance.table_dice import DiceGiven, Die, DieMissing
from arcani.skirmish.checks import Check
from arcani.skirmish.odds import ActionQuestion, odds_of
from arcani.skirmish.rolling import Roll, roll_checks, shakes, succeeded
from arcani.skirmish.rules import ROLLED

DIFFICULTY = "difficulty"


@dataclass(frozen=True, kw_only=True)
class ActionRoll:
    """What came of one action."""

    odds: Odds
    dice: tuple[Die, ...]
    checks: tuple[Roll, ...]
    """Those that were made, up to the first that failed."""
    success: bool
    shaken: bool


def roll_action(question: ActionQuestion, dice: DiceGiven | None = None) -> ActionRoll:
    """Roll one action, with nothing stored.

    Each check takes one real die, and a rolled difficulty takes the first if there is one to
    spare. If the real dice run out, DieMissing says what is next.
    """
    given, rules, checks = dice or DiceGiven(), question.rules, question.checks()
    own = given.own_dice()
    made = roll_checks(
        checks,
        [*given.faces, None],
        lambda purpose: own.roll(rules.die, Throw(0, "", "", purpose)),
        rules,
    )
    thrown = tuple(_dice(made, checks, given))
    for index, die in enumerate(thrown if given.asks else ()):
        if not die.real and die.at_least is not None:
            raise DieMissing(replace(die, face=0), thrown[:index], given.faces)
    return ActionRoll(
        odds=odds_of(checks),
        dice=thrown,
        checks=tuple(made),
        success=succeeded(made),
        shaken=shakes(made),
    )


def _dice(made: Sequence[Roll], checks: Sequence[Check], given: DiceGiven) -> Iterator[Die]:
    for check, face, difficulty, real in made:
        sides = int(check.rules.die)
        if check.difficulty == ROLLED:
            yield Die(DIFFICULTY, sides, difficulty, real=len(given.faces) > len(checks))
        yield Die(check.name, sides, face, real, at_least=check.needs(difficulty))
