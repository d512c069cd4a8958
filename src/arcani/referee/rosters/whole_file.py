"""A roster as one file, with its rules, log and history. docs/exports.md describes the format.

It holds no dice secret, since a player may take it. Each database rolls with its own.
"""

import json
import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from arcani import limits
from arcani.declared import DAMAGE, from_json, to_json
from arcani.errors import Refused
from arcani.formats.source import Source
from arcani.names import check_name, fold, is_control, quote
from arcani.skirmish.attempts import checks_for
from arcani.skirmish.figures import DESCRIPTIONS, Figure, amended, his_language, his_skill
from arcani.skirmish.log import Kind
from arcani.skirmish.rules import Rules, check_level
from arcani.store.entries import digest_of
from arcani.store.roster_log import Serial, WholeEntry
from arcani.store.rules import dump_skirmish, load_skirmish

FORMAT = "arcani-roster"
VERSION = 1

_SIGN = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())
_LIMIT = f"the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB"


@dataclass(frozen=True)
class WholeRoster:
    name: str
    rules: Any
    figures: Annotated[dict[Serial, Figure], Field(max_length=limits.FIGURES)]
    log: list[WholeEntry]


def is_whole_roster(source: Source) -> bool:
    return bool(_SIGN.search(source.data.replace(b"\0", b"")))  # zeros come with UTF-16


def write_whole(
    name: str, rules: Rules, figures: dict[int, Figure], log: list[WholeEntry]
) -> bytes:
    """All ASCII, which no mail program or editor can re-encode."""
    roster = to_json(WholeRoster(name, dump_skirmish(rules), figures, log))
    head = {"format": FORMAT, "version": VERSION, "checksum": digest_of(roster)}
    written = json.dumps(head | roster).encode() + b"\n"
    if len(written) > limits.FILE_BYTES:
        raise Refused(f"The file would be over {_LIMIT}. Move this roster with a backup.")
    return written


def read_whole(source: Source) -> tuple[WholeRoster, Rules]:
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
    if isinstance(head["version"], int) and head["version"] > VERSION:
        raise source.refuse("A newer Arcani saved this roster. Upgrade Arcani to bring it in.")
    try:
        if (head["version"], head["checksum"]) != (VERSION, digest_of(data)):
            raise Refused("its checksum does not match. To edit figures, export them as a table")
        roster: WholeRoster = from_json(WholeRoster, data)
        rules = load_skirmish(roster.rules)
        _check(roster, rules)
    except DAMAGE as error:
        cause = str(error).rstrip(".") if isinstance(error, Refused) else "a part is misshapen"
        raise source.refuse(f"The file has been altered: {cause}.") from None
    return roster, rules


def _check(roster: WholeRoster, rules: Rules) -> None:
    """Anyone can work out a checksum, so the file is held to what a roster could have come to."""
    check_name(roster.name, "A roster's name", forbidden="")
    earlier = [part.before for one in roster.log for part in one.parts.values() if part.before]
    for figure in (*roster.figures.values(), *earlier):
        _check_figure(figure, rules)
    numbers = [one.entry.number for one in roster.log]
    keys = [one.key for one in roster.log if one.key is not None]
    known = {number for one in roster.log for number in one.parts}
    sound = (
        numbers == sorted(set(numbers))
        and all(0 < number < 2**30 for number in numbers)
        and {one.entry.about for one in roster.log} <= {None, *numbers}
        and len(keys) == len(set(keys))
        and len({fold(figure.name) for figure in roster.figures.values()}) == len(roster.figures)
        and roster.figures.keys() <= known
    )
    if not sound:
        raise Refused("its log and its figures do not agree")
    for one in roster.log:
        _check_entry(one, rules)


def _check_figure(figure: Figure, rules: Rules) -> None:
    fields: Any = {what: getattr(figure, what) for what in ("name", "points", *DESCRIPTIONS)}
    plain = amended(figure, fields) == figure
    plain &= his_language(figure, figure.language, rules) == figure.language
    for skill, level in figure.skills.items():
        check_level(level, rules)
        plain &= his_skill(figure, skill, rules) == skill
    if not plain:
        raise Refused(f"{quote(figure.name)} is misshapen")


def _check_entry(one: WholeEntry, rules: Rules) -> None:
    texts = [one.entry.text, one.key or "", *(part.milestone for part in one.parts.values())]
    if any(is_control(letter) for letter in set("".join(texts)) - {"\n"}):
        raise Refused(f"entry {one.entry.number} holds a control character")
    if one.entry.kind is Kind.QUESTION:
        [asker] = [part.before for part in one.parts.values()]
        if not (asker and one.attempt and checks_for(asker, one.attempt, rules)):
            raise Refused(f"entry {one.entry.number} is misshapen")
