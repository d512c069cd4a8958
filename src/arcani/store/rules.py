"""Convert rules to and from JSON, so that each campaign and roster keeps those it began with."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, NotRequired, TypeAlias

from pydantic import AfterValidator, Field, PlainSerializer, StrictInt
from typing_extensions import TypedDict

from arcani.chance.odds import Number, Origin
from arcani.declared import Key, Keys, from_json, to_json
from arcani.errors import Refused
from arcani.formats.rulebook import numbers
from arcani.formats.rulebook.intrigue_rules import assembled, mission_tables
from arcani.intrigue import rules as intrigue
from arcani.names import quote
from arcani.raid import rules as raid
from arcani.skirmish import rules as skirmish


def _parse_chance(text: str) -> Fraction:
    """Parse a fraction from 0 to 1, such as `2/5`."""
    # Not Fraction(text), which would spend minutes on "1e999999999".
    numerator, _, denominator = text.partition("/")
    if not 0 <= int(numerator) <= int(denominator or 1) > 0:
        raise ValueError("a chance is outside 0 to 100%")
    return Fraction(int(numerator), int(denominator or 1))


_Number: TypeAlias = Annotated[
    tuple[StrictInt, Origin],
    AfterValidator(lambda pair: Number(*pair)),
    PlainSerializer(lambda number: (int(number), number.origin), tuple[int, Origin]),
]
_Chance: TypeAlias = Annotated[str, AfterValidator(_parse_chance), PlainSerializer(str)]


_LATER_RAID_RULES = dict.fromkeys(
    ("second-try", "must-enter", "teamwork", "knock-outs"), Number(0, Origin.HOUSE)
)
"""Each is off in a raid that was stored without it."""


class _Intrigue(TypedDict):
    numbers: dict[str, _Number]
    chart: dict[str, tuple[_Chance, _Chance, Origin]]
    edition: NotRequired[StrictInt]
    spies: NotRequired[bool]
    missions: NotRequired[dict[str, Any]]


class _Skirmish(TypedDict):
    numbers: dict[str, _Number]
    own: Annotated[str, Field(alias="own-language")]
    local: Annotated[list[tuple[str, Origin]], Field(alias="local-languages")]
    skills: list[Annotated[skirmish.Skill, Keys("Skill")]]
    actions: list[Annotated[skirmish.Action, Keys("Action", difficulty=Key(kind=_Number | None))]]


class _Raid(TypedDict):
    numbers: dict[str, _Number]
    skirmish: object


def dump_intrigue(rules: intrigue.Rules) -> object:
    """Convert Intrigue's rules to JSON.

    Edition 1 is written as release 1.0 wrote it, so that the same seed gives the same commitment.
    """
    in_force = numbers.numbers_in("intrigue", rules).items()
    stored = {
        "numbers": {key: n for key, n in in_force if not numbers.is_dormant("intrigue", key, n)},
        "chart": {f"{row} {level}": tuple(odds) for (row, level), odds in rules.chart.items()},
    }
    later = {
        "edition": rules.edition > 1 and rules.edition,
        "spies": rules.spies,
        "missions": mission_tables(rules.missions),
    }
    return to_json(stored | {key: value for key, value in later.items() if value}, _Intrigue)


def load_intrigue(data: object) -> intrigue.Rules:
    from arcani.formats.rulebook.missions import mission_from  # brings in every order

    stored = from_json(_Intrigue, data)
    cells = {
        (row, level): intrigue.ChartOdds(*odds)
        for row in intrigue.CHART_ROWS
        for level in intrigue.LEVELS
        if (odds := stored["chart"].get(f"{row} {level}"))
    }
    edition = intrigue.check_edition(stored.get("edition", 1))
    tables = sorted(stored.get("missions", {}).items())
    missions = {verb: mission_from(verb, table) for verb, table in tables}
    in_force = _with_defaults("intrigue", stored["numbers"])
    return assembled(in_force, cells, edition, stored.get("spies", False), missions)


def dump_skirmish(rules: skirmish.Rules) -> object:
    stored = {
        "numbers": numbers.numbers_in("skirmish", rules),
        "own": rules.own_language,
        "local": list(rules.local_languages.items()),
        "skills": list(rules.skills.values()),
        "actions": list(rules.actions.values()),
    }
    return to_json(stored, _Skirmish)


def load_skirmish(data: object) -> skirmish.Rules:
    stored = from_json(_Skirmish, data)
    return skirmish.Rules(
        {action.key: action for action in stored["actions"]},
        {skill.key: skill for skill in stored["skills"]},
        stored["own"],
        dict(stored["local"]),
        **numbers.to_fields(_with_defaults("skirmish", stored["numbers"])),
    )


def dump_raid(rules: raid.Rules) -> object:
    in_force = numbers.numbers_in("raid", rules)
    return to_json({"numbers": in_force, "skirmish": dump_skirmish(rules.skirmish)}, _Raid)


def load_raid(data: object) -> raid.Rules:
    stored = from_json(_Raid, data)
    fields = numbers.to_fields(_with_defaults("raid", _LATER_RAID_RULES | stored["numbers"]))
    return raid.Rules(load_skirmish(stored["skirmish"]), **fields)


def _with_defaults(rule_set: numbers.RuleSet, stored: Mapping[str, Number]) -> numbers.Numbers:
    """Validate stored numbers, and add edition 1's default for any that the rules gained since."""
    known = numbers.settings(rule_set)
    for key, number in stored.items():
        if key not in known or not known[key].admits(int(number)):
            raise Refused(f"The stored rules hold an unknown or impossible number, {quote(key)}.")
    return {**numbers.default_numbers(rule_set), **stored}
