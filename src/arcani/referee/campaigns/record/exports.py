"""The export file: a campaign's whole record as one JSON document, written an entry at a time.

It has a line for each key and each turn, so that a diff or a break shows where it is. It is all
ASCII, which no mail program or editor can re-encode. docs/exports.md describes the format.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from itertools import islice
from os import PathLike
from typing import Any

from arcani import limits
from arcani.declared import to_json
from arcani.errors import Refused
from arcani.formats.json_stream import Allowance, TooLarge
from arcani.formats.saving import save
from arcani.formats.scenario.state import State
from arcani.formats.scratch import Scratch
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.checksum import Checksum
from arcani.referee.campaigns.record.desk import desk_of
from arcani.referee.campaigns.record.differences import difference
from arcani.referee.campaigns.record.exported_post import letters_to_export
from arcani.referee.campaigns.transactions import reading
from arcani.store.database import Database
from arcani.store.entries import RecordEntry, Resolve

FORMAT = "arcani-campaign"
VERSION = 2
WARNING = (
    "This game is still running, and this file holds every secret in it. Show it to no player."
)
WHOLE_EVERY = 100
"""One world in so many is written whole, so a file unfolds to at most so many times its size."""

FILE_LIMIT = f"the limit of {limits.EXPORT_BYTES // limits.MEGABYTE:,} MB"
ENTRY_LIMIT = f"the limit of {limits.EXPORT_ENTRIES:,} turns and edits"
LETTER_LIMIT = f"the limit of {limits.EXPORT_LETTERS:,} letters"
PART_LIMIT = (
    f"the limit of {limits.EXPORT_PART_BYTES // limits.MEGABYTE} MB or "
    f"{limits.EXPORT_PART_VALUES:,} values for one turn"
)


class Unverified(Refused):
    """An export, or a report, that is not what it claims to be."""


def start_body(rules: object, land: object, world: object) -> dict[str, Any]:
    """The first entry, which the file spreads over three keys."""
    return {"act": "start", "turn": 1, "rules": rules, "map": land, "world": world, "events": []}


def save_export(database: Database, name: str, file: str | PathLike[str]) -> None:
    """It is made whole first, so that a refusal writes nothing and a slow pipe holds up nothing."""
    with Scratch() as whole:
        with reading(database, name) as game:
            for piece in export_of(game):
                whole.add(piece)
        save(file, whole, private=not game.row.over)


def export_of(game: Game) -> Iterator[bytes]:
    """The file, in pieces. It is held to the reader's limits, so that what is written is read."""
    if game.row.entries > limits.EXPORT_ENTRIES:
        raise _over(ENTRY_LIMIT)
    size = 0
    try:
        for piece in _pieces(game):
            size += len(piece)
            if size > limits.EXPORT_BYTES:
                raise _over(FILE_LIMIT)
            yield piece
    except TooLarge:
        raise _over(PART_LIMIT) from None


def _over(limit: str) -> Refused:
    return Refused(f"The export would be over {limit}. Keep or move this game with a backup.")


def _pieces(game: Game) -> Iterator[bytes]:
    current, desk = to_json(game.state().world, State), to_json(desk_of(game))
    with (
        closing(game.whole_record()) as record,
        closing(Checksum()) as checksum,
        Scratch() as edits,
    ):
        [start] = islice(record, 1)
        head = _head(game, start)
        rest = {**head, "open": {"turn": game.turn, **desk}, "current": current}
        _checked(rest)
        yield b"{\n" + b"".join(_members({key: head[key]}) + b",\n" for key in head) + b'"turns": ['
        parting = b"\n"
        for entry, written in _folded(start, record):
            if isinstance(entry.act, Resolve):
                checksum.add_turn(written)
                yield parting
                yield from _with_edits(written, edits)
                edits.clear()
                parting = b",\n"
            else:
                checksum.add_edit(written)
                edits.add(b", " * bool(edits.size) + _checked(written))
        yield b'\n],\n"open": '
        yield from _with_edits(rest["open"], edits)
        yield from _letters(game, checksum)
        for member in ({"current": current}, {"checksum": checksum.with_the_rest(rest)}):
            yield b",\n" + _members(member)
        yield b"\n}\n"


def _letters(game: Game, checksum: Checksum) -> Iterator[bytes]:
    """The key is left out if there are none."""
    count = 0
    for count, letter in enumerate(map(to_json, letters_to_export(game)), 1):
        if count > limits.EXPORT_LETTERS:
            raise _over(LETTER_LIMIT)
        checksum.add_letter(letter)
        yield (b",\n" if count > 1 else b',\n"letters": [\n') + _checked(letter)
    yield b"\n]" * bool(count)


def _head(game: Game, start: RecordEntry) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        **({} if game.row.over else {"warning": WARNING}),
        "name": game.row.name,
        "practice": game.seal.practice,
        "commitment": game.seal.commitment,
        "secret": game.seal.secret,
        "rules": start.body["rules"],
        "first": {**start.body["world"], "map": start.body["map"]},
        "digest": start.digest,
    }


def _folded(
    start: RecordEntry, later: Iterable[RecordEntry]
) -> Iterator[tuple[RecordEntry, dict[str, Any]]]:
    """Each entry as the file has it, with its world as a difference from the one before."""
    world, worlds = start.body["world"], 0
    for entry in later:
        written = {**entry.body, "digest": entry.digest}
        if "world" in written:
            before, world, worlds = world, written["world"], worlds + 1
            if worlds % WHOLE_EVERY:
                _checked(entry.body)
                change = difference(before, world)
                written = replaced(written, "world", "difference", change)
        yield entry, written


def replaced(entry: Mapping[str, Any], old: str, new: str, value: object) -> dict[str, Any]:
    """With another key and value in the place of one."""
    return dict((new, value) if key == old else (key, held) for key, held in entry.items())


def _with_edits(turn: Mapping[str, Any], edits: Scratch) -> Iterator[bytes]:
    yield b'{"turn": %d, "edits": [' % turn["turn"]
    yield from edits
    yield b"], " + _members({key: turn[key] for key in turn if key != "turn"}) + b"}"


def _members(part: Mapping[str, Any]) -> bytes:
    return _checked(part)[1:-1]


def _checked(part: Mapping[str, Any]) -> bytes:
    text = json.dumps(part)
    Allowance().spend(text)
    return text.encode()
