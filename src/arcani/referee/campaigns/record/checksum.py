"""An export's checksum: `digest_of` the whole document, worked out without holding it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from arcani.chance.proofs import canonical
from arcani.formats.temporary import TemporaryBuffer


class Checksum:
    """Gathers an export's parts on disk, since they are hashed in another order than written."""

    def __init__(self) -> None:
        self._turns, self._edits = TemporaryBuffer(), TemporaryBuffer()
        self._lists: dict[str, TemporaryBuffer] = defaultdict(TemporaryBuffer)

    def add_edit(self, edit: Mapping[str, Any]) -> None:
        """Add an entry that was made while a turn was open."""
        self._edits.add(_comma(self._edits) + canonical(edit).encode())

    def add_turn(self, turn: Mapping[str, Any]) -> None:
        """Add a resolved turn, with the edits added since the turn before."""
        self._turns.add(_comma(self._turns))
        for piece in _pieces({**turn, "edits": self._edits}):
            self._turns.add(piece)
        self._edits.clear()

    def add_item(self, key: str, item: object) -> None:
        """Add to one of the lists that follow the record, such as the letters."""
        items = self._lists[key]
        items.add(_comma(items) + canonical(item).encode())

    def with_the_rest(self, rest: Mapping[str, Any]) -> str:
        """Return the checksum of all that was added, together with these other keys."""
        whole = {**rest, "turns": self._turns, "open": {**rest["open"], "edits": self._edits}}
        whole |= self._lists
        digest = hashlib.sha256()
        for piece in _pieces(whole):
            digest.update(piece)
        return digest.hexdigest()

    def close(self) -> None:
        for scratch in (self._turns, self._edits, *self._lists.values()):
            scratch.close()


def _comma(items: TemporaryBuffer) -> bytes:
    return b"," if items.size else b""


def _pieces(value: object) -> Iterator[bytes]:
    if isinstance(value, TemporaryBuffer):
        yield b"["
        yield from value
        yield b"]"
    elif isinstance(value, dict) and any(
        isinstance(part, TemporaryBuffer) for part in value.values()
    ):
        for position, key in enumerate(sorted(value)):
            yield f"{',' if position else '{'}{canonical(key)}:".encode()
            yield from _pieces(value[key])
        yield b"}"
    else:
        yield canonical(value).encode()
