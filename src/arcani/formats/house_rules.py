"""A club's house rules file, which has a table for either rule set or both."""

from typing import Any, get_args

from arcani.errors import Refused
from arcani.formats.numbers import RuleSet, shipped
from arcani.formats.source import Readable
from arcani.formats.toml import Document, read_toml
from arcani.names import hint, keyword, quote

_DEEPEST = 3  # skirmish.actions.swim


def read_house_rules(file: Readable, rule_set: RuleSet) -> tuple[dict[str, Any], Document]:
    """One rule set's table, and the document for pointing at lines."""
    document = read_toml(file)
    rule_sets = get_args(RuleSet)
    for key, table in document.data.items():
        if keyword(key) not in rule_sets or not isinstance(table, dict):
            raise Refused(document.problem(_misplaced(key), key))
    _check_spellings(document, document.data, ())
    tables = {keyword(key): table for key, table in document.data.items()}
    return tables.get(rule_set, {}), document


def _misplaced(key: str) -> str:
    rule_sets = get_args(RuleSet)
    homes = {name: home for home in rule_sets for name in shipped(home)["numbers"]}
    homes |= dict.fromkeys(("languages", "skills", "actions"), "skirmish")
    if keyword(key) in homes:
        return f"{quote(key)} belongs to a rule set. Put it under [{homes[keyword(key)]}]."
    advice = hint(key, [*rule_sets, *homes])
    return f"{quote(key)} is not a table of house rules: [intrigue] or [skirmish].{advice}"


def _check_spellings(document: Document, table: dict[str, Any], path: tuple[str, ...]) -> None:
    """TOML takes `hire-fee` and `Hire_Fee` for two keys, and one would silently win."""
    seen: dict[str, str] = {}
    for key, value in table.items():
        if (first := seen.setdefault(keyword(key), key)) != key:
            fault = f"{quote(key)} and {quote(first)} are the same key. Keep one of the two."
            raise Refused(document.problem(fault, *path, key))
        if isinstance(value, dict) and len(path) < _DEEPEST:
            _check_spellings(document, value, (*path, key))
