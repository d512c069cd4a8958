"""A roster as one file, with its rules, log and history. docs/formats.md describes the format.

It holds no dice secret, since a player may take it. Each database rolls with its own.
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from arcani import limits
from arcani.chance.proofs import digest_of
from arcani.declared import DAMAGE, from_json, to_json
from arcani.errors import Refused, located
from arcani.formats.source import Source
from arcani.names import check_name, fold, is_control, quote
from arcani.referee.envelope import altered, check_version, require
from arcani.referee.rosters.open_roster import OpenRoster
from arcani.skirmish.attempts import action_of
from arcani.skirmish.effects import Effect, applied, replayed
from arcani.skirmish.figures import DESCRIPTIONS, Figure, amended, his_language, his_skill
from arcani.skirmish.log import Kind
from arcani.skirmish.profiles import checked_columns, replayed_profile
from arcani.skirmish.rules import Rules, check_level
from arcani.store.ids import Uid
from arcani.store.migrations.rosters_0009 import OldEntry, upgraded
from arcani.store.roster_log import Serial, WholeEntry
from arcani.store.rules import dump_skirmish, load_skirmish

FORMAT = "arcani-roster"
VERSION = 2

_SIGN = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())
_LIMIT = f"the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB"
_Figures = Annotated[dict[Serial, Figure], Field(max_length=limits.FIGURES)]


@dataclass(frozen=True)
class WholeRoster:
    """All that a roster's file holds."""

    name: str
    uid: Uid
    rules: Any
    figures: _Figures
    uids: dict[Serial, Uid]
    """Of every figure that it has ever had, by his number."""
    log: list[WholeEntry]


@dataclass(frozen=True)
class _FirstVersion:
    name: str
    rules: Any
    figures: _Figures
    log: list[OldEntry]


def whole_of(roster: OpenRoster) -> WholeRoster:
    """Gather all of a roster, for its file."""
    rules, muster = dump_skirmish(roster.rules), roster.members
    return WholeRoster(
        roster.name, roster.uid, rules, muster.everyone(), muster.uids(), roster.log.whole()
    )


def is_whole_roster(source: Source) -> bool:
    """Whether a file is a whole roster, as against a table of figures."""
    return bool(_SIGN.search(source.data.replace(b"\0", b"")))  # zeros come with UTF-16


def write_whole(whole: WholeRoster) -> bytes:
    """Return the file. It is all ASCII, which no mail program or editor can re-encode."""
    roster = to_json(whole)
    head = {"format": FORMAT, "version": VERSION, "checksum": digest_of(roster)}
    written = json.dumps(head | roster).encode() + b"\n"
    if len(written) > limits.FILE_BYTES:
        raise Refused(f"The file would be over {_LIMIT}. Move this roster with a backup.")
    return written


def read_whole(source: Source) -> WholeRoster:
    """Read and check a roster's file, of any version."""
    if not is_whole_roster(source):
        raise source.refuse(
            "This is not a whole roster, which is the .json file that a roster's page saves under "
            "More. A table of figures, a campaign and a backup each have an import of their own."
        )
    text = source.text()
    try:
        data = dict(json.loads(text))
    except DAMAGE as error:
        fault = "The file is cut short, or is no longer JSON. Save the roster again."
        raise source.refuse(fault, getattr(error, "lineno", None)) from None
    head = {key: data.pop(key, None) for key in ("format", "version", "checksum")}
    with located(source.name), altered("The file has been altered"):
        check_version(head["version"], VERSION, "file")
        intact = head["checksum"] == digest_of(data)
        require(intact, "its checksum does not match. To edit figures, export them as a table")
        roster = _upgraded(data) if head["version"] == 1 else from_json(WholeRoster, data)
        check_whole(roster)
    return roster


def _upgraded(data: object) -> WholeRoster:
    old: _FirstVersion = from_json(_FirstVersion, data)
    uid, uids, log = upgraded(old.name, old.figures, old.log)
    return WholeRoster(old.name, uid, old.rules, old.figures, uids, log)


def check_whole(roster: WholeRoster) -> None:
    """Refuse what no roster could have come to, since anyone can work out a checksum."""
    rules = load_skirmish(roster.rules)
    if check_name(roster.name, "A roster's name", forbidden="") != roster.name:
        raise Refused("its name is not in its plain form")
    for figure in roster.figures.values():
        _check_figure(figure, rules)
    for one in roster.log:
        _check_entry(one, rules)
    if not (_is_in_order(roster) and _leads_to_figures(roster, rules)):
        raise Refused("its log and its figures do not agree")


def _is_in_order(roster: WholeRoster) -> bool:
    """Whether nothing comes twice, and each entry is about an earlier one and known figures."""
    numbers = [one.entry.number for one in roster.log]
    distinct = (
        [one.key for one in roster.log if one.key is not None],
        [one.uid for one in roster.log],
        list(roster.uids.values()),
        [fold(figure.name) for figure in roster.figures.values()],
    )
    earlier = ((one.entry.about, one.entry.number) for one in roster.log if one.entry.about)
    return (
        numbers == sorted(set(numbers))
        and all(0 < number < 2**30 for number in numbers)
        and {one.entry.about for one in roster.log} <= {None, *numbers}
        and all(about < number for about, number in earlier)
        and all(len(set(things)) == len(things) for things in distinct)
        and all(one.parts.keys() <= roster.uids.keys() for one in roster.log)
    )


def _leads_to_figures(roster: WholeRoster, rules: Rules) -> bool:
    effects = defaultdict(list)
    for one in sorted(roster.log, key=lambda one: one.order):
        for number, part in one.parts.items() if not one.entry.undone else ():
            effects[number].append(part.effect)
    figures = {number: replayed(own, rules) for number, own in effects.items()}
    return roster.figures == {number: figure for number, figure in figures.items() if figure}


def _check_figure(figure: Figure, rules: Rules) -> None:
    by_hand = ("name", "points", "shaken", "retired", *DESCRIPTIONS)
    fields: Any = {what: getattr(figure, what) for what in by_hand}
    plain = amended(figure, fields) == figure and figure.debt >= 0
    plain &= his_language(figure, figure.language, rules) == figure.language
    plain &= replayed_profile({}, checked_columns(figure.profile)) == figure.profile
    for skill, level in figure.skills.items():
        check_level(level, rules)
        plain &= his_skill(figure, skill, rules) == skill
    if not plain:
        raise Refused(f"{quote(figure.name)} is misshapen")


def _check_entry(one: WholeEntry, rules: Rules) -> None:
    texts = [one.entry.text, one.key or "", *(part.milestone for part in one.parts.values())]
    if any(is_control(letter) for letter in set("".join(texts)) - {"\n"}):
        raise Refused(f"entry {one.entry.number} holds a control character")
    anyone = Figure("Anyone", rules.own_language)
    for effect in (part.effect for part in one.parts.values() if part.effect != Effect()):
        checked_columns(effect.profile)
        _check_figure(effect.joins or anyone, rules)
        _check_figure(applied(effect.joins or anyone, effect, rules), rules)
    is_question = one.entry.kind is Kind.QUESTION
    if is_question and not (len(one.parts) == 1 and one.attempt and action_of(one.attempt, rules)):
        raise Refused(f"entry {one.entry.number} is misshapen")
