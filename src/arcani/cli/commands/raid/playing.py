"""Commands that start a raid and play it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.commands.raid.planning import Guards, RosterOption, SiteOption, Wary
from arcani.cli.options import AsJson, Db, RulesFile, open_database
from arcani.cli.output import say, say_json
from arcani.errors import Refused
from arcani.names import choose, quote

if TYPE_CHECKING:
    from arcani.raid.state import Side
    from arcani.referee.raids.founding import Raids
    from arcani.referee.raids.game import RaidGame

Name = Annotated[str, typer.Argument(metavar="NAME", help="The raid.")]
SideName = Annotated[str, typer.Argument(metavar="raiders|sentries", help="The side.")]


def raids_of(ctx: typer.Context, *, create: bool = False) -> "Raids":
    from arcani.referee.raids.founding import Raids

    return Raids(open_database(ctx, create=create))


def new(
    ctx: typer.Context,
    name: Name,
    site: SiteOption,
    roster: RosterOption,
    figure: Annotated[
        list[str] | None,
        typer.Option("--figure", metavar="FIGURE", help="A raider. Repeatable. Default: all."),
    ] = None,
    sentries: Annotated[
        str, typer.Option(metavar="auto|player", help="Who gives the sentries' orders.")
    ] = "auto",
    sentry_roster: Annotated[
        str | None, typer.Option(metavar="ROSTER", help="Its figures take the sentries' posts.")
    ] = None,
    sentry: Annotated[
        list[str] | None,
        typer.Option("--sentry", metavar="FIGURE", help="One of those. Repeatable."),
    ] = None,
    guards: Guards = 0,
    wary: Wary = False,
    friendly: Annotated[
        bool, typer.Option("--friendly", help="No wounds or experience go to the rosters.")
    ] = False,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="For practice: same seed, same dice.")
    ] = None,
    rules: RulesFile = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Start a raid. It keeps its own copy of the site, the figures and the rules."""
    import shlex

    from arcani.raid.state import Side
    from arcani.referee.raids.founding import Pick, Terms
    from arcani.text.layout import listed
    from arcani.text.raids.reports import report_of

    automatic = choose(sentries, ["auto", "player"], "a way to play the sentries") == "auto"
    terms = Terms(automatic=automatic, guards=guards, wary=wary, friendly=friendly, seed=seed)
    watch = Pick(sentry_roster or roster, sentry or ()) if sentry_roster or sentry else None
    game = raids_of(ctx).new(name, site, Pick(roster, figure or ()), watch, terms, rules)
    report = report_of(game.known_to(Side.RAIDERS))
    if as_json:
        say_json(report)
        return
    say(f"Started the raid {game.name}, at {report.site}. Dawn comes after turn {report.dawn}.")
    say(f"Raiders: {listed(one.name for one in report.figures)}")
    say(f"Sentries{', automatic' * automatic}: {listed(one.sentry for one in report.rounds)}")
    say(f"Commitment to the dice: {report.commitment}")
    say(f"Next: arcani raid show {shlex.quote(game.name)} raiders")


def show(
    ctx: typer.Context, name: Name, side: SideName, as_json: AsJson = False, db: Db = None
) -> None:
    """What that side knows, and nothing else: the plan, the news, and each order's odds."""
    _tell(raids_of(ctx).open(name), _side(side), as_json, plan=True)


def orders(
    ctx: typer.Context,
    name: Name,
    side: SideName,
    file: Annotated[str, typer.Argument(metavar="FILE", help="An order a line; - is a pipe.")],
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Give a side's orders. The turn is played as soon as every player's are in."""
    game, ordering = raids_of(ctx).open(name), _side(side)
    game.hand_in(ordering, file)
    _tell(game, ordering, as_json)


def result(
    ctx: typer.Context,
    name: Name,
    roll: Annotated[bool, typer.Option("--roll", help="Settle it by the house roll.")] = False,
    out: Annotated[
        list[str] | None,
        typer.Option("--out", metavar="FIGURE", help="A raider who got away. Repeatable."),
    ] = None,
    caught: Annotated[bool, typer.Option("--all-caught", help="No raider got away.")] = False,
    hurt: Annotated[
        list[str] | None,
        typer.Option(metavar="FIGURE=WOUNDS", help="light, heavy or dead. Repeatable."),
    ] = None,
    goal: Annotated[
        str | None, typer.Option(metavar="FIGURE", help="Who reached the goal in the fight.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """After the alarm: enter how the fight went, or leave it to the house roll."""
    from arcani.raid.ending import FightResult
    from arcani.raid.state import Hurt, Phase, Side
    from arcani.skirmish.figures import Wounds

    if [roll, bool(out), caught].count(True) != 1 or (roll and (hurt or goal)):
        raise Refused("Give --out for each raider who got away, or --all-caught, or only --roll.")
    game = raids_of(ctx).open(name)
    view = game.known_to(Side.RAIDERS).view
    if view.phase is not Phase.FIGHT:
        raise Refused(f"{game.name} has no fight to settle.")

    def fighter(text: str) -> str:
        return choose(text, [one.name for one in view.stands], "a figure in the fight")

    def wounded(text: str) -> Hurt:
        who, equals, wounds = text.rpartition("=")
        if not equals:
            raise Refused(f"--hurt takes FIGURE=WOUNDS, like Pip=heavy, not {quote(text)}.")
        return Hurt(fighter(who), choose(wounds, Wounds, "a state of wounds"))

    away, wounds = tuple(map(fighter, out or ())), tuple(map(wounded, hurt or ()))
    game.settle(None if roll else FightResult(away, wounds, fighter(goal) if goal else ""))
    _tell(game, Side.RAIDERS, as_json)


def _side(text: str) -> "Side":
    from arcani.raid.state import Side

    return choose(text, Side, "a side")


def _tell(game: "RaidGame", side: "Side", as_json: bool, *, plan: bool = False) -> None:
    from arcani.text.raids.reports import report_in_words, report_of

    known = game.known_to(side)
    if as_json:
        say_json(report_of(known))
    else:
        say(report_in_words(known, plan=plan))


COMMANDS: dict[str, Callable[..., None]] = {
    "new": new,
    "show": show,
    "orders": orders,
    "result": result,
}
