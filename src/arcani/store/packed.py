"""Compress entries of the record for storage. It is slow, and needs no transaction."""

import json
import zlib
from typing import TYPE_CHECKING, Any, NamedTuple, Self

if TYPE_CHECKING:  # a roster's commands need none of Intrigue
    from arcani.store.entries import RecordEntry


def pack(value: object) -> bytes:
    """Encode a value as compressed JSON."""
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


class PackedEntry(NamedTuple):
    """An entry of the record, as the columns of its row."""

    opens: int
    act: str
    digest: str
    body: bytes
    rolls: bytes

    @classmethod
    def of(cls, entry: "RecordEntry") -> Self:
        body, rolls = zlib.compress(entry.text.encode()), pack(entry.body.get("rolls"))
        return cls(entry.opens, entry.act.act, entry.digest, body, rolls)
