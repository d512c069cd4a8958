"""The dice of one roll in words: what to throw, what it needs, and how it fell."""

from itertools import groupby
from typing import NamedTuple

from typing_extensions import TypedDict

from arcani.chance.table_dice import PERCENTILE, Die, DieMissing
from arcani.skirmish.one_roll import DIFFICULTY


class _Purpose(NamedTuple):
    name: str
    passed: str = "success"
    failed: str = "failure"


_PURPOSES = {
    "success": _Purpose("Success", "he succeeds", "he fails"),
    "cornered": _Purpose("Cornering", "he is cornered", "he gets away"),
    "escape": _Purpose("Escape", "he escapes", "he is killed"),
    "dose": _Purpose("Dose"),
    "clue": _Purpose("Clue", "he leaves a clue", "he leaves no clue"),
    "discovered": _Purpose("Discovery", "he is discovered", "he is not discovered"),
    "uncovered": _Purpose("Uncovering", "the spy is uncovered", "the spy stays hidden"),
    "unrest": _Purpose("Unrest", "he succeeds", "he fails"),
    DIFFICULTY: _Purpose("Difficulty"),
}
_HOW_TO_THROW = {
    PERCENTILE: "A D100 is two D10s, for the tens and the units. 00 is 100.",
    10: "A 0 is 10.",
    5: "A D5 is a D10 halved, rounding up.",
    3: "A D3 is a D6 halved, rounding up.",
    2: "A D2 is a coin, with heads as 1.",
}


class DieJson(TypedDict):
    """One die of a roll."""

    purpose: str
    sides: int
    face: int
    real: bool
    needs: str
    result: str


def die_json(die: Die) -> DieJson:
    return {
        "purpose": purpose_of(die),
        "sides": die.sides,
        "face": die.face,
        "real": die.real,
        "needs": needs_of(die),
        "result": _result(die),
    }


def purpose_of(die: Die) -> str:
    return _purpose(die).name


def needs_of(die: Die) -> str:
    """Say what the die's faces mean: `On 25 or less he is cornered.`"""
    if die.choices:
        return f"{', '.join(_runs(die.choices))}."
    if die.at_least is not None:
        if die.at_least > die.sides:
            return "No face is high enough."
        return f"He needs {max(1, die.at_least)} or more."
    if die.at_most is None:
        return "The face is the score to reach."
    if die.certain:
        return f"The chance is {die.at_most}%."
    passing = f"On {die.at_most} or less {_purpose(die).passed}." if die.at_most else ""
    again = f"On {die.again_on}, throw again." if die.again_on else ""
    return f"{passing} {again}".strip()


def how_to_throw(die: Die) -> str:
    """Say how to read a die that is not a plain one, or nothing."""
    return _HOW_TO_THROW.get(die.sides, "")


def die_in_words(die: Die) -> str:
    """Tell a die that was thrown, with what it needed."""
    shown = f"{'a real' if die.real else 'rolled'} {die.face} on a D{die.sides}"
    return f"{purpose_of(die)}: {shown}. {needs_of(die)}"


def wanted_in_words(die: Die) -> str:
    """Say which die to throw next, and what it needs."""
    throw = f"{purpose_of(die)}: throw a D{die.sides}."
    return " ".join(filter(None, [throw, needs_of(die), how_to_throw(die)]))


def what_to_throw(missing: DieMissing) -> list[str]:
    """Tell the dice so far, and which is to be thrown next."""
    return [*map(die_in_words, missing.thrown), wanted_in_words(missing.wanted)]


def rolled_difficulty(missing: DieMissing) -> int | None:
    """Return the difficulty if Arcani has rolled one, since it must be given again with the die."""
    return next((die.face for die in missing.thrown if die.purpose == DIFFICULTY), None)


def _purpose(die: Die) -> _Purpose:
    # The roll to uncover a spy is "uncovered by KINGDOM".
    key = "uncovered" if die.purpose.startswith("uncovered by ") else die.purpose
    return _PURPOSES.get(key) or _Purpose(die.purpose)


def _result(die: Die) -> str:
    if die.choices:
        return die.choices[die.face - 1]
    if die.passed is None:
        return "throw again" if die.again_on else f"{die.face}+"
    return _purpose(die).passed if die.passed else _purpose(die).failed


def _runs(choices: tuple[str, ...]) -> list[str]:
    """Write each choice with its faces: `1 to 3 is light`."""
    runs = []
    for choice, run in groupby(enumerate(choices, 1), key=lambda face: face[1]):
        first, *more = (face for face, _ in run)
        runs.append(f"{first} to {more[-1]} is {choice}" if more else f"{first} is {choice}")
    return runs
