"""The export file: a campaign's whole record as one JSON document, written an entry at a time.

It has a line for each key and each turn, so that a diff or a break shows where it is. It is all
ASCII, which no mail program or editor can re-encode. docs/formats.md describes the format.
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
from arcani.formats.temporary import TemporaryBuffer
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.checksum import Checksum
from arcani.referee.campaigns.record.differences import difference
from arcani.referee.campaigns.record.exported_club import raids_to_export, rosters_to_export
from arcani.referee.campaigns.record.exported_post import letters_to_export
from arcani.referee.campaigns.record.open_state import open_state_of
from arcani.referee.campaigns.transactions import reading
from arcani.store import ledger
from arcani.store.database import Database
from arcani.store.entries import RecordEntry, Resolve

FORMAT = "arcani-campaign"
VERSION = 3
WARNING = (
    "This game is still running, and this file holds every secret in it. Show it to no player."
)
PRIVATE = "This file holds every private letter, note and roster. Show it to no player."
WHOLE_EVERY = 100
"""One world in so many is written whole, so a file unfolds to at most so many times its size."""

FILE_LIMIT = f"the limit of {limits.EXPORT_BYTES // limits.MEGABYTE:,} MB"
ENTRY_LIMIT = f"the limit of {limits.EXPORT_ENTRIES:,} turns and edits"
LIST_LIMIT = f"the limit of {limits.EXPORT_LETTERS:,} letters, payments, raids or rosters"
PART_LIMIT = (
    f"the limit of {limits.EXPORT_PART_BYTES // limits.MEGABYTE} MB or "
    f"{limits.EXPORT_PART_VALUES:,} values for one turn"
)


def start_body(rules: object, land: object, world: object) -> dict[str, Any]:
    """Put together the first entry, which the file spreads over three keys."""
    return {"act": "start", "turn": 1, "rules": rules, "map": land, "world": world, "events": []}


def save_export(database: Database, name: str, file: str | PathLike[str], *, whole: bool) -> None:
    """Write an export. It is made first, so a refusal writes nothing and a pipe holds no lock."""
    with TemporaryBuffer() as pieces:
        with reading(database, name) as game:
            for piece in export_of(game, whole=whole):
                pieces.add(piece)
        save(file, pieces, private=whole or not game.row.over)


def export_of(game: Game, *, whole: bool) -> Iterator[bytes]:
    """Yield the file in pieces, within the reader's limits. A running game's is always whole."""
    if game.row.entries > limits.EXPORT_ENTRIES:
        raise _over(ENTRY_LIMIT)
    size = 0
    try:
        for piece in _pieces(game, whole=whole or not game.row.over):
            size += len(piece)
            if size > limits.EXPORT_BYTES:
                raise _over(FILE_LIMIT)
            yield piece
    except TooLarge:
        raise _over(PART_LIMIT) from None


def _over(limit: str) -> Refused:
    return Refused(f"The export would be over {limit}. Keep or move this game with a backup.")


def _pieces(game: Game, *, whole: bool) -> Iterator[bytes]:
    current, open_state = (
        to_json(game.state().world, State),
        to_json(open_state_of(game, whole=whole)),
    )
    with (
        closing(game.whole_record()) as record,
        closing(Checksum()) as checksum,
        TemporaryBuffer() as edits,
    ):
        [start] = islice(record, 1)
        head = _head(game, start, whole=whole)
        rest = {**head, "open": {"turn": game.turn, **open_state}, "current": current}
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
                edits.add((b", " if edits.size else b"") + _checked(written))
        yield b'\n],\n"open": '
        yield from _with_edits(rest["open"], edits)
        yield from _list("letters", letters_to_export(game, whole=whole), checksum)
        yield from _list("raids", raids_to_export(game), checksum)
        yield from _list("payments", ledger.dues_of(game), checksum)
        yield from _list("rosters", rosters_to_export(game) if whole else (), checksum)
        for member in ({"current": current}, {"checksum": checksum.with_the_rest(rest)}):
            yield b",\n" + _members(member)
        yield b"\n}\n"


def _list(key: str, items: Iterable[object], checksum: Checksum) -> Iterator[bytes]:
    """Yield a list with a line for each item. Its key is left out if there are none."""
    count = 0
    for count, item in enumerate(map(to_json, items), 1):
        if count > limits.EXPORT_LETTERS:
            raise _over(LIST_LIMIT)
        checksum.add_item(key, item)
        yield (b",\n" if count > 1 else f',\n"{key}": [\n'.encode()) + _checked(item)
    if count:
        yield b"\n]"


def _head(game: Game, start: RecordEntry, *, whole: bool) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        **({"warning": PRIVATE if game.row.over else WARNING} if whole else {}),
        "name": game.row.name,
        "uid": game.row.uid,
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
    """Yield each entry with its written form, whose world is a difference from the one before."""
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
    """Return an entry with another key and value in the place of one."""
    return dict((new, value) if key == old else (key, held) for key, held in entry.items())


def _with_edits(turn: Mapping[str, Any], edits: TemporaryBuffer) -> Iterator[bytes]:
    yield b'{"turn": %d, "edits": [' % turn["turn"]
    yield from edits
    yield b"], " + _members({key: turn[key] for key in turn if key != "turn"}) + b"}"


def _members(part: Mapping[str, Any]) -> bytes:
    return _checked(part)[1:-1]


def _checked(part: Mapping[str, Any]) -> bytes:
    text = json.dumps(part)
    Allowance().spend_on(text)
    return text.encode()
