"""A club's house rules file, which has a table for either rule set or both."""

from typing import Any, get_args

from arcani.errors import Refused
from arcani.formats.numbers import RuleSet
from arcani.formats.source import Readable
from arcani.formats.toml import Document, read_toml
from arcani.names import hint, quote


def read_house_rules(file: Readable, rule_set: RuleSet) -> tuple[dict[str, Any], Document]:
    """One rule set's table, and the document for pointing at lines."""
    document = read_toml(file)
    rule_sets = get_args(RuleSet)
    for key, table in document.data.items():
        if key not in rule_sets or not isinstance(table, dict):
            fault = f"{quote(key)} must go under [intrigue] or [skirmish].{hint(key, rule_sets)}"
            raise Refused(document.problem(fault, key))
    return document.data.get(rule_set, {}), document
