"""Commands that start a raid and play it."""

import shlex
from typing import Annotated

import typer

from arcani.cli.commands.raid.shared import (
    Guards,
    OpenRaid,
    RaidName,
    RosterOption,
    SiteOption,
    Wary,
)
from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.encodings import READS_TEXT
from arcani.cli.options import AsJson, RulesFile, Seed
from arcani.cli.output import say, say_json
from arcani.declared import to_json
from arcani.errors import Refused
from arcani.names import choose, quote
from arcani.raid.ending import FightResult
from arcani.raid.state import Hurt, Phase, Side
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.raids.game import RaidGame
from arcani.skirmish.figures import Wounds
from arcani.text.layout import left_aside, listed
from arcani.text.raids.reports import report_in_words, report_of

app = Commands()


SideName = Annotated[str, typer.Argument(metavar="raiders|sentries", help="The side.")]


@app.command()
def new(
    db: Db,
    name: RaidName,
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
        typer.Option("--sentry", metavar="FIGURE", help="A figure who stands sentry. Repeatable."),
    ] = None,
    guards: Guards = 0,
    wary: Wary = False,
    friendly: Annotated[
        bool, typer.Option("--friendly", help="No wounds or experience go to the rosters.")
    ] = False,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: AsJson = False,
) -> None:
    """Start a raid. It keeps its own copy of the site, the figures and the rules."""
    automatic = choose(sentries, ["auto", "player"], "a way to play the sentries") == "auto"
    terms = Terms(automatic=automatic, guards=guards, wary=wary, friendly=friendly, seed=seed)
    watch = Pick(sentry_roster or roster, sentry or ()) if sentry_roster or sentry else None
    game = Raids(db.open()).new(name, site, Pick(roster, figure or ()), watch, terms, rules)
    report = report_of(game.known_to(Side.RAIDERS))
    if as_json:
        say_json(report)
        return
    dawn = report.dawn_in_brief
    say(f"Started the raid {game.name}, at {report.site}. Dawn comes after turn {dawn}.")
    say(f"Raiders: {listed(one.name for one in report.figures)}")
    heading = "Sentries, automatic" if automatic else "Sentries"
    say(f"{heading}: {listed(one.sentry for one in report.rounds)}")
    say(f"Commitment to the dice: {report.commitment}")
    say(f"Next: arcani raid show {shlex.quote(game.name)} raiders")


@app.command()
def show(game: OpenRaid, side: SideName, as_json: AsJson = False) -> None:
    """Show what one side knows, and each order's odds."""
    _show_report(game, _side(side), as_json, plan=True)


@app.command()
def orders(
    game: OpenRaid,
    side: SideName,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="An order a line; - is a pipe."), READS_TEXT
    ],
    as_json: AsJson = False,
) -> None:
    """Give a side's orders. The turn is played as soon as every player's are in."""
    ordering = _side(side)
    handed = game.hand_in(ordering, file)
    if as_json:
        say_json(to_json(report_of(game.known_to(ordering))) | handed._asdict())
        return
    for part in left_aside(*handed):
        say(f"{part}\n")
    _show_report(game, ordering, as_json)


@app.command()
def result(
    game: OpenRaid,
    roll: Annotated[
        bool, typer.Option("--roll", help="Settle the fight by the house roll.")
    ] = False,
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
) -> None:
    """Enter how the fight went after the alarm, or roll for it."""
    if [roll, bool(out), caught].count(True) != 1 or (roll and (hurt or goal)):
        raise Refused("Give --out for each raider who got away, or --all-caught, or only --roll.")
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
    _show_report(game, Side.RAIDERS, as_json)


def _side(text: str) -> Side:

    return choose(text, Side, "a side")


def _show_report(game: RaidGame, side: Side, as_json: bool, *, plan: bool = False) -> None:

    known = game.known_to(side)
    if as_json:
        say_json(report_of(known))
    else:
        say(report_in_words(known, plan=plan))
