"""House rules going out: a file to start from, and what differs between two sets of rules."""

import json
import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, TypeAlias

from arcani.chance.odds import Origin
from arcani.formats.rulebook import numbers
from arcani.formats.rulebook.intrigue_rules import mission_tables
from arcani.formats.rulebook.numbers import RuleSet
from arcani.intrigue import rules as intrigue
from arcani.intrigue.theme import ROME
from arcani.raid import rules as raid
from arcani.skirmish import rules as skirmish

Value: TypeAlias = int | bool | str | None
_Rules: TypeAlias = intrigue.Rules | skirmish.Rules | raid.Rules

_RULE_SETS: dict[type, RuleSet] = {
    intrigue.Rules: "intrigue",
    skirmish.Rules: "skirmish",
    raid.Rules: "raid",
}

_OPENING = """\
# House rules for Arcani. Change the numbers that you want to, and delete the rest if you like:
# whatever is missing keeps its default. Then try `arcani rules check FILE`.
#
# After each number is its origin:
#   book     the published rules
#   reading  Arcani's reading of the published rules
#   house    Arcani's own, not published
# A number that you change is shown everywhere with the origin club."""

_ADDING_A_MISSION = """\
# I67. To add a mission of your own, take the # from each line of the example below.
# Its target is a character or a place. Its points are added to Assassinate's chances, or for a
# place to Steal's. Its effect is kill, wound, hold, reveal, take gold or referee.
#
# [intrigue.missions.kidnap]
# about = "Carry off a known character, who can do nothing until he is released."
# target = "character"
# success = -10
# cornered = 5
# effect = "hold\""""

_ADDING = """\
# To add a skill and an action, take the # from the start of these lines.
#
# [skirmish.skills.swimming]
# about = "Crossing deep water."
#
# [skirmish.actions.swim]
# skill = "swimming"
# difficulty = 7
# physical = true
# success = "He reaches the far bank."
# failure = "The current takes him downstream."
"""


def template(
    of_intrigue: intrigue.Rules | None,
    of_skirmish: skirmish.Rules | None,
    of_raid: raid.Rules | None = None,
) -> str:
    """A house rules file that sets every number to what it is in these rules."""
    blocks = [_OPENING]
    if of_intrigue:
        blocks += [*_numbers("intrigue", of_intrigue), *_missions(of_intrigue)]
    if of_raid:
        blocks += _numbers("raid", of_raid)
    if of_skirmish:
        blocks += [*_numbers("skirmish", of_skirmish), *_lists(of_skirmish)]
    return "\n\n".join(blocks).rstrip() + "\n"


def _numbers(rule_set: RuleSet, rules: object) -> Iterator[str]:
    if isinstance(rules, intrigue.Rules):
        kind = ", for a spies-only campaign" if rules.spies else ""
        yield f"# These are edition {rules.edition}'s numbers{kind}."
    yield f"[{rule_set}]"
    settings, in_force = numbers.settings(rule_set), numbers.numbers_in(rule_set, rules)
    for _, group in groupby(settings, lambda key: key.partition(".")[0]):
        keys = list(group)
        first = settings[keys[0]]
        about = f"{first.rule}. {ROME.fill(first.about)} From {first.least:,} to {first.most:,}."
        lines = textwrap.wrap(about, 98, initial_indent="# ", subsequent_indent="# ")
        lines += (f"{key} = {in_force[key]}  # {in_force[key].origin}" for key in keys)
        yield "\n".join(lines)


def _missions(rules: intrigue.Rules) -> Iterator[str]:
    for verb, table in mission_tables(rules.missions).items():
        fields = (f"{field} = {_toml(value)}" for field, value in table.items())
        yield "\n".join([f"[intrigue.missions.{_key(verb)}]  # club", *fields])
    if "kidnap" not in rules.missions:
        yield _ADDING_A_MISSION


def _lists(rules: skirmish.Rules) -> Iterator[str]:
    shipped = numbers.shipped("skirmish")
    added = [name for name, origin in rules.local_languages.items() if origin is Origin.CLUB]
    yield (
        f"# S8. Local languages besides {', '.join(shipped['languages']['local'])}.\n"
        f"languages = {_toml(added)}"
    )
    for skill in rules.skills.values():
        if skill.origin is Origin.CLUB:
            yield "\n".join(_entry("skills", skill))
    for action in rules.actions.values():
        if action.origin is Origin.CLUB:
            yield "\n".join(_entry("actions", action))
        elif needs := action.difficulty:
            yield f"[skirmish.actions.{action.key}]\ndifficulty = {needs}  # {needs.origin}"
    if "swim" not in rules.actions and "swimming" not in rules.skills:
        yield _ADDING


def _entry(section: str, entry: skirmish.Action | skirmish.Skill) -> Iterator[str]:
    yield f"[skirmish.{section}.{_key(entry.key)}]  # club"
    for field, value in _fields(entry).items():
        if value not in (None, ""):
            yield f"{field} = {_toml(value)}"


def _fields(entry: skirmish.Action | skirmish.Skill) -> dict[str, Value]:
    return {name: value for name, value in entry._asdict().items() if name not in ("key", "origin")}


def _key(name: str) -> str:
    return name if name.isascii() and name.replace("-", "").isalnum() else _toml(name)


def _toml(value: object) -> str:
    """Write a value as TOML, whose strings, numbers, booleans and lists are JSON's."""
    return json.dumps(value, ensure_ascii=False)


class RuleChange(NamedTuple):
    """One difference in the rules, by its key in a house rules file. None means absent."""

    key: str
    old: Value
    new: Value
    rule: str
    origin: Origin | None
    """Of the old value, so that a club can see when it departs from the book."""


class _Held(NamedTuple):
    value: Value
    rule: str
    origin: Origin | None


def changes(old: _Rules, new: _Rules) -> list[RuleChange]:
    """The differences between two sets of rules for one game, the chart apart."""
    before, after = _flat(old), _flat(new)
    found = []
    for key, held in (before | after).items():
        was, now = (side.get(key, _Held(None, "", None)) for side in (before, after))
        if was.value != now.value and (was.value or now.value):
            found.append(RuleChange(key, was.value, now.value, held.rule, was.origin))
    return found


def _flat(rules: _Rules) -> dict[str, _Held]:
    rule_set = _RULE_SETS[type(rules)]
    flat = {
        key: _Held(int(number), numbers.settings(rule_set)[key].rule, number.origin)
        for key, number in numbers.numbers_in(rule_set, rules).items()
    }
    if isinstance(rules, intrigue.Rules):
        flat |= {
            f"missions.{verb}.{field}": _Held(value, "I67", Origin.CLUB)
            for verb, table in mission_tables(rules.missions).items()
            for field, value in table.items()
        }
    if isinstance(rules, skirmish.Rules):
        for language, origin in rules.local_languages.items():
            flat[f"languages.{language}"] = _Held("local", "S8", origin)
        for section, rule, entries in (
            ("skills", "S3", rules.skills),
            ("actions", "S1", rules.actions),
        ):
            flat |= {
                f"{section}.{key}.{field}": _Held(value, rule, entry.origin)
                for key, entry in entries.items()
                for field, value in _fields(entry).items()
            }
    return {f"{rule_set}.{key}": held for key, held in flat.items()}
