"""The numbers of a rule set: the defaults with their origins, and a club's changes to them."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, get_args

from arcani.chance.odds import Number, Origin
from arcani.errors import Problem, Refused
from arcani.names import hint, keyword, quote

if TYPE_CHECKING:
    from arcani.formats.toml import TomlFile

DATA = Path(__file__).with_name("data")

RuleSet: TypeAlias = Literal["intrigue", "skirmish", "raid"]
RULE_SETS: tuple[RuleSet, ...] = get_args(RuleSet)
Numbers: TypeAlias = Mapping[str, Number]
"""By key. A number in a table has a dotted key, such as `yields.city`."""


class Setting(NamedTuple):
    """One number as Arcani ships it. The default is edition 1's."""

    default: Number
    rule: str
    about: str
    least: int
    most: int
    since: int = 1
    """The edition that brought it in."""

    def admits(self, value: object) -> bool:
        return type(value) is int and self.least <= value <= self.most


@cache
def shipped(rule_set: RuleSet) -> Mapping[str, Any]:
    return tomllib.loads((DATA / f"{rule_set}.toml").read_text("utf-8"))


@cache
def settings(rule_set: RuleSet) -> Mapping[str, Setting]:
    found = {}
    for name, entry in shipped(rule_set)["numbers"].items():
        for path, value in _leaves(entry["value"], (name,)):
            default = Number(value, Origin(entry["origin"]))
            (least, most), since = entry["range"], entry.get("since", 1)
            setting = Setting(default, entry["rule"], entry["about"], least, most, since)
            found[".".join(path)] = setting
    return found


def default_numbers(rule_set: RuleSet, edition: int = 1, spies: bool = False) -> dict[str, Number]:
    numbers = {key: setting.default for key, setting in settings(rule_set).items()}
    if edition > 1:
        numbers |= _bundled(rule_set, f"edition-{edition}")
    return numbers | _bundled(rule_set, "spies") if spies else numbers


@cache
def _bundled(rule_set: RuleSet, name: str) -> dict[str, Number]:
    """The numbers that a bundled house rules file changes."""
    table = tomllib.loads((DATA / f"{name}.toml").read_text("utf-8")).get(rule_set, {})
    return {".".join(path): Number(value, Origin.HOUSE) for path, value in _leaves(table, ())}


def is_dormant(rule_set: RuleSet, key: str, number: Number) -> bool:
    """Whether a setting came with a later edition and is still as in edition 1."""
    setting = settings(rule_set)[key]
    return setting.since > 1 and number == setting.default and number.origin is not Origin.CLUB


def club_numbers(
    rule_set: RuleSet, table: Mapping[str, Any], file: "TomlFile", defaults: Numbers | None = None
) -> dict[str, Number]:
    """The numbers that `table`, the rule set's part of a house rules file, sets.

    One that repeats the default keeps the default's origin.
    """
    known, defaults = settings(rule_set), defaults or default_numbers(rule_set)
    numbers: dict[str, Number] = {}
    problems: list[Problem] = []
    for path, value in _leaves(table, ()):
        key = ".".join(map(keyword, path))
        if (setting := known.get(key)) is None:
            fault = f"{quote(key)} is not a number of the {rule_set} rules.{hint(key, known)}"
        elif not setting.admits(value):
            fault = f"{key} must be a whole number from {setting.least:,} to {setting.most:,}."
        else:
            numbers[key] = defaults[key] if value == defaults[key] else Number(value)
            continue
        problems.append(file.problem(fault, rule_set, *path))
    if problems:
        raise Refused(*problems)
    return numbers


def to_fields(numbers: Numbers) -> dict[str, Any]:
    """Keyword arguments for a rules class: a `Number`, or a table of them, for each field."""
    fields: dict[str, Any] = {}
    for key, number in numbers.items():
        name, _, row = key.partition(".")
        field = name.replace("-", "_")
        if row:
            fields.setdefault(field, {})[row] = number
        else:
            fields[field] = number
    return fields


def numbers_in(rule_set: RuleSet, rules: object) -> dict[str, Number]:
    """Every number of a rules object, by key. A plain int there counts as the club's."""
    numbers = {}
    for key in settings(rule_set):
        name, _, row = key.partition(".")
        value = getattr(rules, name.replace("-", "_"))
        value = value[row] if row else value
        numbers[key] = value if isinstance(value, Number) else Number(value)
    return numbers


def _leaves(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, dict) and len(path) < 2:
        for key, inner in value.items():
            yield from _leaves(inner, (*path, key))
    else:
        yield path, value
