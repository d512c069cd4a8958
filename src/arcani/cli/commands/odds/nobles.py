"""The odds of Usurp and Incite."""

from typing import Annotated

import typer

from arcani.cli.commands.odds.shared import refuse_if_off, show_odds
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.rule_options import IntrigueRules
from arcani.errors import Refused
from arcani.intrigue.orders.unrest import unrest_odds
from arcani.intrigue.strength import steward_points
from arcani.intrigue.terms import Health, PlaceKind, Rank

app = Commands()


@app.command("usurp", help="The chance that a noble takes a place.")
@app.command("incite", help="The chance that a noble turns a foreign place neutral.")
def unrest(
    ctx: typer.Context,
    in_force: IntrigueRules,
    rank: Annotated[str, typer.Option("--rank", metavar="RANK", help="The noble's rank.")],
    place: Annotated[str, typer.Option(metavar="village|town|city", help="The kind of place.")],
    neutral: Annotated[bool, typer.Option("--neutral", help="The place is neutral.")] = False,
    sabotaged: Annotated[
        bool, typer.Option("--sabotaged", help="The place was sabotaged last turn.")
    ] = False,
    health: Annotated[str, typer.Option(metavar="HEALTH", help="The noble's health.")] = "good",
    steward: Annotated[
        str | None, typer.Option(metavar="RANK", help="The rank of a healthy steward.")
    ] = None,
    cities: Annotated[int, typer.Option(min=0, help="His kingdom's cities.")] = 0,
    owners_cities: Annotated[int, typer.Option(min=0, help="The owner's cities.")] = 0,
    as_json: AsJson = False,
) -> None:

    verb, noble, kind = str(ctx.info_name), Rank.parse(rank), PlaceKind.parse(place)
    if verb == "incite" and neutral:
        raise Refused("Incite turns a foreign place neutral. Usurp takes a neutral one.")
    if neutral and (steward or owners_cities):
        raise Refused("A neutral place has no steward and no owner. Leave out one or the other.")
    if (state := Health.parse(health)) in (Health.CRITICAL, Health.DEAD):
        raise Refused(f"A noble who is {state} takes no order.")
    refuse_if_off(state is not Health.GOOD, in_force.weakness, "a noble's health")
    refuse_if_off(steward, in_force.steward, "a steward")
    refuse_if_off(cities or owners_cities, in_force.renown, "holding cities")
    keeper = Rank.parse(steward) if steward else None
    if keeper and keeper not in in_force.power:
        raise Refused(f"A steward is a King or a noble. Choose from: {', '.join(in_force.power)}.")
    points = steward_points(in_force, keeper) if keeper else 0
    ground = kind, not neutral, sabotaged, state, points, cities, owners_cities
    show_odds(unrest_odds(in_force, verb, noble, *ground), as_json)
