"""One roll of an order or a Skirmish action, in words and in JSON."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from arcani.chance.odds import Odds
from arcani.chance.table_dice import DiceGiven, Die
from arcani.skirmish.odds import ActionQuestion
from arcani.skirmish.one_roll import roll_action
from arcani.text.layout import listed, section
from arcani.text.odds import OddsJson, odds_in_brief, odds_json
from arcani.text.table_dice import DieJson, die_in_words, die_json


class Told(NamedTuple):
    """What the umpire passes on to one side."""

    side: str
    """`attacker` or `victim`."""
    heading: str
    text: str


class Facts(TypedDict):
    """What came of a roll. A Skirmish action has only `success` and `shaken`."""

    success: bool
    shaken: NotRequired[bool]
    cornered: NotRequired[bool]
    escaped: NotRequired[bool | None]
    discovered: NotRequired[bool]
    dose: NotRequired[str | None]
    health: NotRequired[str | None]
    stopped: NotRequired[bool]
    held: NotRequired[bool]


class RollReport(NamedTuple):
    """All that is shown of one roll."""

    odds: Odds
    dice: Sequence[Die]
    facts: Facts
    verdict: str
    outcome: Sequence[str]
    told: Sequence[Told] = ()
    notes: Sequence[str] = ()


class RollJson(Facts):
    """One roll: its facts, its outcome in words, what each side is told, and its dice."""

    outcome: list[str]
    told: dict[str, str]
    dice: list[DieJson]
    notes: list[str]
    odds: OddsJson


def action_report(question: ActionQuestion, dice: DiceGiven) -> RollReport:
    """Roll a Skirmish action, and put it into words."""
    roll = roll_action(question, dice)
    outcome = [
        made.check.action.success if made.success else made.check.action.failure
        for made in roll.checks
    ]
    facts = Facts(success=roll.success, shaken=roll.shaken)
    verdict = "Success" if roll.success else "Failure"
    return RollReport(roll.odds, roll.dice, facts, verdict, outcome, (), spare(dice, roll.dice))


def spare(given: DiceGiven, thrown: Sequence[Die]) -> list[str]:
    """Return the note that names any real dice that the roll had no use for."""
    unused = given.faces[sum(die.real for die in thrown) :]
    return [f"Real dice that were not needed: {listed(map(str, unused))}."] if unused else []


def roll_in_full(report: RollReport) -> str:
    """Write a roll as plain text, with each side's part under a heading of its own."""
    parts = [
        f"{report.odds.title}\n{odds_in_brief(report.odds).capitalize()}",
        section("Dice", map(die_in_words, report.dice)),
        section("Outcome", [f"{report.verdict}.", *report.outcome]),
        *(f"{told.heading.upper()}\n{told.text}" for told in report.told),
        "\n".join(report.notes),
    ]
    return "\n\n".join(filter(None, parts))


def roll_json(report: RollReport) -> RollJson:
    return {
        **report.facts,
        "outcome": [f"{report.verdict}.", *report.outcome],
        "told": {told.side: told.text for told in report.told},
        "dice": list(map(die_json, report.dice)),
        "notes": list(report.notes),
        "odds": odds_json(report.odds),
    }
