"""Commands that make and change figures."""

from typing import Annotated, Any

import typer

from arcani.cli.chain_odds import Retries, SkillLevels, Steps, show_chain
from arcani.cli.commands.roster.shared import Commands, FigureName, Name, open_roster, tell
from arcani.cli.options import AsJson, Db

Count = Annotated[int, typer.Option(metavar="N", help="Add this many alike, with numbered names.")]
Words = Annotated[str | None, typer.Option(metavar="TEXT", help="For his card.")]


def add(
    ctx: typer.Context,
    name: Name,
    figure: FigureName,
    points: Annotated[
        int | None, typer.Option(metavar="N", help="What he has to spend. Default: the roster's.")
    ] = None,
    skill: SkillLevels = None,
    language: Annotated[
        str | None, typer.Option(metavar="OWN", help="His own language. Default: the roster's.")
    ] = None,
    count: Count = 1,
    race: Words = None,
    weapon: Words = None,
    grade: Words = None,
    notes: Words = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Create a figure, and buy his first skills."""
    from arcani.formats.roster import skill_level

    skills = list(map(skill_level, skill or ()))
    about = _given(race=race, weapon=weapon, grade=grade, notes=notes)
    roster = open_roster(ctx, name)
    tell(
        roster.add(figure, skills, points=points, language=language, count=count, **about), as_json
    )


def copy(
    ctx: typer.Context,
    name: Name,
    figure: FigureName,
    new_name: Annotated[
        str | None, typer.Argument(metavar="[NEW]", help="Default: his name with a number.")
    ] = None,
    count: Count = 1,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Add a figure like another."""
    tell(open_roster(ctx, name).copy(figure, new_name, count), as_json)


def amend(
    ctx: typer.Context,
    name: Name,
    figure: FigureName,
    wounds: Annotated[
        str | None, typer.Option(metavar="none|light|heavy|dead", help="As the core game has it.")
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
    race: Words = None,
    weapon: Words = None,
    grade: Words = None,
    notes: Words = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Enter wounds or Shaken; rename, describe or retire a figure."""
    state = _given(name=new_name, wounds=wounds, shaken=shaken, retired=retired, points=points)
    about = _given(race=race, weapon=weapon, grade=grade, notes=notes)
    tell(open_roster(ctx, name).amend(figure, **state, **about), as_json)


def correct(
    ctx: typer.Context,
    name: Name,
    figure: FigureName,
    skill: SkillLevels = None,
    points: Annotated[
        int | None, typer.Option(metavar="N", help="What he has to spend. Default: all he had.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="OWN", help="His own language, if that was wrong.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Mend a slip in making a figure: give all his skills afresh."""
    from arcani.formats.roster import skill_level

    roster = open_roster(ctx, name)
    skills = list(map(skill_level, skill)) if skill else roster.card(figure).figure.skills
    tell(roster.correct(figure, skills, points=points, language=language), as_json)


def remove(
    ctx: typer.Context, name: Name, figure: FigureName, as_json: AsJson = False, db: Db = None
) -> None:
    """Take off a figure who was made by mistake."""
    tell(open_roster(ctx, name).remove(figure), as_json)


def learn(
    ctx: typer.Context,
    name: Name,
    figure: FigureName,
    skill: Annotated[str, typer.Argument(metavar="SKILL", help="Such as evade or speak:Ferach.")],
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Buy one level of a skill."""
    tell(open_roster(ctx, name).learn(figure, skill), as_json)


def chain(
    ctx: typer.Context,
    name: Name,
    figure: FigureName,
    steps: Steps,
    retries: Retries = 0,
    points: Annotated[
        int | None, typer.Option(metavar="N", help="Suppose that he had this many to spend.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """His chance of several actions in a row, and how best to spend his points on them."""
    from arcani.skirmish.figures import Amendment, amended, check_in_play

    card = open_roster(ctx, name).card(figure)
    check_in_play(card.figure, "act")
    supposed = card.figure if points is None else amended(card.figure, Amendment(points=points))
    show_chain(supposed, steps, retries, card.rules, new=False, as_json=as_json)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


COMMANDS: Commands = {
    "add": add,
    "copy": copy,
    "set": amend,
    "correct": correct,
    "remove": remove,
    "learn": learn,
    "chain": chain,
}
