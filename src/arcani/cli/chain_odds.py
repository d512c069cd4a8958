"""`arcani odds chain`, and what it shares with `arcani roster chain`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from arcani.cli.options import AsJson, RulesFile
from arcani.cli.output import say, say_json
from arcani.errors import Refused
from arcani.names import choose, quote

if TYPE_CHECKING:
    from arcani.analysis.chains import Link
    from arcani.skirmish.figures import Figure
    from arcani.skirmish.rules import Rules

Steps = Annotated[
    list[str],
    typer.Argument(
        metavar="ACTION...",
        help="In order. Each may go on after commas with tries=N, difficulty=D, language=L, "
        "skill=S, physical or waive-speak: pick-lock,tries=3",
    ),
]
Retries = Annotated[
    int, typer.Option(metavar="N", help="Retries shared by the actions that have no tries= given.")
]
SkillLevels = Annotated[
    list[str] | None,
    typer.Option("--skill", metavar="SKILL=LEVEL", help="Such as read:Ferach=2. Repeatable."),
]

_FLAGS = ("physical", "waive-speak")


def chain(
    steps: Steps,
    skill: SkillLevels = None,
    retries: Retries = 0,
    points: Annotated[
        int, typer.Option(metavar="N", help="Find the best way to spend this many more points.")
    ] = 0,
    heavily_wounded: Annotated[
        bool, typer.Option("--heavily-wounded", help="The figure is Heavily Wounded.")
    ] = False,
    rules: RulesFile = None,
    as_json: AsJson = False,
) -> None:
    """The chance that a new figure gets through several Skirmish actions in a row."""
    from arcani.formats.roster import skill_level
    from arcani.formats.rulebook.skirmish_rules import skirmish_rules
    from arcani.skirmish.experience import recruit
    from arcani.skirmish.figures import Amendment, amended
    from arcani.skirmish.rules import MOST_POINTS

    in_force = skirmish_rules(rules)
    figure = recruit("The figure", map(skill_level, skill or ()), in_force, MOST_POINTS)
    state = Amendment(points=points, wounds="heavy" if heavily_wounded else "none")
    show_chain(amended(figure, state), steps, retries, in_force, new=True, as_json=as_json)


def show_chain(
    figure: "Figure", steps: list[str], retries: int, rules: "Rules", *, new: bool, as_json: bool
) -> None:
    from arcani.analysis.chains import Chain, best_spending, chain_prospect
    from arcani.text.chains import chain_in_full, chain_json

    asked = Chain(list(map(_link, steps)), retries)
    now = chain_prospect(figure, asked, rules)
    best = best_spending(figure, asked, rules, new=new) if figure.points else None
    if as_json:
        say_json(chain_json(asked, now, best, rules))
    else:
        say(chain_in_full(asked, now, best, rules))


def _link(step: str) -> "Link":
    from arcani.analysis.chains import Link
    from arcani.skirmish.attempts import Attempt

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
