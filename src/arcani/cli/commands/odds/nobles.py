"""The odds of Usurp and Incite."""

from arcani.cli.commands.odds.shared import show_odds
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.questions import AskedUnrest

app = Commands()


@app.command("usurp", help="The chance that a noble takes a place.")
@app.command("incite", help="The chance that a noble turns a foreign place neutral.")
def unrest(question: AskedUnrest, as_json: AsJson = False) -> None:
    show_odds(question.odds(), as_json)
