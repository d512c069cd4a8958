"""A club's house rules file, which has a table for any of the rule sets."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arcani.errors import Refused
from arcani.formats.rulebook.numbers import RULE_SETS, RuleSet, shipped
from arcani.formats.source import Readable, Source, load_or_bundled
from arcani.formats.toml import TomlFile, read_toml
from arcani.names import hint, keyword, quote

EXAMPLE_MISSIONS = Path(__file__).with_name("bundled") / "example-missions.toml"

_MOST_KEYS = 4_000
_DEEPEST = 3  # skirmish.actions.swim


def load_house_rules(file: Readable) -> Source:
    """Load a house rules file. `example-missions` names the bundled one."""
    return load_or_bundled(file, {EXAMPLE_MISSIONS.stem: EXAMPLE_MISSIONS})


def read_house_rules(file: Readable, rule_set: RuleSet) -> tuple[dict[str, Any], TomlFile]:
    """Read one rule set's table from a file, with the document for citing its lines."""
    document = read_toml(load_house_rules(file))
    for key, table in document.data.items():
        if keyword(key) not in RULE_SETS or not isinstance(table, dict):
            raise Refused(document.problem(_misplaced(key), key))
    _check_keys(document)
    tables = {keyword(key): table for key, table in document.data.items()}
    return tables.get(rule_set, {}), document


def _misplaced(key: str) -> str:
    homes = {name: home for home in RULE_SETS for name in shipped(home)["numbers"]}
    homes |= dict.fromkeys(("languages", "skills", "actions"), "skirmish")
    if keyword(key) in homes:
        return f"{quote(key)} belongs to a rule set. Put it under [{homes[keyword(key)]}]."
    advice = hint(key, [*RULE_SETS, *homes])
    return f"{quote(key)} is not a table of house rules: [intrigue], [skirmish] or [raid].{advice}"


def _check_keys(document: TomlFile) -> None:
    """Refuse a key that is given twice in different spellings, such as `Hire_Fee`."""
    seen: dict[tuple[str, ...], str] = {}
    for count, path in enumerate(_keys(document.data, ()), 1):
        if count > _MOST_KEYS:
            raise Refused(document.problem(f"The limit is {_MOST_KEYS:,} keys.", *path))
        if (first := seen.setdefault(tuple(map(keyword, path)), path[-1])) != path[-1]:
            fault = f"{quote(path[-1])} and {quote(first)} are the same key. Keep one of the two."
            raise Refused(document.problem(fault, *path))


def _keys(table: dict[str, Any], path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for key, value in table.items():
        yield (*path, key)
        if isinstance(value, dict) and len(path) < _DEEPEST:
            yield from _keys(value, (*path, key))
