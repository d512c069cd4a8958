"""Commands that make and change figures."""

from typing import Annotated, Any

import typer

from arcani.cli.commands.odds.chain import Retries, SkillLevels, Steps, show_chain
from arcani.cli.commands.roster.shared import FigureName, OpenRoster, show_entry
from arcani.cli.declaring import Commands, OptionGroup
from arcani.cli.options import AsJson
from arcani.errors import Refused
from arcani.formats.roster import skill_level
from arcani.names import quote
from arcani.skirmish.figures import Amendment, amended, check_in_play

app = Commands()


Count = Annotated[int, typer.Option(metavar="N", help="Add this many alike, with numbered names.")]
Words = Annotated[str | None, typer.Option(metavar="TEXT", help="Words for his card.")]


Columns = Annotated[
    list[str] | None,
    typer.Option(metavar="HEADING=TEXT", help="A column of his profile. No text takes it away."),
]


def _description(
    race: Words = None,
    weapon: Words = None,
    grade: Words = None,
    notes: Words = None,
    profile: Columns = None,
) -> dict[str, Any]:
    columns = dict(map(_column, profile)) if profile else None
    return _given(race=race, weapon=weapon, grade=grade, notes=notes, profile=columns)


def _column(written: str) -> tuple[str, str]:
    heading, sign, text = written.partition("=")
    if not sign:
        raise Refused(f"{quote(written)} is not a heading with its text, like cost=42.")
    return heading, text


Description = Annotated[dict[str, Any], OptionGroup(_description)]


@app.command()
def add(
    roster: OpenRoster,
    figure: FigureName,
    about: Description,
    points: Annotated[
        int | None, typer.Option(metavar="N", help="What he has to spend. Default: the roster's.")
    ] = None,
    skill: SkillLevels = None,
    language: Annotated[
        str | None, typer.Option(metavar="OWN", help="His own language. Default: the roster's.")
    ] = None,
    count: Count = 1,
    as_json: AsJson = False,
) -> None:
    """Create a figure, and buy his first skills."""
    skills = list(map(skill_level, skill or ()))
    show_entry(
        roster.add(figure, skills, points=points, language=language, count=count, **about), as_json
    )


@app.command()
def copy(
    roster: OpenRoster,
    figure: FigureName,
    new_name: Annotated[
        str | None, typer.Argument(metavar="[NEW]", help="Default: his name with a number.")
    ] = None,
    count: Count = 1,
    as_json: AsJson = False,
) -> None:
    """Add a figure like another."""
    show_entry(roster.copy(figure, new_name, count), as_json)


@app.command("set")
def amend(
    roster: OpenRoster,
    figure: FigureName,
    about: Description,
    wounds: Annotated[
        str | None, typer.Option(metavar="none|light|heavy|dead", help="His wounds.")
    ] = None,
    shaken: Annotated[
        bool | None, typer.Option("--shaken/--steady", help="Mark or clear Shaken.")
    ] = None,
    retired: Annotated[
        bool | None, typer.Option("--retired/--serving", help="Retire him, or bring him back.")
    ] = None,
    new_name: Annotated[
        str | None, typer.Option("--name", metavar="NEW", help="Rename him.")
    ] = None,
    points: Annotated[
        int | None, typer.Option(metavar="N", help="Correct his unspent points.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Enter wounds or Shaken; rename, describe or retire a figure."""
    state = _given(name=new_name, wounds=wounds, shaken=shaken, retired=retired, points=points)
    show_entry(roster.amend(figure, **state, **about), as_json)


@app.command()
def correct(
    roster: OpenRoster,
    figure: FigureName,
    skill: SkillLevels = None,
    points: Annotated[
        int | None, typer.Option(metavar="N", help="What he has to spend. Default: all he had.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="OWN", help="His own language, if that was wrong.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Mend a slip in making a figure. Give all his skills afresh."""
    skills = list(map(skill_level, skill)) if skill else roster.card(figure).figure.skills
    show_entry(roster.correct(figure, skills, points=points, language=language), as_json)


@app.command()
def remove(roster: OpenRoster, figure: FigureName, as_json: AsJson = False) -> None:
    """Take off a figure who was made by mistake."""
    show_entry(roster.remove(figure), as_json)


@app.command()
def learn(
    roster: OpenRoster,
    figure: FigureName,
    skill: Annotated[str, typer.Argument(metavar="SKILL", help="Such as evade or speak:Ferach.")],
    as_json: AsJson = False,
) -> None:
    """Buy one level of a skill."""
    show_entry(roster.learn(figure, skill), as_json)


@app.command()
def chain(
    roster: OpenRoster,
    figure: FigureName,
    steps: Steps,
    retries: Retries = 0,
    points: Annotated[
        int | None, typer.Option(metavar="N", help="Suppose that he had this many to spend.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a figure's chance of several actions in a row. It advises on spending points too."""
    card = roster.card(figure)
    check_in_play(card.figure, "act")
    supposed = card.figure if points is None else amended(card.figure, Amendment(points=points))
    show_chain(supposed, steps, retries, card.rules, new=False, as_json=as_json)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
