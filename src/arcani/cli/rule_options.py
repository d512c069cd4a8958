"""The options that choose Intrigue's rules and an attack's defences, for `odds` and `plan`."""

from typing import Annotated

import typer

from arcani.cli.declaring import OptionGroup
from arcani.cli.options import ChartFile, RulesFile
from arcani.formats.rulebook.intrigue_rules import rules_for
from arcani.intrigue.rules import Rules

_EDITION = typer.Option("--edition", metavar="N", help="An edition of the rules.")
Edition = Annotated[int, _EDITION]
Guard = Annotated[int, typer.Option(metavar="LEVEL", help="The best guard's level.")]
Counter = Annotated[int, typer.Option(metavar="LEVEL", help="The best counter-spy's level.")]
TargetHealth = Annotated[
    str, typer.Option("--health", metavar="HEALTH", help="The target's health.")
]


def _in_force(
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: Annotated[int | None, _EDITION] = None,
) -> Rules:
    """Return the rules of a house rules file, or those that a scenario carries."""
    if rules is None:
        return rules_for(None, None, chart, edition)
    from arcani.formats.rulebook.house_rules import load_house_rules  # most runs have no file
    from arcani.formats.toml import read_toml

    document = read_toml(source := load_house_rules(rules))
    if "kingdoms" in document.data:
        return rules_for(document, None, chart, edition)
    return rules_for(None, source, chart, edition)


IntrigueRules = Annotated[Rules, OptionGroup(_in_force)]
