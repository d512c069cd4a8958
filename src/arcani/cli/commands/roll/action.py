"""`arcani roll action`."""

from arcani.cli.commands.odds.action import AskedAction
from arcani.cli.commands.roll.shared import DiceOptions, show_roll
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.text.one_roll import action_report

app = Commands()


@app.command()
def action(question: AskedAction, dice: DiceOptions, as_json: AsJson = False) -> None:
    """Roll a Skirmish action."""
    show_roll(action_report, question, dice, as_json)
