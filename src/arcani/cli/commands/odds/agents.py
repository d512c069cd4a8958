"""The odds of an agent's orders."""

from arcani.cli.commands.odds.shared import show_odds
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.questions import AskedAttack, AskedBreakIn, AskedByName, AskedHunt, AskedRelocation

app = Commands()


@app.command("assassinate", help="The chance to kill, and to be cornered.")
@app.command("poison", help="The chance to poison, of each dose, and to be cornered.")
def attack(question: AskedAttack, as_json: AsJson = False) -> None:
    show_odds(question.odds(), as_json)


@app.command()
def relocate(question: AskedRelocation, as_json: AsJson = False) -> None:
    """The chance that an agent is discovered as he arrives."""
    show_odds(question.odds(), as_json)


@app.command("steal", help="The chance to rob a foreign place, and to be cornered.")
@app.command("sabotage", help="The chance to sabotage a foreign place, and to be cornered.")
@app.command("intercept", help="The chance to read a kingdom's post, and to be cornered.")
@app.command("forge", help="The chance to copy a kingdom's seal, and to be cornered.")
@app.command("investigate", help="The chance to bring back a dossier, and to be cornered.")
def break_in(question: AskedBreakIn, as_json: AsJson = False) -> None:
    show_odds(question.odds(), as_json)


@app.command()
def mission(question: AskedByName, as_json: AsJson = False) -> None:
    """The chance of a club's own mission in --rules. The word mission may be left out."""
    show_odds(question.odds(), as_json)


@app.command("counter")
def uncover(question: AskedHunt, as_json: AsJson = False) -> None:
    """The chance that Counter uncovers an agent in its hex."""
    show_odds(question.odds(), as_json)
