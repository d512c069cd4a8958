"""The export file: a campaign's whole record as one JSON document."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import StrictBool, ValidationError

from arcani import limits
from arcani.declared import from_json, to_json
from arcani.errors import Problem, Refused
from arcani.formats.source import Readable, load
from arcani.referee.campaigns.record.desk import Desk
from arcani.store.entries import RecordEntry, Resolve, digest_of
from arcani.text.report import Seal

FORMAT = "arcani-campaign"
VERSION = 1
WARNING = (
    "This game is still running, and this file holds every secret in it. Show it to no player."
)

_TURN_BEGUN = re.compile(r'"turn": ?([0-9]{1,4}),\s*"edits"')


class Unverified(Refused):
    """An export, or a report, that is not what it claims to be."""


@dataclass(frozen=True, kw_only=True)
class Export:
    name: str
    seal: Seal
    entries: list[RecordEntry]
    """Every act in the order it was done, those since rewound included."""
    current: dict[str, Any]
    """The world in the shape of `state`."""
    desk: Desk


@dataclass(frozen=True)
class _Heading:
    name: str
    secret: str
    commitment: str
    practice: StrictBool


def write_export(export: Export) -> bytes:
    first, *later = export.entries
    start = first.body
    turns: list[object] = []
    edits: list[object] = []
    for entry in later:
        if isinstance(entry.act, Resolve):
            turns.append({"turn": entry.turn, "edits": edits, **entry.body, "digest": entry.digest})
            edits = []
        else:
            edits.append({**entry.body, "digest": entry.digest})
    document = {
        "format": FORMAT,
        "version": VERSION,
        **({} if export.current["outcome"] else {"warning": WARNING}),
        "name": export.name,
        "practice": export.seal.practice,
        "commitment": export.seal.commitment,
        "secret": export.seal.secret,
        "rules": start["rules"],
        "first": {**start["world"], "map": start["map"]},
        "digest": first.digest,
        "turns": turns,
        "open": {"turn": export.current["turn"], "edits": edits, **to_json(export.desk)},
        "current": export.current,
    }
    return "".join(_lines(document | {"checksum": digest_of(document)})).encode()


def start_body(rules: object, land: object, world: object) -> dict[str, Any]:
    """The first entry, which the file spreads over three keys."""
    return {"act": "start", "turn": 1, "rules": rules, "map": land, "world": world, "events": []}


def read_export(file: Readable) -> tuple[Export, bool]:
    """The export, as yet unchecked but for its form, and whether its checksum holds."""
    source = load(file, limits.EXPORT_BYTES)
    document = _parse(source.name, source.text())
    try:
        intact = document.pop("checksum") == digest_of(document)
        first, desk = dict(document["first"]), dict(document["open"])
        start = RecordEntry(
            start_body(document["rules"], first.pop("map"), first), document["digest"]
        )
        entries = [start]
        for turn in map(dict, document["turns"]):
            entries += map(_entry, [*turn.pop("edits"), turn])
        entries += map(_entry, desk.pop("edits"))
        intact = desk.pop("turn") == document["current"]["turn"] and intact
        heading = from_json(_Heading, document)
        seal = Seal(heading.commitment, heading.practice, heading.secret)
        return Export(
            name=heading.name,
            seal=seal,
            entries=entries,
            current=document["current"],
            desk=from_json(Desk, desk),
        ), intact
    except (KeyError, RecursionError, TypeError, ValueError) as error:
        part = error.errors()[0]["loc"][0] if isinstance(error, ValidationError) else error
        fault = f"The export has been altered: a part is missing or misshapen ({part})."
        raise Unverified(Problem(fault, source.name)) from None


def _entry(data: dict[str, Any]) -> RecordEntry:
    body = dict(data)
    return RecordEntry(body, body.pop("digest"))


def _lines(document: dict[str, Any]) -> Iterator[str]:
    """A line for each key and each turn, so that a diff or a break shows where it is.

    It is all ASCII, which no mail program or editor can re-encode.
    """
    for position, (key, value) in enumerate(document.items()):
        yield (",\n" if position else "{\n") + f'"{key}": '
        if key == "turns":
            yield "[\n" + ",\n".join(json.dumps(turn) for turn in value) + "\n]"
        else:
            yield json.dumps(value)
    yield "\n}\n"


def _parse(name: str, text: str) -> dict[str, Any]:
    # Empty lists take twenty times their size in memory, and no export has a third as many.
    if text.count("[") + text.count("{") > max(len(text) // 16, limits.MEGABYTE):
        raise Unverified(Problem("This is not an Arcani campaign export.", name))
    try:
        document = json.loads(text)
    except (RecursionError, ValueError) as error:
        line = getattr(error, "lineno", None)
        raise Unverified(Problem(_why_unreadable(text, error), name, line)) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Unverified(Problem("This is not an Arcani campaign export.", name))
    version = document.get("version")
    if type(version) is int and version > VERSION:
        fault = f"This export has the newer format {version}. Upgrade Arcani to open it."
        raise Unverified(Problem(fault, name))
    if version != VERSION:
        raise Unverified(Problem("The export has been altered: it has no known version.", name))
    return document


def _why_unreadable(text: str, error: Exception) -> str:
    if text.strip() and not text.lstrip().startswith("{"):
        return "This is not an Arcani campaign export."
    position = getattr(error, "pos", len(text))
    begun = _TURN_BEGUN.findall(text, 0, position)
    where = f"in turn {begun[-1]}" if begun else "before its first turn"
    if text.count("{") > text.count("}") or not text.strip():
        return f"The export is truncated: it breaks off {where}. Ask for the whole file."
    return f"The export has been altered or damaged {where}: it is no longer JSON."
