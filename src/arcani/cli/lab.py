"""What `simulate` and `league` share."""

from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from arcani import limits
from arcani.analysis.lab.trials import Trial
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import rules_for
from arcani.formats.scenario import build_world, load_scenario
from arcani.formats.toml import read_toml

FirstSeed = Annotated[
    int, typer.Option("--seed", min=0, help="The first game's seed. Each later game adds 1.")
]
Kingdoms = Annotated[int | None, typer.Option(help="Kingdoms in each generated world. Default: 6.")]
Scenario = Annotated[
    str | None, typer.Option(metavar="FILE", help="Play this scenario every game.")
]
Workers = Annotated[
    int | None,
    typer.Option(min=1, max=limits.WORKERS, help="How many processes. Default: one for each core."),
]


def trial_of(
    rules: str | None,
    chart: str | None,
    edition: int | None,
    bots: list[str],
    scenario: str | None,
    kingdoms: int | None,
) -> Trial:
    """The rules, bots and world that the options ask to be played."""

    if scenario is not None and kingdoms is not None:
        raise Refused("A scenario has its own kingdoms. Give --scenario or --kingdoms, not both.")
    document = None if scenario is None else read_toml(load_scenario(scenario))
    in_force = rules_for(document, rules, chart, edition)
    if document is not None:
        return Trial(in_force, bots, build_world(document, in_force))
    return Trial(in_force, bots) if kingdoms is None else Trial(in_force, bots, kingdoms)


def progress_bar() -> Progress:

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
