"""`arcani odds`. It loads no database, server or table library, so that it answers at once."""

import re
from fractions import Fraction
from typing import Annotated

import typer

from arcani.cli.action_odds import action, show_odds
from arcani.cli.chain_odds import chain
from arcani.cli.options import AsJson, ChartFile, Edition, RulesFile, group
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue.rules import LATEST_EDITION, ChartOdds, Rules
from arcani.intrigue.terms import Health, PlaceKind, Rank
from arcani.names import choose, quote

app = group("The exact chance of an order or action, and each step that led to it.")

_LEVEL = typer.Option("--level", metavar="N", help="The agent's level, 1 to 15.")
Guard = Annotated[int, typer.Option(metavar="LEVEL", help="The best guard's level.")]
Counter = Annotated[int, typer.Option(metavar="LEVEL", help="The best counter-spy's level.")]
Inside = Annotated[bool, typer.Option("--inside", help="He lives in that foreign place.")]
Scouted = Annotated[bool, typer.Option("--scouted", help="A Recon named that hex last turn.")]


@app.command("assassinate", help="The chance to kill, and to be cornered.")
@app.command("poison", help="The chance to poison, and to be cornered.")
def attack(
    ctx: typer.Context,
    level: Annotated[int | None, _LEVEL] = None,
    target: Annotated[str | None, typer.Option(metavar="RANK", help="baron, say.")] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="PERCENT", help="Assassination's success, not the chart's."),
    ] = None,
    corner: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="Assassination's cornering, with --base.")
    ] = None,
    health: Annotated[str, typer.Option(metavar="H", help="The target's health.")] = "good",
    guard: Guard = 0,
    counter: Counter = 0,
    inside: Inside = False,
    scouted: Scouted = False,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: Edition = LATEST_EDITION,
    as_json: AsJson = False,
) -> None:
    from arcani.intrigue.orders.assassinate import assassination_odds
    from arcani.intrigue.orders.poison import poison_odds

    against: Rank | ChartOdds
    if level is not None and target is not None and base is None and corner is None:
        against = Rank.parse(target)
    elif target is None and base is not None and corner is not None:
        against = ChartOdds(_percentage(base, "--base"), _percentage(corner, "--corner"))
    else:
        raise Refused("Give --level N with --target RANK, or --base PERCENT with --corner PERCENT.")
    if (state := Health.parse(health)) is Health.DEAD:
        raise Refused("The target is already dead. Give a health from good to critical.")
    in_force = intrigue_rules(rules, chart, edition=edition)
    ground = guard, counter, *_edge(in_force, inside, scouted)
    if ctx.info_name == "poison":
        show_odds(poison_odds(in_force, level, against, *ground), as_json)
    else:
        show_odds(assassination_odds(in_force, level, against, state, *ground), as_json)


@app.command()
def relocate(
    level: Annotated[int, _LEVEL],
    to: Annotated[str, typer.Option(metavar="foreign|neutral|own")] = "foreign",
    counter: Counter = 0,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: Edition = LATEST_EDITION,
    as_json: AsJson = False,
) -> None:
    """The chance that an agent is discovered as he arrives."""
    from arcani.intrigue.orders.relocate import relocation_odds

    foreign = choose(to, ["foreign", "neutral", "own"], "a kind of destination") == "foreign"
    show_odds(
        relocation_odds(intrigue_rules(rules, chart, edition=edition), level, foreign, counter),
        as_json,
    )


@app.command("steal", help="The chance to rob a foreign place, and to be cornered.")
@app.command("sabotage", help="The chance to sabotage a foreign place, and to be cornered.")
@app.command("intercept", help="The chance to read a kingdom's post, and to be cornered.")
@app.command("forge", help="The chance to copy a kingdom's seal, and to be cornered.")
def break_in(
    ctx: typer.Context,
    level: Annotated[int, _LEVEL],
    counter: Counter = 0,
    inside: Inside = False,
    scouted: Scouted = False,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: Edition = LATEST_EDITION,
    as_json: AsJson = False,
) -> None:
    from arcani.intrigue.orders.break_ins import break_in_odds

    in_force = intrigue_rules(rules, chart, edition=edition)
    odds = break_in_odds(
        in_force, str(ctx.info_name), level, counter, *_edge(in_force, inside, scouted)
    )
    show_odds(odds, as_json)


