"""The options that choose Intrigue's rules and an attack's defences, for `odds` and `plan`."""

from typing import Annotated

import typer

from arcani.cli.declaring import OptionGroup
from arcani.cli.options import ChartFile, RulesFile
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue.rules import LATEST_EDITION, Rules

Edition = Annotated[int, typer.Option("--edition", metavar="N", help="An edition of the rules.")]
Guard = Annotated[int, typer.Option(metavar="LEVEL", help="The best guard's level.")]
Counter = Annotated[int, typer.Option(metavar="LEVEL", help="The best counter-spy's level.")]
TargetHealth = Annotated[
    str, typer.Option("--health", metavar="HEALTH", help="The target's health.")
]


def _in_force(
    rules: RulesFile = None, chart: ChartFile = None, edition: Edition = LATEST_EDITION
) -> Rules:
    return intrigue_rules(rules, chart, edition=edition)


IntrigueRules = Annotated[Rules, OptionGroup(_in_force)]
