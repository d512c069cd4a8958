"""The `[skirmish]` table of a house rules file: numbers, languages, skills and actions.

[skirmish]
languages = ["Witchlandic"]

[skirmish.skills.swimming]

[skirmish.actions.swim]
skill = "swimming"
difficulty = 7
physical = true
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from arcani.chance.odds import Number, Origin
from arcani.errors import Problem, Refused
from arcani.formats.rulebook import numbers
from arcani.formats.rulebook.house_rules import read_house_rules
from arcani.formats.source import Readable
from arcani.formats.toml import TomlFile
from arcani.names import check_name, check_text, choose, hint, keyword, quote
from arcani.skirmish.rules import (
    MOST_LISTED,
    ROLLED,
    SPEAK,
    Action,
    Rules,
    Skill,
    with_local,
)
from arcani.skirmish.spelling import parse_difficulty

_Entry = TypeVar("_Entry", Action, Skill)

_LISTS = ("languages", "skills", "actions")
_SENTENCE = 200
_FLAGS = ("physical", "shaken", "spoken", "blind")


def amended(base: Rules, file: Readable) -> Rules:
    """`base` under a house rules file. Every fault in the file is listed at once."""
    table, document = read_house_rules(file, "skirmish")
    club = _Club(base, document)
    club.set_numbers({key: value for key, value in table.items() if keyword(key) not in _LISTS})
    readers = (club.add_languages, club.add_skills, club.add_actions)
    for section, read in zip(_LISTS, readers, strict=True):
        for key in (key for key in table if keyword(key) == section):
            with club.reading(key):
                read(key, table[key])
    if club.problems:
        raise Refused(*club.problems)
    return club.rules


class _Club:
    """Applies a club's file to the Skirmish rules, and collects its faults."""

    def __init__(self, rules: Rules, document: TomlFile) -> None:
        self.rules = rules
        self.document = document
        self.problems: list[Problem] = []

    @contextmanager
    def reading(self, *path: str) -> Iterator[None]:
        try:
            with self.document.at("skirmish", *path):
                yield
        except Refused as refusal:
            self.problems += refusal.problems

    def set_numbers(self, table: Mapping[str, Any]) -> None:
        in_force = numbers.numbers_in("skirmish", self.rules)
        names = [*_LISTS, *dict.fromkeys(key.partition(".")[0] for key in in_force)]
        for key, value in table.items():
            with self.reading(key):
                if keyword(key).partition(".")[0] not in names:
                    raise Refused(f"{quote(key)} is not a Skirmish rule.{hint(key, names)}")
                in_force |= numbers.club_numbers("skirmish", {key: value}, self.document)
        self.rules = replace(self.rules, **numbers.to_fields(in_force))

    def add_languages(self, _section: str, languages: object) -> None:
        if not isinstance(languages, list) or not all(isinstance(x, str) for x in languages):
            raise Refused('languages must be a list of names, like ["Witchlandic"].')
        self.rules = with_local(self.rules, languages)

    def add_skills(self, section: str, table: object) -> None:
        if isinstance(table, list) and all(isinstance(name, str) for name in table):
            table = {name: {} for name in table}
        skills = self._entries(section, table, self.rules.skills, Skill, self._skill_field)
        self.rules = replace(self.rules, skills=skills)

    def add_actions(self, section: str, table: object) -> None:
        actions = self._entries(section, table, self.rules.actions, Action, self._action_field)
        self.rules = replace(self.rules, actions=actions)

    def _entries(
        self,
        section: str,
        table: object,
        known: Mapping[str, _Entry],
        new: Callable[[str, str], _Entry],
        read_field: Callable[[_Entry, str, Any], _Entry],
    ) -> dict[str, _Entry]:
        if not isinstance(table, dict) or not all(isinstance(x, dict) for x in table.values()):
            raise Refused(f"Give each of the {section} a table: [skirmish.{section}.its-name].")
        if len(table) > MOST_LISTED:
            raise Refused(f"There are {len(table):,} {section}; the limit is {MOST_LISTED}.")
        entries = dict(known)
        for word, fields in table.items():
            with self.reading(section, word):
                key = check_name(keyword(word), "The name", forbidden=",:;=*@")
                entry = entries.get(key) or new(key, key.replace("-", " ").capitalize())
                for field, value in fields.items():
                    with self.reading(section, word, field):
                        entry = read_field(entry, field, value)
                entries[key] = entry
        return entries

    def _skill_field(self, skill: Skill, field: str, value: Any) -> Skill:
        field = choose(field, ("name", "about"), "a key of a skill")
        return _changed(skill, field, _words(field, value))

    def _action_field(self, action: Action, field: str, value: Any) -> Action:
        field = choose(field, Action._fields[1:-1], "a key of an action")
        if field == "difficulty":
            return _changed(action, field, self._difficulty(value))
        if field == "skill":
            value = choose(_words(field, value), self.rules.skills, "a skill")
        elif field not in _FLAGS:
            value = _words(field, value)
        elif not isinstance(value, bool):
            raise Refused(f"{field} must be true or false.")
        return _consistent(_changed(action, field, value))

    def _difficulty(self, value: object) -> Number:
        score = parse_difficulty(value if type(value) is int else str(value), self.rules)
        if score == ROLLED:
            raise Refused("Leave difficulty out, and the players choose or roll it each time.")
        return Number(score)


def _changed(entry: _Entry, field: str, value: Any) -> _Entry:
    """Set a field and mark the entry as the club's, unless the value repeats the default."""
    if getattr(entry, field) == value:
        return entry
    return entry._replace(**{field: value})._replace(origin=Origin.CLUB)


def _consistent(action: Action) -> Action:
    if action.blind and action.shaken:
        raise Refused("A blind action cannot leave a figure Shaken, which would betray the die.")
    if action.blind and (action.spoken or action.key == SPEAK):
        raise Refused("A blind action takes one hidden die, so it cannot be spoken (S13).")
    if action.spoken and action.needs_language:
        raise Refused(f"An action that uses {action.skill} takes no Speak check first (S9).")
    if action.key == SPEAK and action.skill != SPEAK:
        raise Refused("The action speak always uses the skill speak (S9).")
    return action


def _words(field: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise Refused(f"{field} must be some words in quotation marks.")
    return check_text(value, field, _SENTENCE)
