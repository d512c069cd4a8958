"""The rolls of Intrigue's orders."""

from arcani.cli.commands.roll.shared import DiceOptions, show_roll
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.questions import (
    AskedAttack,
    AskedBreakIn,
    AskedByName,
    AskedHunt,
    AskedRelocation,
    AskedUnrest,
)
from arcani.text.mission_roll import mission_report

app = Commands()


@app.command("assassinate", help="Roll an assassination.")
@app.command("poison", help="Roll a poisoning, and its dose.")
def attack(question: AskedAttack, dice: DiceOptions, as_json: AsJson = False) -> None:
    show_roll(mission_report, question, dice, as_json)


@app.command()
def relocate(question: AskedRelocation, dice: DiceOptions, as_json: AsJson = False) -> None:
    """Roll whether an agent is discovered as he arrives."""
    show_roll(mission_report, question, dice, as_json)


@app.command("steal", help="Roll a theft from a foreign place.")
@app.command("sabotage", help="Roll the sabotage of a foreign place.")
@app.command("intercept", help="Roll an attempt to read a kingdom's post.")
@app.command("forge", help="Roll an attempt to copy a kingdom's seal.")
@app.command("investigate", help="Roll an attempt to bring back a dossier.")
def break_in(question: AskedBreakIn, dice: DiceOptions, as_json: AsJson = False) -> None:
    show_roll(mission_report, question, dice, as_json)


@app.command()
def mission(question: AskedByName, dice: DiceOptions, as_json: AsJson = False) -> None:
    """Roll a club's own mission in --rules. The word mission may be left out."""
    show_roll(mission_report, question, dice, as_json)


@app.command("counter")
def uncover(question: AskedHunt, dice: DiceOptions, as_json: AsJson = False) -> None:
    """Roll whether Counter uncovers an agent in its hex."""
    show_roll(mission_report, question, dice, as_json)


@app.command("usurp", help="Roll a noble's bid to take a place.")
@app.command("incite", help="Roll a noble's bid to turn a foreign place neutral.")
def unrest(question: AskedUnrest, dice: DiceOptions, as_json: AsJson = False) -> None:
    show_roll(mission_report, question, dice, as_json)
