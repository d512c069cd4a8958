"""The odds of an agent's orders."""

import re
from fractions import Fraction
from typing import Annotated

import typer

from arcani.cli.commands.odds.shared import refuse_if_off, show_odds
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.rule_options import Counter, Guard, IntrigueRules, TargetHealth
from arcani.errors import Refused
from arcani.intrigue.orders.assassinate import assassination_odds
from arcani.intrigue.orders.break_ins import break_in_odds
from arcani.intrigue.orders.counter import uncovering_odds
from arcani.intrigue.orders.poison import poison_odds
from arcani.intrigue.orders.relocate import relocation_odds
from arcani.intrigue.rules import ChartOdds, Rules
from arcani.intrigue.terms import Health, Rank
from arcani.names import choose, quote

app = Commands()

_LEVEL = typer.Option("--level", metavar="N", help="The agent's level, 1 to 15.")
Inside = Annotated[bool, typer.Option("--inside", help="The agent lives in that foreign place.")]
Scouted = Annotated[bool, typer.Option("--scouted", help="A Recon named that hex last turn.")]


@app.command("assassinate", help="The chance to kill, and to be cornered.")
@app.command("poison", help="The chance to poison, and to be cornered.")
def attack(
    ctx: typer.Context,
    in_force: IntrigueRules,
    level: Annotated[int | None, _LEVEL] = None,
    target: Annotated[
        str | None, typer.Option(metavar="RANK", help="The target's rank, such as baron.")
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="PERCENT", help="Your own chance to assassinate."),
    ] = None,
    corner: Annotated[
        str | None,
        typer.Option(metavar="PERCENT", help="Your own chance of cornering, with --base."),
    ] = None,
    health: TargetHealth = "good",
    guard: Guard = 0,
    counter: Counter = 0,
    inside: Inside = False,
    scouted: Scouted = False,
    as_json: AsJson = False,
) -> None:

    against: Rank | ChartOdds
    if level is not None and target is not None and base is None and corner is None:
        against = Rank.parse(target)
    elif target is None and base is not None and corner is not None:
        against = ChartOdds(_percentage(base, "--base"), _percentage(corner, "--corner"))
    else:
        raise Refused("Give --level N with --target RANK, or --base PERCENT with --corner PERCENT.")
    if (state := Health.parse(health)) is Health.DEAD:
        raise Refused("The target is already dead. Give a health from good to critical.")
    ground = guard, counter, *_edge(in_force, inside, scouted)
    if ctx.info_name == "poison":
        show_odds(poison_odds(in_force, level, against, *ground), as_json)
    else:
        show_odds(assassination_odds(in_force, level, against, state, *ground), as_json)


@app.command()
def relocate(
    in_force: IntrigueRules,
    level: Annotated[int, _LEVEL],
    to: Annotated[
        str, typer.Option(metavar="foreign|neutral|own", help="Whose place he enters.")
    ] = "foreign",
    counter: Counter = 0,
    as_json: AsJson = False,
) -> None:
    """The chance that an agent is discovered as he arrives."""
    foreign = choose(to, ["foreign", "neutral", "own"], "a kind of destination") == "foreign"
    show_odds(relocation_odds(in_force, level, foreign, counter), as_json)


@app.command("steal", help="The chance to rob a foreign place, and to be cornered.")
@app.command("sabotage", help="The chance to sabotage a foreign place, and to be cornered.")
@app.command("intercept", help="The chance to read a kingdom's post, and to be cornered.")
@app.command("forge", help="The chance to copy a kingdom's seal, and to be cornered.")
def break_in(
    ctx: typer.Context,
    in_force: IntrigueRules,
    level: Annotated[int, _LEVEL],
    counter: Counter = 0,
    inside: Inside = False,
    scouted: Scouted = False,
    as_json: AsJson = False,
) -> None:

    odds = break_in_odds(
        in_force, str(ctx.info_name), level, counter, *_edge(in_force, inside, scouted)
    )
    show_odds(odds, as_json)


@app.command("counter")
def uncover(
    in_force: IntrigueRules,
    level: Annotated[int, _LEVEL],
    spy: Annotated[int, typer.Option(metavar="LEVEL", help="The foreign agent's level.")],
    as_json: AsJson = False,
) -> None:
    """The chance that Counter uncovers an agent in its hex."""
    show_odds(uncovering_odds(in_force, level, spy), as_json)


def _edge(rules: Rules, inside: bool, scouted: bool) -> tuple[bool, bool]:
    """Return `--inside` and `--scouted`, once it is clear that these rules count them."""
    refuse_if_off(inside, rules.inside, "living inside")
    refuse_if_off(scouted, rules.casing, "scouting")
    return inside, scouted


def _percentage(text: str, option: str) -> Fraction:
    figure = text.strip().removesuffix("%").strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,6})?", figure) or Fraction(figure) > 100:
        raise Refused(f"{option} is a percentage from 0 to 100, like 43.75, not {quote(text)}.")
    return Fraction(figure) / 100
