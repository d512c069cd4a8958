"""`arcani plan`: the best that some agents can do against one target."""

from typing import Annotated

import typer

from arcani.cli.options import AsJson, ChartFile, Edition, RulesFile, group
from arcani.cli.output import say, say_json
from arcani.intrigue.rules import LATEST_EDITION

app = group("The best plan against one target, and its exact chance.")


@app.command()
def plan(
    target: Annotated[str, typer.Option(metavar="RANK", help="king, baron, captain and so on.")],
    agents: Annotated[
        list[int], typer.Option("--agent", metavar="LEVEL", help="Give it once for each agent.")
    ],
    turns: Annotated[int, typer.Option(metavar="N", help="How many turns there are.")],
    health: Annotated[str, typer.Option(metavar="H", help="The target's health now.")] = "good",
    goal: Annotated[
        str,
        typer.Option(metavar="kill|stop", help="Kill him, or keep him from acting on every turn."),
    ] = "kill",
    guard: Annotated[int, typer.Option(metavar="LEVEL", help="Suppose a guard.")] = 0,
    counter: Annotated[int, typer.Option(metavar="LEVEL", help="Suppose counter-espionage.")] = 0,
    no_training: Annotated[
        bool, typer.Option("--no-training", help="Nobody trains, which is far cheaper.")
    ] = False,
    full: Annotated[
        bool, typer.Option("--full", help="List the orders for all that can happen.")
    ] = False,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: Edition = LATEST_EDITION,
    as_json: AsJson = False,
) -> None:
    """The best plan against one target, and its exact chance."""
    from arcani.analysis.planner.plan import best_plan
    from arcani.formats.rulebook.intrigue_rules import intrigue_rules
    from arcani.text.plans import plan_in_full, plan_json

    found = best_plan(
        intrigue_rules(rules, chart, edition=edition),
        target,
        agents,
        turns,
        health=health,
        goal=goal,
        guard=guard,
        counter=counter,
        training=not no_training,
    )
    if as_json:
        say_json(plan_json(found))
    else:
        say(plan_in_full(found, every_position=full))
