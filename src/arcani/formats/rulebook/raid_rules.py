"""The rules of a raid: the defaults, under the `[raid]` table of a house rules file."""

from arcani.formats.rulebook import numbers
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.source import Readable, load
from arcani.raid.rules import Rules
from arcani.skirmish import rules as skirmish


def raid_rules(rules: Readable | None = None, checks: skirmish.Rules | None = None) -> Rules:
    """The rules of raids, under a house rules file where one is given.

    `checks` are a roster's own rules, which stand whatever the file says of Skirmish.
    """
    in_force = numbers.default_numbers("raid")
    source = None if rules is None else load(rules)
    if source:
        from arcani.formats.rulebook.house_rules import (
            read_house_rules,  # most runs have no file to read
        )

        in_force |= numbers.club_numbers("raid", *read_house_rules(source, "raid"))
    return Rules(checks or skirmish_rules(source), **numbers.to_fields(in_force))