@app.command("counter")
def uncover(
    level: Annotated[int, _LEVEL],
    spy: Annotated[int, typer.Option(metavar="LEVEL", help="The foreign agent's level.")],
    rules: RulesFile = None,
    edition: Edition = LATEST_EDITION,
    as_json: AsJson = False,
) -> None:
    """The chance that Counter uncovers a foreign agent based in its hex."""
    from arcani.intrigue.orders.counter import uncovering_odds

    show_odds(uncovering_odds(intrigue_rules(rules, edition=edition), level, spy), as_json)


@app.command("usurp", help="The chance that a noble takes a place.")
@app.command("incite", help="The chance that a noble turns a foreign place neutral.")
def unrest(
    ctx: typer.Context,
    rank: Annotated[str, typer.Option("--rank", metavar="RANK", help="The noble's rank.")],
    place: Annotated[str, typer.Option(metavar="village|town|city")],
    neutral: Annotated[bool, typer.Option("--neutral", help="No kingdom holds it.")] = False,
    sabotaged: Annotated[bool, typer.Option("--sabotaged", help="It was, last turn.")] = False,
    health: Annotated[str, typer.Option(metavar="H", help="The noble's.")] = "good",
    steward: Annotated[
        str | None, typer.Option(metavar="RANK", help="Its steward, if well.")
    ] = None,
    cities: Annotated[int, typer.Option(min=0, help="His kingdom's.")] = 0,
    owners_cities: Annotated[int, typer.Option(min=0, help="Its owner's.")] = 0,
    rules: RulesFile = None,
    edition: Edition = LATEST_EDITION,
    as_json: AsJson = False,
) -> None:
    from arcani.intrigue.orders.unrest import unrest_odds
    from arcani.intrigue.strength import steward_points

    verb, noble, kind = str(ctx.info_name), Rank.parse(rank), PlaceKind.parse(place)
    if verb == "incite" and neutral:
        raise Refused("Incite turns a foreign place neutral. Usurp takes a neutral one.")
    if neutral and (steward or owners_cities):
        raise Refused("A neutral place has no steward and no owner. Leave out one or the other.")
    if (state := Health.parse(health)) in (Health.CRITICAL, Health.DEAD):
        raise Refused(f"A noble who is {state} takes no order.")
    in_force = intrigue_rules(rules, edition=edition)
    _check_counts(state is not Health.GOOD, in_force.weakness, "a noble's health")
    _check_counts(steward, in_force.steward, "a steward")
    _check_counts(cities or owners_cities, in_force.renown, "holding cities")
    keeper = Rank.parse(steward) if steward else None
    if keeper and keeper not in in_force.power:
        raise Refused(f"A steward is a King or a noble. Choose from: {', '.join(in_force.power)}.")
    points = steward_points(in_force, keeper) if keeper else 0
    ground = kind, not neutral, sabotaged, state, points, cities, owners_cities
    show_odds(unrest_odds(in_force, verb, noble, *ground), as_json)


app.command()(action)
app.command()(chain)


def _edge(rules: Rules, inside: bool, scouted: bool) -> tuple[bool, bool]:
    _check_counts(inside, rules.inside, "living inside")
    _check_counts(scouted, rules.casing, "scouting")
    return inside, scouted


def _check_counts(given: object, setting: int, what: str) -> None:
    if given and not setting:
        raise Refused(f"In these rules, {what} makes no difference.")


def _percentage(text: str, option: str) -> Fraction:
    figure = text.strip().removesuffix("%").strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,6})?", figure) or Fraction(figure) > 100:
        raise Refused(f"{option} is a percentage from 0 to 100, like 43.75, not {quote(text)}.")
    return Fraction(figure) / 100
