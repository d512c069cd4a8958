"""Commands for the game itself, and for its end."""

from typing import Annotated

import typer

from arcani.cli.commands.odds.action import ActionName, DifficultyOption, ModifierOption, Physical
from arcani.cli.commands.roster.shared import FigureName, OpenRoster, show_entry
from arcani.cli.declaring import Commands, OptionGroup
from arcani.cli.options import AsJson
from arcani.cli.output import say, say_json, show
from arcani.errors import Conflict, Refused
from arcani.names import choose
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.log import Entry
from arcani.skirmish.odds import figure_odds
from arcani.text.figure_card import ranking_in_full, ranking_json
from arcani.text.odds import odds_json
from arcani.text.skirmish import entry_json

app = Commands()


Language = Annotated[
    str | None, typer.Option(metavar="L", help="The language to read, speak or bluff in.")
]
SkillName = Annotated[
    str | None, typer.Option("--skill", metavar="SKILL", help="The skill for the action `other`.")
]
RealRolls = Annotated[
    list[int] | None,
    typer.Option(
        "--roll",
        metavar="N",
        help="A real die's face; a D10's 0 is 10. Repeat it for a second die.",
    ),
]
WaiveSpeak = Annotated[
    bool, typer.Option("--waive-speak", help="Skip the Speak check of a foreign bluff.")
]


def _attempt(
    action: ActionName,
    difficulty: DifficultyOption = None,
    language: Language = None,
    skill: SkillName = None,
    physical: Physical = False,
    modifier: ModifierOption = 0,
    waive_speak: WaiveSpeak = False,
) -> Attempt:
    return Attempt(
        action,
        difficulty=difficulty,
        language=language,
        skill=skill,
        physical=physical,
        waive_speak=waive_speak,
        modifier=modifier,
    )


AttemptOptions = Annotated[Attempt, OptionGroup(_attempt)]


@app.command()
def check(
    roster: OpenRoster,
    figure: FigureName,
    attempt: AttemptOptions,
    roll: RealRolls = None,
    blind: Annotated[
        bool, typer.Option("--blind", help="Listen or Spot, and learn only what he believes.")
    ] = False,
    present: Annotated[
        str | None, typer.Option(metavar="yes|no", help="With --blind: is anyone there?")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Try an action, with a real die or Arcani's."""
    if blind != (present is not None):
        raise Refused("A blind check takes both --blind and --present yes or no (S13).")
    rolls = roll or ()
    if present is not None:
        entry = roster.check_blind(figure, attempt, present=_is_yes(present), rolls=rolls)
        _show_belief(entry, as_json)
    elif as_json:
        card = roster.card(figure)
        odds = odds_json(figure_odds(card.figure, attempt, card.rules))
        say_json(entry_json(roster.check(figure, attempt, rolls)) | odds)
    else:
        say(roster.check(figure, attempt, rolls).text)


@app.command()
def answer(
    roster: OpenRoster,
    present: Annotated[str, typer.Argument(metavar="yes|no", help="Is anyone there?")],
    roll: RealRolls = None,
    as_json: AsJson = False,
) -> None:
    """Answer the oldest waiting blind check."""
    if not (waiting := roster.sheet().questions):
        raise Refused(f"{roster.name} has no blind check waiting for an answer.")
    entry = roster.answer(waiting[-1].number, present=_is_yes(present), rolls=roll or ())
    _show_belief(entry, as_json)


@app.command()
def best(roster: OpenRoster, attempt: AttemptOptions, as_json: AsJson = False) -> None:
    """Rank the figures for an action."""
    sheet = roster.sheet()
    if as_json:
        say_json(ranking_json(sheet.figures.values(), attempt, sheet.rules))
    else:
        say(ranking_in_full(sheet.figures.values(), attempt, sheet.rules))


@app.command()
def finish(
    roster: OpenRoster,
    result: Annotated[str, typer.Argument(metavar="won|lost|drawn", help="How it ended.")],
    figures: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FIGURE]...", help="Who took part. Default: every living figure."),
    ] = None,
    scenario: Annotated[str, typer.Option(metavar="TITLE", help="The scenario's name.")] = "",
    heal: Annotated[bool, typer.Option("--heal", help="Heal the survivors too.")] = False,
    again: Annotated[
        bool, typer.Option("--again", help="Pay for a scenario that was played again.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """End a scenario, and award its points. One that seems to be paid for already is refused."""
    try:
        entry = roster.finish(result, figures or None, scenario=scenario, heal=heal, again=again)
    except Conflict as paid:
        raise Conflict(*paid.problems, "If it was played again, add --again.") from None
    show_entry(entry, as_json)


@app.command()
def heal(roster: OpenRoster, as_json: AsJson = False) -> None:
    """Clear the wounds and Shaken of every survivor."""
    show_entry(roster.heal(), as_json)


@app.command()
def undo(
    roster: OpenRoster,
    entry: Annotated[
        int | None, typer.Option(metavar="N", help="Take back this entry of the log.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Take back the last thing done. The log shows that it was."""
    show_entry(roster.undo(entry), as_json)


def _is_yes(word: str) -> bool:
    return choose(word, ("yes", "no"), "an answer") == "yes"


def _show_belief(entry: Entry, as_json: bool) -> None:
    show({"belief": entry.belief}, entry.text, as_json)
