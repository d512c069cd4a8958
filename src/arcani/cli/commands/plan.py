"""`arcani plan`: the best that some agents can do against one target."""

from typing import Annotated

import typer

from arcani.analysis.planner.plan import best_plan
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.output import say, say_json
from arcani.cli.rule_options import Counter, Guard, IntrigueRules, TargetHealth
from arcani.text.plans import plan_in_full, plan_json

app = Commands()


@app.command()
def plan(
    in_force: IntrigueRules,
    target: Annotated[str, typer.Option(metavar="RANK", help="The target's rank, such as baron.")],
    agents: Annotated[
        list[int], typer.Option("--agent", metavar="LEVEL", help="An agent's level. Repeatable.")
    ],
    turns: Annotated[int, typer.Option(metavar="N", help="How many turns there are.")],
    health: TargetHealth = "good",
    goal: Annotated[
        str,
        typer.Option(metavar="kill|stop", help="Kill him, or stop his every order."),
    ] = "kill",
    guard: Guard = 0,
    counter: Counter = 0,
    no_training: Annotated[
        bool, typer.Option("--no-training", help="Plan without training.")
    ] = False,
    full: Annotated[
        bool, typer.Option("--full", help="List the orders for every outcome.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    found = best_plan(
        in_force,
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
