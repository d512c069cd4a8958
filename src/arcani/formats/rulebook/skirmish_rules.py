"""The rules of Skirmish: the defaults, a club's changes, and the copy that a roster keeps."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from arcani.chance.odds import Number, Origin
from arcani.formats.rulebook import numbers
from arcani.formats.source import Readable
from arcani.skirmish.rules import Action, Rules, Skill


def skirmish_rules(rules: Readable | None = None) -> Rules:
    """The default rules, under a house rules file where one is given."""
    if rules is None:
        return _defaults()
    from arcani.formats.rulebook.skirmish_club import amended  # most runs have no file to read

    return amended(_defaults(), rules)


def _with_origin(entry: Mapping[str, Any]) -> dict[str, Any]:
    return {**entry, "origin": Origin(entry["origin"])}


@cache
def _defaults() -> Rules:
    data = numbers.shipped("skirmish")
    languages = data["languages"]
    return Rules(
        {key: _shipped_action(key, entry) for key, entry in data["actions"].items()},
        {key: Skill(key, **_with_origin(entry)) for key, entry in data["skills"].items()},
        languages["own"],
        dict.fromkeys(languages["local"], Origin(languages["origin"])),
        **numbers.to_fields(numbers.default_numbers("skirmish")),
    )


def _shipped_action(key: str, entry: Mapping[str, Any]) -> Action:
    fields = _with_origin(entry)
    if "difficulty" in fields:
        fields["difficulty"] = Number(fields["difficulty"], fields["origin"])
    return Action(key, **fields)
