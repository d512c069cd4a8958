"""Commands for the game itself, and for its end."""

from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.action_odds import ActionName, DifficultyOption, ModifierOption, Physical
from arcani.cli.commands.roster.shared import Commands, FigureName, Name, open_roster, tell
from arcani.cli.options import AsJson, Db
from arcani.cli.output import say, say_json
from arcani.errors import Conflict, Refused
from arcani.names import choose

if TYPE_CHECKING:
    from arcani.skirmish.log import Entry

Language = Annotated[
    str | None, typer.Option(metavar="L", help="The language to read, speak or bluff in.")
]
SkillName = Annotated[
    str | None, typer.Option("--skill", metavar="SKILL", help="For other: the skill that applies.")
]
RealRolls = Annotated[
    list[int] | None,
    typer.Option("--roll", metavar="N", help="What a real die showed. Repeat it for a second die."),
]
WaiveSpeak = Annotated[
    bool, typer.Option("--waive-speak", help="Skip the Speak check of a foreign bluff.")
]


def check(
    ctx: typer.Context,
    name: Name,
    figure: FigureName,
    action: ActionName,
    roll: RealRolls = None,
    difficulty: DifficultyOption = None,
    language: Language = None,
    skill: SkillName = None,
    physical: Physical = False,
    modifier: ModifierOption = 0,
    waive_speak: WaiveSpeak = False,
    blind: Annotated[
        bool, typer.Option("--blind", help="Listen or Spot, and learn only what he believes.")
    ] = False,
    present: Annotated[
        str | None, typer.Option(metavar="yes|no", help="With --blind: is anyone there?")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Try an action, with a real die or Arcani's."""
    from arcani.skirmish.attempts import Attempt
    from arcani.skirmish.odds import figure_odds
    from arcani.text.odds import odds_json
    from arcani.text.skirmish import entry_json

    if blind != (present is not None):
        raise Refused("A blind check takes both --blind and --present yes or no (S13).")
    attempt = Attempt(
        action,
        difficulty=difficulty,
        language=language,
        skill=skill,
        physical=physical,
        waive_speak=waive_speak,
        modifier=modifier,
    )
    roster, rolls = open_roster(ctx, name), roll or ()
    if present is not None:
        entry = roster.check_blind(figure, attempt, present=_is_yes(present), rolls=rolls)
        _tell_belief(entry, as_json)
    elif as_json:
        card = roster.card(figure)
        odds = odds_json(figure_odds(card.figure, attempt, card.rules))
        say_json(entry_json(roster.check(figure, attempt, rolls)) | odds)
    else:
        say(roster.check(figure, attempt, rolls).text)


def answer(
    ctx: typer.Context,
    name: Name,
    present: Annotated[str, typer.Argument(metavar="yes|no", help="Is anyone there?")],
    roll: RealRolls = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Answer the oldest blind check that the roster's page has left waiting."""
    roster = open_roster(ctx, name)
    if not (waiting := roster.sheet().questions):
        raise Refused(f"{roster.name} has no blind check waiting for an answer.")
    entry = roster.answer(waiting[-1].number, present=_is_yes(present), rolls=roll or ())
    _tell_belief(entry, as_json)


def best(
    ctx: typer.Context,
    name: Name,
    action: ActionName,
    difficulty: DifficultyOption = None,
    language: Language = None,
    skill: SkillName = None,
    physical: Physical = False,
    modifier: ModifierOption = 0,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Rank the figures for an action."""
    from arcani.skirmish.attempts import Attempt
    from arcani.text.figure_card import ranking_in_full, ranking_json

    attempt = Attempt(
        action,
        difficulty=difficulty,
        language=language,
        skill=skill,
        physical=physical,
        modifier=modifier,
    )
    sheet = open_roster(ctx, name).sheet()
    if as_json:
        say_json(ranking_json(sheet.figures.values(), attempt, sheet.rules))
    else:
        say(ranking_in_full(sheet.figures.values(), attempt, sheet.rules))


def finish(
    ctx: typer.Context,
    name: Name,
    result: Annotated[str, typer.Argument(metavar="won|lost|drawn", help="How it ended.")],
    figures: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FIGURE]...", help="Who took part. Default: every living figure."),
    ] = None,
    scenario: Annotated[
        str, typer.Option(metavar="TITLE", help="Its name, for the figures' histories.")
    ] = "",
    heal: Annotated[bool, typer.Option("--heal", help="Heal the survivors too.")] = False,
    again: Annotated[
        bool, typer.Option("--again", help="It was played again, so pay for it again.")
    ] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """End a scenario, and award its points. One that seems to be paid for already is refused."""
    roster = open_roster(ctx, name)
    try:
        entry = roster.finish(result, figures or None, scenario=scenario, heal=heal, again=again)
    except Conflict as paid:
        raise Conflict(*paid.problems, "If it was played again, add --again.") from None
    tell(entry, as_json)


def heal(ctx: typer.Context, name: Name, as_json: AsJson = False, db: Db = None) -> None:
    """Clear the wounds and Shaken of every survivor."""
    tell(open_roster(ctx, name).heal(), as_json)


def undo(
    ctx: typer.Context,
    name: Name,
    entry: Annotated[
        int | None, typer.Option(metavar="N", help="An earlier entry of the log, by its number.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Take back the last thing done. The log shows that it was."""
    tell(open_roster(ctx, name).undo(entry), as_json)


def _is_yes(word: str) -> bool:
    return choose(word, ("yes", "no"), "an answer") == "yes"


def _tell_belief(entry: "Entry", as_json: bool) -> None:
    if as_json:
        say_json({"belief": entry.belief})
    else:
        say(entry.text)


COMMANDS: Commands = {
    "check": check,
    "best": best,
    "answer": answer,
    "finish": finish,
    "heal": heal,
    "undo": undo,
}
