"""`arcani odds chain`, and what it shares with `arcani roster chain`."""

from typing import Annotated, Any

import typer

from arcani.analysis.chains import Chain, Link, best_spending, chain_prospect
from arcani.cli.commands.odds.action import HeavilyWounded
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson, RulesFile
from arcani.cli.output import show
from arcani.errors import Refused
from arcani.formats.roster import skill_level
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.names import choose, quote
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.experience import recruit
from arcani.skirmish.figures import Amendment, Figure, amended
from arcani.skirmish.rules import MOST_POINTS, Rules
from arcani.text.chains import chain_in_full, chain_json

app = Commands()

Steps = Annotated[
    list[str],
    typer.Argument(
        metavar="ACTION...",
        help="In order. Each may go on after commas with tries=N, difficulty=D, language=L, "
        "skill=S, physical or waive-speak: pick-lock,tries=3",
    ),
]
Retries = Annotated[
    int, typer.Option(metavar="N", help="Retries shared by the actions without tries=.")
]
SkillLevels = Annotated[
    list[str] | None,
    typer.Option(
        "--skill", metavar="SKILL=LEVEL", help="A skill, such as read:Ferach=2. Repeatable."
    ),
]

_FLAGS = ("physical", "waive-speak")


@app.command()
def chain(
    steps: Steps,
    skill: SkillLevels = None,
    retries: Retries = 0,
    points: Annotated[
        int, typer.Option(metavar="N", help="Spend this many more points as well as possible.")
    ] = 0,
    heavily_wounded: HeavilyWounded = False,
    rules: RulesFile = None,
    as_json: AsJson = False,
) -> None:
    """The chance of several Skirmish actions in a row. They are tried by a new figure."""
    in_force = skirmish_rules(rules)
    figure = recruit("The figure", map(skill_level, skill or ()), in_force, MOST_POINTS)
    state = Amendment(points=points, wounds="heavy" if heavily_wounded else "none")
    show_chain(amended(figure, state), steps, retries, in_force, new=True, as_json=as_json)


def show_chain(
    figure: Figure, steps: list[str], retries: int, rules: Rules, *, new: bool, as_json: bool
) -> None:
    """Show the chance of the steps, and the best use of the figure's points if he has any."""
    asked = Chain(list(map(_parse_step, steps)), retries)
    now = chain_prospect(figure, asked, rules)
    best = best_spending(figure, asked, rules, new=new) if figure.points else None
    show(chain_json(asked, now, best, rules), chain_in_full(asked, now, best, rules), as_json)


def _parse_step(step: str) -> Link:

    action, *options = step.removesuffix(",").split(",")
    given: dict[str, Any] = {}
    for option in options:
        word, equals, value = option.partition("=")
        key = choose(word, ("tries", "difficulty", "language", "skill", *_FLAGS), "an option")
        if (key in _FLAGS and equals) or not (key in _FLAGS or value):
            raise Refused(f"In {quote(step)}, write {key}{'' if key in _FLAGS else '=VALUE'}.")
        given[key.replace("-", "_")] = value or True
    tries = given.pop("tries", "")
    if tries and not (tries.isdecimal() and len(tries) < 10):
        raise Refused(f"In {quote(step)}, tries must be a whole number.")
    return Link(Attempt(action, **given), int(tries) if tries else None)
