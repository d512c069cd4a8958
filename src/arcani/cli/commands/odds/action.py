"""`arcani odds action`, and the options that it shares with `roll` and the roster's commands."""

from typing import Annotated

import typer

from arcani.cli.commands.odds.shared import show_odds
from arcani.cli.declaring import Commands, OptionGroup
from arcani.cli.options import AsJson, RulesFile
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.skirmish.odds import ActionQuestion

app = Commands()

ActionName = Annotated[
    str, typer.Argument(metavar="ACTION", help="climb, sneak, safe, bluff, other and so on.")
]
DifficultyOption = Annotated[
    str | None,
    typer.Option(
        "--difficulty",
        metavar="N|NAME|random",
        help="The score needed: a number, easy, average, hard, very-hard or random.",
    ),
]
Physical = Annotated[
    bool, typer.Option("--physical", help="The action is physical, so a heavy wound hinders it.")
]
HeavilyWounded = Annotated[
    bool, typer.Option("--heavily-wounded", help="The figure is Heavily Wounded.")
]
ModifierOption = Annotated[
    int,
    typer.Option("--modifier", metavar="N", help="Added to the die, for darkness or cover: 2, -2."),
]


def _question(
    name: ActionName,
    skill: Annotated[int, typer.Option(metavar="N", help="The skill's level; 0 is unskilled.")] = 0,
    difficulty: DifficultyOption = None,
    heavily_wounded: HeavilyWounded = False,
    physical: Physical = False,
    modifier: ModifierOption = 0,
    speak: Annotated[
        int | None, typer.Option(metavar="N", help="A foreign bluff, at this level of Speak.")
    ] = None,
    rules: RulesFile = None,
) -> ActionQuestion:
    return ActionQuestion(
        skirmish_rules(rules),
        name,
        skill=skill,
        difficulty=difficulty,
        heavily_wounded=heavily_wounded,
        physical=physical,
        speak=speak,
        modifier=modifier,
    )


AskedAction = Annotated[ActionQuestion, OptionGroup(_question)]


@app.command()
def action(question: AskedAction, as_json: AsJson = False) -> None:
    """The chance of a Skirmish action."""
    show_odds(question.odds(), as_json)
