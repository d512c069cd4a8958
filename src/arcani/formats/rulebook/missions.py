"""Read a club's own missions: `[intrigue.missions.NAME]` in house rules (I67)."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from arcani import limits
from arcani.errors import Problem, Refused
from arcani.formats.rulebook.intrigue_rules import mission_tables
from arcani.formats.toml import TomlFile
from arcani.formats.toml_tables import AnyCase, TomlTable, validated
from arcani.intrigue.orders.catalogue import DEALS, ORDERS
from arcani.intrigue.rules import Effect, OwnMission, Target
from arcani.names import check_text, keyword, quote

_VERB = re.compile(r"(?=.{2,40}$)[^\W\d_]+(?:-[^\W\d_]+){0,2}")
# An order sheet, and the commands `odds` and `roll`, already have these words.
_TAKEN = frozenset({*ORDERS, *DEALS, "rest", "turn", "action", "chain", "chart", "mission"})
_FOR_CHARACTERS = ("kill", "wound", "hold")
_ABOUT_LENGTH = 300
_UNDESCRIBED = "A mission of the club's own."

_Points = Annotated[int, Field(ge=-100, le=100)]


class MissionTable(TomlTable):
    about: str = ""
    target: Annotated[Target, AnyCase]
    success: _Points = 0
    cornered: _Points = 0
    effect: Annotated[Effect, AnyCase]


def read_missions(tables: object, file: TomlFile) -> dict[str, OwnMission | None]:
    """Read the `missions` table. A mission that is set to false is None, which removes it."""
    if not isinstance(tables, dict):
        fault = "Each mission is a table of its own, such as [intrigue.missions.kidnap]."
        raise Refused(file.problem(fault, "intrigue", "missions"))
    if len(tables) > limits.MISSIONS:
        fault = f"There are {len(tables):,} missions; the limit is {limits.MISSIONS}."
        raise Refused(file.problem(fault, "intrigue", "missions"))
    found: dict[str, OwnMission | None] = {}
    problems: list[Problem] = []
    for name, table in tables.items():
        try:
            with file.at("intrigue", "missions", name):
                if (verb := keyword(name)) in found:
                    raise Refused(f"The mission {verb} is given twice. Keep one of the two.")
                found[verb] = None if table is False else mission_from(verb, table)
        except Refused as refusal:
            problems += refusal.problems
    if problems:
        raise Refused(*problems)
    return found


def mission_from(verb: str, table: object) -> OwnMission:
    """Check one mission's name and table."""
    if not _VERB.fullmatch(verb):
        raise Refused(f"A mission's name is one to three words, with no digits: not {quote(verb)}.")
    if verb in _TAKEN:
        raise Refused(f"Arcani already uses the word {verb}. Give the mission another name.")
    if not isinstance(table, dict):
        raise Refused(f"The mission {verb} must be a table, with a target and an effect.")
    entry = validated(MissionTable, TomlFile(table))
    if entry.target == "place" and entry.effect in _FOR_CHARACTERS:
        raise Refused(f'The effect {entry.effect} needs target = "character".')
    about = check_text(entry.about, "What a mission is about", _ABOUT_LENGTH) or _UNDESCRIBED
    return OwnMission(verb, about, entry.target, entry.success, entry.cornered, entry.effect)


def mission_forms(missions: Mapping[str, OwnMission]) -> dict[str, MissionTable]:
    """Return missions as declared tables, for a page's form."""
    return {verb: MissionTable(**table) for verb, table in mission_tables(missions).items()}
